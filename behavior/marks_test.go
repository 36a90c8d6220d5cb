package behavior_test

import (
	"image"
	"slices"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

var marked = mind.Settings{Ambient: mind.Calm, Manners: true, Marks: true}

// mark gives the view of its mark, and the box round that.
func (p *pet) mark() (figure.View, image.Rectangle) {
	views := p.desk.Views(nil)
	i := slices.IndexFunc(views, func(v figure.View) bool { return v.ID != p.id && p.desk.OwnerOf(v.ID) == p.id })
	if i < 0 {
		return figure.View{}, image.Rectangle{}
	}
	v := views[i]
	return v, image.Rect(v.Feet.X-v.Size/2, v.Feet.Y-v.Size, v.Feet.X+v.Size/2, v.Feet.Y)
}

// finish has work end with a status, in a window that does not have the focus.
func (d *desk) finish(status work.Status) {
	d.Board().SetDesk(work.Desk{Focused: 1, Owners: map[uint64]int{1: 11, 2: 12}})
	d.tell(work.News{Key: "a", Status: work.Busy, Origin: work.Origin{Ancestors: []int{12}}})
	d.pass(5 * time.Second)
	d.tell(work.News{Key: "a", Status: status, Origin: work.Origin{Ancestors: []int{12}}})
	d.pass(time.Second)
}

func TestAMarkShowsInEveryPostureAndStaysOnScreen(t *testing.T) {
	for _, kind := range []*Species{mochi, ember, blob} {
		for _, goal := range Goals() {
			for _, asleep := range []bool{false, true} {
				d := newDesk(t, marked, 1)
				d.SetLayout(tiles(bottomRight))
				p := d.summon(kind, Memory{})
				p.choose(func(c *Choices) { c.StayPut = true })
				_ = p.Execute(Command{Verb: Go, Name: goal}) // blob stays on the floor
				d.pass(time.Minute)
				if asleep {
					p.do(ActSleep)
				}
				d.finish(work.Failed)
				d.pass(time.Minute)
				v, box := p.mark()
				if v.Clip != "failed" || p.Status().Mark != work.Failed || box.Dy() < 16 || !box.In(screen.Bounds) || terrain.Gap(box, p.Outline()) > 16 || v.ClickThrough {
					t.Errorf("%s at %s, asleep %v: the mark is %+v at %v, beside %v", kind.ID, goal, asleep, v, box, p.Outline())
				}
			}
		}
	}
}

func TestBusyHasAMarkOnlyWithoutAClipAndItTakesNoInput(t *testing.T) {
	for kind, want := range map[*Species]work.Status{mochi: "", blob: work.Busy} {
		d := newDesk(t, marked, 1)
		p := d.summon(kind, Memory{})
		d.finish(work.Busy)
		if v, _ := p.mark(); p.Status().Mark != want || v.Clip != string(want) || v.ClickThrough != (want != "") {
			t.Errorf("%s has %+v", kind.ID, v)
		}
	}
}

func TestMarksCanBeSwitchedOff(t *testing.T) {
	d, p := with(t, mochi)
	d.finish(work.Waiting)
	if len(d.Views(nil)) != 1 || p.Status().Mark != "" {
		t.Errorf("%+v", p.Status())
	}
}

func TestOnlyAClickOnTheMarkGoesToAResult(t *testing.T) {
	d := newDesk(t, marked, 1)
	p := d.summon(mochi, Memory{})
	d.finish(work.Done)
	d.pass(10 * time.Second)
	p.click()
	if d.visits != 0 {
		t.Fatal("a click on the creature goes to a result")
	}
	v, box := p.mark()
	d.Press(v.ID, box.Min, false)
	d.Release()
	d.pass(time.Second)
	if d.visits != 1 {
		t.Errorf("a click on the mark makes %d visits", d.visits)
	}
}

func TestAStandingMarkAddsNoWakeUp(t *testing.T) {
	var wakes [2]int
	for i := range wakes {
		d := newDesk(t, mind.Settings{Ambient: mind.AmbientOff, Marks: i == 1}, 1)
		p := d.summon(mochi, Memory{})
		d.finish(work.Done)
		d.pass(10 * time.Second)
		before, _ := p.mark()
		for end := d.now + 10*time.Minute; d.now < end; wakes[i]++ {
			d.pass(d.next(end) - d.now)
			if now, _ := p.mark(); now != before {
				t.Fatalf("the mark changes from %+v to %+v", before, now)
			}
		}
	}
	if wakes[0] != wakes[1] {
		t.Errorf("wake-ups without and with a mark: %v", wakes)
	}
}

func TestEachNewWaiterAndEachReminderGetsAWave(t *testing.T) {
	d, _ := with(t, mochi)
	waves := func() int {
		return len(slices.DeleteFunc(d.clips(), func(clip string) bool { return clip != ClipWait }))
	}
	d.tell(work.News{Key: "a", Status: work.Waiting})
	d.pass(10 * time.Second)
	d.tell(work.News{Key: "b", Status: work.Waiting})
	d.pass(10 * time.Second)
	if n := waves(); n != 2 {
		t.Errorf("two waiters get %d waves", n)
	}
	d.tell(work.News{Key: "a", Status: work.Clear})
	d.pass(time.Hour)
	if n := waves(); n != 3 {
		t.Errorf("an hour's wait gets %d reminders", n)
	}
}

func TestAfterACheerItTakesOutNoLaptop(t *testing.T) {
	d := newDesk(t, mind.Settings{Ambient: mind.Lively}, 1)
	d.summon(mochi, Memory{})
	d.SetActivity(mind.Active)
	d.finish(work.Done)
	d.pass(time.Hour)
	if slices.Contains(d.clips(), ClipTyping) {
		t.Error("it types while its result stands")
	}
}

func TestTheFirstComesOverForAWaitAndGoesBack(t *testing.T) {
	for name, test := range map[string]struct {
		settings mind.Settings
		choose   func(*Choices)
		comes    bool
	}{
		"by default":     {marked, func(*Choices) {}, true},
		"output":         {marked, func(c *Choices) { c.Output = screen.Name }, false},
		"stay put":       {marked, func(c *Choices) { c.StayPut = true }, false},
		"reduced motion": {mind.Settings{Ambient: mind.Calm, ReducedMotion: true}, func(*Choices) {}, false},
		"ambient off":    {quiet, func(*Choices) {}, false},
	} {
		d := newDesk(t, test.settings, 1, screen, beside)
		p, second := d.summon(mochi, Memory{}), d.summon(ember, Memory{})
		p.choose(test.choose)
		p.putAt(500, 1080)
		saved := *p.Memory().Place
		d.SetLayout(terrain.Layout{FocusedOutput: beside.Name})
		d.tell(work.News{Key: "a", Status: work.Waiting})
		d.pass(3 * time.Second)
		if s := p.Status(); s.Output == beside.Name != test.comes || s.State != graph.Waiting || second.Status().Output != screen.Name {
			t.Errorf("%s: it is %+v", name, s)
		}
		d.tell(work.News{Key: "a", Status: work.Clear})
		d.pass(3 * time.Second)
		if p.feet() != image.Pt(500, 1080) || *p.Memory().Place != saved {
			t.Errorf("%s: afterwards it is %+v, with the place %+v", name, p.Status(), p.Memory().Place)
		}
	}
}

func TestItNeverLeavesItsMarkBehind(t *testing.T) {
	d := newDesk(t, marked, 1)
	d.SetLayout(tiles(bottomRight))
	p := d.summon(mochi, Memory{})
	d.finish(work.Done)
	for range 30 * 60 * 10 {
		d.pass(100 * ms)
		if v := p.view(); !v.Within.Empty() && !v.Gliding && v.Feet.Y > screen.Bounds.Max.Y {
			t.Fatalf("it is out of sight, and its mark is alone: %+v", p.Status())
		}
	}
	if s := p.Status(); s.Mark != work.Done || !s.Tucked {
		t.Errorf("it has not ducked with a mark: %+v", s)
	}
}
