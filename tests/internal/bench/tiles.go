package main

import (
	"fmt"
	"time"

	"mochi/tests/internal/rig"
)

// An edge is measured twice: with the user's hands still, and typing.
var (
	tucked  = onEdge("tucked", "bottom-right", rig.BottomRight, func(c rig.Status) bool { return c.Tucked })
	hanging = onEdge("hanging", "top-right", rig.TopLeft, func(c rig.Status) bool { return c.On == "ceiling" && !c.Tucked })
	inBar   = onEdge("in the bar", "bar", rig.TopLeft, func(c rig.Status) bool { return c.On == "bar" })

	movingFocus = condition{name: "tiles, focus moving", holds: shown, hands: typeAndMoveOn, prepare: func(s *session) {
		s.tiles = s.OpenPlainTiles()
		s.startMochi()
	}}

	spinner = condition{name: "title spinner", holds: shown, hands: spinTitle, prepare: func(s *session) {
		s.tiles = s.OpenPlainTiles()
		atRest.prepare(s)
	}}
)

// onEdge is rest on a tiled desktop, at a home. Stay put keeps it from outings.
func onEdge(name, home string, focus rig.Tile, holds func(rig.Status) bool) condition {
	return condition{name: name, holds: holds, prepare: func(s *session) {
		s.tiles = s.OpenPlainTiles()
		s.tiles.Focus(focus)
		s.installWithoutActs("mochi", "mochi", edgeClip)
		s.WriteFile(rig.ConfigFile, fmt.Sprintf("home = %q\n[pet.mochi]\nstay_put = true\n", home))
		s.startMochi()
		s.awaitAll(name, func(c rig.Status) bool {
			s.Keyboard.Type(rig.KeyA)
			return holds(c)
		})
	}}
}

func (c condition) whileTyping() condition {
	c.name, c.hands = c.name+", typing", typeInBursts
	return c
}

// beat is the time between two calls of a condition's hands.
const beat = 200 * time.Millisecond

// typeInBursts types for six seconds in ten, and so pauses long enough to be noticed.
func typeInBursts(s *session, elapsed time.Duration) {
	if elapsed%(10*time.Second) < 6*time.Second {
		s.Keyboard.Type(rig.KeyA)
	}
}

func typeAndMoveOn(s *session, elapsed time.Duration) {
	typeInBursts(s, elapsed)
	const every = 4 * time.Second
	if tiles := []rig.Tile{rig.TopLeft, rig.BottomRight, rig.TopRight, rig.BottomLeft}; elapsed%every == 0 {
		s.tiles.Focus(tiles[int(elapsed/every)%len(tiles)])
	}
}

// spinTitle does what a coding agent does to its terminal while it thinks.
func spinTitle(s *session, elapsed time.Duration) {
	s.tiles.Windows[rig.TopLeft].SetTitle(elapsed.String())
}
