package routine

import (
	"math"
	"slices"
	"strings"

	"mochi/behavior/terrain"
)

// Other is another companion on the same screen.
type Other struct {
	Name  string
	Spot  terrain.Spot
	Scale float64 // the mean of the zooms at which the two are drawn
	Offer string  // empty unless it is open to this creature
}

// Offer gives the act for two that the step under way offers, or "".
func (r *Runner) Offer() string {
	if r.act.step == nil {
		return ""
	}
	offer := r.act.step.Offer
	for i := r.depth - 1; i >= 0 && offer == ""; i-- {
		offer = r.stack[i].step.Offer
	}
	return offer
}

// DrawOffer chooses a routine for two that can start here and that the caller finds an answer to, or nil.
func (r *Runner) DrawOffer(answered func(*Routine) bool) *Routine {
	r.chooseWindow()
	hat := lottery{runner: r, freedom: Free}
	for _, routine := range r.set.Routines {
		if routine.Invites() && answered(routine) && r.CanStartHere(routine) {
			hat.offer(routine, routine.Weight, routine.If)
		}
	}
	return hat.chosen
}

// Invites reports a routine for two that makes an offer.
func (r *Routine) Invites() bool { return r.ForTwo && r.offers != "" }

// Invites reports whether any of its routines does. The set may be nil.
func (s *Set) Invites() bool { return s != nil && s.invites }

// Answer gives the routine for two that seeks what another offers, or nil. The set may be nil.
func (s *Set) Answer(to *Routine) *Routine {
	if s == nil {
		return nil
	}
	if i := slices.IndexFunc(s.Routines, func(r *Routine) bool { return r.ForTwo && strings.EqualFold(r.seeks, to.offers) }); i >= 0 {
		return s.Routines[i]
	}
	return nil
}

// nearest gives the partner if that fits, or else the nearest other who does, or nil.
func (r *Runner) nearest(fits func(*Other) bool) (found *Other) {
	least := math.Inf(1)
	for i := range r.Situation.Others {
		other := &r.Situation.Others[i]
		switch distance := other.Spot.At.Sub(r.spot.At).Length(); {
		case !fits(other):
		case other.Name == r.Partner:
			return other
		case distance < least:
			found, least = other, distance
		}
	}
	return found
}

// seek takes a partner. With none to be had, it ends the sequence that it is in.
func (r *Runner) seek(step *Step) {
	other := r.nearest(func(o *Other) bool {
		return strings.EqualFold(o.Offer, step.Theirs) && (!step.SameEdge || !r.spot.InAir() && o.Spot.Edge.Same(r.spot.Edge))
	})
	if other == nil {
		r.depth--
		return
	}
	r.Partner = other.Name
}

// meet has both go on with their parts.
func (r *Runner) meet(step *Step) {
	if r.Partner != "" {
		r.Meeting = Meeting{Step: step, FacesRight: r.right}
	}
	until := r.stack[0].until
	if own := r.set.Find(step.Routine); own != nil && !r.open(own) {
		r.depth = 0
	}
	r.stack[0].until = until // it is still one run, or parts that name each other would never end
}

// Meeting asks the partner to begin its part. The zero Meeting asks nothing.
type Meeting struct {
	*Step
	FacesRight bool // the one who asks
}

// readPartner gives one of the partner's variables. Alone, a creature reads its own values.
func (r *Runner) readPartner(v variable) float64 {
	at, scale := r.anchor, r.Situation.Zoom
	other := r.nearest(func(*Other) bool { return true })
	if other != nil {
		at, scale = other.Spot.Contact(), other.Scale
	}
	at = r.local(at)
	return [...]float64{at.X, at.Y, scale / r.Situation.Zoom, truth(other != nil)}[v-partnerX]
}
