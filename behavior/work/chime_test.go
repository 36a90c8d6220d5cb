package work_test

import (
	"testing"

	. "mochi/behavior/work"
)

func (o *office) wantChime(when string, want Status) {
	o.t.Helper()
	if got := o.Chime(true); got != want {
		o.t.Errorf("%s it chimes for %s, want %s", when, got, want)
	}
}

func TestChimesKeepTenSecondsApart(t *testing.T) {
	o := newOffice(t)
	o.say("a", inA, Busy)
	o.wantChime("for busy work", None)
	o.say("a", inA, Done)
	o.wantChime("for a result", Done)
	due := o.now + 10*second
	o.say("c", detached, Failed)
	o.say("b", inB, Waiting)
	o.wantChime("after 8 s", None)
	if o.Deadline() != due {
		t.Errorf("it wakes at %v, want %v", o.Deadline(), due)
	}
	o.pass(2 * second)
	o.wantChime("after 10 s", Waiting)
	o.pass(600 * second)
	o.wantChime("after the reminders", None)
}

func TestNoChimeIsKeptForWorkThatNeedsNone(t *testing.T) {
	for name, then := range map[string]func(*office){
		"focused":   func(o *office) { o.focus(terminalB) },
		"answered":  func(o *office) { o.say("b", inB, Busy) },
		"inaudible": func(o *office) { o.Chime(false) },
	} {
		o := newOffice(t)
		o.say("a", inA, Failed)
		o.wantChime("at first", Failed)
		o.say("b", inB, Waiting)
		then(o)
		o.pass(10 * second)
		o.wantChime(name, None)
	}
}

func TestOnlyThePaneInViewHasNoChime(t *testing.T) {
	o := newOffice(t)
	o.focus(terminalA)
	o.activePane = 1
	o.say("1", inPane(1), Busy, Waiting)
	o.wantChime("for the pane in view", None)
	o.say("2", inPane(2), Busy, Waiting)
	o.wantChime("for another pane", Waiting)
}
