package desktop

import (
	"maps"
	"slices"
	"time"

	"mochi/behavior/terrain"
	"mochi/behavior/work"
	"mochi/portal/internal/ipc"
)

func tell[T any](f *follower, handle func(T), value T) {
	if handle != nil && (f.poller == nil || !f.poller.Stopped()) {
		handle(value)
	}
}

func (f *follower) tellSnapshot(s *ipc.Snapshot) {
	layout := s.WithFocus(f.Focused())
	if f.withoutWindows.Load() {
		layout.Windows, layout.Hidden = nil, nil
	}
	if len(s.Tiling) > 0 {
		layout.WorkAreas = f.measured
	}
	f.tellDesk(work.Desk{Focused: f.Focused(), Owners: s.Owners})
	f.tellLayout(layout)
	if f.tiling != nil && !maps.Equal(f.tiling, s.Tiling) && f.handler.TilingChanged != nil && !f.poller.Stopped() {
		f.handler.TilingChanged()
	}
	for output, workspace := range s.Workspaces {
		if before, known := f.workspaces[output]; known && before != workspace {
			tell(f, f.handler.WorkspaceSwitched, output)
		}
	}
	f.workspaces, f.tiling = s.Workspaces, s.Tiling
}

func (f *follower) tellDesk(next work.Desk) {
	last := f.desk
	if last.Focused != next.Focused || (last.Owners == nil) != (next.Owners == nil) || !maps.Equal(last.Owners, next.Owners) {
		f.desk = next
		tell(f, f.handler.Desk, next)
	}
}

func (f *follower) tellLayout(next terrain.Layout) {
	last := f.layout
	if f.told && last.FocusedOutput == next.FocusedOutput && slices.Equal(last.Windows, next.Windows) &&
		slices.Equal(last.Hidden, next.Hidden) && slices.Equal(last.Fullscreen, next.Fullscreen) &&
		maps.Equal(last.WorkAreas, next.WorkAreas) && slices.Equal(last.Panels, next.Panels) {
		return
	}
	f.told, f.layout = true, next
	tell(f, f.handler.Layout, next)
}

// tellCapture gives the time at which it wants to be called again, if any.
func (f *follower) tellCapture(source senses, now time.Time) (again time.Time) {
	if source == nil {
		return again
	}
	was := f.screencast.sharing
	if again = f.screencast.update(source, f.pace, now); f.screencast.sharing != was {
		tell(f, f.handler.Screencast, !was)
	}
	return again
}

// tellLoss takes back all that was told, so that nobody stays hidden or perched on old news.
func (f *follower) tellLoss() {
	f.available.Store(false)
	f.knowsCursor.Store(false)
	f.focused.Store(0)
	f.toFocus.Store(0)
	f.workspaces = nil
	f.tellDesk(work.Desk{})
	f.tellLayout(terrain.Layout{})
	if f.screencast.sharing {
		tell(f, f.handler.Screencast, false)
	}
	f.screencast = screencast{}
}
