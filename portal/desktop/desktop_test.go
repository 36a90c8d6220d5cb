package desktop

import (
	"fmt"
	"image"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"mochi/behavior/terrain"
	"mochi/portal/internal/ipc"
)

const (
	patience = time.Minute
	nothing  = "{[] [] map[] [] [] }"
	noWindow = "{[] [] map[A:(0,0)-(800,600)] [] [] A}"
)

func windowAt(x int) string { return sceneWithFocus(x, 8) }

func sceneWithFocus(x, tile int) string {
	return fmt.Sprintf("{[{7 (%d,0)-(%d,50) false true} {8 (0,0)-(400,600) %t false} {9 (400,0)-(800,600) %t false}] [] map[A:(0,0)-(800,600)] [] [] A}",
		x, x+50, tile == 8, tile == 9)
}

func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(patience); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(end) {
			t.Fatal("still waiting for", what)
		}
	}
}

func quickPace() pace {
	return pace{
		answer: patience, betweenPolls: time.Millisecond, amidNoise: 10 * time.Millisecond, screencast: 10 * time.Millisecond,
		betweenBursts: patience, trustTiles: time.Hour,
		firstRetry: time.Millisecond, lastRetry: 20 * time.Millisecond, retryOnRefresh: time.Hour,
	}
}

type rig struct {
	*scripted
	*Watcher
	calls chan string
}

func (s *scripted) watch(p pace) rig {
	calls := make(chan string, 1000)
	w := watch(Handler{
		Layout:            func(l terrain.Layout) { calls <- fmt.Sprint(l) },
		WorkspaceSwitched: func(output string) { calls <- "switch on " + output },
		TilingChanged:     func() { calls <- "tiling" },
		Cursor:            func(at image.Point) { calls <- fmt.Sprint("cursor ", at) },
		Screencast:        func(on bool) { calls <- fmt.Sprint("screencast ", on) },
	}, map[string]image.Rectangle{"A": image.Rect(0, 0, 800, 600)}, p)
	s.t.Cleanup(w.Close)
	return rig{s, w, calls}
}

func (r rig) next() string {
	r.t.Helper()
	select {
	case call := <-r.calls:
		return call
	case <-time.After(patience):
		r.t.Fatal("the handler was not called")
		return ""
	}
}

func (r rig) expect(calls ...string) {
	r.t.Helper()
	for _, want := range calls {
		if got := r.next(); got != want {
			r.t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func (r rig) show(next scene) { r.locked(func() { r.scene = next }) }

func (s *scripted) pollCount() (n int) {
	s.locked(func() { n = s.polls })
	return n
}

func onBoth(t *testing.T, test func(*testing.T, *scripted)) {
	for _, name := range []string{"sway", "Hyprland"} {
		t.Run(name, func(t *testing.T) { test(t, newScripted(t, name)) })
	}
}

func TestOnlyChangesAreTold(t *testing.T) {
	onBoth(t, func(t *testing.T, s *scripted) {
		s.start()
		r := s.watch(quickPace())
		r.expect(windowAt(10))
		if !r.Available() || r.HasCursor() == s.isSway {
			t.Errorf("available %t, cursor %t", r.Available(), r.HasCursor())
		}
		before := s.pollCount()
		s.emit(0, "focus", "focusedmon>>A,1") // no other workspace is shown
		until(t, "a poll", func() bool { return s.pollCount() > before })

		r.show(scene{1, 20})
		r.Refresh()
		r.expect(windowAt(20))

		r.show(scene{2, 30})
		s.emit(0, "focus", "workspace>>2")
		r.expect(windowAt(30), "switch on A")

		r.WantWindows(false)
		r.expect(noWindow)
		r.show(scene{3, 30})
		s.emit(0, "focus", "workspace>>3")
		r.expect("switch on A")
		r.WantWindows(true)
		r.expect(windowAt(30))
	})
}

func TestTitlesCauseNoPollsAndHoldNothingUp(t *testing.T) {
	onBoth(t, func(t *testing.T, s *scripted) {
		s.start()
		r := s.watch(quickPace())
		r.expect(windowAt(10))
		for range 100 {
			s.emit(3, "title", "windowtitle>>7")
			time.Sleep(200 * time.Microsecond) // spreads them over many reads
		}
		r.show(scene{1, 20})
		s.emit(3, "close", "closewindow>>8")
		r.expect(windowAt(20))
		if polls := s.pollCount(); polls > 3 { // at the start, once subscribed, and for the close
			t.Errorf("%d polls", polls)
		}
	})
}

// settled waits until every event so far has been dealt with, and gives the number of polls.
func (r rig) settled() int {
	r.show(scene{1, 11})
	r.emit(3, "close", "closewindow>>1")
	r.expect(windowAt(11))
	return r.pollCount()
}

func TestTheFocusMovesBetweenTilesWithoutAPoll(t *testing.T) {
	onBoth(t, func(t *testing.T, s *scripted) {
		s.start()
		r := s.watch(quickPace())
		r.expect(windowAt(10))
		before := r.settled()
		for range 10 {
			for _, tile := range []int{9, 8} {
				s.emitFocus(tile)
				r.expect(sceneWithFocus(11, tile))
				if got := r.Focused(); got != uint64(tile) {
					t.Fatalf("the focus is on %d, want %d", got, tile)
				}
			}
		}
		if polls := s.pollCount() - before; polls > 1 { // one may have been under way
			t.Errorf("%d polls", polls)
		}
		r.show(scene{1, 20})
		s.emitFocus(7) // which may raise it
		r.expect(windowAt(20))
	})
}

func TestTheFocusLooksAgainAtTilesThatAreLongUnchecked(t *testing.T) {
	s := newScripted(t, "Hyprland")
	s.start()
	p := quickPace()
	p.trustTiles = 0
	r := s.watch(p)
	r.expect(windowAt(10))
	r.show(scene{1, 20})
	s.emitFocus(9)
	r.expect(windowAt(20))
}

func TestTheFocusIsKnownWhileWindowsAreNotFollowed(t *testing.T) {
	s := newScripted(t, "Hyprland")
	s.start()
	r := s.watch(quickPace())
	r.expect(windowAt(10))
	r.WantWindows(false)
	r.expect(noWindow)
	r.AskCursor()
	r.expect("cursor (-5,300)") // the poll that WantWindows asked for is over
	before := s.pollCount()
	s.emitFocus(7)
	until(t, "the focus", func() bool { return r.Focused() == 7 })
	if polls := s.pollCount() - before; polls > 0 {
		t.Errorf("%d polls", polls)
	}
	s.stop()
	r.expect(nothing)
	if r.Focused() != 0 {
		t.Error("the focus outlasts the connection")
	}
}

func TestFocusSpeaksEachSyntax(t *testing.T) {
	for _, c := range []struct {
		name string
		lua  bool
		want string
	}{
		{"sway", false, "[con_id=171] focus"},
		{"Hyprland", false, "dispatch focuswindow address:0xab"},
		{"Hyprland", true, `dispatch hl.dsp.focus({ window = "address:0xab" })`},
	} {
		s := newScripted(t, c.name)
		s.lua = c.lua
		s.start()
		r := s.watch(quickPace())
		r.expect(windowAt(10))
		r.Focus(0xab)
		var got string
		until(t, "a command", func() bool {
			s.locked(func() { got = strings.Join(s.commands, "\n") })
			return got != ""
		})
		if got != c.want {
			t.Errorf("%s: %s", c.name, got)
		}
		r.Close()
	}
}

func TestABurstOfEventsIsOnePoll(t *testing.T) {
	s := newScripted(t, "Hyprland")
	s.start()
	r := s.watch(quickPace())
	r.expect(windowAt(10))
	r.show(scene{1, 20})
	s.emit(0, "", strings.Repeat("openwindow>>8\n", 200)+"screencast>>1,monitor")
	r.expect(windowAt(20), "screencast true")
	if polls := s.pollCount(); polls != 2 {
		t.Errorf("%d polls", polls)
	}
}

func TestNoiseGateClosesOnlyForAStreak(t *testing.T) {
	var gate noiseGate
	now := time.Now()
	closedAfter := func(news ipc.Change, pause time.Duration) bool {
		now = now.Add(pause)
		gate.hear(news, news > ipc.Noise, now, time.Second)
		return gate.closedUntil.After(now)
	}
	for range 10 {
		if closedAfter(ipc.Noise, time.Minute) {
			t.Fatal("closed by occasional titles")
		}
	}
	for range 3 {
		closedAfter(ipc.Noise, time.Millisecond)
	}
	if !closedAfter(ipc.Noise, time.Second) || closedAfter(ipc.OutputsChanged, 0) {
		t.Error("a spinner should close it, and real news open it")
	}
}

func TestAFaultySocketCostsOnlyItselfUntilItIsBack(t *testing.T) {
	for name, fault := range map[string]func(net.Conn){
		"closed":    func(c net.Conn) { c.Close() },
		"garbage":   func(c net.Conn) { fmt.Fprint(c, "unknown request"); c.Close() },
		"bad JSON":  func(c net.Conn) { fmt.Fprint(c, swayMessage(4, `{"type": [}`)); c.Close() },
		"cut short": func(c net.Conn) { fmt.Fprint(c, swayMessage(4, `{"type": "root"}`)[:20]); c.Close() },
		"endless": func(c net.Conn) {
			for _, err := fmt.Fprint(c, "i3-ipc\xff\xff\xff\xff"); err == nil; {
				_, err = c.Write(make([]byte, 1<<16))
			}
		},
		"silent": func(net.Conn) {},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, s *scripted) {
				p := quickPace()
				if name == "silent" {
					p.answer = 200 * time.Millisecond
				}
				s.start()
				r := s.watch(p)
				for r.next() != windowAt(10) { // on a busy machine a good answer may be late too
				}
				s.locked(func() { s.fault = fault })
				r.Refresh()
				r.expect(nothing)
				if r.Available() || r.HasCursor() {
					t.Error("still available")
				}
				s.locked(func() { s.fault, s.scene = nil, scene{2, 20} })
				r.expect(windowAt(20))
			})
		})
	}
}

func TestACompositorThatComesLateAndRestarts(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *scripted) {
		r := s.watch(quickPace())
		for range 2 {
			r.expect(nothing)
			s.start()
			r.expect(windowAt(10))
			s.stop()
		}
	})
}

func TestRefreshCutsALongBackOffShort(t *testing.T) {
	s := newScripted(t, "sway")
	p := quickPace()
	p.firstRetry, p.lastRetry, p.retryOnRefresh = time.Hour, time.Hour, 0
	r := s.watch(p)
	r.expect(nothing)
	s.start()
	r.Refresh()
	r.expect(windowAt(10))
}

func TestCursorAndScreencast(t *testing.T) {
	s := newScripted(t, "Hyprland")
	s.start()
	r := s.watch(quickPace())
	r.expect(windowAt(10))
	s.emit(0, "", "screencast>>1,monitor\nscreencast>>0,monitor")
	r.AskCursor()
	r.expect("cursor (-5,300)")
	s.emit(0, "", "screencast>>1,monitor")
	r.expect("screencast true")
	s.stop()
	r.expect(nothing, "screencast false")
}

func TestScreencastEndsInSilence(t *testing.T) {
	s := newScripted(t, "Hyprland")
	s.start()
	pace := quickPace()
	pace.betweenBursts = 20 * time.Millisecond
	r := s.watch(pace)
	r.expect(windowAt(10))
	s.emit(0, "", "screencast>>1,monitor")
	r.expect("screencast true")
	s.emit(0, "", "screencast>>0,monitor")
	r.expect("screencast false")
}

func TestIdentify(t *testing.T) {
	onBoth(t, func(t *testing.T, s *scripted) {
		if _, _, err := Identify(); err == nil {
			t.Error("identified a compositor that is not there")
		}
		s.start()
		if name, version, err := Identify(); !strings.HasSuffix(t.Name(), "/"+name) || version != "1.2" {
			t.Errorf("%q %q %v", name, version, err)
		}
	})
}

func TestElsewhereItIsInert(t *testing.T) {
	r := newScripted(t, "labwc").watch(quickPace())
	r.expect(nothing)
	r.Refresh()
	r.AskCursor()
	r.Focus(7)
	r.WantWindows(false)
	if _, _, err := Identify(); err == nil || r.Available() {
		t.Error("found a compositor")
	}
}

func TestCloseEndsAWaitAndFreesEverything(t *testing.T) {
	onBoth(t, func(t *testing.T, s *scripted) {
		s.fault = func(net.Conn) {}
		s.start()
		timers := func() (n int) {
			entries, _ := os.ReadDir("/proc/self/fd")
			for _, entry := range entries {
				if target, _ := os.Readlink("/proc/self/fd/" + entry.Name()); strings.Contains(target, "timerfd") {
					n++
				}
			}
			return n
		}
		p := quickPace()
		p.answer = time.Hour
		r := s.watch(p)
		until(t, "a poll", func() bool { return s.pollCount() > 0 })
		r.Close()
		until(t, "the descriptors to be closed", func() bool { return timers() == 0 })
		r.Refresh()
		if len(r.calls) > 0 {
			t.Error("told after Close:", <-r.calls)
		}
	})
}

func TestOnlySwayTakesMeasuredWorkAreas(t *testing.T) {
	onBoth(t, func(t *testing.T, s *scripted) {
		s.start()
		r := s.watch(quickPace())
		r.expect(windowAt(10))
		r.show(scene{1, 20})
		r.SetWorkAreas(map[string]image.Rectangle{"A": image.Rect(16, 40, 784, 584)})
		got := r.next()
		if strings.Contains(got, "A:(16,40)-(784,584)") != s.isSway || NeedsWorkAreas() != s.isSway {
			t.Error(got)
		}
	})
}

func TestAChangedMarginOnSwayIsTold(t *testing.T) {
	s := newScripted(t, "sway")
	s.start()
	r := s.watch(quickPace())
	r.expect(windowAt(10))
	s.locked(func() { s.margin = 30 })
	r.Refresh()
	r.expect("tiling")
}
