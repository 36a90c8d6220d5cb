package ipc

import (
	"image"
	"slices"

	"mochi/behavior"
	"mochi/behavior/terrain"
)

// MaxWindows is how many visible windows are reported at most, and how many hidden ones.
const MaxWindows = 512

// Snapshot is the desktop at one moment. It is never modified.
type Snapshot struct {
	Layout terrain.Layout
	// Workspaces identifies, by output name, the workspace that it shows.
	Workspaces map[string]string
	// Tiling gives, by output name, what both bars and gaps leave free.
	// sway tells this in place of Layout.WorkAreas.
	Tiling map[string]image.Rectangle
	// Focused is the window with the focus. Of tabs it is the one tab, whereas
	// Layout has them all as one window.
	Focused uint64
	// Owners gives the process of every window, on any workspace. Each tab is one.
	Owners map[uint64]int
	// Steady holds the windows that can take the focus with nothing moved, raised
	// or uncovered. For each it gives the windows of Layout that then have the focus.
	Steady map[uint64][]uint64
	// FullscreenScrolls tells that a change of focus may scroll a fullscreen window in or out.
	FullscreenScrolls bool
}

// NewSnapshot gives an empty Snapshot to fill.
func NewSnapshot() *Snapshot {
	return &Snapshot{
		Layout:     terrain.Layout{WorkAreas: map[string]image.Rectangle{}},
		Workspaces: map[string]string{},
		Tiling:     map[string]image.Rectangle{},
		Owners:     map[uint64]int{},
		Steady:     map[uint64][]uint64{},
	}
}

// AddWindow puts a window behind the others, unless nothing could stand on it.
func (s *Snapshot) AddWindow(w terrain.Window) {
	if w.ID != 0 && Plausible(w.Frame) && len(s.Layout.Windows) < MaxWindows {
		s.Layout.Windows = append(s.Layout.Windows, w)
	}
}

// SetExisting takes the ids of all windows, once the visible ones have been added.
func (s *Snapshot) SetExisting(ids []uint64) {
	slices.Sort(ids) // so that a change of order is no change
	ids = slices.DeleteFunc(slices.Compact(ids), func(id uint64) bool {
		return id == 0 || slices.ContainsFunc(s.Layout.Windows, func(w terrain.Window) bool { return w.ID == id })
	})
	s.Layout.Hidden = ids[:min(len(ids), MaxWindows)]
}

// WithFocus gives the layout after the focus has gone to a steady window.
func (s *Snapshot) WithFocus(window uint64) terrain.Layout {
	layout := s.Layout
	if holders, steady := s.Steady[window]; steady && window != s.Focused {
		layout.Windows = slices.Clone(layout.Windows)
		for i := range layout.Windows {
			layout.Windows[i].Focused = slices.Contains(holders, layout.Windows[i].ID)
		}
	}
	return layout
}

// Plausible tells whether a rectangle has an area, and lies where an output could.
func Plausible(r image.Rectangle) bool {
	const limit = behavior.MaxCoordinate
	return !r.Empty() && r.In(image.Rect(-limit, -limit, limit, limit))
}
