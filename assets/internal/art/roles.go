package main

import (
	"image"
	"slices"
)

// role is something that a creature does without leaving its posture. It plays
// once if it has no loop.
type role struct {
	name          string
	in, loop, out []beat
}

var (
	blinking = role{name: "blink", in: []beat{{ms: 110, eyes: blink}, {ms: 50, eyes: narrow, count: 1}}}

	clicked = role{name: "click", in: []beat{
		{ms: 50, eyes: blink, mouth: cat, rise: -2, perk: 1},
		{ms: 110, eyes: squeeze, mouth: cat, rise: -4, perk: 2},
		{ms: 60, eyes: squeeze, mouth: grin, perk: -2, glow: 1},
		{ms: 110, eyes: happy, mouth: grin, rise: 3, sway: -2, perk: -1, glow: 1, tap: left, tokens: []token{{loveTiny, 0, 0}}},
		{ms: 130, eyes: happy, mouth: grin, rise: -1, sway: 1, perk: 1, blush: true, tap: right, tokens: []token{{love, 1, 4}}},
		{ms: 150, eyes: happy, rise: 1, sway: -1, blush: true, tap: left, tokens: []token{{love, 1, 8}}},
		{ms: 130, eyes: happy, tokens: []token{{loveTiny, 0, 12}}},
		{ms: 60, eyes: narrow},
	}}

	sleeping = role{
		name: "sleep",
		in: []beat{
			{ms: 300, eyes: narrow},
			{ms: 400, eyes: heavy, mouth: soft, rise: -1, perk: -1, glow: -1},
			{ms: 350, eyes: blink, mouth: soft, rise: -1, perk: -2, glow: -2},
		},
		loop: []beat{
			{ms: 1500, eyes: shut, mouth: soft, rise: -2, perk: -3, glow: -3, tokens: []token{{snoreTiny, 0, 0}}},
			{ms: 1400, eyes: shut, mouth: soft, rise: -1, perk: -3, glow: -3, tokens: []token{{snoreSmall, 1, 6}}},
			{ms: 1400, eyes: shut, mouth: dot, rise: -1, perk: -3, glow: -3, tokens: []token{{snoreBig, 2, 14}}},
		},
		out: []beat{
			{ms: 120, eyes: heavy, mouth: soft, rise: -1, perk: -2, glow: -2},
			{ms: 240, eyes: shut, mouth: gasp, rise: 2, perk: -1, glow: -1},
			{ms: 90, eyes: narrow, perk: 1},
		},
	}

	// Something tickles its top, and it shakes that off.
	fidgeting = role{name: "fidget", in: []beat{
		{ms: 70, perk: 2, sway: 1},
		{ms: 70, perk: -1, sway: -1},
		{ms: 420, look: image.Pt(1, -1)},
		{ms: 80, look: image.Pt(1, -1), perk: 2, sway: 2, glow: 1},
		{ms: 260, look: image.Pt(1, -1), perk: -1},
		{ms: 70, eyes: squeeze, rise: -1, perk: 2, sway: -2, glow: 1},
		{ms: 70, eyes: squeeze, look: image.Pt(-1, 0), perk: -3, sway: 2, glow: 1},
		{ms: 70, eyes: squeeze, look: image.Pt(1, 0), perk: 2, sway: -2, glow: 1, tokens: []token{{gleamSmall, 0, 0}}},
		{ms: 90, eyes: squeeze, perk: -2, sway: 1, tokens: []token{{gleamSmall, 2, 6}}},
		{ms: 320, eyes: happy, perk: 1},
		{ms: 60, eyes: narrow},
	}}

	// It drums its paws, gets carried away by the tune, and checks that nobody saw.
	pondering = role{name: "ponder", in: []beat{
		{ms: 300, look: image.Pt(-1, -1)},
		{ms: 150, look: image.Pt(-1, -1), tap: left},
		{ms: 150, look: image.Pt(-1, -1), tap: right},
		{ms: 380, look: image.Pt(-1, -1)},
		{ms: 150, eyes: narrow, tap: left},
		{ms: 150, eyes: narrow, tap: right},
		{ms: 220, eyes: happy, tap: left, perk: 1, sway: -1, tokens: []token{{tune, 0, 0}}},
		{ms: 220, eyes: happy, tap: right, rise: -1, perk: -1, sway: 1, tokens: []token{{tune, 2, 4}}},
		{ms: 220, eyes: happy, tap: left, perk: 1, sway: -1, tokens: []token{{tune, 0, 8}}},
		{ms: 220, eyes: happy, tap: right, rise: -1, perk: -1, sway: 1, tokens: []token{{tune, 2, 12}}},
		{ms: 260, perk: 2},
		{ms: 340, look: image.Pt(-2, 0)},
		{ms: 340, look: image.Pt(2, 0)},
		{ms: 110, eyes: blink},
	}}

	greeting = role{name: "wave", in: slices.Concat(waiting.in, waiting.in[2:], waiting.out)}

	typingAlong = role{name: "typing", loop: []beat{
		{ms: 600, tap: left, look: image.Pt(-1, 0)},
		{ms: 600, tap: right, look: image.Pt(-1, 0), perk: -1},
		{ms: 600, tap: left, look: image.Pt(1, 0)},
		{ms: 600, tap: right, look: image.Pt(1, 0), perk: -1},
	}}

	working = role{
		name: "work",
		in: []beat{
			{ms: 110, eyes: blink, mouth: cat, rise: -3, perk: 1},
			{ms: 90, eyes: squeeze, mouth: cat, rise: -1, perk: -1, chore: 1, tokens: []token{{gleamSmall, 0, 0}}},
			{ms: 260, mouth: grin, rise: 1, perk: 1, chore: 1, tokens: []token{{gleam, 1, 2}}},
		},
		loop: []beat{
			{ms: 480, chore: 1},
			{ms: 480, chore: 2, perk: -1},
			{ms: 480, chore: 3},
			{ms: 480, chore: 2, perk: -1},
			{ms: 480, chore: 1},
			{ms: 480, chore: 2, perk: -1},
			{ms: 480, chore: 3},
			{ms: 700, eyes: happy, chore: 4, perk: 1},
		},
		out: []beat{
			{ms: 90, eyes: happy, rise: 1, chore: 1},
			{ms: 100, eyes: blink, mouth: cat, rise: -3, perk: 1, tokens: []token{{gleamSmall, 0, 0}}},
		},
	}

	// The hand stays up after the wave, so that a glance tells waiting from rest.
	waiting = role{
		name: "wait",
		in: []beat{
			{ms: 80, mouth: grin, rise: -2, perk: 1},
			{ms: 70, mouth: grin, rise: 1, sway: 1, perk: -1, wave: 1},
			{ms: 140, eyes: happy, mouth: grin, rise: 2, sway: 2, glow: 1, wave: 3},
			{ms: 120, eyes: happy, mouth: grin, rise: 1, sway: 1, perk: -1, glow: 1, wave: 2},
			{ms: 140, eyes: happy, mouth: grin, rise: 2, sway: 2, perk: 1, glow: 1, wave: 3},
			{ms: 120, eyes: happy, mouth: grin, rise: 1, sway: 1, glow: 1, wave: 2},
		},
		loop: []beat{
			{ms: 800, eyes: wide, mouth: dot, rise: 2, sway: 1, perk: 2, glow: 1, wave: 3},
			{ms: 450, eyes: wide, mouth: dot, rise: 3, sway: 2, perk: 1, glow: 1, wave: 3, tap: right},
			{ms: 800, eyes: wide, rise: 2, sway: 1, perk: 2, glow: 1, wave: 3},
			{ms: 450, eyes: wide, rise: 1, perk: 1, glow: 1, wave: 2, tap: left},
		},
		out: []beat{{ms: 80, rise: 1, perk: 1, wave: 1}, {ms: 70, eyes: narrow, rise: -1}},
	}

	cheering = role{name: "cheer", in: []beat{
		{ms: 120, eyes: squeeze, mouth: cat, rise: -4, perk: 1},
		{ms: 70, eyes: happy, mouth: grin, rise: 2, perk: -2, glow: 1, wave: 2, tokens: []token{{gleamSmall, 0, 4}}},
		{ms: 200, eyes: happy, mouth: laugh, rise: 4, sway: 2, perk: 2, glow: 2, wave: 3, tap: left, tokens: []token{{gleam, 2, 10}}},
		{ms: 110, eyes: happy, mouth: grin, rise: -1, perk: 1, glow: 1, wave: 1, tokens: []token{{gleamSmall, 3, 13}}},
		{ms: 240, eyes: happy, mouth: laugh, rise: 4, sway: 2, perk: 2, glow: 2, wave: 3, tap: right, tokens: []token{{gleam, -3, 14}, {gleamSmall, 5, 6}}},
		{ms: 120, eyes: happy, mouth: grin, rise: 1, perk: 1, glow: 1, wave: 2, tokens: []token{{gleamSmall, -3, 17}}},
		{ms: 110, eyes: happy, mouth: cat, rise: -2, perk: -1, blush: true},
		{ms: 200, eyes: happy, blush: true},
	}}

	drooping = role{
		name: "sad",
		in: []beat{
			{ms: 260, eyes: wide, mouth: dot, rise: 1, perk: 1},
			{ms: 200, eyes: narrow, mouth: frown, perk: -1, glow: -1},
			{ms: 220, eyes: teary, mouth: frown, rise: -2, perk: -2, glow: -1},
		},
		loop: []beat{
			{ms: 900, eyes: teary, mouth: frown, rise: -3, sway: -1, perk: -3, glow: -2},
			{ms: 500, eyes: teary, mouth: frown, rise: -2, sway: -1, perk: -3, glow: -2, tokens: []token{{sigh, -2, -4}}},
			{ms: 900, eyes: shut, mouth: frown, rise: -4, sway: -2, perk: -3, glow: -2, tokens: []token{{sigh, 0, 0}}},
		},
		out: []beat{
			{ms: 200, eyes: blink, mouth: frown, rise: -2, perk: -2, glow: -1},
			{ms: 160, eyes: narrow, mouth: dot, rise: 1, perk: -1},
		},
	}
)

// played draws the role between two showings of the posture's first frame.
func (r role) played(name string, rest frame, draw func(beat) frame) clip {
	count := 0
	drawAll := func(beats []beat) (frames []frame) {
		for _, b := range beats {
			count++
			b.count = count
			frames = append(frames, draw(b))
		}
		return frames
	}
	return framed(name, rest, drawAll(r.in), drawAll(r.loop), drawAll(r.out))
}

// framed builds a clip that starts and ends on the resting frame.
func framed(name string, rest frame, in, loop, out []frame) clip {
	ends := []frame{rest.joining()}
	in, out = slices.Concat(ends, in), slices.Concat(out, ends)
	if loop == nil {
		return sequence(name, slices.Concat(in, out)...)
	}
	return looping(name, in, loop, out)
}
