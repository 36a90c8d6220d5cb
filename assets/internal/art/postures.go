package main

import (
	"image"
	"slices"
)

// posture is a way to be on an edge.
type posture struct {
	name   string
	strike func(beat) pose
	rest   []beat // its loop for a creature that is slow
	calm   bool   // it is seen all day, so even a flame is slow in it
	walled bool   // it has twins for a wall on the left
	roles  []role
	// The poses on the way from the idle pose, and from the held pose.
	in, putDown []pose
}

var (
	everyRole = []role{blinking, clicked, sleeping, working, waiting, cheering, drooping}
	peekRoles = []role{blinking, sleeping, working, typingAlong}

	breathing = []beat{{ms: 3100}, {ms: 500, rise: 1}, {ms: 2000, rise: 1, perk: 1}, {ms: 600, perk: 1}}
	swaying   = []beat{{ms: 2700}, {ms: 900, sway: 1, tap: left, rise: 1}, {ms: 1400, rise: 1}, {ms: 900, sway: -1, tap: right, perk: -1}}
	kicking   = []beat{{ms: 3400}, {ms: 950, tap: left, sway: 1}, {ms: 900, rise: 1}, {ms: 950, tap: right, sway: -1, perk: 1}}
	watching  = []beat{
		{ms: 2400}, {ms: 1400, rise: -1, perk: 1}, {ms: 2000}, {ms: 1300, look: image.Pt(-1, 0), perk: -1},
		{ms: 2000}, {ms: 1400, rise: -1, perk: 1}, {ms: 2000}, {ms: 1300, look: image.Pt(1, 0)},
	}
)

var postures = []posture{
	{name: "cling", strike: clinging, rest: breathing, walled: true, roles: everyRole, in: ontoWall, putDown: heldToWall},
	{name: "hang", strike: suspended, rest: swaying, roles: everyRole, in: ontoCeiling, putDown: heldToCeiling},
	{name: "dangle", strike: sitting, rest: kicking, roles: []role{blinking, clicked}, in: sittingDown},
	{name: "bar", strike: squeezedIn, rest: breathing, calm: true, roles: everyRole, in: intoBar, putDown: heldToBar},
	{name: "peek", strike: peeking(floorEdge, 13, 52), rest: watching, calm: true, roles: peekRoles},
	{name: "cling_peek", strike: peeking(wallEdge, 39, 31), rest: watching, calm: true, walled: true, roles: peekRoles},
	{name: "hang_peek", strike: peeking(ceilingEdge, 12, 16), rest: watching, calm: true, roles: peekRoles},
}

func standing(b beat) pose { return pose{beat: b, air: image.Pt(12, 27)}.waving() }

// clinging has a hand and a foot on the wall, and the others free.
func clinging(b beat) pose {
	p := pose{beat: b, x: 11, lift: 8, holds: wallEdge, air: image.Pt(20, 24)}
	p.sway -= 2
	p.look.X++
	p.hands = pair(0, 0, onWall, 27)
	p.feet = pair(46+2*int(b.tap), 56, onWall, 54)
	return p.waving()
}

// suspended hangs by both hands, so a stretch lowers the belly and a sway swings it.
func suspended(b beat) pose {
	p := pose{beat: b, lift: 24 - b.rise, swing: b.sway, holds: ceilingEdge, air: image.Pt(7, 22)}
	p.sway = 0
	if b.glow < 0 { // spent, it sags
		p.lift = 22 + b.rise/2
	}
	p.hands = pair(16, onCeiling, 48, onCeiling)
	return p.paddling().waving()
}

// paddling lets the feet hang, with one drawn up if the beat taps.
func (p pose) paddling() pose {
	for _, s := range []side{left, right} {
		p.feet[s.index()] = p.at(7*int(s)+p.swing*3/2, -1)
		if p.tap == s {
			p.feet[s.index()] = p.at(10*int(s)+p.swing*3/2, 1)
		}
	}
	return p
}

// legRoom is how far the sitting pose is shifted down, to make room for its feet.
const legRoom = 8

func sitting(b beat) pose {
	p := pose{beat: b, seated: true, air: image.Pt(12, 30)}
	for _, s := range []side{left, right} {
		p.feet[s.index()] = p.at(8*int(s), -3)
		switch b.tap {
		case s:
			p.feet[s.index()] = p.at(11*int(s), 0)
		case -s:
			p.feet[s.index()] = p.at(7*int(s), -4)
		}
	}
	return p
}

func squeezedIn(b beat) pose { return pose{beat: b, shrink: 1, air: image.Pt(15, 51)}.waving() }

func peeking(over edge, airX, airY int) func(beat) pose {
	return func(b beat) pose { return pose{beat: b, behind: over, air: image.Pt(airX, airY)} }
}

// troupe is what a creature brings to the postures.
type troupe struct {
	draw       actor
	idle, held frame
	glance     image.Point // the look that takes its eyes as far as a peek has room for
	// lively turns a posture's loop into the creature's own, if it is quicker.
	lively func(rest []beat, calm bool) []beat
	// holds replaces the times of a role's loop, by the role's name, for a creature that is slower.
	holds map[string][]int
}

// clips draws every posture with its roles and joins, and the ways to travel in them.
func (t troupe) clips() []clip {
	var clips []clip
	for _, r := range []role{working, waiting, drooping} {
		clips = append(clips, t.standing(r))
	}
	for _, p := range postures {
		clips = append(clips, t.posture(p, right)...)
		if p.walled {
			clips = append(clips, t.posture(p, left)...)
		}
	}
	return slices.Concat(clips, t.travels(right), t.travels(left))
}

func (t troupe) timed(r role) role {
	r.loop = slices.Clone(r.loop)
	for i, ms := range t.holds[r.name] {
		r.loop[i].ms = ms
	}
	return r
}

func (t troupe) standing(r role) clip {
	return t.timed(r).played(r.name, t.idle, func(b beat) frame { return t.draw(standing(b)) })
}

func (t troupe) posture(p posture, s side) []clip {
	draw := func(b beat) frame { return t.draw(p.strike(b).facing(s)) }
	rest, beats := sequence(s.twin(p.name)), p.rest
	if t.lively != nil {
		beats = t.lively(beats, p.calm)
	}
	for i, b := range beats {
		b.count = i
		rest.frames = append(rest.frames, draw(b))
	}
	clips := []clip{rest}
	if p.in != nil {
		clips = append(clips, t.passage(p.name+"_in", s, t.idle, p.in, rest.frames[0]))
	}
	if p.putDown != nil {
		clips = append(clips, t.passage(p.name+"_put_down", s, t.held, p.putDown, rest.frames[0]))
	}
	play := func(roles ...role) (played []clip) {
		for _, r := range roles {
			played = append(played, t.timed(r).played(s.twin(p.name+"_"+r.name), rest.frames[0], draw))
		}
		return played
	}
	clips = append(clips, play(p.roles...)...)
	if p.strike(beat{}).behind == noEdge {
		return clips
	}
	gaze := posed(s.twin(p.name+"_gaze"), len(compass), func(pose int) (frames []frame) {
		for i, b := range beats {
			b.count, b.look = i, image.Pt(compass[pose].X*t.glance.X*int(s), compass[pose].Y*t.glance.Y)
			frames = append(frames, draw(b))
		}
		return frames
	})
	return append(clips, withoutEmote([]clip{gaze}, play(fidgeting, pondering))...)
}

// passage leads through poses from one frame to another.
func (t troupe) passage(name string, s side, from frame, poses []pose, to frame) clip {
	c := sequence(s.twin(name), from.joining())
	for i, p := range poses {
		p.count = i + 1
		c.frames = append(c.frames, t.draw(p.facing(s)))
	}
	c.frames = append(c.frames, to.joining())
	return c
}
