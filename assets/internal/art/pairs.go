package main

import "image"

// act is something that two do together. Both creatures play the same poses, so
// any two of them keep time. The partner is on the right, and its outline is at column 52.
type act struct {
	name          string
	in, loop, out []pose
}

var toward = image.Pt(3, 0)

func (t troupe) acts() []clip {
	var clips []clip
	for _, s := range []side{right, left} {
		for _, a := range []act{napping(), dancing(), tagging()} {
			clips = append(clips, t.act(a, s))
		}
	}
	return clips
}

func (t troupe) act(a act, s side) clip {
	count := 0
	draw := func(poses []pose) (frames []frame) {
		for _, p := range poses {
			count++
			p.count = count
			frames = append(frames, t.draw(p.facing(s)))
		}
		return frames
	}
	return framed(s.twin(a.name), t.idle, draw(a.in), draw(a.loop), draw(a.out))
}

func napping() act {
	air := image.Pt(15, 27)
	asleep := func(rise int, m mouth, snore token) pose {
		b := beat{ms: 1400, eyes: shut, mouth: m, look: image.Pt(2, 1), rise: rise, sway: 7, perk: -3, glow: -2, blush: true, tokens: []token{snore}}
		return pose{beat: b, air: air}
	}
	return act{
		name: "lean",
		in: []pose{
			{beat: beat{ms: 400, look: toward}},
			{beat: beat{ms: 200, eyes: heavy, mouth: gasp, look: image.Pt(1, -1), rise: 1, perk: -1}},
			{beat: beat{ms: 550, eyes: shut, mouth: yawn, look: image.Pt(0, -2), rise: 4, sway: -1, perk: 1}},
			{beat: beat{ms: 300, eyes: heavy, mouth: soft, look: image.Pt(1, 0), sway: 2, perk: -1, glow: -1}},
			{beat: beat{ms: 300, eyes: heavy, mouth: soft, look: image.Pt(2, 0), rise: -1, sway: 5, perk: -2, glow: -1}},
			{beat: beat{ms: 450, eyes: happy, mouth: cat, look: image.Pt(2, 0), rise: -1, sway: 8, perk: -2, glow: -1, blush: true}},
		},
		loop: []pose{
			asleep(-1, soft, token{snoreTiny, -4, 0}), asleep(0, soft, token{snoreSmall, -1, 6}), asleep(0, dot, token{snoreBig, 2, 14}),
		},
		out: []pose{
			{beat: beat{ms: 160, eyes: heavy, mouth: soft, look: image.Pt(2, 0), rise: -1, sway: 4, perk: -2, glow: -1}},
			{beat: beat{ms: 260, eyes: shut, mouth: gasp, rise: 3, perk: 1}},
			{beat: beat{ms: 280, eyes: happy, look: toward, blush: true}},
		},
	}
}

// dancing steps apart, bumps hips, steps apart again, and jumps for a high five.
func dancing() act {
	air := image.Pt(6, 17)
	dip := func(x int) pose {
		return pose{beat: beat{ms: 110, eyes: happy, mouth: cat, rise: -3, perk: 1}, x: x}
	}
	apart := func(ms, lift, up int, e eye) pose {
		b := beat{ms: ms, eyes: e, mouth: grin, look: image.Pt(-1, -1), rise: 2, sway: -4, perk: -1, tokens: []token{{tune, 0, up}}}
		return pose{beat: b, x: -4, lift: lift, hands: pair(6, 38-2*lift, 0, 0), air: air}
	}
	between := image.Pt(52, 20)
	return act{
		name: "duet",
		in: []pose{
			{beat: beat{ms: 240, mouth: grin, look: toward, perk: 1}},
			{beat: beat{ms: 260, eyes: happy, look: image.Pt(3, 1), rise: -3, sway: 4, perk: -1}},
			{beat: beat{ms: 140, mouth: grin, look: toward, rise: 1, perk: 1}},
		},
		loop: []pose{
			dip(-2), apart(120, 2, 0, happy), apart(220, 4, 5, happy),
			dip(-2),
			{beat: beat{ms: 170, eyes: squeeze, mouth: laugh, rise: 3, sway: -4, perk: 2, glow: 1, blush: true, tokens: []token{{gleamSmall, 0, -14}}}, x: 2, air: between},
			{beat: beat{ms: 170, eyes: happy, mouth: grin, rise: -1, sway: 2, perk: -2, tokens: []token{{gleam, 0, -6}}}, x: -1, air: between},
			dip(-3), apart(120, 2, 0, open), apart(220, 4, 5, wink),
			dip(-4),
			{beat: beat{ms: 100, mouth: grin, look: image.Pt(3, -1), rise: 4, perk: -3}, x: -5, lift: 4, hands: pair(0, 0, 47, 31)},
			{beat: beat{ms: 240, eyes: happy, mouth: laugh, look: image.Pt(2, -1), rise: 1, sway: -2, perk: 2, glow: 1, tokens: []token{{gleam, 0, 2}}}, x: -6, lift: 8, hands: pair(0, 0, 48, 27), air: between},
		},
		out: []pose{
			dip(-2),
			{beat: beat{ms: 260, eyes: happy, mouth: grin, look: toward, rise: 1, blush: true, tokens: []token{{love, 6, 6}}}, air: between},
			{beat: beat{ms: 200, eyes: happy, look: image.Pt(1, 0), blush: true, tokens: []token{{loveTiny, 5, 12}}}, air: between},
		},
	}
}

// tagging looks innocent, pokes, and jumps back.
func tagging() act {
	poke := image.Pt(55, 43)
	return act{name: "tag", in: []pose{
		{beat: beat{ms: 200, mouth: cat, look: toward}},
		{beat: beat{ms: 110, mouth: cat, look: toward, rise: -3, sway: -4, perk: 1}, x: -3},
		{beat: beat{ms: 50, mouth: grin, look: toward, rise: 1, sway: 3, perk: -2}, x: -3, hands: pair(0, 0, 50, 50)},
		{beat: beat{ms: 150, eyes: wink, mouth: grin, look: toward, rise: 1, sway: 4, perk: -1, glow: 1, tokens: []token{{gleam, 0, 0}}}, x: -3, hands: pair(0, 0, 54, 51), air: poke},
		{beat: beat{ms: 130, eyes: squeeze, mouth: tongue, rise: 3, sway: -3, perk: -2, blush: true}, x: -4, lift: 5},
		{beat: beat{ms: 90, eyes: happy, mouth: grin, rise: -3, perk: 2}, x: -2},
	}}
}
