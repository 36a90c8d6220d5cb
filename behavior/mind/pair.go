package mind

import (
	"fmt"
	"math"
	"slices"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/place"
	"mochi/behavior/routine"
	"mochi/behavior/terrain"
)

const (
	// At calm, an act for two comes this long after the last one that ran to its end.
	minPairGap, maxPairGap = 50 * time.Minute, 100 * time.Minute
	// pairRest keeps one away after a newcomer has come, and after one that was cut short.
	pairRest = 8 * time.Minute
	pairLook = 10 * time.Second
	// At the default size, one who is further off than visitRange first makes a journey, which ends visitGap from its partner.
	visitRange, visitGap = 480.0, 150.0
)

// company is what all pairs share.
type company struct {
	pairs   []*Pair
	from    time.Duration // when the next act for two may come
	lastAct string
}

// Pair is a creature's half of an act for two: one offers, the other approaches, and both act.
// Nobody tells it of an interruption. It sees that either of the two does something else, and then ends the act for both.
type Pair struct {
	mind   *Mind
	doing  *Intent // always up to date, which another's Situation is not
	runner *routine.Runner
	ready  func() bool // shows the runner the situation
	others []routine.Other
	lookAt time.Duration
	metAt  time.Duration // when it was last told to begin a part

	tie
}

// tie is how it stands with its partner.
type tie struct {
	partner *Pair
	part    *routine.Routine // that it runs for the act
	answer  *routine.Routine // that it is to run once it is beside its partner
	seeks   bool
	met     bool
	setOut  bool // for its partner's edge
	asked   bool // by the user
	small   bool // both stay ducked throughout, or they would not fit together
}

// Open lets it take part in acts for two, with the runner of its pack as that is now. The runner may be nil.
func (p *Pair) Open(doing *Intent, runner *routine.Runner, ready func() bool) {
	p.Close()
	p.doing, p.runner, p.ready, p.metAt = doing, runner, ready, clock.LongAgo
	all := &p.mind.senses.company
	all.pairs, all.from = append(all.pairs, p), max(all.from, p.mind.clock.Now+pairRest)
}

// Close takes it out of the company.
func (p *Pair) Close() {
	p.breakUp()
	all := &p.mind.senses.company
	all.pairs = slices.DeleteFunc(all.pairs, func(other *Pair) bool { return other == p })
}

// Small reports an act that is played ducked.
func (p *Pair) Small() bool { return p.small }

// Describe tells the runner of the others. What it gives lasts until the next call.
func (p *Pair) Describe() (others []routine.Other, partner string) {
	f := p.mind.figure
	p.others = p.others[:0]
	for _, q := range p.mind.senses.company.pairs {
		if g := q.mind.figure; q != p && g.Output == f.Output && !q.mind.Agenda.Leaving() {
			other := routine.Other{Name: q.mind.name, Spot: g.Spot, Scale: (f.Zoom() + g.Zoom()) / 2}
			if q.partner == nil || q.partner == p {
				other.Offer = q.offer()
			}
			p.others = append(p.others, other)
		}
	}
	if p.partner != nil {
		partner = p.partner.mind.name
	}
	return p.others, partner
}

func (p *Pair) offer() string {
	if p.doing.Routine == nil || p.runner.Forsaken {
		return ""
	}
	return p.runner.Offer()
}

// free reports that it could take part now. On request, it also leaves its work and its habits for that.
func (p *Pair) free(asked bool) bool {
	m, next := p.mind, p.mind.Next()
	if asked {
		return p.doing.Priority <= StandingPriority && next.Priority <= StandingPriority && !m.Agenda.Sleep && !m.Asleep && !m.Held && !m.Unseen
	}
	return p.partner == nil && *p.doing == Resting && next.Aim == Nothing && m.senses.Ball == nil && m.Travel.MayRoam() && m.Scenes.watched()
}

// near reports that it needs no journey to another. A long way is a journey, so that it has the manners of an outing.
func (p *Pair) near(host *Pair, asked bool) bool {
	f, g := p.mind.figure, host.mind.figure
	return g.Edge.Same(f.Edge) && (asked || g.At.Sub(f.At).Length() <= visitRange*f.Art.Pace())
}

// besideOf gives the spot near another from which it approaches, and whether it can get there.
func (p *Pair) besideOf(host *Pair, asked bool) (terrain.Spot, bool) {
	f, there := p.mind.figure, host.mind.figure.Spot
	track, fits := f.Ground.Track(&there.Edge)
	if !fits || p.near(host, asked) {
		return f.Spot, fits
	}
	way := terrain.Vec{X: math.Copysign(visitGap*f.Art.Pace(), f.At.X-there.At.X)}
	if track.Spot(there.At.Add(way)).At != there.At.Add(way) {
		way.X = -way.X
	}
	goal := track.Spot(there.At.Add(way))
	route, _ := f.Ground.Route(f.Spot, goal, false)
	// As for an outing, it stays in a bar or in mid-air, where it was put out of the way.
	goes := asked || f.HasCover() && !route.Leaps && route.Cost <= maxOuting*f.Art.Pace()
	return goal, goes && p.mind.Next().Priority <= AmbientPriority
}

// guestFor gives the nearest who would answer an offer, or nil.
func (p *Pair) guestFor(offer *routine.Routine, asked bool) (guest *Pair) {
	f, least := p.mind.figure, math.Inf(1)
	for _, q := range p.mind.senses.company.pairs {
		g := q.mind.figure
		distance := g.At.Sub(f.At).Length()
		if q == p || distance >= least || g.Output != f.Output || g.Art.Routines.Answer(offer) == nil || !q.free(asked) {
			continue
		}
		if _, comes := q.besideOf(p, asked); comes {
			guest, least = q, distance
		}
	}
	return guest
}

// invite begins its offer to a guest.
func (p *Pair) invite(guest *Pair, offer *routine.Routine, asked bool) {
	m := p.mind
	p.join(guest)
	guest.answer, guest.seeks = guest.mind.figure.Art.Routines.Answer(offer), true
	p.asked, guest.asked = asked, asked
	m.senses.company.from, m.senses.company.lastAct = m.clock.Now+pairRest, offer.Name
	p.begin(offer)
}

// Order begins an act for two on request. If it cannot make the offer where it is, another makes it.
func (p *Pair) Order(offer *routine.Routine) error {
	all := &p.mind.senses.company
	if p.partner != nil && p.asked && !p.met && all.lastAct == offer.Name {
		return nil // the same command has reached its partner first
	}
	for _, host := range append([]*Pair{p}, all.pairs...) {
		own := host.mind.figure.Art.Routines.Find(offer.Name)
		if own == nil || !own.Invites() || host != p && !host.free(true) || !host.canHost() || !host.runner.CanStartHere(own) {
			continue
		}
		if guest := host.guestFor(own, true); guest != nil && (host == p || guest == p) {
			host.invite(guest, own, true)
			return nil
		}
	}
	return fmt.Errorf("%s needs a partner for %s: a companion on the same screen that knows this act and is awake and free; one of the two must stand on the floor", p.mind.name, offer.Name)
}

func (p *Pair) canHost() bool {
	f := p.mind.figure
	return f.HasCover() && f.Edge.Side == terrain.Below && p.mind.Agenda.Place.Aim == Nothing && p.ready()
}

// consider makes an offer of its own accord, if this is a moment for one. It repeats the last only if it has no other.
func (p *Pair) consider() {
	m := p.mind
	all := &m.senses.company
	if len(all.pairs) < 2 || m.clock.Now < max(all.from, p.lookAt) || m.senses.Ambient == AmbientOff || !m.figure.Art.Routines.Invites() || !p.free(false) {
		return
	}
	p.lookAt = m.clock.Now + pairLook
	if !p.canHost() {
		return
	}
	for _, except := range [...]string{all.lastAct, ""} {
		if offer := p.runner.DrawOffer(func(r *routine.Routine) bool { return r.Name != except && p.guestFor(r, false) != nil }); offer != nil {
			p.invite(p.guestFor(offer, false), offer, false)
			return
		}
	}
}

func (p *Pair) join(q *Pair) {
	p.breakUp()
	q.breakUp()
	p.partner, q.partner = q, p
}

func (p *Pair) begin(part *routine.Routine) {
	p.part = part
	p.mind.Agenda.Act = Intent{Aim: PlayTogether, Routine: part, Priority: AmbientPriority, Discreet: !p.asked}
	if p.asked {
		p.mind.Agenda.Act.Priority = EmotePriority
	}
}

// engaged reports that it still does its share.
func (p *Pair) engaged() bool {
	m := p.mind
	switch next := m.Next(); {
	case m.Agenda.Act.Aim == PlayTogether:
		return next.Aim == PlayTogether && p.doing.Priority < DirectPriority
	case p.answer != nil && p.setOut:
		return m.Travel.visits() && next.Priority <= AmbientPriority && p.doing.Priority <= StandingPriority
	case p.answer != nil:
		return next.Priority <= StandingPriority && p.doing.Priority <= StandingPriority
	}
	return p.playsItsPart()
}

func (p *Pair) playsItsPart() bool {
	return p.part != nil && p.doing.Routine == p.part && (p.met || p.seeks || p.offer() != "")
}

// breakUp ends the act for both. One whose offer has run out goes on with what it was doing.
func (p *Pair) breakUp() {
	if p.partner == nil {
		return
	}
	for _, one := range [...]*Pair{p, p.partner} {
		pending := one.mind.Agenda.Act.Aim == PlayTogether
		if pending {
			one.mind.Agenda.Act = Intent{}
		}
		one.runner.Forsaken = one.runner.Forsaken || pending || one.playsItsPart()
		one.tie = tie{}
	}
}

// advance keeps the act in step with what the two now do.
func (p *Pair) advance() {
	m := p.mind
	switch q := p.partner; {
	case q == nil:
	case !p.engaged() || !q.engaged():
		p.breakUp()
	case p.asked:
		m.Touched() // which keeps it up
	case p.small || !m.Manners.Ducks():
	case p.met: // they would shrink apart
		p.breakUp()
	default:
		p.small, q.small = true, true
	}
	switch {
	case p.answer != nil && p.partner.offer() != "":
		p.approach()
	case p.partner != nil:
	case m.Travel.visits() && p.doing.Routine == nil:
		m.Travel.TurnHome(false)
	default:
		p.small = p.small && p.doing.Routine != nil
		p.consider()
	}
}

// approach goes to its partner's edge, and there begins its answer.
func (p *Pair) approach() {
	m := p.mind
	switch {
	case m.Travel.leg().Aim != Nothing && p.setOut:
	case p.near(p.partner, p.asked):
		p.begin(p.answer)
		p.answer = nil
	case p.setOut:
		p.breakUp()
	default:
		goal, _ := p.besideOf(p.partner, p.asked)
		m.Travel.visit(setOut, m.stay.SiteOf(goal))
		p.setOut = true
	}
}

// Stepped takes in what its runner has just done: it may have found a partner, or met that.
func (p *Pair) Stepped(why *Intent) {
	m, r := p.mind, p.runner
	for _, q := range m.senses.company.pairs {
		if q.mind.name == r.Partner && q.partner == nil && q.offer() != "" {
			p.join(q)
			p.part, p.seeks, q.part, r.Forsaken = why.Routine, true, q.doing.Routine, false
			p.asked, q.asked = why.Aim == PlayRoutine, why.Aim == PlayRoutine
		}
	}
	meeting, q := r.Meeting, p.partner
	r.Meeting = routine.Meeting{}
	if q == nil {
		return
	}
	if why.Routine.ForTwo {
		m.Travel.visit(visiting, place.Site{})
	}
	if meeting.Step == nil {
		return
	}
	p.part, p.met, q.met = why.Routine, true, true
	switch theirs := q.mind.figure.Art.Routines.Find(meeting.Theirs); {
	case meeting.Theirs == "":
	// Two parts that call for each other at once would never let time pass.
	case theirs == nil || q.mind.Held || q.mind.Agenda.Act.Aim != Nothing || q.metAt == m.clock.Now:
		p.breakUp()
		r.Forsaken = true // even if it has just gone on to another routine
	default:
		q.metAt = m.clock.Now
		q.begin(theirs)
		if meeting.Face {
			q.mind.figure.FacesLeft = meeting.FacesRight
		}
	}
}

// Finished says that its routine has run to its end. Once the two have met, the other may finish its own part.
func (p *Pair) Finished() {
	p.Stepped(p.doing) // its last step may have been the meeting
	m, q := p.mind, p.partner
	if q == nil || p.doing.Routine != p.part {
		return
	}
	if !p.met {
		p.breakUp()
		return
	}
	if p.doing.Routine.ForTwo {
		gap := m.clock.Between(minPairGap, maxPairGap)
		if m.senses.Ambient == Lively {
			gap /= livelyFactor
		}
		m.senses.company.from = m.clock.Now + gap
	}
	p.tie, q.tie = tie{}, tie{small: q.small}
}
