package app

import (
	"errors"

	"mochi/render"
	"mochi/wl"
)

// scene keeps its slice from frame to frame, so that drawing allocates nothing.
type scene struct {
	figures []wl.Figure
}

func (a *app) present() {
	s := &a.scene
	s.figures = s.figures[:0]
	for _, view := range a.show() {
		s.figures = append(s.figures, figureOf(view))
	}
	a.display.Present(a.now, wl.Scene{
		Figures:        s.figures,
		Hidden:         a.offScreen(),
		Recorded:       a.recorded(),
		Overlay:        !a.config.HideOnFullscreen,
		Fullscreen:     a.windows.layout.Fullscreen,
		FindFullscreen: !a.windows.watcher.Available(),
		FindWindows:    a.findsWindows(),
		WorkAreas:      a.windows.layout.WorkAreas,
		Panels:         a.windows.layout.Panels,
		Held:           a.world.Held(),
	})
}

func figureOf(view shownView) wl.Figure {
	return wl.Figure{
		ID:           view.ID,
		Feet:         logical(view.Feet),
		Size:         render.Logical(view.Size),
		Stature:      view.Stature,
		Squeezing:    view.Squeezing,
		Within:       logicalRect(view.Within),
		Pointed:      logicalRect(view.Pointed),
		Sprite:       view.Sprite,
		Resting:      view.Resting,
		Moving:       view.Moving,
		Smooth:       view.Gliding,
		ClickThrough: view.ClickThrough,
	}
}

// reconnect gives nil if the compositor lives, and has taken Mochi back.
func (a *app) reconnect(cause error) error {
	if err := a.display.Reconnect(a.now, cause); err != nil {
		return err
	}
	warn(errors.New("the compositor dropped the connection; connected again"))
	// The new connection's first requests wait to be sent.
	a.writeBlocked = true
	if err := a.loop.Watch(a.display.Fd()); err != nil {
		return err
	}
	return a.loop.WatchWrites(a.display.Fd(), true)
}
