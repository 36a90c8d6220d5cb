package mpris

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/godbus/dbus/v5"

	"mochi/portal/bus"
	"mochi/portal/internal/bustest"
)

const properties = "org.freedesktop.DBus.Properties"

type standIn struct {
	t      *testing.T
	conn   *dbus.Conn
	status atomic.Value
	asked  chan string
}

// startPlayer starts one that is playing.
func startPlayer(t *testing.T, d *bustest.Daemon, name string) *standIn {
	p := &standIn{t: t, asked: make(chan string, 10)}
	p.status.Store("Playing")
	p.conn = d.StandIn(namespace+"."+name, playerPath, properties, map[string]any{
		"Get": func(_, property string) (dbus.Variant, *dbus.Error) {
			p.asked <- property
			return dbus.MakeVariant(p.status.Load()), nil
		},
	})
	return p
}

func (p *standIn) announce(status string, changed map[string]any, invalidated ...string) {
	p.status.Store(status)
	bustest.Must(p.t, p.conn.Emit(playerPath, properties+".PropertiesChanged", playerInterface, changed, invalidated))
}

func (p *standIn) become(status string) { p.announce(status, map[string]any{statusProperty: status}) }

func watch(t *testing.T) (s *bus.Session, playing <-chan bool, stop func()) {
	s = bus.Open(func(error) {})
	t.Cleanup(s.Close)
	seen := make(chan bool, 10)
	return s, seen, Watch(s, func(playing bool) { seen <- playing })
}

func TestEveryWayOfAnnouncing(t *testing.T) {
	p := startPlayer(t, bustest.Start(t), "mpv")
	_, playing, _ := watch(t)
	bustest.Expect(t, playing, true)
	bustest.Expect(t, p.asked, statusProperty)
	p.announce("Playing", map[string]any{"Volume": 0.5})
	p.become("Paused")
	bustest.Expect(t, playing, false)
	p.announce("Playing", nil, statusProperty)
	bustest.Expect(t, playing, true)
	p.announce("Stopped", map[string]any{statusProperty: "Stopped", "Metadata": strings.Repeat("art", 1<<20)})
	bustest.Expect(t, playing, false)
}

func TestAPhonesPlayersAreSkipped(t *testing.T) {
	d := bustest.Start(t)
	var phones []*standIn
	for _, name := range []string{"kdeconnect.mpris_47f59de1", "GSConnect.PixelSpotify", "Valent", "Valent.Player4", "Valent_9b2f"} {
		phones = append(phones, startPlayer(t, d, name))
	}
	_, playing, _ := watch(t)
	local := startPlayer(t, d, "Valentine")
	bustest.Expect(t, playing, true)
	for _, phone := range phones {
		phone.become("Playing")
	}
	local.become("Paused")
	bustest.Expect(t, playing, false)
}

func TestPlayersComeAndGo(t *testing.T) {
	d := bustest.Start(t)
	proxy := startPlayer(t, d, "playerctld")
	_, playing, _ := watch(t)
	first := startPlayer(t, d, "firefox.instance_1_2")
	bustest.Expect(t, playing, true)
	proxy.become("Playing")
	first.conn.Close()
	bustest.Expect(t, playing, false)

	startPlayer(t, d, "mpd")
	bustest.Expect(t, playing, true)
	d.Kill()
	bustest.Expect(t, playing, false)
	d.Run()
	startPlayer(t, d, "mpd")
	bustest.Expect(t, playing, true)
}

func TestOnePlayerIsEnough(t *testing.T) {
	var seen []bool
	a, b := &player{}, &player{}
	w := &watcher{players: map[string]*player{"a": a, "b": b}, changed: func(playing bool) { seen = append(seen, playing) }}
	w.set(a, dbus.MakeVariant("Playing"))
	w.set(b, dbus.MakeVariant("Playing"))
	w.set(a, dbus.MakeVariant([]int32{1}))
	if len(seen) != 1 || !seen[0] {
		t.Errorf("reported %v", seen)
	}
}

func TestStop(t *testing.T) {
	p := startPlayer(t, bustest.Start(t), "mpv")
	s, playing, stop := watch(t)
	bustest.Expect(t, playing, true)
	stop()
	later := make(chan bool, 10)
	Watch(s, func(playing bool) { later <- playing })
	bustest.Expect(t, later, true)
	p.become("Paused")
	bustest.Expect(t, later, false)
	if len(playing) > 0 {
		t.Error("a report came after stop")
	}
}

func TestALateReplyDoesNotUndoANewerSignal(t *testing.T) {
	d := bustest.Start(t)
	asked, answer := make(chan struct{}, 2), make(chan string)
	p := &standIn{t: t}
	p.conn = d.StandIn(namespace+".slow", playerPath, properties, map[string]any{
		"Get": func(_, _ string) (dbus.Variant, *dbus.Error) {
			asked <- struct{}{}
			return dbus.MakeVariant(<-answer), nil
		},
	})
	_, playing, _ := watch(t)
	bustest.Receive(t, asked)
	p.become("Playing")
	bustest.Expect(t, playing, true)
	// The next question comes only after the watcher has had time for the stale reply.
	answer <- "Paused"
	for range 3 {
		p.announce("Playing", nil, statusProperty)
		bustest.Receive(t, asked)
		answer <- "Playing"
	}
	if len(playing) > 0 {
		t.Fatal("the stale reply was believed")
	}
}
