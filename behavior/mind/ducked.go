package mind

import (
	"slices"
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// This file has the small things that it does while it has ducked.

// glanceRest keeps its eyes from following every move of the focus.
const glanceRest = 45 * time.Second

// burrow stands for going out of sight and coming up again, further on if it may wander. That needs no art.
const burrow = "burrow"

// stir does one of those things, and another than last time if it can.
func (h *Habits) stir() Plan {
	m, f := h.mind, h.mind.figure
	acts := slices.DeleteFunc([]string{species.RoleFidget, species.RolePonder, burrow}, func(act string) bool {
		if act == burrow {
			marked := m.Mark() != "" // the mark would stay behind
			return !f.Peeks() && !f.Small() || !f.HasCover() || m.Travel.Out() || m.senses.ReducedMotion || marked
		}
		return !f.Peeks() || !f.HasPeekRole(act)
	})
	if i := slices.Index(acts, h.lastStir); i >= 0 && len(acts) > 1 {
		acts = slices.Delete(acts, i, i+1)
	}
	if len(acts) == 0 {
		return Plan{}
	}
	why := Intent{Priority: AmbientPriority, Discreet: true}
	h.lastStir = acts[m.clock.IntN(len(acts))]
	if h.lastStir != burrow {
		why.Clip = h.lastStir
		return Plan{Action: React, Intent: why}
	}
	plan := Plan{Action: Burrow, Intent: why, To: f.Spot}
	if m.Travel.mayWander(species.AmbientAct) {
		if further := m.Travel.stroll(why); further.Action == Walk {
			plan.To = further.To
		}
	}
	return plan
}

// noticeFocus has one who peeks look at a window that has taken the focus, now and then.
func (h *Habits) noticeFocus() {
	m, f := h.mind, h.mind.figure
	window := &f.Ground.Focused
	if window.ID == h.focus {
		return
	}
	h.focus = window.ID
	if window.ID != 0 && f.Peeks() && m.senses.Ambient != AmbientOff && m.clock.Now >= h.glanceFrom {
		h.glanceFrom = m.clock.Now + glanceRest
		f.LookAt(terrain.VecOf(window.Frame.Min.Add(window.Frame.Max)).Times(0.5), 2*figure.GlanceTime)
	}
}
