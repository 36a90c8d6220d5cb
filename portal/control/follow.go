package control

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/godbus/dbus/v5"

	"mochi/portal/bus"
)

// follow has reports sent for as long as the caller is on the bus.
func (s *Service) follow(caller dbus.Sender) *dbus.Error {
	if !s.followers[caller] {
		s.followers[caller] = true
		s.followed.Store(true)
		s.session.WhenGone(string(caller), func() {
			delete(s.followers, caller)
			s.followed.Store(len(s.followers) > 0)
		})
	}
	s.backend.Followed()
	return nil
}

// HasFollowers says whether anybody wants ReportChanged.
func (s *Service) HasFollowers() bool { return s.followed.Load() }

// ReportChanged tells the followers. Like StateChanged it never blocks.
func (s *Service) ReportChanged(report *Report) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text.Reset()
	_ = s.json.Encode(report) // it has only strings, numbers and booleans
	s.reports.JSON(bytes.TrimSpace(s.text.Bytes()))
	s.reports.Emit()
}

// Follow calls each with the report at every change, and with nil whenever there
// is no Mochi or no bus. It waits for both, and ends only with ctx or an error of each.
func Follow(ctx context.Context, each func(*Report) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	f := &follower{tell: func(report *Report) {
		if err := each(report); err != nil {
			stop(err)
		}
	}}
	f.session = bus.Open(func(error) { f.tell(nil) })
	defer f.session.Close()
	f.session.Do(f.start)
	<-ctx.Done()
	return context.Cause(ctx)
}

// follower finds the Mochi that Dial would, and again whenever one comes or goes.
type follower struct {
	session *bus.Session
	tell    func(*Report)
	owner   string
}

func (f *follower) start() {
	f.session.Subscribe(bus.Match{From: companionAt(""), Member: reportChanged}, func(m *dbus.Signal) {
		var report Report
		if m.Sender == f.owner && json.Unmarshal([]byte(bus.Arg[string](m.Body, 0)), &report) == nil {
			f.tell(&report)
		}
	})
	// A Mochi that queues for the name changes no owner, so it announces itself.
	f.session.Subscribe(bus.Match{From: companionAt(""), Member: queued}, func(*dbus.Signal) { f.choose() })
	f.session.WatchName(busName, func(string) { f.choose() })
	f.session.WatchName(bus.Daemon().Name, func(string) { f.choose() }) // for the first word
}

func (f *follower) choose() {
	client, err := Dial()
	if err != nil {
		f.owner = ""
		f.tell(nil)
		return
	}
	client.Close()
	if owner := client.owner; owner != f.owner {
		f.owner = owner
		f.session.Call(companionAt(owner), "Follow", nil)
		f.session.WhenGone(owner, func() {
			if f.owner == owner {
				f.owner = ""
				f.tell(nil)
				f.choose()
			}
		})
	}
}
