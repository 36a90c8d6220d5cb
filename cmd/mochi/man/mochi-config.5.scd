mochi-config(5) "Mochi"

; Code generated from docs/configuration.md by "go generate ./cmd/mochi/man". DO NOT EDIT.

# NAME

mochi-config - configuration and state files of mochi

# SYNOPSIS

*$XDG\_CONFIG\_HOME/mochi/config.toml*

# DESCRIPTION

Mochi needs no configuration. It reads
*$XDG\_CONFIG\_HOME/mochi/config.toml* (usually
*~/.config/mochi/config.toml*) if that exists, or the file given with
*--config*, and never writes to it. What you choose in the menu or on the
command line goes into a separate state file.

# EXAMPLE

```
ambient = "lively"
pets = ["mochi", "ember"]
size = 128
output = "DP-1"
screen_sharing = true

# General keys go above the first table.
[pet.mochi]
size = 192
stay_put = true

[pet.ember]
output = "eDP-1"
gravity = false
```

# GENERAL KEYS

*ambient*
	How often a creature acts of its own accord. *"lively"* is three times as
	often. *"off"* is never, with no blinks, naps or *idle\_timeout* moves
	either.++
Default: *"calm"*

*pets*
	Who is out, by pack id; *mochi pack list* shows the ids. With *[]*, nobody
	is until summoned.++
Default: *["mochi"]*

*size*
	The height of the canvas in logical pixels, from 64 to 384.++
Default: *128*

*output*
	Keep the creatures on this output, such as *"DP-1"*, while it is
	connected; *mochi doctor* lists the names. Without it they first appear on
	the focused one.++
Default: any

*bond*
	*false* unlocks every move, whatever the Bond.++
Default: *true*

*hide\_on\_fullscreen*
	*false* keeps the creatures above fullscreen windows.++
Default: *true*

*tray*
	Show the tray icon.++
Default: *true*

*notifications*
	Send a notification for trouble that you could not otherwise see, such as
	a broken config after an autostart.++
Default: *true*

*away*
	Sleep while you are away.++
Default: *true*

*music*
	Dance now and then while an MPRIS player plays.++
Default: *true*

*screen\_sharing*
	Hide while the screen is shared or recorded. Only Hyprland reports this.++
Default: *false*

*theme*
	The menu's colours: *"light"*, *"dark"*, or *"auto"* to follow the
	Settings portal.++
Default: *"auto"*

*reduced\_motion*
	*true* ends wandering, jumping and swinging, *false* allows them, and
	*"auto"* follows the Settings portal.++
Default: *"auto"*

# KEYS FOR ONE PET

These go in a table named *[pet.*_ID_*]*. A table does not summon its pet,
and may name a pack that is not installed.

*size*
	This pet's size.++
Default: the general *size*

*output*
	This pet's output.++
Default: the general *output*

*gravity*
	Fall, and perch on windows.++
Default: as the pack says

*stay\_put*
	Do not wander.++
Default: *false*

*click\_through*
	Let every click pass to the window beneath. The tray and *mochi set
	click-through off* undo it.++
Default: *false*

# SPELLING AND MISTAKES

Letter case does not matter in keys, ids and fixed words, and *stay-put* is
the same key as *stay\_put*. A switch may also be *"on"*, *"off"*, *"yes"*
or *"no"*. The file may be UTF-8 or UTF-16, with or without a byte order
mark, and with any line ends.

An unknown or misplaced key is a warning, and the rest of the file applies.
A wrong value, a key that is set twice or broken TOML is an error, and none
of the file applies: the last good settings stay in force, or the defaults
at a start. So a start with a broken file sends its notification even if the
file says *notifications = false*.

```
config.toml:2: ambiant: unknown key; did you mean ambient?
config.toml:9: pet.mochi.size: 1000 is not allowed; use a whole number from 64 to 384
```

# RELOADING

Mochi reloads the file when it is saved, and on SIGHUP. It notices a save in
place or by rename, a file or folder that is a symbolic link into your
dotfiles, a link that is pointed elsewhere, and a folder that is created or
replaced later. It waits until the writer has closed the file. A file that
stays away for a second counts as deleted, and the defaults return.

Changes made on another machine to a network file system, and a mount over
the folder, send no event. Use SIGHUP for those.

# THE LATEST CHANGE WINS

The menu, the tray and the command line overrule the config, and their
choices are saved. Adding, changing or removing a key clears the saved
choice that it competes with, also if Mochi was not running at the time.

*pets*
	Who was summoned and dismissed.

*size*
	The chosen size: in a table, that pet's; in general, that of each pet
	without a *size* of its own.

*output*
	The saved place of the pets that it applies to, unless they are on that
	output already. Removing the key moves nobody.

*gravity*, *stay\_put*, *click\_through*
	That pet's choice for the same option.

Saving the file with the same values clears nothing, and neither does a
missing or broken file. No edit clears Bond.

# THE STATE FILE

*$XDG\_STATE\_HOME/mochi/state.json* (usually
*~/.local/state/mochi/state.json*) is written only when something in it
changes. To start afresh, quit Mochi and delete it.

```
{
  "format": 1,
  "out": ["mochi", "ember"],
  "pets": {
    "ember": {
      "place": {"output": "DP-1", "x": 1700, "y": 1050, "width": 1920, "height": 1080},
      "size": 192,
      "gravity": false,
      "bond_points": 136,
      "seconds_on_screen": 5400
    }
  },
  "config": {"size": 128}
}
```

*format*
	The version of the format, 1. It is the only required field.

*out*
	Who is out. It is absent until that is chosen.

*pets*
	An entry for each pack id. Entries of packs that are no longer installed
	are kept.

*place*
	The feet in logical pixels from the output's top left corner, and the
	output's size at the time.

*size*, *gravity*, *stay\_put*, *click\_through*
	Choices. Each is absent until it is made.

*bond\_points*, *seconds\_on\_screen*
	What the Bond rank is computed from.

*config*
	The config values that the choices were made under, by which an edit is
	recognised.

A new version is written to *state.json.new*, synced and renamed into place,
so a crash or *kill -9* leaves the old file or the new one. Numbers that are
out of range are brought into range when the file is read. Mochis on several
displays share the file, and the last to write wins.

The file is damaged.
	Moves it to *state.json.corrupt* (then *.corrupt-2* and so on) and reports
	that. If only a value is of the wrong kind, the rest is kept.

It has a newer format, is too large, or cannot be read.
	Warns, leaves it untouched, and saves nothing in this run.

The disk is full or read-only.
	Warns once, and tries again at the next change and on exit.

# LIMITS

The config file
	64 KiB, and an ordinary file; *--config /dev/null* gives the defaults

Ids in *pets*
	64

A pack id or an output's name
	64 bytes

Warnings for one reading of the config
	10

The state file
	1 MiB

# SEE ALSO

*mochi*(1), *mochi-pack*(5)
