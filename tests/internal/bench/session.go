package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"mochi/tests/internal/rig"
)

const trayWatcher = "org.kde.StatusNotifierWatcher"

// session is a desktop with a bar and a tray, and the pet on it. Unlike the
// tests it keeps no "mochi watch" running, and asks nothing while it measures.
type session struct {
	*rig.Desktop
	t      rig.T
	pet    *rig.Process
	tiles  *rig.Tiles    // if the condition has them
	worked time.Duration // by the user's hands
	game   game
}

func newSession(t rig.T) *session {
	s := &session{Desktop: rig.Start(t, rig.Options{}), t: t}
	s.resize(1920, 1080)
	s.Sway("bar bar-0 position top")
	s.WaitBusName(trayWatcher)
	s.Setenv("MOCHI_AWAY_AFTER", "24h") // nobody types here, yet the user is meant to be present
	return s
}

func (s *session) resize(width, height int) {
	s.Sway("output * mode --custom %dx%d@60Hz", width, height)
	s.WaitFor("the new mode", func() bool { return s.Outputs()[0].Bounds.Dx() == width })
}

// startMochi waits until the companions are idle and the icon is in the tray.
func (s *session) startMochi(args ...string) {
	s.pet = s.SpawnMochi(args...)
	s.WaitFor("mochi to answer", func() bool { return s.CLI("status").Code == 0 })
	s.awaitAll("out", func(c rig.Status) bool { return c.Is("idle") || c.Routine != "" })
	bus := s.DialBus()
	defer bus.Close()
	s.Eventually(func() error {
		var items []string
		err := bus.Object(trayWatcher, "/StatusNotifierWatcher").StoreProperty(trayWatcher+".RegisteredStatusNotifierItems", &items)
		if err == nil && len(items) == 0 {
			err = errors.New("the tray has no icon")
		}
		return err
	})
}

func (s *session) run(args ...string) string { return s.Output(s.Binary(), args...) }

func (s *session) companions() []rig.Status {
	var report rig.Report
	must(s.t, json.Unmarshal([]byte(s.run("status", "--json")), &report))
	return report.Companions
}

func (s *session) move(id string, x, y int) {
	s.run("move", "--pet", id, strconv.Itoa(x), strconv.Itoa(y))
}

func (s *session) await(state string) {
	s.awaitAll(state, func(c rig.Status) bool { return c.Is(state) })
}

func (s *session) awaitAll(what string, holds func(rig.Status) bool) {
	s.Eventually(func() error {
		all := s.companions()
		if len(all) == 0 || slices.ContainsFunc(all, func(c rig.Status) bool { return !holds(c) }) {
			return fmt.Errorf("not all are %s: %+v", what, all)
		}
		return nil
	})
}

// grab lifts the first companion.
func (s *session) grab() {
	s.Pointer.Do(rig.To(s.companions()[0].Body()), rig.Down(rig.Left), rig.By(0, -8))
	s.await("held")
}

// confirm checks that what was measured is what the condition says.
func (s *session) confirm(c condition) {
	if s.pet != nil && s.pet.Exited() {
		s.t.Fatalf("the pet has ended; its command must stay in the foreground")
	}
	if c.holds != nil {
		s.awaitAll("as the condition needs", c.holds)
	}
	if c.shows != nil {
		c.shows(s)
	}
	s.Keep("measured")
}
