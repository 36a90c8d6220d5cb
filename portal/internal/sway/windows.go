package sway

import (
	"slices"

	"mochi/behavior/terrain"
	"mochi/portal/internal/ipc"
)

// scrolls tells a workspace of scroll, which has layouts of its own.
func (ws *workspace) scrolls() bool { return ws.Layout == "horizontal" || ws.Layout == "vertical" }

func (ws *workspace) addFloating(s *ipc.Snapshot) {
	for _, c := range slices.Backward(ws.Floating) {
		// On a stacked workspace, sway 1.7 to 1.12 take a title bar off a floating
		// window's rectangle for each floating window, as if those were the stack.
		if ws.Layout == "stacked" {
			excess := c.TitleBar.Height * (len(ws.Floating) - 1)
			c.Rect.Y, c.Rect.Height = c.Rect.Y-excess, c.Rect.Height+excess
		}
		c.visit(false, func(shown *container) {
			window := shown.window(s.Focused)
			window.Floating = true
			s.AddWindow(window)
		})
	}
}

func (ws *workspace) addTiles(s *ipc.Snapshot) {
	if len(ws.Children) == 0 {
		return
	}
	ws.visit(false, func(shown *container) {
		window := shown.window(s.Focused)
		window.Frame = window.Frame.Intersect(ws.output) // scroll keeps tiles beyond the edge
		s.AddWindow(window)
		if !ws.scrolls() {
			shown.addSteady(s, window.ID)
		}
	})
}

func (c *container) isWindow() bool { return len(c.Children) == 0 }

func (c *container) isTabs() bool { return c.Layout == "tabbed" || c.Layout == "stacked" }

// visit finds what is visible of c. Tabs or a stack count as one window, whose
// edge is above their title bars and stays when another tab is chosen. What lies
// directly under those bars has no edge of its own.
func (c *container) visit(underTabs bool, found func(*container)) {
	if !c.isWindow() && !c.isTabs() {
		for i := range c.Children {
			c.Children[i].visit(underTabs && (i == 0 || c.Layout != "splitv"), found)
		}
		return
	}
	if shown := lastFocusedOf(c.Focus, c.Children); shown != nil {
		shown.visit(true, found)
	}
	if !underTabs {
		found(c)
	}
}

// addSteady notes the windows within c that can take the focus with no change
// of edges: those that are visible, and tabs of which none is split.
func (c *container) addSteady(s *ipc.Snapshot, holder uint64) {
	switch {
	case c.isWindow():
		s.Steady[c.ID] = append(s.Steady[c.ID], holder)
	case c.isTabs() && slices.ContainsFunc(c.Children, func(tab container) bool { return !tab.isWindow() }):
		if shown := lastFocusedOf(c.Focus, c.Children); shown != nil {
			shown.addSteady(s, holder)
		}
	default:
		for i := range c.Children {
			c.Children[i].addSteady(s, holder)
		}
	}
}

// lastFocused gives the window of the workspace that has or last had the focus.
// Unlike the field "focused", that holds under a launcher and after "focus parent".
func (ws *workspace) lastFocused() (id uint64) {
	for c := lastFocusedOf(ws.Focus, slices.Concat(ws.Children, ws.Floating)); c != nil; c = lastFocusedOf(c.Focus, c.Children) {
		id = c.ID
	}
	return id
}

func lastFocusedOf(order []uint64, among []container) *container {
	for _, id := range order { // a workspace lists both its tiles and its floating windows here
		if i := slices.IndexFunc(among, func(c container) bool { return c.ID == id }); i >= 0 {
			return &among[i]
		}
	}
	return nil
}

func (c *container) window(focused uint64) terrain.Window {
	frame := c.Rect.bounds()
	if c.Border == "normal" { // scroll reports a title bar for every tile
		frame.Min.Y -= c.TitleBar.Height
	}
	return terrain.Window{ID: c.ID, Frame: frame, Focused: c.holds(focused)}
}

func (c *container) holds(id uint64) bool {
	return c.ID == id || slices.ContainsFunc(c.Children, func(child container) bool { return child.holds(id) })
}

// appendIDs adds everything within c that counts as a window when it is visible, and notes the owners.
func (c *container) appendIDs(ids []uint64, owners map[uint64]int) []uint64 {
	if c.isWindow() {
		owners[c.ID] = c.PID
	}
	if c.isWindow() || c.isTabs() {
		ids = append(ids, c.ID)
	}
	for i := range c.Children {
		ids = c.Children[i].appendIDs(ids, owners)
	}
	return ids
}
