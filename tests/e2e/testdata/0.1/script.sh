# Every command, option, JSON key and D-Bus member in the manual of Mochi 0.1.
# It must go on working: never edit it. It needs a running Mochi with mochi and
# ember out, and the pack "block" in ./block. Its one argument is the binary.
set -eu
PATH=$(dirname "$1"):$PATH
cd

fail() { echo "$*" >&2; exit 1; }
has() { # TEXT PATTERN...
	text=$1; shift
	for pattern; do printf '%s\n' "$text" | grep -Eq -- "$pattern" || fail "no $pattern in: $text"; done
}
exits() {
	want=$1; shift; got=0
	"$@" 2>error >/dev/null || got=$?
	[ "$got" = "$want" ] && [ "$(wc -l <error)" = 1 ] || fail "$* gave $got and: $(cat error)"
}
soon() { # the test's own timeout ends it
	echo "waiting for: $*"
	until "$@"; do sleep 0.02; done
}
status_has() { mochi status --json | tr '{' '\n' | grep -E -- "$1" | grep -Eq -- "${2:-}"; }
is() { soon status_has "\"id\":\"$1\"" "$2"; }
call() { method=$1; shift; gdbus call -e -d $name -o $path -m "$name.$method" -- "$@"; }
name=org.mochi.Companion1 path=/org/mochi/Companion1
keys='id state clip pose x y output size bond perched gravity stay_put click_through paused'

has "$(mochi --version)" '^mochi [0-9]'
has "$(mochi doctor)" Outputs
has "$(mochi trigger --help)" double_click Examples
for shell in bash zsh fish; do has "$(mochi completion $shell)" mochi; done

# Packs
has "$(mochi pack check block)" .
mochi pack import block
exits 1 mochi pack import block
mochi pack import block --force
mochi pack import block --id brick
mochi pack new blob
mochi pack new copy --from block
mochi pack check blob
mochi pack preview block -o block.png
mochi pack preview ./block -o walk.gif --clip walk --clip idle
[ -s block.png ] && [ -s walk.gif ] || fail "no previews"
mochi pack remove blob
[ ! -e .local/share/mochi/packs/blob ] || fail "blob is still there"
has "$(mochi pack list)" brick copy
has "$(mochi pack list --json)" '"id":"block","name":"Block","description":"A block with a nose."' '"built_in":true'

# Status
mochi watch >watched &
watch=$!
gdbus monitor -e -d $name >monitored &
monitor=$!
soon test -s watched
has "$(mochi status)" '^PET +STATE +CLIP +POSITION +OUTPUT +SIZE +BOND +NOTES$' '^ember .*stay-put'
for key in $keys; do
	has "$(head -n 1 watched)" "\"$key\":"
	has "${json:=$(mochi status --json)}" '^\{"hidden":false,' '"companions":\[\{' "\"$key\":"
	has "${dictionary:=$(call Status)}" '^\(false, \[\{' "'$key': <"
done

# Commands
has "$(mochi --pet block)" 'already running'
is block '"gravity":true'
mochi summon brick
mochi dismiss brick
mochi move 400 330 --pet mochi
is mochi '"x":400,"y":330'
mochi size 192 --pet mochi --pet block
is block '"size":192'
mochi set gravity off
mochi set stay-put toggle --pet mochi
mochi set click-through on --pet mochi
is mochi '"gravity":false,"stay_put":true,"click_through":true'
mochi do walk --pet mochi
is mochi '"state":"walking"'
mochi do computer --pet block
is block '"state":"typing"'
mochi do sleep --pet ember
is ember '"state":"(falling_asleep|sleeping)"'
mochi do wake
mochi do emote
mochi play wave --pet mochi
soon grep -q '"clip":"wave"' watched
mochi do reset
for trigger in click double_click drag_start drop stroke cursor_nearby scroll manual ambient idle_timeout \
	music return companion_nearby page_navigation surface_action; do
	mochi trigger $trigger --pet mochi 2>/dev/null || [ $? = 1 ] || fail "$trigger is no trigger"
done
mochi hide
soon status_has '"hidden":true'
is mochi '"paused":true'
mochi show
mochi toggle
soon status_has '"hidden":true'
exits 1 mochi play nothing
exits 2 mochi size 63
exits 2 mochi do fly

# D-Bus
call Toggle
call Hide
call Show
is mochi '"paused":false'
call Dismiss block
call Summon copy
call Size 64 mochi
call Set click-through off mochi
call Move -100 200 mochi
is mochi '"y":200,.*"size":64,.*"click_through":false'
call Play heart mochi
call Trigger click ""
call Do sleep ""
soon grep -Eq "StateChanged \('mochi', 'falling_asleep', '[a-z]+', \{" monitored
has "$(call Do fly "" 2>&1)" org.freedesktop.DBus.Error.InvalidArgs
has "$(call Play nothing mochi 2>&1)" $name.Error.Refused
has "$(gdbus introspect -e -d $name -o $path)" 'Quit\(\)' "readonly s Display = '/.*wayland"

kill $monitor
echo quitting
mochi quit
wait $watch
exits 1 mochi status
