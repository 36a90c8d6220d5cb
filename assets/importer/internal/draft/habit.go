package draft

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

// Habit says how a clip is used when the creature is left to itself.
type Habit struct {
	Travels bool
	Speed   float64 // in the source's pixels a second; 0 for a stroll that suits the creature's size
	pace    float64 // of a gait that has no speed, in strolls; 0 is 1
	Rarity  float64 // multiplies its cooldown; 0 is 1
	Shy     bool    // it plays only when asked
}

// addHabits lets the emotes play and the spare gaits travel now and then. A
// pack's own ambient moves replace the default ones, so those are spelled out.
func (d *Draft) addHabits(m *manifest.Manifest) {
	var own []species.Move
	for _, declared := range m.Clips {
		name, c := declared.Name, d.Clips[declared.Name]
		showsWork := slices.Contains([]string{species.ClipWork, species.ClipWait, species.ClipCheer, species.ClipSad}, name)
		if c == nil || c.Shy || showsWork || c.Edge != floor || name == species.ClipWalk || strings.HasSuffix(name, species.LeftSuffix) {
			continue
		}
		move := species.Move{Action: species.PlayAnimation, Clip: name}
		move.Cooldown = time.Duration(min(cmp.Or(c.Rarity, 1), 100)) * manifest.EmoteCooldown
		if c.Travels {
			move.Action = species.Walk
		}
		if c.Travels || declared.Emote {
			own = append(own, move)
		}
	}
	usual := []species.Move{
		{Action: species.PlayAnimation, Clip: species.ClipLookAround},
		{Action: species.ChangeState, Clip: species.ClipTyping},
		{Action: species.Walk, Clip: species.ClipWalk},
	}
	for _, move := range append(usual, own...) {
		if c := d.Clips[move.Clip]; c != nil && !c.Shy {
			move.Trigger = species.AmbientAct
			m.AddMove(move)
		}
	}
}
