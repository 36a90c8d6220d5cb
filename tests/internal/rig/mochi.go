package rig

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"os/exec"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"
)

// Where mochi keeps its files, below Home.
const (
	ConfigFile = ".config/mochi/config.toml"
	StateFile  = ".local/state/mochi/state.json"
	PacksDir   = ".local/share/mochi/packs"
)

// Status is one companion, as "mochi status" and "mochi watch" print it.
type Status struct {
	ID, State, Clip, Pose, Output    string
	X, Y, Size, Bond                 int
	On, Routine, Mark                string
	Perched, Gravity, Paused, Tucked bool
	StayPut                          bool `json:"stay_put"`
	ClickThrough                     bool `json:"click_through"`
}

// Feet is the bottom centre of its canvas.
func (s Status) Feet() image.Point { return image.Pt(s.X, s.Y) }

// Body is a pixel that every resting pose covers.
func (s Status) Body() image.Point { return image.Pt(s.X, s.Y-s.Size/5) }

// Canvas is the box of its square canvas.
func (s Status) Canvas() image.Rectangle {
	return image.Rect(s.X-s.Size/2, s.Y-s.Size, s.X+s.Size/2, s.Y)
}

// Is compares it with "STATE" or "STATE/CLIP", or any of several joined by "|".
func (s Status) Is(pattern string) bool {
	choices := strings.Split(pattern, "|")
	return slices.Contains(choices, s.State) || slices.Contains(choices, s.doing())
}

func (s Status) doing() string { return s.State + "/" + s.Clip }

// Report is what "mochi status --json" prints.
type Report struct {
	Hidden     bool
	Work       string
	Companions []Status
	Ball       *image.Point
}

// Mochi is a running mochi, followed over the session bus.
type Mochi struct {
	*Process
	bus    *dbus.Conn
	watch  *Process
	read   int // bytes of watch's output that are in events
	events []Status
	pets   map[string]*Pet
}

// mochi makes a command line. As in a shell, leading NAME=VALUE arguments set variables.
func (d *Desktop) mochi(args []string) *exec.Cmd {
	d.t.Helper()
	n := 0
	for n < len(args) && strings.Contains(args[n], "=") && !strings.HasPrefix(args[n], "-") {
		n++
	}
	cmd := d.command(d.Binary(), args[n:]...)
	cmd.Env = append(cmd.Env, args[:n]...)
	return cmd
}

// CLI runs mochi to its end. Leading NAME=VALUE arguments set variables.
func (d *Desktop) CLI(args ...string) Result {
	d.t.Helper()
	result, err := d.run(d.mochi(args))
	d.must(err)
	return result
}

// SpawnMochi starts mochi and waits for nothing. Leading NAME=VALUE arguments set variables.
func (d *Desktop) SpawnMochi(args ...string) *Process {
	d.t.Helper()
	p := d.keep(d.mochi(args))
	p.vital = true
	return p
}

// StartMochi is SpawnMochi, and then waits until everyone has arrived and is idle.
func (d *Desktop) StartMochi(args ...string) *Mochi {
	d.t.Helper()
	m := &Mochi{Process: d.SpawnMochi(args...), pets: map[string]*Pet{}}
	d.latest = m
	d.t.Cleanup(m.explain)
	m.Follow()
	for _, status := range m.Report().Companions {
		m.Pet(status.ID).Await("idle")
	}
	return m
}

// Follow starts "mochi watch" as soon as mochi is on the bus. It is needed again
// after the bus has restarted.
func (m *Mochi) Follow() {
	m.d.t.Helper()
	m.bus = m.d.DialBus()
	m.d.Eventually(func() error {
		_, err := m.askReport()
		return err
	})
	m.watch, m.read = m.d.keep(m.d.mochi([]string{"watch"})), 0
	// It starts with the present state, so its first line shows that it listens.
	m.d.WaitFor("the first line of mochi watch", func() bool {
		return m.watch.Stdout() != "" || len(m.Report().Companions) == 0
	})
}

// explain leaves what a person needs to understand a failure.
func (m *Mochi) explain() {
	if !m.d.t.Failed() || m.d.latest != m {
		return
	}
	var story strings.Builder
	events := m.Events()
	for _, s := range events[max(0, len(events)-25):] {
		fmt.Fprintf(&story, "\n%s %s at %d,%d", s.ID, s.doing(), s.X, s.Y)
	}
	m.d.t.Logf("latest events:%s", &story)
	if !m.Exited() {
		m.d.Keep("failed")
	}
}

// Events is all that "mochi watch" has printed.
func (m *Mochi) Events() []Status {
	m.d.t.Helper()
	if m.watch == nil {
		return nil
	}
	for line := range strings.Lines(m.watch.stdout.from(m.read)) {
		if !strings.HasSuffix(line, "\n") {
			break
		}
		m.read += len(line)
		var s Status
		m.d.must(json.Unmarshal([]byte(line), &s))
		m.events = append(m.events, s)
	}
	return m.events
}

// Run runs a control command that must succeed.
func (m *Mochi) Run(args ...string) string {
	m.d.t.Helper()
	return m.d.Output(m.d.Binary(), args...)
}

// Report asks for the present state.
func (m *Mochi) Report() Report {
	m.d.t.Helper()
	text, err := m.askReport()
	m.d.must(err)
	var r Report
	m.d.must(json.Unmarshal([]byte(text), &r))
	return r
}

// askReport makes the call of "mochi status --json". Scenarios ask so often that
// a process for each would be a third of their cost.
func (m *Mochi) askReport() (text string, err error) {
	const name, path = "org.mochi.Companion1", "/org/mochi/Companion1"
	ctx, cancel := context.WithTimeout(context.Background(), Timeout())
	defer cancel()
	if err = m.bus.Object(name, path).CallWithContext(ctx, name+".Report", 0).Store(&text); err != nil {
		return "", fmt.Errorf("asking mochi for its report: %w", err)
	}
	return text, nil
}

// Out lists who is out, in order of id.
func (m *Mochi) Out() []string {
	m.d.t.Helper()
	var ids []string
	for _, s := range m.Report().Companions {
		ids = append(ids, s.ID)
	}
	slices.Sort(ids)
	return ids
}

// WaitOut waits until just these are out.
func (m *Mochi) WaitOut(ids ...string) {
	m.d.t.Helper()
	m.d.Eventually(func() error {
		if out := m.Out(); !slices.Equal(out, slices.Sorted(slices.Values(ids))) {
			return fmt.Errorf("out are %q, want %q", out, ids)
		}
		return nil
	})
}

// Pet follows one companion.
func (m *Mochi) Pet(id string) *Pet {
	if m.pets[id] == nil {
		m.pets[id] = &Pet{id: id, m: m, d: m.d}
	}
	return m.pets[id]
}
