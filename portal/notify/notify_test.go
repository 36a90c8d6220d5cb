package notify

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"mochi/portal/bus"
	"mochi/portal/internal/bustest"
)

func startDaemon(d *bustest.Daemon, capabilities ...string) (*dbus.Conn, <-chan note) {
	shown := make(chan note, 100)
	return d.StandIn(daemonName, daemonPath, daemonName, map[string]any{
		"GetCapabilities": func() ([]string, *dbus.Error) { return capabilities, nil },
		"Notify": func(_ string, _ uint32, _, summary, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
			shown <- note{summary, body}
			return 7, nil
		},
		"CloseNotification": func(id uint32) *dbus.Error {
			shown <- note{"closed", fmt.Sprint(id)}
			return nil
		},
	}), shown
}

func newNotifier(t *testing.T) *Notifier {
	s := bus.Open(func(error) {})
	t.Cleanup(s.Close)
	return New(s)
}

func TestNotesWaitForBusAndDaemonAndSuitEach(t *testing.T) {
	d := bustest.Prepare(t)
	n := newNotifier(t)
	n.Send("A <b>\npack", "<i>x</i> & \x1b\xff\ny")
	d.Run()
	first, shown := startDaemon(d, "body", "body-markup")
	bustest.Expect(t, shown, note{"A <b> pack", "&lt;i&gt;x&lt;/i&gt; &amp; y"})

	_, err := first.ReleaseName(daemonName)
	bustest.Must(t, err)
	n.Send("Second", "a < b")
	_, shown = startDaemon(d, "body")
	bustest.Expect(t, shown, note{"Second", "a < b"})
}

func TestNothingIsRepeatedOrSentWhileOff(t *testing.T) {
	_, shown := startDaemon(bustest.Start(t))
	n := newNotifier(t)
	n.Send("Once", "")
	bustest.Expect(t, shown, note{"Once", ""})
	n.Send("Once", "")
	n.SetEnabled(false)
	n.Send("Off", "")
	n.SetEnabled(true)
	for _, summary := range []string{"On", "Last"} {
		n.Send(summary, strings.Repeat("é", 10_000))
		bustest.Expect(t, shown, note{summary, strings.Repeat("é", maxBody-1) + "…"})
	}
}

func TestAPostedNoteIsWithdrawnAndCanComeAgain(t *testing.T) {
	d := bustest.Start(t)
	n := newNotifier(t)
	n.Post("Over before a daemon came", "")
	n.Withdraw()
	_, shown := startDaemon(d)
	for range 2 {
		n.Post("Waiting", "")
		bustest.Expect(t, shown, note{"Waiting", ""})
		n.Withdraw()
		bustest.Expect(t, shown, note{"closed", "7"})
	}
}

func TestTurningOffDropsWhatWaits(t *testing.T) {
	d := bustest.Start(t)
	n := newNotifier(t)
	n.Send("Dropped", "")
	n.SetEnabled(false)
	n.SetEnabled(true)
	_, shown := startDaemon(d)
	for _, summary := range []string{"Kept", "Last"} {
		n.Send(summary, "")
		bustest.Expect(t, shown, note{summary, ""})
	}
}

// installDaemon starts a bus that can start a daemon, and gives a check of whether it has.
func installDaemon(t *testing.T) (d *bustest.Daemon, started func() bool) {
	d = bustest.Prepare(t)
	mark := filepath.Join(d.Dir, "started")
	service := "[D-BUS Service]\nName=" + daemonName + "\nExec=/usr/bin/env touch " + mark + "\n"
	bustest.Must(t, os.WriteFile(filepath.Join(d.Dir, daemonName+".service"), []byte(service), 0o600))
	d.Run()
	return d, func() bool {
		_, err := os.Stat(mark)
		return err == nil
	}
}

func TestBusIsAskedToStartTheDaemonOnlyAfterTheGrace(t *testing.T) {
	const wait = 300 * time.Millisecond
	for name, graces := range map[string]struct{ login, restart time.Duration }{"login": {wait, 0}, "restart": {0, wait}} {
		t.Run(name, func(t *testing.T) {
			_, started := installDaemon(t)
			n, start := newNotifier(t), time.Now()
			n.loginOver, n.grace = start.Add(graces.login), graces.restart
			n.Send("Hello", "")
			bustest.Eventually(t, "the daemon's start", started)
			if after := time.Since(start); after < wait {
				t.Errorf("it was started after %v", after)
			}
		})
	}
}

func TestAShellThatStartsLateGetsTheNote(t *testing.T) {
	d, started := installDaemon(t)
	n := newNotifier(t)
	n.Send("At login", "")
	bustest.Eventually(t, "the bus's answer", func() bool {
		answered := make(chan bool, 1)
		n.session.Do(func() {
			n.session.Call(bus.Daemon(), "GetId", func(_ []any, err error) { answered <- err == nil })
		})
		return <-answered
	})
	_, shown := startDaemon(d)
	bustest.Expect(t, shown, note{"At login", ""})
	if started() {
		t.Error("another daemon was started ahead of it")
	}
}
