package app

import (
	"image"

	"mochi/behavior/mind"
	"mochi/behavior/terrain"
	"mochi/render"
	"mochi/wl"
)

// input passes the compositor's events to the creatures or the menu.
type input struct{ *app }

func logical(p image.Point) wl.Point { return wl.Point{X: render.Logical(p.X), Y: render.Logical(p.Y)} }

func logicalRect(r image.Rectangle) wl.Rect { return wl.Rect{Min: logical(r.Min), Max: logical(r.Max)} }

func point(p wl.Point) image.Point { return image.Pt(int(p.X), int(p.Y)) }

func (a input) OutputsChanged() {
	if a.display == nil {
		return // still connecting
	}
	var outputs []terrain.Output
	for _, o := range a.display.Outputs() {
		bounds := image.Rectangle{Min: point(o.Bounds.Min), Max: point(o.Bounds.Max)}
		outputs = append(outputs, terrain.Output{Name: o.Name, Bounds: bounds, Scale: o.Scale.Float()})
	}
	a.world.SetOutputs(outputs)
	a.BarsChanged()
}

func (a input) BarsChanged() { a.windows.watcher.SetWorkAreas(a.display.WorkAreas()) }

func (a input) Unseen(output string, unseen bool) {
	a.work.unseen[output] = unseen
	a.world.SetUnseen(output, unseen)
}

func (a input) Idle(idle bool) {
	away := idle && a.config.Away
	if away {
		a.closeMenu() // it would keep its companion awake
	}
	a.world.SetAway(away)
}

func (a input) Activity(activity wl.Activity) {
	a.world.Board().SetActive(activity != wl.Paused)
	a.world.SetActivity([...]mind.Activity{
		wl.MaybeActive: mind.MaybeActive, wl.Active: mind.Active, wl.Paused: mind.Paused,
	}[activity])
}

func (a input) Pointer(event wl.PointerEvent) {
	if event.InMenu {
		a.pointAtMenu(event)
		return
	}
	at := point(event.At)
	switch {
	case event.Kind == wl.Motion:
		a.world.Motion(event.Over, at)
	case event.Kind == wl.Leave:
		a.world.Leave()
	case event.Kind == wl.Wheel:
		a.world.Scroll(event.Over, event.Notches)
	case event.Kind == wl.Press && event.Button == wl.Left:
		a.world.Press(event.Over, at, event.Touch)
	case event.Kind == wl.Release && event.Button == wl.Left:
		a.world.Release()
		if event.Touch {
			a.world.Leave() // a finger does not hover
		}
	case event.Kind == wl.Press && event.Button == wl.Right && event.Over != "" && !a.world.Held():
		a.openMenu(a.world.OwnerOf(event.Over), event.At)
	}
}
