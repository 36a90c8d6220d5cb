package main

import "slices"

// Ember is never still: the crown changes every frame while belly and face hold.
func emberPack() *pack {
	const click, cursor, workspace = 1, 3, 60 // cooldowns, in seconds
	return &pack{
		id: "ember", name: "Ember", description: "A little flame that perches on your windows",
		gravity: true, bond: true,
		canvas: cell, palette: emberPalette,
		clips: slices.Concat(emberResting(), emberEmotes(), emberMotion(), emberCompany(), emberPostures(),
			withoutEmote(emberTouch(), emberRises(), emberBall(right), emberBall(left), emberTroupe().acts(), emberScenes(), []clip{emberTroupe().standing(greeting)})),
		moves: []move{
			{id: "react-click", trigger: "click", action: "play_animation", clip: "happy", cooldown: click, bond: 1},
			{id: "jump", trigger: "double_click", action: "jump", clip: "happy", cooldown: click, bond: 1},
			{id: "sleep", trigger: "idle_timeout", action: "sleep", clip: "sleep", cooldown: 600, bond: 3},
			{id: "idle", trigger: "idle_timeout", action: "play_animation", clip: "idle", bond: 1},
			{id: "fall", trigger: "drop", action: "change_state", clip: "fall", bond: 1},
			{id: "drag-start", trigger: "drag_start", action: "play_animation", clip: "idle", bond: 1},
			{id: "nearby", trigger: "cursor_nearby", action: "play_animation", clip: "happy", cooldown: cursor, bond: 1},
			{id: "page-hello", trigger: "page_navigation", action: "play_animation", clip: "happy", cooldown: workspace, bond: 1},
			{id: "scroll-glance", trigger: "scroll", action: "play_animation", clip: "idle", cooldown: cursor, bond: 1},
			{id: "celebrate", trigger: "click", action: "play_animation", clip: "celebrate", cooldown: click, bond: 2},
			{id: "wake", trigger: "click", action: "change_state", clip: "idle", via: "flare", cooldown: click, bond: 3, asleep: true},
			{id: "blink", trigger: "idle_timeout", action: "play_animation", clip: "blink", bond: 3},
			{id: "wiggle", trigger: "surface_action", action: "play_animation", clip: "wiggle", cooldown: cursor, bond: 4},
			{id: "dance", trigger: "scroll", action: "play_animation", clip: "dance", cooldown: cursor, bond: 4},
			{id: "spin", trigger: "page_navigation", action: "play_animation", clip: "spin", cooldown: workspace, bond: 5},
			{id: "surprise", trigger: "double_click", action: "jump", clip: "surprise", after: "jump", cooldown: click, bond: 5},
			{id: "glow", trigger: "cursor_nearby", action: "play_animation", clip: "glow", cooldown: cursor, bond: 4},
			{id: "follow-cursor", trigger: "cursor_nearby", action: "move", clip: "idle", cooldown: cursor, bond: 5},

			{id: "giggle", trigger: "tickle", clip: "giggle"},
			{id: "pout", trigger: "pester", clip: "pout"},
			{id: "reel", trigger: "pester", clip: "dizzy"},
			{id: "dizzy", trigger: "shake", clip: "dizzy"},
			{id: "melt", trigger: "stroke", clip: "stroke"},
			{id: "greet", trigger: "return", clip: "greet"},
			{id: "groove", trigger: "music", clip: "dance", bond: 4},
			{id: "warm", trigger: "companion_nearby", clip: "warm"},
			{id: "look-around", trigger: "ambient", clip: "look_around"},
			{id: "wander", trigger: "ambient", action: "move", clip: "walk"},
		},
		occasions: emberOccasions,
		demos: []demo{
			{"idle", "idle idle blink idle look_around"},
			{"click", "idle idle happy idle idle celebrate"},
			{"emotes", "idle dance idle wiggle idle spin idle surprise idle glow"},
			{"walk", "walk walk walk walk_left walk_left walk_left"},
			{"carry", "idle pickup held_left held_right fall fall land"},
			{"puff", "idle pickup cry cry cry puff rekindle"},
			{"sleep", "idle doze sleep flare"},
			{"stroke", "idle stroke"},
			{"greet", "arrive greet goodbye"},
			{"warm", "idle warm"},
		},
	}
}

// flickers is the idle loop: the tip sways right, breaks off as a spark, and grows
// back. The first has no sparks, since portraits and the body's bounds come from it.
var flickers = []struct {
	flame
	rest, held int // how long it is shown at rest, and in the hand
}{
	{ember(crownLeft), 480, 160},
	{ember(crownTall).with(lick.at(17, 17)), 320, 140},
	{ember(crownRight).with(spark.at(18, 14)), 340, 160},
	{ember(crownSpent).with(mote.at(19, 10), lick.at(40, 9)), 300, 130},
	{ember(crownRising).with(spark.at(41, 6)), 400, 140},
}

// flicker is the pose that many frames into the idle loop.
func flicker(beat int) flame { return flickers[beat%len(flickers)].flame }

// bare is a flicker without its sparks, for poses that would leave them behind.
func bare(beat int) flame { return ember(flicker(beat).crown) }

// flickering is the idle loop, with each pose passed through vary.
func flickering(vary func(flame) flame) []frame {
	var frames []frame
	for _, f := range flickers {
		frames = append(frames, vary(f.flame).ms(f.rest))
	}
	return frames
}

// fanned is flickering at the quicker pace of a flame that is carried.
func fanned(vary func(flame) flame) []frame {
	frames := flickering(vary)
	for i, f := range flickers {
		frames[i].ms = f.held
	}
	return frames
}

// The poses that clips share.
var (
	emberIdle   = flicker(0)
	emberAsleep = dozing(crownLow).with(emberZTiny.at(44, 24))
)

// emberAct is a clip that leaves the idle pose and comes back to it.
func emberAct(name string, frames ...frame) clip {
	ends := []frame{emberIdle.ms(join)}
	return sequence(name, slices.Concat(ends, frames, ends)...)
}
