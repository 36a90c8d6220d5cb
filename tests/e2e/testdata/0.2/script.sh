# Every command, option, JSON key and D-Bus member that the manual of Mochi 0.2 added.
# It must go on working: never edit it. It needs a running Mochi with mochi, ember and
# ember:2 out, the packs ./every and ./two, and in ./pasted what that manual had its
# readers paste. Its one argument is the binary.
set -eu
PATH=$(dirname "$1"):$PATH
cd

fail() { echo "$*" >&2; exit 1; }
has() { # TEXT PATTERN...
	text=$1; shift
	for pattern; do printf '%s\n' "$text" | grep -Eq -- "$pattern" || fail "no $pattern in: $text"; done
}
gives() {
	want=$1; shift; got=0
	"$@" >said 2>&1 || got=$?
	[ "$got" = "$want" ] || fail "$* gave $got and: $(cat said)"
}
soon() { # the test's own timeout ends it
	echo "waiting for: $*"
	until "$@"; do sleep 0.02; done
}
latest() { tail -n 1 "$1" | tr '{' '\n' | grep -E -- "$2" | grep -Eq -- "${3:-}"; }
is() { soon latest followed "\"id\":\"$1\"" "$2"; }
work_is() { soon latest followed "\"hidden\":[a-z]+,\"work\":\"$1\""; }
call() { method=$1; shift; gdbus call -e -d $name -o $path -m "$name.$method" -- "$@"; }
name=org.mochi.Companion1 path=/org/mochi/Companion1

# Config
mochi config check
for home in bottom-left bottom-right top-left top-right left right bar; do
	printf '[pet.%s]\nhome = "%s"\n' $home $home
done >homes.toml
mochi config check homes.toml
printf 'ambiant = "off"\n[pet.mochi]\nsize = 1000\n' >wrong.toml
gives 1 mochi config check wrong.toml
has "$(cat said)" '^wrong.toml:1: ambiant: ' '^wrong.toml:3: pet.mochi.size: '

# Packs
for pack in every two; do
	gives 0 mochi pack check $pack
	! grep -i unknown said || fail "$pack has a key that is not known"
	mochi pack import $pack
done
mochi pack import two/idle.png --cell 16x16 --rows idle --faces left --id sheet --encoding shift_jis
mochi pack preview every --output walk.gif --clip walk
mochi pack import walk.gif --id gif --faces front
mochi pack new copy --from every
[ -s .local/share/mochi/packs/copy/routines.toml ] || fail "the copy has no routines"
has "$(mochi pack remove copy)" '\.removed/copy-'

# Status
mochi status --follow --json >followed &
json=$!
mochi status --follow >table &
table=$!
sh -c "exec $(sed 's/.*"exec": "\([^"]*\)".*/\1/' pasted/waybar.json)" >waybar &
waybar=$!
gdbus monitor -e -d $name >monitored &
monitor=$!
trap 'kill $json $table $waybar $monitor' EXIT
soon latest followed '"running":true'
for key in pack on tucked routine; do
	has "$(cat followed)" "\"$key\":"
	has "${dictionary:=$(call Status)}" "'$key': <"
done
has "$(call Report)" '^\(.\{"hidden":false,"work":"none","companions":\[\{'
soon latest waybar '"text":"idle","alt":"idle","tooltip":".+","class":\["idle"\]'

# Several of a kind, places and routines
mochi summon ember --another
is ember:3 '"pack":"ember"'
mochi size 64 --pet ember:all
is ember:2 '"size":64'
call SummonAnother ember
for id in ember:4 ember:3 ember:2 ember; do mochi dismiss $id; done
mochi summon every
mochi play sums --pet every
is every '"clip":"spin".*"routine":"Sums"'
mochi play SPLIT --pet every
is every:2 '"pack":"every"'
mochi dismiss every:2
mochi go left --pet every
is every '"on":"wall"'
mochi dismiss every
for place in floor left right ceiling home; do mochi go $place --pet mochi; done
gives 1 mochi go bar
gives 2 mochi go nowhere
call Go floor ""
mochi move 400 330

# Work
mochi work busy --key backup --pid $$
is mochi '"state":"working"'
soon grep -q '^Work: busy\.' table
mochi work waiting
is mochi '"state":"waiting"'
soon latest waybar '"text":"waiting","alt":"waiting",.*"class":\["waiting"'
mochi trigger click
work_is busy
mochi work clear
sh -c "$(sed 's/.*"on-click": "\([^"]*\)".*/\1/' pasted/waybar.json)" # while it is hidden, results stay
for word in done failed waiting; do
	mochi work $word --key $word
	work_is $word
done
for key in backup done failed waiting; do mochi work clear --key $key; done
soon latest waybar '"text":"hidden","alt":"hidden",.*"class":\["hidden"'
sleep 600 &
mochi work busy --key sleep --pid $!
work_is busy
kill $!
work_is none
gives 2 mochi work busy --key "$(printf %0129d 0)"

call Follow
call Work busy "$(printf %0128d 0)" 0
soon grep -q 'ReportChanged (.{"hidden":true,' monitored
call Work clear "$(printf %0128d 0)" 0
call Hook busy late tool ""
has "$(call Report)" '"work":"none"'
call Hook busy agent prompt ""
call Hook waiting agent "" helper
call Hook busy agent tool other
has "$(call Report)" '"work":"waiting"'
call Hook busy agent tool helper
has "$(call Report)" '"work":"busy"'
call Hook clear agent "" ""
work_is none

# What was pasted. Each program says a word, and holds still until Mochi has it.
export HOLD='until mochi status --json | grep -q "\"work\":\"$0\",\"companions"; do sleep 0.02; done'
hook() { # AGENT EVENT WORK
	command=$(sed -n "s/.*\"$2\".*\"command\": \"\([^\"]*\)\".*/\1/p" pasted/$1.json)
	said=$(printf '{"session_id":"s","hook_event_name":"%s","notification_type":"ToolPermission"}' $2 | ${command:?} 2>&1)
	[ -z "$said" ] || fail "the hook said: $said"
	work_is $3
}
for agent in claude codex; do
	has "$(mochi hook $agent --print)" "mochi hook $agent"
	hook $agent UserPromptSubmit busy
	hook $agent PermissionRequest waiting
	hook $agent PostToolUse busy
	hook $agent Interrupt none
done
hook gemini BeforeAgent busy
hook gemini Notification waiting
hook gemini AfterTool busy
hook gemini SessionEnd none
echo nonsense | mochi hook claude

echo opencode
node --input-type=module <<'END'
import { execFileSync } from "node:child_process"
import { Mochi } from "./pasted/opencode.mjs"
const $ = (words, ...values) => {
  const [program, ...args] = String.raw(words, ...values).split(" ")
  return { quiet: () => ({ nothrow: async () => execFileSync(program, args) }) }
}
const { event } = await Mochi({ $ })
for (const [type, work] of [["session.status", "busy"], ["permission.asked", "waiting"], ["permission.replied", "none"]]) {
  await event({ event: { type, properties: { sessionID: "s", status: { type: "busy" }, reply: "reject" } } })
  await new Promise(setImmediate)
  execFileSync("sh", ["-c", process.env.HOLD, work])
}
END

echo bash
printf '%s\n' 'sh -c "$HOLD" busy' | bash --rcfile pasted/bashrc -i 2>/dev/null
work_is none
echo zsh
printf '%s\n' 'source pasted/zshrc' 'sh -c "$HOLD" busy' | zsh -f -i +m -s 2>/dev/null
work_is none
echo fish
fish -N -c 'source pasted/mochi.fish; emit fish_preexec make; sh -c $HOLD busy'
work_is none

gives 0 mochi run -- sh -c "$HOLD" busy
gives 127 mochi run -- no-such-command
gives 126 mochi run -- ./config.toml
has "$(echo through | mochi run -- cat)" '^through$'
gives 3 mochi run -- sh -c 'exit 3'
work_is failed

mochi show
mochi dismiss mochi
soon latest waybar '"class":\[.*"nobody"'
mochi summon ember
echo quitting
exec >/dev/null
mochi quit
soon latest followed '"running":false'
soon latest waybar '"text":"","alt":"stopped",.*"class":\["stopped"\]'
gives 0 mochi run -- true
