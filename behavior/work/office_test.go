package work_test

import (
	"maps"
	"testing"
	"time"

	. "mochi/behavior/work"
)

const ms, second = time.Millisecond, time.Second

// The windows of an office. The server has two, and the other programs one each.
const (
	terminalA uint64 = iota + 1
	terminalB
	browser
	servedA
	servedB
)

const processA, processB, server, tmuxServer = 101, 102, 104, 200

var (
	inA      = Origin{Folder: "a", Ancestors: []int{11, processA, 2}, Terminal: 1}
	inB      = Origin{Folder: "b", Ancestors: []int{12, processB, 2}, Terminal: 2}
	inServer = Origin{Folder: "served", Ancestors: []int{14, server, 2}, Terminal: 4}
	detached = Origin{Folder: "cron", Ancestors: []int{15, 2}}
)

func inPane(n int) Origin {
	pane := Pane{Program: "tmux", ID: string(rune('0' + n)), Server: tmuxServer, Root: 20 + n}
	return Origin{Folder: "pane", Ancestors: []int{pane.Root, tmuxServer, 2}, Terminal: 10 + n, Pane: pane}
}

// office plays the compositor, tmux and the loop around a Board. The user starts in the browser, with idle hands.
type office struct {
	*Board
	t    *testing.T
	now  time.Duration
	desk Desk

	attached   int // the process of the terminal that shows tmux, or 0
	activePane int
	looks      int
}

func newOffice(t *testing.T) *office {
	o := &office{Board: NewBoard(), t: t, attached: processA}
	o.desk.Owners = map[uint64]int{terminalA: processA, terminalB: processB, browser: 103, servedA: server, servedB: server}
	o.focus(browser)
	o.SetActive(false)
	return o
}

func (o *office) pass(d time.Duration) {
	end := o.now + d
	for turns := 0; o.Deadline() <= end; turns++ {
		if turns > 1000 {
			o.t.Fatal("the loop spins")
		}
		o.now = max(o.now, o.Deadline())
		o.Advance(o.now)
		for _, pane := range o.Looks() {
			o.look(pane)
		}
	}
	o.now = end
	o.SetTime(end)
}

func (o *office) look(pane Pane) {
	o.looks++
	var viewers []Viewer
	if o.attached != 0 {
		viewers = []Viewer{{Client: "client", Ancestors: []int{300, o.attached}, Active: pane == inPane(o.activePane).Pane}}
	}
	o.SetViewers(pane, viewers)
}

func (o *office) focus(window uint64) {
	o.desk.Focused = window
	o.SetDesk(o.desk)
}

func (o *office) close(window uint64) {
	o.desk.Owners = maps.Clone(o.desk.Owners)
	delete(o.desk.Owners, window)
	o.focus(browser)
}

// typeFor leaves the user active.
func (o *office) typeFor(d time.Duration) {
	o.SetActive(true)
	for range d / (200 * ms) {
		o.Input()
		o.pass(200 * ms)
	}
}

func (o *office) pause() {
	o.pass(3 * second)
	o.SetActive(false)
}

func (o *office) tell(news News) {
	o.t.Helper()
	if err := o.Tell(news); err != nil {
		o.t.Fatal(err)
	}
}

// say tells each status from one place, with time for it to show.
func (o *office) say(key string, from Origin, statuses ...Status) {
	o.t.Helper()
	for _, status := range statuses {
		o.tell(News{Key: key, Status: status, Origin: from})
		o.pass(4 * second)
	}
}

func (o *office) want(when string, status Status) {
	o.t.Helper()
	o.pass(2 * second)
	if o.Top() != status || o.Show().Mark != status {
		o.t.Fatalf("%s the work is %s and shows as %+v, want %s", when, o.Top(), o.Show(), status)
	}
}

// goTo does what "mochi work go" does for one source.
func (o *office) goTo(key string) (uint64, error) {
	for _, s := range o.AppendSources(nil) {
		if s.Key == key && s.Pane != (Pane{}) {
			o.look(s.Pane)
		}
	}
	to, err := o.Where(key)
	if err == nil {
		o.Visit(key)
		o.focus(to.Window)
	}
	return to.Window, err
}

func (o *office) wantToReach(key string, want uint64) {
	o.t.Helper()
	if got, err := o.goTo(key); got != want {
		o.t.Fatalf("%s leads to window %d (%v), want %d", key, got, err, want)
	}
}
