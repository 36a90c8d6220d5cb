package graph

import (
	"mochi/behavior/mind"
	"mochi/behavior/species"
)

// Sound is one of a pack's files, or else the name of a built-in sound. The zero Sound is silence.
type Sound struct{ File, BuiltIn string }

// Voice follows a machine, and says what is heard of it. Only what the user has caused makes a sound.
type Voice struct {
	cause   species.Trigger
	node    *Node
	changes int
	clip    *species.Clip
	frame   int
}

// Follow gives the sound that starts with what has changed since the last call.
func (v *Voice) Follow(m *Machine) Sound {
	play, before := &m.f.Play, *v
	v.node, v.changes, v.clip, v.frame = m.Node, m.Changes, play.Clip, play.Frame
	if v.changes != before.changes {
		v.cause = before.causeOf(m)
	}
	switch {
	case *v == before:
	case v.cause != "" && play.Clip.Sounds != nil && !play.Backwards:
		return Sound{File: play.Clip.Sounds[play.Frame]}
	case v.changes != before.changes:
		return Sound{BuiltIn: v.builtIn(m, before.thrown())}
	}
	return Sound{}
}

func (v *Voice) thrown() bool { return v.cause == species.Drop && v.node.Airborne }

// causeOf gives the cause of the state that follows. A fall and a landing have no intent, and are the user's if they began in the hand.
func (v *Voice) causeOf(m *Machine) species.Trigger {
	switch fromHand := v.cause == species.DragStart || v.thrown(); {
	case m.Carried:
		return species.DragStart
	case m.Doing.Aim == mind.BeThrown, fromHand && m.Doing.Aim == mind.Nothing && (m.Node == falling || m.Node == puttingDown || m.Node == puffed):
		return species.Drop
	}
	return m.Doing.Cause
}

func (v *Voice) builtIn(m *Machine, wasThrown bool) string {
	switch {
	case m.Node == pickingUp:
		return "pickup"
	case v.cause == species.Drop && m.Node == puttingDown, wasThrown && !m.Airborne:
		return "land"
	case v.cause == "", m.Reports == Walking: // each leg of a walk is a change
		return ""
	case v.cause == species.DoubleClick || m.f.Play.Role == species.ClipHeart:
		return "heart"
	case v.cause == species.Click:
		return "squish"
	}
	return ""
}
