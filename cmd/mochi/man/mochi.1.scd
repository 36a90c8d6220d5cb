mochi(1) "Mochi"

; Code generated from docs/commands.md by "go generate ./cmd/mochi/man". DO NOT EDIT.

# NAME

mochi - a pixel-art companion for Wayland desktops

# SYNOPSIS

*mochi [*_OPTION_*]...*

*mochi* _COMMAND_ *[*_ARGUMENT_*]...*

# DESCRIPTION

*mochi* with no command puts the companions on the screen, and runs until
you quit it. Its commands control the Mochi that is running, over the
session bus. Every command has *--help*, with examples.

# STARTING

```
mochi [--pet ID]... [--config FILE] [--debug]
mochi --version
```

*--pet* _ID_
	Who is out for this run, in which summoning and dismissing are not saved.
	Repeat it for more.

*--config* _FILE_
	Read this config in place of *$XDG\_CONFIG\_HOME/mochi/config.toml*.

*--debug*
	Log every change of state to stderr, on SIGUSR1 the goroutines and live
	heap, and on SIGUSR2 the number of allocations.

*--version*
	Print the version.

A display has one Mochi. A second start summons each *--pet* that it names,
says that Mochi is already running, and exits 0, or 1 if a summons fails.
Its other options have no effect.

SIGTERM and SIGINT save and exit 0. SIGHUP reads the config again.

# DIRECTING THE COMPANIONS

These take *--pet* _ID_, which may be repeated. Without it they go to
everybody who is out.

*mochi do walk*
	Take a short walk.

*mochi do sleep*
	Fall asleep.

*mochi do wake*
	Wake up.

*mochi do emote*
	Play a reaction, not the one played last.

*mochi do computer*
	Type for a few seconds, if the pack has a *typing* clip.

*mochi do reset*
	Go back to the starting place, near the bottom right corner.

*mochi set* _OPTION_ _VALUE_
	Switch *gravity*, *stay-put* or *click-through*. The value is *on*, *off*
	or *toggle*.

*mochi play* _CLIP_
	Play one clip of the pack.

*mochi trigger* _TRIGGER_
	Fire a trigger, such as *click*, and let the pack choose the move.
	*--help* lists them.

*mochi move* _X_ _Y_
	Put the feet there, as a gentle drop would. It stays on screen.

*mochi size* _PX_
	Set the canvas's height, from 64 to 384 logical pixels. The default is
	128.

A command follows the same rules as the menu. It starts at once, or waits
for the next safe frame, or is refused with the reason, as while you hold
the companion. Only the newest command waits, and *mochi* returns without
waiting for the act to end. A command for everybody fails only if nobody can
follow it.

_X_ and _Y_ are logical pixels in the compositor's layout of all outputs.
They may be negative, as in *mochi move -100 200*, and lie within a million
of zero. An id or a name has at most 64 bytes.

# MANAGING THE PROGRAM

*mochi summon* _ID_
	Bring a companion out. If it is out already, read its pack again.

*mochi dismiss* _ID_
	Send it home. Its place and its Bond are kept. If that leaves nobody, the
	next start goes by *pets* in the config.

*mochi hide*
	Take everybody off the screen, until *show* or the next start.

*mochi show*
	Bring everybody back.

*mochi toggle*
	Hide if shown, and show if hidden.

*mochi quit*
	Say goodbye and exit. It returns when Mochi has gone, so *mochi quit &&
	mochi* restarts it.

*mochi doctor*
	Say what this desktop offers and what is missing. It needs no running
	Mochi.

# PACKS

These need no running Mochi.

*mochi pack list [--json]*
	List the packs and their ids.

*mochi pack check* _PATH_
	Check a pack, and name its mistakes.

*mochi pack preview* _ID_*-or-*_PATH_ *-o* _FILE_ *[--clip* _CLIP_*]...*
	Write a contact sheet (*.png*) or an animation (*.gif*) of its clips.

*mochi pack new* _ID_ *[--from* _PACK_*]*
	Make a working pack to paint over, or a copy of another.

*mochi pack import* _PATH_ *[--id* _ID_*] [--force]*
	Bring over a character from another desktop pet. *--force* replaces a pack
	with the same id.

*mochi pack remove* _ID_
	Remove a pack that you installed.

# STATUS

```
$ mochi status
PET    STATE  CLIP  POSITION  OUTPUT  SIZE  BOND  NOTES
mochi  idle   idle  400,330   DP-1    192   1     stay-put
ember  idle   idle  1150,720  DP-1    128   3     gravity
```

*mochi status --json* prints *{"hidden": false, "companions": [...]}* on one
line, with an object for each companion.

*mochi watch* prints a companion's object on each line: first for everybody
who is out, and then at every change of state or clip. It exits 0 when Mochi
ends or when nothing reads its output any more.

```
mochi watch | jq --unbuffered -r 'select(.state == "sleeping") | .id + " is asleep"'
```

The objects have these keys. Later versions may add more.

*id*
	The pack's id.

*state*
	*idle*, *reacting*, *typing*, *walking*, *pickup*, *held*, *put\_down*,
	*falling\_asleep*, *sleeping*, *waking*, *jumping*, *falling* or *puffed*.

*clip*
	The clip that plays.

*pose*
	The strip on screen: the clip, or a variant of it such as *gaze* or
	*held\_left*.

*x*, *y*
	The bottom centre of the canvas, as *mochi move* takes it.

*output*
	The output that it is on.

*size*
	The size that was asked for. Pixel art is drawn at the nearest whole zoom.

*bond*
	The Bond's rank, from 1 to 5.

*perched*
	Whether it sits on a window.

*gravity*, *stay\_put*, *click\_through*
	The options of *mochi set*.

*paused*
	Whether nobody can see it, as it is hidden or under a fullscreen window.

# EXIT STATUS

0
	Done.

1
	Failed: Mochi is not running, refused the command, or gave no answer in 10
	seconds.

2
	Wrong usage: an unknown command, option or fixed word, or a number out of
	range.

An error is one line on stderr, with the cause and the remedy. A wrong name
lists the right ones.

# AUTOSTART AND KEY BINDINGS

Each example starts Mochi with the session. Super+Alt+M hides or shows it,
and Super+Alt+C lets clicks pass through it or not.

## sway

In *~/.config/sway/config*:

```
exec mochi
bindsym --no-repeat Mod4+Mod1+m exec mochi toggle
bindsym --no-repeat Mod4+Mod1+c exec mochi set click-through toggle
```

## Hyprland with a Lua config

In *~/.config/hypr/hyprland.lua*, from version 0.55:

```
hl.on("hyprland.start", function() hl.exec_cmd("mochi") end)
hl.bind("SUPER + ALT + M", hl.dsp.exec_cmd("mochi toggle"))
hl.bind("SUPER + ALT + C", hl.dsp.exec_cmd("mochi set click-through toggle"))
```

## Hyprland with a .conf config

In *~/.config/hypr/hyprland.conf*:

```
exec-once = mochi
bind = SUPER ALT, M, exec, mochi toggle
bind = SUPER ALT, C, exec, mochi set click-through toggle
```

## niri

In *~/.config/niri/config.kdl*, with the two keys inside the *binds* section
that you have. These lines are untested.

```
spawn-at-startup "mochi"

binds {
    Super+Alt+M repeat=false { spawn "mochi" "toggle"; }
    Super+Alt+C repeat=false { spawn "mochi" "set" "click-through" "toggle"; }
}
```

# THE TRAY ICON

In a bar that has a tray, the icon shows the first companion, awake or
asleep. A left click hides or shows everybody. A right click opens the menu,
with Show or Hide and Click-through added. swaybar draws no tray menus, so
there Mochi opens its own; while everybody is hidden, that click shows them
instead.

# SHELL COMPLETIONS

*mochi completion* _SHELL_ prints completions for *bash*, *zsh* or *fish*,
which include pack ids and clip names. To load them yourself, add the line
for your shell to its start-up file:

```
source <(mochi completion bash)    # needs the package bash-completion
source <(mochi completion zsh)     # after compinit
mochi completion fish | source
```

# SEE ALSO

*mochi-config*(5), *mochi-pack*(5)
