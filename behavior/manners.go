package behavior

import (
	"image"
	"time"

	"mochi/behavior/terrain"
)

const (
	// It is in the way if more than this share of its outline lies over the focused window.
	coverShare = 0.1
	duckAfter  = 800 * time.Millisecond
	// It comes up once the focus has stayed elsewhere for its patience. That doubles each
	// time the focus is soon back, so it does not bob on a desktop where the focus goes round.
	minPatience, maxPatience = 10 * time.Second, 160 * time.Second
	soonBack                 = 2 * time.Minute
	briefPatience            = 4 * time.Second // on its way somewhere, or on an empty workspace

	upAfterPlay    = 10 * time.Second
	upUnderPointer = 15 * time.Second // a pointer that lies still for longer is parked
	upAfterLeave   = 1500 * time.Millisecond
	upAfterAct     = time.Second
)

// manners is the verdict on whether a companion is in the way.
type manners struct {
	shy      bool          // it ducks whenever it has nothing to show
	turnsAt  time.Duration // when the verdict changes, if things stay as they are
	patience time.Duration
	cameUp   time.Duration

	// It stays up until the later of these.
	played, pointed time.Duration
	upSeen          time.Duration // when those were last looked at
}

// relax forgets the verdict, which was on another spot.
func (m *manners) relax() { m.shy, m.turnsAt = false, never }

// notePlay says that the user has just touched it.
func (c *Companion) notePlay() {
	c.putOffHabits()
	c.tuck.played = max(c.tuck.played, c.world.now+upAfterPlay)
	c.keepManners()
}

// notePointer keeps it up for that long from now.
func (c *Companion) notePointer(up time.Duration) {
	if t := &c.tuck; up == upUnderPointer || t.pointed > c.world.now {
		t.pointed = c.world.now + up
		c.keepManners()
	}
}

// coversAt reports whether it would be in the way of the focused window at a spot.
func (c *Companion) coversAt(s spot) bool {
	focused := c.world.focused.Frame
	if focused.Empty() || s.edge.Owner == terrain.Bar {
		return false
	}
	area := func(r image.Rectangle) float64 { return float64(r.Dx() * r.Dy()) }
	box := c.outlineAt(s.at, c.postureOn(s.edge))
	return area(box.Intersect(focused)) > coverShare*area(box)
}

func (c *Companion) canDuck() bool {
	return c.world.settings.Manners && (c.edge.Owner == terrain.Screen || c.edge.Owner == terrain.Frame)
}

// judge keeps the verdict up to date. Only activity makes it shy, and no pause ends that.
func (c *Companion) judge() {
	w, m, out := c.world, &c.tuck.manners, c.agenda.outing.stage != atHome
	if !c.canDuck() && !out {
		m.relax()
		return
	}
	covers, wait := c.coversAt(c.spot), duckAfter
	turns := covers && (w.activity != Paused && !w.away || out)
	if m.shy {
		if turns, wait = !covers, m.patience; out || len(w.layout.Windows) == 0 {
			wait = briefPatience
		}
	}
	switch {
	case !turns:
		m.turnsAt = never
	case m.turnsAt > w.now:
		m.turnsAt = min(m.turnsAt, w.now+wait)
	case m.shy:
		m.shy, m.turnsAt, m.cameUp = false, never, w.now
	case w.now-m.cameUp < soonBack:
		m.shy, m.turnsAt, m.patience = true, never, min(2*m.patience, maxPatience)
	default:
		m.shy, m.turnsAt, m.patience = true, never, minPatience
	}
}

// keepManners ducks or comes up, as the verdict and the state allow.
func (c *Companion) keepManners() {
	c.judge()
	t, now := &c.tuck, c.world.now
	t.upSeen = now
	if o := &c.agenda.outing; t.shy && o.stage == sitting {
		o.until, o.stops = min(o.until, now), maxStops
	}
	wanted := t.shy && c.canDuck() && now >= max(t.played, t.pointed) && !c.holdsStill()
	if wanted && !c.doing.discreet && c.doing.priority == ambientPriority {
		c.state.yield(c, ambientPriority)
	}
	if wanted && c.doing.discreet && c.posture != dangling {
		c.duck()
	} else {
		c.dipOut()
		c.comeUp()
	}
}

func (c *Companion) mannersDeadline() time.Duration {
	t := &c.tuck
	due := min(t.turnsAt, t.peeksAt)
	if up := max(t.played, t.pointed); t.shy && t.upSeen < up {
		due = min(due, up)
	}
	return due
}
