package wl

import (
	"time"

	"mochi/wl/protocol"
)

const (
	// probeEvery is how often a resting frame asks for a callback, to learn
	// whether it is still seen. Each callback is a wake-up.
	probeEvery = 10 * time.Second
	// Motion with frames further apart than this needs no pacing.
	briskFrame = 25 * time.Millisecond
	// After patience without a callback the stage is asked too, and unseenAfter
	// is counted from the moment when the compositor has read that request.
	patience    = time.Second
	unseenAfter = 3 * time.Second
)

// pace keeps one output's drawing in step with the compositor's. While a frame
// callback is awaited nothing is drawn, so drawing stops by itself when the
// screen goes off, and that same callback starts it again.
type pace struct {
	output *output

	waiting bool
	since   time.Duration // of the wait, or of the last one
	drew    bool
	drewAt  time.Duration

	doubting bool
	asked    bool              // the stage
	check    protocol.Callback // shows that the compositor is not merely slow
	checked  protocol.CallbackEvents
	checkAt  time.Duration
	unseen   bool
}

func (p *pace) create(o *output) {
	p.output = o
	p.checked.Done = func(uint32) { p.check, p.checkAt = protocol.Callback{}, o.d.now }
	p.reset()
}

// reset has the next frame ask for a callback.
func (p *pace) reset() {
	p.seen()
	p.since = p.output.d.now - probeEvery
}

// clear reports whether the output may be drawn.
func (p *pace) clear() bool { return !p.waiting }

// drawing is called before a pane is committed.
func (p *pace) drawing(to *pane, paced, moving bool) {
	s, now := p.output.stage, p.output.d.now
	p.drew = true
	if !paced && !p.waiting && now-p.since < probeEvery && (!moving || now-p.drewAt >= briskFrame) {
		return
	}
	// A sprite that lies under a panel gets no callback, and on Hyprland 0.55
	// the stage gets none, as it is never drawn. Either will do.
	to.askFrame(p)
	if s != nil && s.dirty {
		s.askFrame(p)
	}
	if !p.waiting {
		p.waiting, p.since = true, now
	}
}

// drawn is called when all of the output's figures have had their turn.
func (p *pace) drawn() {
	if p.drew {
		p.drew, p.drewAt = false, p.output.d.now
	}
	if p.waiting {
		p.overdue()
	}
}

// overdue reports whether the awaited callback is late, and finds out why.
func (p *pace) overdue() bool {
	o := p.output
	if !o.d.due(p.since + patience) {
		return false
	}
	p.doubting = true
	switch s := o.stage; {
	case !o.needStage():
	case !p.asked:
		p.asked = true
		s.dirty = s.askFrame(p) || s.dirty
		o.flush()
		p.check = o.d.display.Sync()
		p.check.Listen(&p.checked)
	case !p.check.Exists() && !p.unseen && o.d.due(p.checkAt+unseenAfter):
		p.unseen = true
		o.d.wake()
	}
	return true
}

// seen ends the wait.
func (p *pace) seen() {
	p.check.Forget()
	p.check = protocol.Callback{}
	p.waiting, p.doubting, p.asked, p.unseen = false, false, false, false
}

// touched takes input as proof that the output is seen.
func (p *pace) touched() {
	if p.doubting {
		p.seen()
	}
}
