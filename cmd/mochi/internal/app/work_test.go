package app

import (
	"testing"
	"time"

	"mochi/behavior"
	"mochi/behavior/work"
	"mochi/wl/wltest"
)

func TestWhenAWaitIsNotified(t *testing.T) {
	for name, c := range map[string]struct {
		fullscreen, shared bool
		command            behavior.Command
		want               bool
	}{
		"under fullscreen": {fullscreen: true, want: true},
		"in sight":         {},
		"screen sharing":   {fullscreen: true, shared: true},
		"hidden":           {fullscreen: true, command: behavior.Command{Verb: behavior.Hide}},
		"asleep":           {fullscreen: true, command: behavior.Command{Verb: behavior.Do, Name: behavior.ActSleep}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newHome(t, "").start(Options{Pets: []string{"block"}})
			if c.command.Verb != "" {
				r.do(c.command)
			}
			if c.command.Name == behavior.ActSleep {
				r.until("its sleep", func(a *app) bool { return sleeps(a.world.Companion("block").Status()) })
			}
			if c.fullscreen {
				r.server.SetWindow(&wltest.Window{Output: "DP-1", Activated: true, Fullscreen: true})
				r.until("the pause", func(a *app) bool { return a.world.Companion("block").Status().Paused })
			}
			stands := func(status work.Status) bool {
				return ask(r, func(a *app) bool {
					a.screencast = c.shared
					board := a.world.Board()
					board.SetTime(-time.Minute) // so that the wait is old
					_ = board.Tell(work.News{Status: status, Cue: work.CueWake})
					a.tendNotice()
					return a.work.noticeStands
				})
			}
			if got := stands(work.Waiting); got != c.want || stands(work.Clear) {
				t.Errorf("notified: %t, or not withdrawn", got)
			}
		})
	}
}

func TestTheMenuListsWhatNeedsTheUserAsText(t *testing.T) {
	r := newHome(t, "").start(Options{Pets: []string{"block"}})
	for _, news := range []work.News{
		{Key: "a", Status: work.Busy}, {Key: "b", Status: work.Waiting, Name: "two\nlines\x1b"}, {Key: "c", Status: work.Waiting},
	} {
		check(t, backend{r.app}.TellWork(news))
	}
	items := ask(r, func(a *app) []menuItem { return a.buildMenu("", nil).Items })
	if items[0].Label != "Waiting: two lines" || items[1].Label != "Waiting: c" || items[2].Kind != separator.Kind {
		t.Fatalf("the menu begins %+v", items[:3])
	}
	r.app.loop.Call(func() { r.app.choose(items[1].Action) })
	r.until("just that wait to end", func(a *app) bool {
		left := needy(a.world.Board().AppendSources(nil))
		return len(left) == 1 && left[0].Key == "b"
	})
}
