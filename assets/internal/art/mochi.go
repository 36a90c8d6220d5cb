package main

import "slices"

// Mochi is slow and heavy, and its leaf arrives one frame after the body.
func mochiPack() *pack {
	return &pack{
		id: "mochi", name: "Mochi", description: "A soft rice cake with a cherry blossom on its head",
		canvas: cell, palette: mochiPalette,
		clips: slices.Concat(mochiResting(), mochiEmotes(), mochiMotion(), mochiCompany(), mochiPostures(),
			withoutEmote(mochiTouch(), mochiRises(), mochiBall(right), mochiBall(left), mochiTroupe().acts(), mochiScenes())),
		moves: []move{
			{id: "squish", trigger: "click", clip: "squish"},
			{id: "jelly", trigger: "click", clip: "squish", variant: "squish_2"},
			{id: "pancake", trigger: "click", clip: "squish", variant: "squish_3"},
			{id: "boop", trigger: "click", clip: "squish", variant: "squish_4"},
			{id: "heart", trigger: "double_click", clip: "heart"},
			{id: "emote-heart", trigger: "manual", clip: "heart"},
			{id: "bounce", trigger: "manual", clip: "bounce"},
			{id: "wave", trigger: "manual", clip: "wave"},
			{id: "surprise", trigger: "manual", clip: "surprise"},
			{id: "dance", trigger: "manual", clip: "dance"},
			{id: "look-around", trigger: "ambient", clip: "look_around"},
			{id: "typing", trigger: "ambient", action: "change_state", clip: "typing"},
			{id: "wander", trigger: "ambient", action: "move", clip: "walk"},
			{id: "giggle", trigger: "tickle", clip: "giggle"},
			{id: "pout", trigger: "pester", clip: "pout"},
			{id: "reel", trigger: "pester", clip: "dizzy"},
			{id: "dizzy", trigger: "shake", clip: "dizzy"},
			{id: "knead", trigger: "scroll", clip: "knead"},
			{id: "melt", trigger: "stroke", clip: "stroke"},
			{id: "greet", trigger: "return", clip: "greet"},
			{id: "groove", trigger: "music", clip: "dance"},
			{id: "toast", trigger: "companion_nearby", clip: "toast"},
		},
		occasions: mochiOccasions,
		demos: []demo{
			{"idle", "idle blink idle look_around"},
			{"click", "idle squish idle heart"},
			{"moods", "squish_2 squish_3 giggle pout dizzy knead"},
			{"emotes", "wave bounce surprise dance"},
			{"typing", "idle typing"},
			{"walk", "walk walk walk walk_left walk_left walk_left"},
			{"carry", "idle pickup held_left held_right put_down"},
			{"sleep", "yawn doze sleep wake"},
			{"stroke", "idle stroke"},
			{"greet", "arrive greet goodbye"},
			{"toast", "idle toast"},
		},
	}
}

// The poses that clips share.
var (
	mochiIdle   = mochi(restHeight)
	mochiInhale = mochi(30).swollen(1.03).looking(0, -1).pawsAt(both(pawRest, 8, 9))
	mochiHeld   = hanging(drop, 49, 4)
	mochiAsleep = slumped(24).with(zTiny.at(42, 28))
)

// mochiAct is a clip that leaves the idle pose and comes back to it.
func mochiAct(name string, parts ...[]frame) clip {
	ends := []frame{mochiIdle.ms(join)}
	return sequence(name, slices.Concat(ends, slices.Concat(parts...), ends)...)
}

// mochiSettle is the last, small wobble after a squash.
func mochiSettle(e eye) []frame {
	return []frame{
		mochi(31).swollen(1.02).showing(e, smile).leafAt(leafLow).pawsAt(both(pawRest, 8, 9)).ms(90),
		mochi(28).leafAt(leafHigh).ms(90),
	}
}
