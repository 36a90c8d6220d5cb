mochi-pack(5) "Mochi"

; Code generated from docs/packs.md by "go generate ./cmd/mochi/man". DO NOT EDIT.

# NAME

mochi-pack - format of mochi's creatures

# SYNOPSIS

*$XDG\_DATA\_HOME/mochi/packs/*_ID_*/pack.toml*

# DESCRIPTION

A pack is one creature: a folder with a *pack.toml* and PNG images. The
folder's name, in lower case, is the pack's id. This is the reference for
format 1.

The smallest pack is one image, *idle.png*, and these lines. It works in
every state.

```
format = 1
canvas = [64, 64]

[clips.idle]
```

# WHERE PACKS LIVE

Mochi looks in these places. Of two packs with one id, the first wins.

. *$XDG\_DATA\_HOME/mochi/packs/*_ID_, by default
  *~/.local/share/mochi/packs/*_ID_
. *mochi/packs/*_ID_ under each folder of *$XDG\_DATA\_DIRS*
. The built-in packs, *mochi* and *ember*

A running Mochi finds a new pack without a restart, and *mochi summon* _ID_
reloads one that is out.

The folder itself may be a symbolic link. No path or link inside it may lead
out of it.

# TOP-LEVEL KEYS

*format*
	*1*. A pack of a newer format is refused.++
Required.

*canvas*
	Width and height of every frame, in pixels.++
Required.

*name*
	Shown in menus. Cut to 64 characters.++
Default: the id

*description*, *author*, *license*
	One line each.++
Default: empty

*art*
	*"pixel"* is scaled by whole factors and stays crisp. *"smooth"* is
	filtered, for illustrations.++
Default: *"pixel"*

*faces*
	*"left"* or *"right"* for a creature drawn *FROM THE SIDE*.++
Default: *"front"*

*gravity*
	Whether it falls, until the user switches that.++
Default: *false*

*bond*
	Whether its moves unlock by Bond rank.++
Default: *false*

Keys, names and file names match in any letter case. An unknown key is
ignored, and *mochi pack check* warns of it.

# IMAGES

An image is a PNG that holds cells of the canvas's size, numbered from 0,
left to right and then row by row. Several clips may share one image.

The feet are at the bottom centre of the canvas: that point stands on the
floor, and a mirrored frame turns about it. The creature's size on screen is
the height of its canvas, so spare room above it makes it smaller.

# CLIPS

Each clip is a *[clips.*_NAME_*]* table. Names use *a-z*, *0-9*, *\_* and
*-*.

```
[clips.typing]
frames = [0, 1, 2, 3, 2, 1, 0]
ms = [80, 80, 150, 150, 150, 80, 80]
loop = [2, 4]
```

*image*
	A path inside the pack.++
Default: _NAME_*.png*

*frames*
	The cells to show.++
Default: every cell in order

*ms*
	Milliseconds for each frame, for each frame of one pose, or one number for
	all.++
Default: *120*

*loop*
	First and last position in *frames* of the part that repeats, counted from
	0. What comes before leads in, and what comes after leads out.++
Default: the whole clip

*poses*
	Splits the frames into that many equal loops, of which one is shown.++
Default: *1*

*step*
	Walks: art pixels advanced as each frame appears. This keeps a planted
	foot from sliding.++
Default: none

*speed*
	Walks without *step*: art pixels a second.++
Default: 70 logical pixels a second at the default size

*contact*
	Walks: the positions in *frames* where it may stop.++
Default: *[0]*

In a clip of three frames or more, a first or last frame of 20 ms or less
only marks the pose that the clip joins, and is never shown.

Each frame at rest wakes the computer, so long holds in *idle* and *sleep*
save power.

## Known clips

Only *idle* is required. Its first frame is the idle pose; the first frames
of *held* and *sleep* are the held pose and the sleeping pose. A clip that
plays once starts from the idle pose and ends on it, or one step from it,
unless the table says otherwise.

*idle*
	Plays: loops at rest

*blink*
	Plays: once, every few seconds++
Without it: no blinks

*press*
	Plays: one frame, while the button is down++
Without it: the idle pose, dented

*gaze*
	Plays: follows the pointer; *poses* are directions, clockwise from
	straight up, each in step with *idle*++
Without it: no gaze

*look\_around*
	Plays: once, now and then++
Without it: left out

*walk*
	Plays: loops; faces right++
Without it: *idle* glides

*pickup*
	Plays: from the idle pose to the held pose++
Without it: the idle pose, briefly

*held*
	Plays: loops while carried++
Without it: *fall*, else *idle*

*held\_left*, *held\_right*
	Plays: while the body trails to that side; *poses* are degrees of lean,
	mildest first, each in step with *held*++
Without it: the other one mirrored, else *held*

*put\_down*
	Plays: from the held pose to the idle pose++
Without it: *land*, else the idle pose

*fall*
	Plays: loops while falling++
Without it: *held*, else *idle*

*land*
	Plays: from the impact to the idle pose++
Without it: *squish*, else the idle pose

*cry*
	Plays: loops while held too high, and in the fall from there++
Without it: *fall*, else *held*, else *idle*

*puff*
	Plays: after that fall; its last frame stays until *puff* and *rekindle*
	together make 2 seconds++
Without it: no fall is fatal

*rekindle*
	Plays: from there to the idle pose++
Without it: *arrive*, else the idle pose

*doze*
	Plays: from the idle pose to the sleeping pose++
Without it: the idle pose, briefly

*sleep*
	Plays: loops while asleep++
Without it: the middle frame of *blink*, else the idle pose

*wake*
	Plays: from the sleeping pose to the idle pose++
Without it: the idle pose, briefly

*yawn*
	Plays: once, late at night++
Without it: left out

*typing*
	Plays: its *loop* repeats for 3 to 5 seconds++
Without it: no Computer in the menu

*stroke*
	Plays: its *loop* repeats while the pointer rubs it++
Without it: left out

*arrive*
	Plays: from nothing to the idle pose++
Without it: it appears at once

*greet*
	Plays: once, when the user returns++
Without it: *wave*

*goodbye*
	Plays: from the idle pose to nothing, in under 1.2 seconds++
Without it: it goes at once

*celebrate*
	Plays: once, on a new Bond rank++
Without it: left out

*dance*
	Plays: once, now and then while music plays++
Without it: left out

A clip of any other name is an emote, and can be used by moves. *mochi play*
_CLIP_ shows any clip.

## Facing

A creature turns when it walks or notices a friend. *NAME\_left* is the
left-facing twin of any clip, and _NAME_ then faces right, as *walk* always
does. Without a twin, a walk or an answer to *companion\_nearby* is mirrored
to face left.

For a creature drawn from the side, set *faces* to the way that its other
clips point. They are all mirrored while it faces the other way, so it does
not flip round when it stops.

# MOVES

A move answers a trigger. Among a trigger's moves that are unlocked and off
cooldown, the one played longest ago wins.

```
[[moves]]
id = "flip"
trigger = "double_click"
action = "jump"
clip = "spin"
cooldown = 1.0
```

*id*
	Unique in the pack; spelled like a clip's name.++
Required.

*trigger*
	See below.++
Required.

*action*
	See below.++
Default: *"play\_animation"*

*clip*
	What plays.++
Default: none

*via*
	Replaces the clip that leads into the state, such as *wake* or *doze*.++
Default: none

*cooldown*
	Seconds before it may play again.++
Default: *0*

*bond*
	The rank that unlocks it, up to 5, in a pack with *bond = true*.++
Default: *0*

*asleep*
	Fires only while the creature sleeps. A double-click then counts as a
	click, and a sleeper has no *ambient*, *idle\_timeout*, *music* or
	*return*.++
Default: *false*

*after*
	Fires only as the next move of its trigger after the move with that id.++
Default: none

## Actions

*play\_animation*
	Plays *clip* once.

*jump*
	Plays *clip* over an arc, and lands where it started. Of three shown
	frames or more, the first and last stay on the ground.

*move*
	Takes a short walk.

*sleep*
	Takes a nap that ends by itself.

*change\_state*
	Enters the state that *clip* names: *idle*, *fall*, *sleep* or *typing*.

## Triggers

A trigger that has no move in the pack gets its default, as far as the pack
has those clips. So a pack with well-named clips needs no moves. *mochi
trigger* _TRIGGER_ fires any of them.

*click*
	When: a click++
Default: *squish* or *happy*, else a hop

*double\_click*
	When: a double-click++
Default: *heart*, else a jump with *happy* or *idle*

*drag\_start*
	When: it is picked up; it settles into *held* whatever the *clip*, by
	*via* if given

*drop*
	When: it is let go

*stroke*
	When: the pointer rubs back and forth over it++
Default: *stroke*

*cursor\_nearby*
	When: the pointer rests on it; on Hyprland, also near it

*scroll*
	When: the wheel turns over it

*manual*
	When: Emote is chosen; needs rank 3 in a pack with Bond++
Default: the emotes, *dance* and *celebrate*; with Bond, the unlocked
	reactions

*ambient*
	When: now and then, at rest++
Default: *look\_around*, *typing*, *walk*

*idle\_timeout*
	When: 30 seconds without interaction

*music*
	When: now and then, while music plays++
Default: *dance*

*return*
	When: the user is back after an hour or more++
Default: *greet* or *wave*

*companion\_nearby*
	When: another companion comes close++
Default: *happy*, *wave* or *heart*

*page\_navigation*
	When: a workspace switch on its output

*surface\_action*
	When: the window it sits on takes the focus

# LIMITS

A pack over a limit is refused before its images are decoded.

*pack.toml*
	256 KiB, and 10000 keys and tables (counted as *=*, *[* and *.*)

Canvas
	1024 pixels a side

Clips
	256

Frames in a clip
	1024

Time for a frame
	1 to 600000 ms

Moves
	256

One image
	64 MiB, 16384 pixels a side, 16 megapixels

All images
	256 megapixels

# FAULTS

A pack with an error is listed as broken by *mochi pack list*, and cannot be
summoned. If an image fails while the creature is out, the idle pose stands
in for its clips.

*mochi pack check* _PATH_ names the file, clip and cause of every error, and
exits with 1 if there is any. It also gives these warnings, which leave the
exit status at 0.

jump
	The first or last frame of a clip is far from the pose it must join: over
	10% of the pixels differ for *pickup*, *put\_down*, *doze* and *wake*, or
	over 30% for the others.

checkerboard
	An editor's transparency pattern was saved as pixels.

matte halo
	The outermost pixels are blended with a white, green or magenta
	background.

no transparent pixel
	The background was not erased.

empty cell
	A frame shows nothing.

hover
	The idle pose does not reach the bottom of the canvas.

# SEE ALSO

*mochi*(1), *mochi-config*(5)
