package rig

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"time"
)

// Pet is one companion of a running Mochi. It reads that companion's events in
// order: each call of Next, Expect or Await goes on where the last one stopped.
type Pet struct {
	id     string
	m      *Mochi
	d      *Desktop
	cursor int
	last   Status
}

// Status asks for its present state.
func (p *Pet) Status() Status {
	p.d.t.Helper()
	companions := p.m.Report().Companions
	i := slices.IndexFunc(companions, func(s Status) bool { return s.ID == p.id })
	if i < 0 {
		p.d.t.Fatalf("%s is not out: %+v", p.id, companions)
	}
	return companions[i]
}

// Until waits until its status satisfies a condition; what completes "is not".
func (p *Pet) Until(what string, done func(Status) bool) (s Status) {
	p.d.t.Helper()
	p.d.Eventually(func() error {
		if s = p.Status(); !done(s) {
			return fmt.Errorf("%s is not %s: %+v", p.id, what, s)
		}
		return nil
	})
	return s
}

// UntilAt waits until it is in a state, as for [Status.Is], with its feet on a pixel.
func (p *Pet) UntilAt(pattern string, feet image.Point) Status {
	p.d.t.Helper()
	return p.Until(fmt.Sprintf("%s at %v", pattern, feet), func(s Status) bool { return s.Is(pattern) && s.Feet() == feet })
}

// advance takes the next change of state or clip, if one has come.
func (p *Pet) advance() bool {
	for events := p.m.Events(); p.cursor < len(events); {
		s := events[p.cursor]
		p.cursor++
		if s.ID == p.id && s.doing() != p.last.doing() {
			p.last = s
			return true
		}
	}
	return false
}

// Next waits for its next change of state or clip.
func (p *Pet) Next() Status {
	p.d.t.Helper()
	p.d.WaitFor(p.id+" to leave "+p.last.doing(), p.advance)
	return p.last
}

// Expect requires its next changes to be just these, as for [Status.Is], and gives the last.
func (p *Pet) Expect(patterns ...string) Status {
	p.d.t.Helper()
	for _, pattern := range patterns {
		before := p.last.doing()
		p.d.WaitFor(fmt.Sprintf("%s to go from %s to %s", p.id, before, pattern), p.advance)
		if !p.last.Is(pattern) {
			p.d.t.Fatalf("%s went from %s to %s, want %s of %q", p.id, before, p.last.doing(), pattern, patterns)
		}
	}
	return p.last
}

// Await is Expect with any other changes allowed before and between.
func (p *Pet) Await(patterns ...string) Status {
	p.d.t.Helper()
	for _, pattern := range patterns {
		p.d.WaitFor(fmt.Sprintf("%s to reach %s of %q", p.id, pattern, patterns), func() bool {
			for p.advance() {
				if p.last.Is(pattern) {
					return true
				}
			}
			return false
		})
	}
	return p.last
}

// History is all of its events so far, read or not.
func (p *Pet) History() []Status {
	p.d.t.Helper()
	return slices.DeleteFunc(slices.Clone(p.m.Events()), func(s Status) bool { return s.ID != p.id })
}

// Settle waits until it is idle, and skips the events so far.
func (p *Pet) Settle() Status {
	p.d.t.Helper()
	return p.Until("idle", func(s Status) bool {
		for p.advance() {
		}
		return s.Is("idle") && p.last.Is("idle")
	})
}

// Place puts it on a pixel by the command line, and waits until it rests there on screen.
func (p *Pet) Place(feet image.Point) Status {
	p.d.t.Helper()
	p.Settle()
	p.m.Run("move", "--pet", p.id, "--", strconv.Itoa(feet.X), strconv.Itoa(feet.Y))
	p.Await("put_down", "idle")
	p.UntilAt("idle", feet)
	return p.Seen()
}

// Click clicks it once.
func (p *Pet) Click() {
	p.d.t.Helper()
	p.d.Pointer.Click(p.Status().Body(), Left)
}

// DoubleClick clicks it twice.
func (p *Pet) DoubleClick() {
	p.d.t.Helper()
	p.d.Pointer.Do(To(p.Status().Body()), Down(Left), Up(Left), Down(Left), Up(Left))
}

// Hand is a drag in progress.
type Hand struct {
	p    *Pet
	grip image.Point // the pointer, relative to the feet
}

// Grab lifts it by a few pixels, and waits until it is held.
func (p *Pet) Grab() Hand {
	p.d.t.Helper()
	s := p.Status()
	p.d.Pointer.Do(To(s.Body()), Down(Left), By(0, -8))
	p.Await("pickup", "held")
	return Hand{p, s.Body().Sub(s.Feet())}
}

// Pointer is where the pointer must be for the feet to be on a pixel.
func (h Hand) Pointer(feet image.Point) image.Point { return feet.Add(h.grip) }

// Carry jumps so that the feet are on a pixel, and waits until they are.
func (h Hand) Carry(feet image.Point) Status {
	h.p.d.t.Helper()
	h.p.d.Pointer.Do(To(h.Pointer(feet)))
	return h.p.UntilAt("held", feet)
}

// Drop lets go once the hand has come to rest, so that nothing is thrown.
func (h Hand) Drop() {
	h.p.d.t.Helper()
	h.p.Until("hanging still", func(s Status) bool { return s.Pose != "held_left" && s.Pose != "held_right" })
	// How long the hand rests is part of the gesture, not a wait for the program.
	time.Sleep(250 * time.Millisecond)
	h.p.d.Pointer.Do(Up(Left))
}

// Responds checks what must hold after anything: a click, a right-click and a drag work.
func (p *Pet) Responds() {
	p.d.t.Helper()
	p.Settle()
	p.Seen()
	p.Click()
	p.Await("reacting|jumping", "idle")

	p.OpenMenu()
	p.d.Keyboard.Type(KeyEscape)
	p.d.WaitNoMenu()

	s := p.Settle()
	goal := s.Feet().Add(image.Pt(-37, 0))
	for _, output := range p.d.Outputs() {
		if output.Name == s.Output && s.X < output.Bounds.Min.X+output.Bounds.Dx()/2 {
			goal = s.Feet().Add(image.Pt(37, 0))
		}
	}
	hand := p.Grab()
	hand.Carry(goal)
	hand.Drop()
	p.Await("put_down", "idle")
	p.UntilAt("idle", goal)
	p.Seen()
}
