package graph

import (
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/behavior/species"
)

var (
	// reacting plays one clip: a blink, an emote, a cheer.
	reacting = &Node{Name: "reacting", Reports: Reacting, looks: true}
	// shifting changes the posture on the spot, as for an emote on a wall or to sit down on a ledge.
	shifting = &Node{Name: "shifting", Reports: Reacting}
	// typing is a turn at the computer: a short one, or along with the user.
	typing = &Node{Name: "typing", Reports: Typing}
)

func (m *Machine) react(plan mind.Plan) {
	m.change(react, plan.Intent, func() state {
		m.f.Show(m.clipFor(plan).Looping(plan.Until))
		return oneShot{}
	})
}

func (m *Machine) clipFor(plan mind.Plan) figure.Playback {
	if plan.Aimed {
		return m.f.Aimed(plan.Shown()).As(plan.Clip)
	}
	return m.f.ForRole(plan.Shown()).As(plan.Clip)
}

// Shift takes another posture, on the way to something of that priority.
func (m *Machine) Shift(to figure.Posture, p mind.Priority) {
	f := m.f
	m.change(shift, mind.Intent{Priority: p, Discreet: f.Small()}, func() state {
		first, second := f.Joins(f.Posture, to)
		f.Posture = to
		if first.Clip == nil {
			first = f.ForRole(species.RoleIn)
		}
		f.Show(first)
		return &postureChange{twoClips{second: second}}
	})
}

type postureChange struct{ twoClips }

func (*postureChange) yield(m *Machine, p mind.Priority) { m.hurryForTheHand(p) }

// It types along with the user for no longer than this.
const maxTypeAlong = 20 * time.Second

func (m *Machine) typeOn(why mind.Intent) {
	m.change(write, why, func() state {
		play := m.f.ForRole(species.ClipTyping)
		// Leave room for the pass of the loop that is under way and for the lead-out.
		from, _ := play.Clip.Loop()
		loop := m.f.Clock.Between(3*time.Second, 4*time.Second) - min(species.Length(play.Clip.Frames[from:])/2, time.Second)
		if why.Aim == mind.TypeAlong {
			loop = maxTypeAlong
		}
		m.f.Show(play.Looping(m.now() + loop))
		return oneShot{}
	})
}
