package agent

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"mochi/behavior/work"
)

const (
	tick = 100 * time.Millisecond
	// lag is how long the creature may take to follow a change. It waits out flicker, and checks tmux only now and then.
	lag = 2500 * time.Millisecond

	tmuxWindow, editor, browser = 2, 4, 5
	tmuxServer                  = 200
)

// spot is where the user's keys go. The pane counts only in tmuxWindow.
type spot struct {
	window uint64
	pane   string
}

// worker is an agent or a terminal with builds, and how it truly stands.
type worker struct {
	name   string
	spot   spot
	origin work.Origin

	status  work.Status
	since   time.Duration
	visited bool // since then, the user has been there
	missed  bool
	lives   int // grows when it is killed, which drops what it had planned
	// Mochi cannot know of an answer that the user leaves at once, or types amid other input.
	unknowable bool
}

// day is a user with three agents, two of them in one tmux, and with builds in one of a server's two windows.
type day struct {
	t       *testing.T
	random  *rand.Rand
	board   *work.Board
	now     time.Duration
	plans   map[time.Duration][]func()
	workers []*worker

	at        spot
	lastInput time.Duration
	active    bool

	waits, results, missedWaits, missedResults int
	lastWaited                                 time.Duration
	lagging, unknowable, preventable           time.Duration // spent calling with nobody waiting
}

func TestASimulatedDay(t *testing.T) {
	for seed := range uint64(3) {
		d := &day{t: t, random: rand.New(rand.NewPCG(seed, 1)), board: work.NewBoard(), plans: map[time.Duration][]func(){}}
		d.workers = []*worker{
			{name: "claude", spot: spot{window: 1}, origin: work.Origin{Ancestors: []int{101}, Terminal: 1}},
			inTmux("codex", "%1", 2), inTmux("gemini", "%2", 3),
			{name: "build", spot: spot{window: 3}, origin: work.Origin{Ancestors: []int{103}, Terminal: 4}},
		}
		for _, w := range d.workers {
			w.status, w.origin.Folder = work.None, w.name
		}
		d.chooseDeed()
		for d.now < 8*time.Hour {
			d.step()
		}
		t.Logf("day %d: missed %d of %d waits and %d of %d results", seed, d.missedWaits, d.waits, d.missedResults, d.results)
		t.Logf("day %d: called with nobody waiting for %v just after answers, %v after answers that nothing reports, and %v otherwise",
			seed, d.lagging, d.unknowable, d.preventable)
		if d.missedWaits+d.missedResults > 0 || d.preventable > 0 || d.waits < 50 || d.results < 50 {
			t.Fail()
		}
	}
}

func inTmux(name, pane string, n int) *worker {
	origin := work.Origin{Ancestors: []int{20 + n, tmuxServer}, Terminal: n, Pane: work.Pane{Program: "tmux", ID: pane, Server: tmuxServer, Root: 20 + n}}
	return &worker{name: name, spot: spot{tmuxWindow, pane}, origin: origin}
}

// after plans f for a time between two numbers of seconds from now.
func (d *day) after(from, to float64, f func()) {
	at := d.now + max(tick, time.Duration((from+d.random.Float64()*(to-from))*float64(time.Second)).Truncate(tick))
	d.plans[at] = append(d.plans[at], f)
}

func (d *day) step() {
	d.now += tick
	d.board.Advance(d.now)
	for _, pane := range d.board.Looks() {
		d.look(pane)
	}
	for _, f := range d.plans[d.now] {
		f()
	}
	delete(d.plans, d.now)
	if d.active && d.now-d.lastInput >= 3*time.Second {
		d.active = false
		d.board.SetActive(false)
	}
	d.judge()
}

func (d *day) look(pane work.Pane) {
	d.board.SetViewers(pane, []work.Viewer{{Ancestors: []int{102}, Active: pane.ID == d.at.pane}})
}

func (d *day) isAt(w *worker) bool {
	return d.at.window == w.spot.window && (w.spot.pane == "" || w.spot.pane == d.at.pane)
}

func (d *day) judge() {
	listed, show := d.board.AppendSources(nil), d.board.Show()
	for _, w := range d.workers {
		w.visited = w.visited || d.isAt(w) && d.active && w.status != work.Waiting
		if w.status == work.Waiting {
			d.lastWaited = d.now
		}
		shown := slices.ContainsFunc(listed, func(s work.Source) bool { return s.Name == w.name && s.Work == w.status }) &&
			show.Mark.NeedsUser() && (w.status != work.Waiting || show.Live == work.Waiting)
		if w.status.NeedsUser() && !w.visited && !w.missed && !shown && d.now-w.since > lag {
			w.missed = true
			if w.status == work.Waiting {
				d.missedWaits++
			} else {
				d.missedResults++
			}
		}
	}
	switch {
	case show.Live != work.Waiting || d.lastWaited == d.now:
	case d.now-d.lastWaited <= lag:
		d.lagging += tick
	case slices.ContainsFunc(d.workers, func(w *worker) bool { return w.unknowable }):
		d.unknowable += tick
	default:
		d.preventable += tick
	}
}

// The workers.

func (d *day) set(w *worker, status work.Status) {
	w.status, w.since, w.visited, w.missed = status, d.now, false, false
}

func (d *day) process(w *worker) int { return 1000*w.origin.Terminal + w.lives }

// send takes Claude Code's name of an event.
func (d *day) send(w *worker, event string) {
	if w.name == "gemini" {
		event = map[string]string{
			"UserPromptSubmit": "BeforeAgent", "PreToolUse:make": "BeforeTool", "PostToolUse:make": "AfterTool",
			"PermissionRequest:make?": "Notification:ToolPermission", "Stop": "AfterAgent",
		}[event]
	}
	tell(d.t, d.board, w.name, payload(w.name, w.name, event), d.process(w), w.origin)
}

// later is after, for as long as the worker is not killed.
func (d *day) later(w *worker, from, to float64, f func()) {
	lives := w.lives
	d.after(from, to, func() {
		if w.lives == lives {
			f()
		}
	})
}

func (d *day) start(w *worker) {
	d.set(w, work.Busy)
	if w.name != "build" {
		d.send(w, "UserPromptSubmit")
		d.think(w)
		return
	}
	report := func() {
		if err := d.board.Tell(work.News{Key: "build", Status: w.status, Origin: w.origin}); err != nil {
			d.t.Fatal(err)
		}
	}
	report()
	d.after(5, 300, func() {
		d.results++
		d.set(w, []work.Status{work.Done, work.Failed}[d.random.IntN(2)])
		report()
	})
}

func (d *day) think(w *worker) {
	d.later(w, 2.5, 30, func() {
		switch dice := d.random.IntN(100); {
		case dice < 25:
			d.results++
			d.set(w, work.Done)
			d.send(w, "Stop")
		case dice < 55:
			d.ask(w)
		default:
			d.send(w, "PreToolUse:make")
			d.runTool(w)
		}
	})
}

func (d *day) ask(w *worker) {
	d.waits++
	d.set(w, work.Waiting)
	w.unknowable = d.isAt(w) && d.active
	d.send(w, "PreToolUse:make")
	d.send(w, "PermissionRequest:make?")
	asked := d.now
	if w.name == "claude" {
		d.later(w, 6, 6, func() {
			if w.status == work.Waiting && w.since == asked {
				w.unknowable = w.unknowable || d.isAt(w) && d.active
				d.send(w, "Notification:permission_prompt")
			}
		})
	}
	if d.random.IntN(25) == 0 {
		d.later(w, 1, 10, func() {
			d.board.Ended(d.process(w))
			d.set(w, work.None)
			w.lives++
		})
	}
}

func (d *day) runTool(w *worker) {
	d.later(w, 0.1, []float64{2, 20, 180}[d.random.IntN(3)], func() {
		d.send(w, "PostToolUse:make")
		d.after(lag.Seconds(), lag.Seconds(), func() { w.unknowable = false })
		d.think(w)
	})
}

// The user.

func (d *day) press() {
	d.lastInput = d.now
	if !d.active {
		d.active = true
		d.board.SetActive(true)
	}
	d.board.Input()
	for _, w := range d.workers {
		w.visited = w.visited || d.isAt(w) && w.status != work.Waiting // even with the key that leaves
	}
}

func (d *day) moveTo(to spot) {
	d.press()
	if to.pane != "" {
		d.at.pane = to.pane
	}
	if to.window != d.at.window {
		d.at.window = to.window
		d.board.SetDesk(work.Desk{Focused: to.window, Owners: map[uint64]int{1: 101, tmuxWindow: 102, 3: 103, editor: 103, browser: 105}})
	}
}

func (d *day) typeKeys(n int, then func()) {
	if n == 0 {
		then()
		return
	}
	d.after(0.1, 0.6, func() {
		d.press()
		d.typeKeys(n-1, then)
	})
}

func (d *day) chooseDeed() {
	w := d.workers[d.random.IntN(len(d.workers))]
	switch dice := d.random.IntN(100); {
	case dice < 2: // a break
		d.after(120, 900, d.chooseDeed)
	case dice < 20: // reading
		d.moveTo(spot{window: browser})
		d.after(5, 60, d.chooseDeed)
	case dice < 40:
		d.moveTo([]spot{{window: editor}, {tmuxWindow, "%3"}}[d.random.IntN(2)])
		d.typeKeys(d.random.IntN(200), d.chooseDeed)
	case dice < 50: // a look that answers nothing
		d.moveTo(w.spot)
		d.after(0.2, 5, func() {
			d.moveTo(spot{window: browser})
			d.chooseDeed()
		})
	case dice < 70 && d.board.Top().NeedsUser():
		d.goToWork()
	default:
		d.moveTo(w.spot)
		d.attend(w)
	}
}

func (d *day) goToWork() {
	first := d.board.AppendSources(nil)[0]
	w := d.workers[slices.IndexFunc(d.workers, func(w *worker) bool { return w.name == first.Name })]
	if first.Pane != (work.Pane{}) {
		d.look(first.Pane)
	}
	if to, err := d.board.Where(first.Key); to.Window != w.spot.window && d.board.Top() == first.Work {
		d.t.Errorf("%s leads to window %d (%v)", w.name, to.Window, err)
	}
	d.board.Visit(first.Key)
	w.visited = true
	d.moveTo(w.spot)
	d.attend(w)
}

// attend reads for a moment, and then answers or gives the next task.
func (d *day) attend(w *worker) {
	d.after(1.6, 8, func() {
		switch w.status {
		case work.Busy:
			d.chooseDeed()
		case work.Waiting:
			d.press()
			d.set(w, work.Busy)
			d.runTool(w)
			answered := d.now
			d.after(0.3, 5, func() {
				w.unknowable = w.unknowable || d.now-answered < time.Second
				d.chooseDeed()
			})
		default:
			d.typeKeys(20, func() {
				d.start(w)
				d.after(0.3, 5, d.chooseDeed)
			})
		}
	})
}
