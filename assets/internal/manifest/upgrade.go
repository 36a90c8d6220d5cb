package manifest

import (
	"regexp"
	"slices"

	"mochi/behavior/species"
)

// upgradeCodex makes a Codex pet that version 0.1 or 0.2 imported read like one of today. Such a pack is
// known by the comments that the importer wrote above its clips. Nothing else in it tells its origin.
func (m *Manifest) upgradeCodex(text []byte) {
	const comments = `(?m)^# From (running\s+\[clips\.typing|waiting\s+\[clips\.look_around|` +
		`failed\s+\[clips\.sad|running-right\s+\[clips\.walk)\]`
	if m.Format > 2 || !m.Smooth || !regexp.MustCompile(comments).Match(text) {
		return
	}
	m.slowCodexIdle()
	if m.Format == 1 {
		m.AddCodexMeanings()
		m.addCodexMoves()
	}
}

// slowCodexIdle gives idle the times that Codex plays it with, unless the user has changed the imported ones.
func (m *Manifest) slowCodexIdle() {
	if idle := m.clip(species.ClipIdle); idle != nil && slices.Equal(idle.MS, []int{280, 110, 110, 140, 140, 320}) {
		idle.MS = []int{1680, 660, 660, 840, 840, 1920}
	}
}

// addCodexMoves replaces the default ambient moves, which would play the rows
// that now mean work.
func (m *Manifest) addCodexMoves() {
	if slices.ContainsFunc(m.Moves, func(move species.Move) bool { return move.Trigger == species.AmbientAct }) {
		return
	}
	if m.HasClip(species.ClipWalk) {
		m.AddMove(species.Move{Trigger: species.AmbientAct, Action: species.Walk, Clip: species.ClipWalk})
	}
	for _, c := range m.Clips {
		if c.Emote && c.Name != ClipReview {
			m.AddMove(species.Move{Trigger: species.AmbientAct, Action: species.PlayAnimation, Clip: c.Name, Cooldown: EmoteCooldown})
		}
	}
}
