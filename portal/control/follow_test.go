package control

import (
	"context"
	"testing"

	"mochi/behavior"
	"mochi/portal/internal/bustest"
)

// follow gives each new name of the first companion, with "" for no Mochi.
func follow(ctx context.Context) (<-chan string, <-chan error) {
	seen, ended := make(chan string, 100), make(chan error, 1)
	last := "nothing yet"
	go func() {
		ended <- Follow(ctx, func(report *Report) error {
			name := ""
			if report != nil {
				name = report.Companions[0].ID
			}
			if name != last {
				seen <- name
			}
			last = name
			return nil
		})
	}()
	return seen, ended
}

func TestFollowOutlivesMochiAndTheBus(t *testing.T) {
	daemon := bustest.Prepare(t)
	ctx, cancel := context.WithCancel(t.Context())
	seen, ended := follow(ctx)
	bustest.Expect(t, seen, "")
	daemon.Run()
	first := (&program{name: "first"}).start(t)
	bustest.Expect(t, seen, "first")
	first.service.ReportChanged(&Report{Report: behavior.Report{Companions: []behavior.Status{{ID: "changed"}}}})
	bustest.Expect(t, seen, "changed")
	first.session.Close()
	bustest.Expect(t, seen, "")
	second := (&program{name: "second"}).start(t)
	bustest.Expect(t, seen, "second")
	daemon.Kill()
	bustest.Expect(t, seen, "")
	daemon.Run()
	bustest.Expect(t, seen, "second")

	cancel()
	bustest.Expect(t, ended, context.Canceled)
	bustest.Eventually(t, "the end of the reports", func() bool { return !second.service.HasFollowers() })
}

func TestFollowTurnsToTheMochiOfItsDisplay(t *testing.T) {
	bustest.Start(t)
	t.Setenv("WAYLAND_DISPLAY", "/run/wayland-1")
	(&program{name: "there"}).start(t)
	t.Setenv("WAYLAND_DISPLAY", "/run/wayland-2")
	seen, _ := follow(t.Context())
	for bustest.Receive(t, seen) != "there" {
		continue
	}
	(&program{name: "here"}).start(t)
	bustest.Expect(t, seen, "here")
}
