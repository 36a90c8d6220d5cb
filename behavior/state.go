package behavior

import (
	"time"

	"mochi/behavior/species"
)

// node is one state of the graph. Its file defines it, and only the graph refers to it.
type node struct {
	name    string
	reports State
	// enter starts its clip, and gives its data. The companion's state is still the one before.
	enter func(*Companion, intent) state
	// phaseOf is the state of the graph that this is a phase of, if any. A state passes through its phases by itself.
	phaseOf *node

	rests      bool // it can go on for ever, so its clock stops while nobody sees it
	asleep     bool
	moves      bool // it does not stay in one place
	carried    bool // the hand decides where it is
	airborne   bool // it holds on to nothing, and is on its way down
	ownFooting bool // it follows its edge by itself, or falls
	final      bool // it is on its way out, and cannot be touched
}

// state is a node with its data.
type state interface {
	// deadline gives when it next needs the loop, apart from its clip's frames. It changes nothing.
	deadline(*Companion) time.Duration
	// advance is called at that deadline, and must move it.
	advance(*Companion)
	// flow moves it through a stretch of time in which nothing was due.
	flow(c *Companion, elapsed time.Duration)
	// nextFrame is called when the frame on screen has had its time.
	nextFrame(*Companion)
	// yield says that something of that priority waits. It gets out without a pop, or not yet.
	yield(*Companion, priority)
	// halt asks it to stop moving as soon as it can.
	halt(*Companion)
	// groundChanged says that the edges are not what they were.
	groundChanged(*Companion)
	// join gives its own way from the pose on screen into a role, in up to two clips, if it has one.
	join(c *Companion, role string) (first, second playback)
	// offset is how far it has taken the feet from their place.
	offset(*Companion) vec
	// glides reports motion that is computed from time, and so needs every frame.
	glides(*Companion) bool
	// view adds to what its clip shows.
	view(*Companion, *View)
}

// oneShot is the plainest state: it plays its clip once, and hurries for what ranks as high.
// The others embed it, and say only what they do differently.
type oneShot struct{}

func (oneShot) deadline(*Companion) time.Duration                { return never }
func (oneShot) advance(*Companion)                               {}
func (oneShot) flow(*Companion, time.Duration)                   {}
func (oneShot) halt(*Companion)                                  {}
func (oneShot) groundChanged(*Companion)                         {}
func (oneShot) join(*Companion, string) (first, second playback) { return first, second }
func (oneShot) offset(*Companion) vec                            { return vec{} }
func (oneShot) glides(*Companion) bool                           { return false }
func (oneShot) view(*Companion, *View)                           {}

func (oneShot) nextFrame(c *Companion) {
	if !c.play.advance(c.world.now) {
		c.finish()
	}
}

func (oneShot) yield(c *Companion, p priority) {
	if p >= c.doing.priority {
		c.play.hurry(c.world.now)
	}
}

// twoClips is oneShot with a second clip, which may be missing, after the first.
type twoClips struct {
	oneShot
	second playback
}

func (s *twoClips) nextFrame(c *Companion) {
	if !s.goOn(c) {
		c.finish()
	}
}

// goOn shows the next frame, or reports false at the end of both clips.
func (s *twoClips) goOn(c *Companion) bool {
	if c.play.advance(c.world.now) {
		return true
	}
	if s.second.clip == nil {
		return false
	}
	s.second.hurried = s.second.hurried || c.play.hurried
	c.showAndTell(s.second)
	s.second = playback{}
	return true
}

// send is the only way into a state. It reports false if the graph has no such transition.
func (c *Companion) send(on event, why intent) bool {
	before, role, routine := c.node.reports, c.play.role, c.doing.routine
	if !c.pass(on, why) {
		return false
	}
	if (c.node.reports != before || c.play.role != role || routine != nil) && c.node.reports != "" {
		c.world.host.Changed(c.Status())
	}
	return true
}

// pass is send without telling anybody, for a state that is left within the same instant.
func (c *Companion) pass(on event, why intent) bool {
	to := c.world.graph.next(c.node, on)
	if to == nil {
		return false
	}
	c.prepareTuck(to, why)
	drawn := c.drawn()
	c.node, c.state, c.doing = to, to.enter(c, why), why
	c.slideFrom(drawn)
	return true
}

// accepts reports whether the event leads anywhere from the present state.
func (c *Companion) accepts(on event) bool { return c.world.graph.next(c.node, on) != nil }

// finish ends the state, and starts what waited for that.
func (c *Companion) finish() {
	c.send(done, resting)
	c.reconsider()
	c.noticeFriends()
}

// show starts a clip within the present state.
func (c *Companion) show(play playback) {
	c.play = play
	c.play.show(c.world.now)
}

// showAndTell is show for a clip that scripts should hear of.
func (c *Companion) showAndTell(play playback) {
	before := c.play.role
	if c.show(play); play.role != before {
		c.world.host.Changed(c.Status())
	}
}

// redraw carries on with the same role, now that the posture on screen is another.
func (c *Companion) redraw() {
	play := c.perform(c.play.role).looping(c.play.loopUntil)
	if play.hurried = c.play.hurried; play.loopUntil > c.world.now {
		play.frame = max(play.frame, play.clip.LoopFrom)
	}
	c.show(play)
}

// nextLoopFrame is nextFrame for a resting loop.
func (c *Companion) nextLoopFrame() {
	p, now := &c.play, c.world.now
	if p.advance(now) && len(c.world.companions) > 1 && p.until != never && p.until-now >= slowFrame {
		p.until = p.until.Round(sharedBeat)
	}
}

// In company, a resting frame this slow ends on a common beat, which nobody can
// see. Companions then share wake-ups, though each keeps its own rhythm.
const (
	slowFrame  = 300 * time.Millisecond
	sharedBeat = 200 * time.Millisecond
)

// keepLoop names the clip on screen as the one whose frames are worth keeping.
func (c *Companion) keepLoop(v *View) {
	v.Rest, v.Turned = [2]*species.Clip{c.play.clip}, v.Mirror
}
