package manifest

import (
	"slices"

	"mochi/behavior/species"
)

// ClipReview is what an imported Codex pet calls its review row.
const ClipReview = "review"

// CalmMS is the shortest frame in the loops of work and wait, which may run for hours.
const CalmMS = 334

// JoinMS is how long the importer shows a pose that it adds to join two clips.
const JoinMS = 40

// AddCodexMeanings derives the clips that show work, and the run of a drag,
// from the rows of a Codex pet. It leaves alone the clips that the pack has.
func (m *Manifest) AddCodexMeanings() {
	derive := func(name, row string, change func(*Clip)) {
		if from := m.clip(row); from != nil && !m.HasClip(name) {
			c := *from
			c.Name, c.Emote, c.MS = name, false, slices.Clone(c.MS)
			change(&c)
			m.Clips = append(m.Clips, c)
		}
	}
	derive(species.ClipWork, species.ClipTyping, (*Clip).calm)
	derive(species.ClipWait, species.ClipLookAround, (*Clip).calm)
	derive(species.ClipCheer, ClipReview, func(*Clip) {})
	if sad := m.clip(species.ClipSad); sad != nil {
		sad.Emote = false
		if first, last := sad.drawn(); sad.Loop == nil && last > first {
			// The row is at its lowest half way, unless it ends lying down.
			if !m.HasClip(species.ClipSleep) {
				last = (first + last + 1) / 2
			}
			sad.Loop, sad.MS[last] = []int{last, last}, 1000
		}
	}
	m.runWhileHeld()
	slices.SortFunc(m.Clips, func(a, b Clip) int { return CompareClips(a.Name, b.Name) })
}

// drawn gives the first and last frame that is not a joining pose, as far as ms tells.
func (c *Clip) drawn() (first, last int) {
	if last = len(c.MS) - 1; last < 2 || slices.Max(c.MS) <= JoinMS {
		return 0, last
	}
	if c.MS[first] == JoinMS {
		first++
	}
	if c.MS[last] == JoinMS {
		last--
	}
	return first, last
}

func (c *Clip) calm() {
	first, last := c.drawn()
	for i := first; i <= last; i++ {
		c.MS[i] = max(c.MS[i], CalmMS)
	}
	if c.Loop == nil && last > first {
		c.Loop = []int{first, last}
	}
}

// runWhileHeld turns still leans into the walks, and between them plays idle. A
// lean keeps in step with held, so that must count as many frames.
func (m *Manifest) runWhileHeld() {
	held, walk := m.clip(species.ClipHeld), m.clip(species.ClipWalk)
	if held == nil || walk == nil || len(held.MS) != 1 || held.MS[0] < 1000 || len(walk.MS) < 2 {
		return
	}
	held.Frames, held.MS = make([]int, len(walk.MS)), slices.Clone(walk.MS)
	if idle := m.clip(species.ClipIdle); idle != nil && len(idle.MS) > 1 {
		held.Image = idle.Image
		for i := range held.Frames {
			position := i * len(idle.MS) / len(held.Frames)
			held.Frames[i] = cycle(idle.Frames, position, position)
		}
	}
	// The body trails to the left when it is pulled to the right.
	for name, run := range map[string]*Clip{species.ClipHeldLeft: walk, species.ClipHeldRight: m.clip(species.ClipWalkLeft)} {
		if lean := m.clip(name); lean != nil && run != nil {
			*lean = Clip{Name: name, Image: run.Image, Frames: run.Frames, MS: run.MS}
		}
	}
}
