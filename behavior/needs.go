package behavior

import (
	"slices"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// Needs says what the companions want to be told of the desktop.
type Needs struct {
	Windows  bool // someone is shown, or has its place on a window
	Perched  bool // someone rides a floating window, which may move without an event
	Tiled    bool // someone holds on to a tile
	Drowsy   bool // and all of those are asleep
	Airborne bool // someone is carried or falls
	Cursor   bool // someone is awake who would answer a cursor nearby
}

// Needs gives what is worth asking the compositor for right now.
func (w *World) Needs() Needs {
	needs := Needs{Drowsy: true}
	for _, c := range w.companions {
		onWindow := c.edge.Owner == terrain.Frame
		needs.Windows = needs.Windows || !w.hidden || onWindow || c.stay.place.window != 0
		if c.frozen() || c.paused() {
			continue
		}
		if onWindow {
			needs.Perched = needs.Perched || c.edge.Window.Floating
			needs.Tiled = needs.Tiled || !c.edge.Window.Floating
			needs.Drowsy = needs.Drowsy && c.node.asleep
		}
		needs.Airborne = needs.Airborne || c.node.carried || c.node.airborne
		needs.Cursor = needs.Cursor || c.watchesPointer() || !c.node.asleep && !c.choices.ClickThrough && !c.tuck.down &&
			slices.ContainsFunc(c.moves.all, func(m *move) bool { return m.Trigger == species.CursorNearby })
	}
	return needs
}
