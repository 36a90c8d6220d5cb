package work_test

import (
	"errors"
	"testing"
	"time"

	. "mochi/behavior/work"
)

func TestAResultStandsUntilItIsSeen(t *testing.T) {
	for name, end := range map[string]func(*office){
		"the focus, while active": func(o *office) { o.focus(terminalA); o.typeFor(second) },
		"going there":             func(o *office) { o.wantToReach("a", terminalA) },
		"its window closes":       func(o *office) { o.close(terminalA) },
		"a new start":             func(o *office) { o.say("a", inA, Busy, Clear) },
	} {
		t.Run(name, func(t *testing.T) {
			o := newOffice(t)
			o.say("a", inA, Busy, Done)
			o.Shown(o.now)
			o.typeFor(10 * second)
			o.pause()
			o.focus(terminalA)
			o.pass(time.Hour)
			o.focus(browser)
			o.want("unseen", Done)
			end(o)
			o.want("afterwards", None)
		})
	}
}

func TestAResultThatIsSeenAtOnceIsStillShown(t *testing.T) {
	o := newOffice(t)
	o.focus(terminalA)
	o.say("a", inA, Busy)
	o.typeFor(second)
	o.tell(News{Key: "a", Status: Done, Origin: inA})
	o.want("at first", Done)
	if chime := o.Chime(true); chime != None {
		t.Errorf("it chimes for %s", chime)
	}
	o.want("soon", None)
}

func TestAResultWithNoWindowIsShownOnce(t *testing.T) {
	o := newOffice(t)
	o.focus(0)
	o.say("a", detached, Busy, Failed)
	o.pass(time.Hour)
	o.want("before it is shown", Failed)
	if _, err := o.goTo("a"); !errors.Is(err, ErrNoWindow) {
		t.Errorf("going there gives %v", err)
	}
	o.Shown(o.now + second)
	o.want("afterwards", None)
}

func TestWhatAnswersAWait(t *testing.T) {
	asks := func(o *office) { o.tell(News{Key: "a", Status: Waiting, Origin: inA}) }
	for name, c := range map[string]struct {
		play func(*office)
		want Status
	}{
		"typing there":     {func(o *office) { o.focus(terminalA); o.pass(second); asks(o); o.typeFor(second) }, Busy},
		"typing elsewhere": {func(o *office) { asks(o); o.typeFor(time.Minute) }, Waiting},
		"the focus alone":  {func(o *office) { asks(o); o.typeFor(second); o.focus(terminalA); o.pause() }, Waiting},
		"passing through":  {func(o *office) { asks(o); o.focus(terminalA); o.typeFor(second); o.focus(browser) }, Waiting},
		"the key that leaves": {func(o *office) {
			o.focus(terminalA)
			asks(o)
			o.pass(time.Minute)
			o.typeFor(200 * ms)
			o.focus(browser)
		}, Waiting},
		"coming over without a pause": {func(o *office) { o.typeFor(second); asks(o); o.focus(terminalA); o.typeFor(2 * second) }, Busy},
		"typing that was going on":    {func(o *office) { o.focus(terminalA); o.typeFor(second); asks(o); o.typeFor(time.Minute) }, Waiting},
		"typing again after a pause":  {func(o *office) { o.focus(terminalA); o.typeFor(second); asks(o); o.pause(); o.typeFor(second) }, Busy},
		"typing, and a reminder": {func(o *office) {
			asks(o)
			o.focus(terminalA)
			o.typeFor(2 * second)
			o.tell(News{Key: "a", Status: Waiting, Cue: CueTool, Origin: inA})
		}, Waiting},
		"going there":             {func(o *office) { asks(o); o.wantToReach("a", terminalA) }, None},
		"going there, and typing": {func(o *office) { asks(o); o.wantToReach("a", terminalA); o.typeFor(2 * second) }, Busy},
		"going there, and a key that ends the turn": {func(o *office) {
			asks(o)
			o.wantToReach("a", terminalA)
			o.pass(second)
			o.typeFor(200 * ms)
			o.say("a", inA, Clear)
		}, None},
	} {
		t.Run(name, func(t *testing.T) {
			o := newOffice(t)
			o.say("a", inA, Busy)
			c.play(o)
			o.want("then", c.want)
		})
	}
}

func TestInDoubtTheFocusEndsNothing(t *testing.T) {
	otherTab := inA
	otherTab.Terminal = 9
	for name, prepare := range map[string]func(*office){
		"another tab is busy": func(o *office) { o.say("b", otherTab, Busy); o.say("a", inA, Busy, Waiting) },
		"another tab has an idle agent": func(o *office) {
			o.tell(News{Key: "b", Status: Busy, Process: 7, Origin: otherTab})
			o.say("b", otherTab, Clear)
			o.say("a", inA, Busy, Waiting)
		},
		"only the focus points to the window": func(o *office) { o.focus(terminalA); o.say("a", detached, Waiting) },
	} {
		t.Run(name, func(t *testing.T) {
			o := newOffice(t)
			prepare(o)
			o.focus(terminalA)
			o.typeFor(10 * second)
			o.want("after typing", Waiting)
			o.wantToReach("a", terminalA)
		})
	}
}

func TestResultsOfOneTerminalAreSeenTogether(t *testing.T) {
	o := newOffice(t)
	o.say("first", inA, Busy, Done)
	o.say("second", inA, Busy, Failed)
	o.focus(terminalA)
	o.typeFor(second)
	o.want("then", None)
}

func TestOnlyTheActivePaneHasTheFocus(t *testing.T) {
	o := newOffice(t)
	o.say("a", inPane(1), Busy, Waiting)
	o.say("b", inPane(2), Busy, Done)
	o.looks = 0
	o.typeFor(time.Minute)
	if o.looks > 2 {
		t.Errorf("it asks tmux %d times while the user is in the browser", o.looks)
	}
	o.focus(terminalA)
	o.typeFor(10 * second)
	o.want("after typing in a third pane", Waiting)
	o.activePane = 1
	o.typeFor(3 * second)
	o.want("after typing in its pane", Done)
	o.Ended(inPane(2).Pane.Root)
	o.want("after the other pane has closed", Busy)
}

func TestInputCountsOnlyIfThePaneIsStillActive(t *testing.T) {
	o := newOffice(t)
	o.activePane = 1
	o.focus(terminalA)
	o.say("a", inPane(1), Busy, Waiting)
	o.activePane = 2 // and tmux tells nobody
	o.Input()
	o.want("then", Waiting)
}

func TestTmuxIsAttachedAnew(t *testing.T) {
	o := newOffice(t)
	o.focus(terminalA)
	o.tell(News{Key: "a", Status: Busy, Cue: CuePrompt, Origin: inPane(1)})
	o.attached = 0
	o.close(terminalA)
	o.say("a", inPane(1), Waiting)
	if _, err := o.goTo("a"); !errors.Is(err, ErrOutOfReach) {
		t.Fatalf("detached, going there gives %v", err)
	}
	o.want("detached", Waiting)
	o.attached = processB
	o.wantToReach("a", terminalB)
}

func TestTheSameKeyWaitsTwice(t *testing.T) {
	for _, from := range [][2]Origin{{inA, inB}, {}} { // with ancestors, and by the focus alone
		o := newOffice(t)
		for i, window := range []uint64{terminalA, terminalB} {
			o.focus(window)
			o.say("", from[i], Waiting)
			o.focus(browser)
			o.wantToReach("", window)
		}
	}
}

func TestWhichWindowIsTheSources(t *testing.T) {
	fromPane := inPane(1)
	fromPane.Ancestors = append([]int{12, processB}, fromPane.Ancestors...)
	for name, c := range map[string]struct {
		from         Origin
		prompt, want uint64
	}{
		"its ancestor's only one":           {inA, browser, terminalA},
		"one of a server's":                 {inServer, servedB, servedB},
		"never another program's":           {inServer, browser, 0},
		"the prompt's, with no ancestor":    {detached, terminalB, terminalB},
		"a terminal started from a pane":    {fromPane, browser, terminalB},
		"the tmux client's, not the prompt": {inPane(1), browser, terminalA},
	} {
		t.Run(name, func(t *testing.T) {
			o := newOffice(t)
			o.focus(c.prompt)
			o.tell(News{Status: Busy, Cue: CuePrompt, Origin: c.from})
			o.focus(servedA)
			o.say("", c.from, Busy, Waiting)
			o.wantToReach("", c.want)
		})
	}
}

func TestAWindowThatIsKnownLate(t *testing.T) {
	o := newOffice(t)
	all := o.desk.Owners
	o.close(terminalA)
	o.tell(News{Key: "new terminal", Status: Waiting, Origin: inA})
	o.desk.Owners = all
	o.focus(browser)
	o.wantToReach("new terminal", terminalA)

	o.SetDesk(Desk{})
	o.tell(News{Key: "first desk", Status: Waiting})
	o.focus(terminalB)
	o.SetDesk(Desk{})
	if _, err := o.goTo("first desk"); !errors.Is(err, ErrOutOfReach) {
		t.Errorf("with the compositor lost, going there gives %v", err)
	}
	o.focus(browser)
	o.wantToReach("first desk", terminalB)
}
