package sway

import (
	"encoding/json"
	"image"
	"slices"

	"mochi/behavior/terrain"
	"mochi/portal/internal/ipc"
)

type root struct {
	Type    string   `json:"type"`
	Focus   []uint64 `json:"focus"`
	Outputs []output `json:"nodes"`
}

type output struct {
	ID         uint64      `json:"id"`
	Name       string      `json:"name"`
	Rect       rect        `json:"rect"`
	Current    string      `json:"current_workspace"`
	Workspaces []workspace `json:"nodes"`
}

type workspace struct {
	container
	Name     string      `json:"name"`
	Floating []container `json:"floating_nodes"` // back to front
}

// container is a window or a group of them. Its name is a title, and is not read.
type container struct {
	ID       uint64 `json:"id"`
	Layout   string `json:"layout"`
	Rect     rect   `json:"rect"` // without the title bar
	TitleBar rect   `json:"deco_rect"`
	Focused  bool   `json:"focused"`
	// Fullscreen is 1 on every workspace, where it means nothing.
	Fullscreen int         `json:"fullscreen_mode"`
	Focus      []uint64    `json:"focus"`
	Children   []container `json:"nodes"`
}

const (
	fullscreenOnOutput = 1
	fullscreenOnAll    = 2
)

type rect struct{ X, Y, Width, Height int }

func (r rect) bounds() image.Rectangle {
	return image.Rectangle{Min: image.Pt(r.X, r.Y), Max: image.Pt(r.X+r.Width, r.Y+r.Height)}
}

func parseTree(data []byte) (*ipc.Snapshot, error) {
	var tree root
	if json.Unmarshal(data, &tree) != nil || tree.Type != "root" {
		return nil, ipc.ErrGarbled
	}
	s := ipc.NewSnapshot()
	overAll := tree.fullscreenOverAll()
	if overAll != nil {
		s.AddWindow(overAll.window())
	}
	var uncovered []*workspace
	for _, out := range tree.Outputs {
		shown := slices.IndexFunc(out.Workspaces, func(ws workspace) bool { return ws.Name == out.Current })
		if shown < 0 || !ipc.Plausible(out.Rect.bounds()) {
			continue // the scratchpad's "__i3" shows none
		}
		ws := &out.Workspaces[shown]
		s.Workspaces[out.Name] = int64(ws.ID)
		s.Layout.WorkAreas[out.Name] = workArea(out.Rect.bounds(), ws.Rect.bounds())
		if len(tree.Focus) > 0 && tree.Focus[0] == out.ID {
			s.Layout.FocusedOutput = out.Name
		}
		cover := ws.fullscreen(fullscreenOnOutput)
		if cover == nil && overAll == nil {
			uncovered = append(uncovered, ws)
			continue
		}
		s.Layout.Fullscreen = append(s.Layout.Fullscreen, out.Name)
		if overAll == nil {
			s.AddWindow(cover.window())
		}
	}
	// A floating window that hangs over to the next output lies above that one's tiles too.
	for _, ws := range slices.Backward(uncovered) {
		for i := range slices.Backward(ws.Floating) {
			ws.Floating[i].addWindows(s, false)
		}
	}
	for _, ws := range uncovered {
		if len(ws.Children) > 0 {
			ws.addWindows(s, false)
		}
	}
	return s, nil
}

// workArea takes the gaps back out of a workspace's rectangle. IPC does not tell
// them, but they mostly go all the way round, and bars do not.
func workArea(output, workspace image.Rectangle) image.Rectangle {
	if workspace = workspace.Intersect(output); workspace.Empty() {
		return output
	}
	near, far := workspace.Min.Sub(output.Min), output.Max.Sub(workspace.Max)
	area := workspace.Inset(-min(near.X, near.Y, far.X, far.Y))
	area.Max.Y = output.Max.Y - bottomBar(near.X, near.Y, far.X, far.Y)
	return area
}

// thinnestBar is about the least that holds a line of text.
const thinnestBar = 16

// bottomBar judges how much of the margin below a workspace is a bar, though the
// gaps may be uneven.
func bottomBar(left, top, right, bottom int) int {
	switch excess := bottom - min(left, top, right, bottom); {
	case bottom < thinnestBar, bottom == left && bottom == right:
		return 0
	case excess >= thinnestBar:
		return excess
	case top >= bottom:
		return 0
	}
	return bottom // a bar with no gap beside it
}

func (r *root) fullscreenOverAll() *container {
	for _, out := range r.Outputs {
		for i := range out.Workspaces {
			if found := out.Workspaces[i].fullscreen(fullscreenOnAll); found != nil {
				return found
			}
		}
	}
	return nil
}

func (ws *workspace) fullscreen(mode int) *container {
	if found := findFullscreen(ws.Children, mode); found != nil {
		return found
	}
	return findFullscreen(ws.Floating, mode)
}

func findFullscreen(among []container, mode int) *container {
	for i := range among {
		if among[i].Fullscreen == mode {
			return &among[i]
		}
		if found := findFullscreen(among[i].Children, mode); found != nil {
			return found
		}
	}
	return nil
}

// addWindows adds what is visible of c. Tabs or a stack count as one window,
// whose edge is above their title bars and stays when another tab is chosen.
// What lies directly under those bars has no edge of its own.
func (c *container) addWindows(s *ipc.Snapshot, underTabs bool) {
	tabs := c.Layout == "tabbed" || c.Layout == "stacked"
	if len(c.Children) > 0 && !tabs {
		for i := range c.Children {
			c.Children[i].addWindows(s, underTabs && (i == 0 || c.Layout != "splitv"))
		}
		return
	}
	if shown := c.shownTab(); shown != nil {
		shown.addWindows(s, true)
	}
	if !underTabs {
		s.AddWindow(c.window())
	}
}

func (c *container) shownTab() *container {
	for _, id := range c.Focus { // a workspace lists its floating windows here too
		if i := slices.IndexFunc(c.Children, func(tab container) bool { return tab.ID == id }); i >= 0 {
			return &c.Children[i]
		}
	}
	return nil
}

func (c *container) window() terrain.Window {
	frame := c.Rect.bounds()
	frame.Min.Y -= c.TitleBar.Height
	return terrain.Window{ID: c.ID, Frame: frame, Focused: c.holdsFocus()}
}

func (c *container) holdsFocus() bool {
	return c.Focused || slices.ContainsFunc(c.Children, func(child container) bool { return child.holdsFocus() })
}
