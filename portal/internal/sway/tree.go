package sway

import (
	"cmp"
	"encoding/json"
	"image"
	"slices"
	"strconv"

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
	output   image.Rectangle
}

// container is a window or a group of them. Its name is a title, and is not read.
type container struct {
	ID       uint64 `json:"id"`
	Layout   string `json:"layout"`
	PID      int    `json:"pid"`
	Rect     rect   `json:"rect"` // without the title bar
	TitleBar rect   `json:"deco_rect"`
	Border   string `json:"border"`
	// Fullscreen is 1 on every workspace, where it means nothing.
	Fullscreen int         `json:"fullscreen_mode"`
	Focus      []uint64    `json:"focus"` // its children, the last focused first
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
	var covers []*container
	var uncovered []*workspace
	for _, out := range tree.Outputs {
		shown := slices.IndexFunc(out.Workspaces, func(ws workspace) bool { return ws.Name == out.Current })
		if shown < 0 || !ipc.Plausible(out.Rect.bounds()) {
			continue // the scratchpad's "__i3" shows none
		}
		ws := &out.Workspaces[shown]
		ws.output = out.Rect.bounds()
		s.Workspaces[out.Name] = strconv.FormatUint(ws.ID, 10)
		s.Tiling[out.Name] = ws.Rect.bounds()
		if len(tree.Focus) > 0 && tree.Focus[0] == out.ID {
			s.Layout.FocusedOutput, s.Focused = out.Name, ws.lastFocused()
		}
		if cover := cmp.Or(overAll, ws.fullscreen(fullscreenOnOutput)); cover == nil {
			uncovered = append(uncovered, ws)
		} else {
			s.Layout.Fullscreen = append(s.Layout.Fullscreen, out.Name)
			s.FullscreenScrolls = s.FullscreenScrolls || ws.scrolls()
			covers = append(covers, cover)
		}
	}
	for _, cover := range slices.Compact(covers) {
		s.AddWindow(cover.window(s.Focused))
	}
	// A floating window that hangs over to the next output lies above that one's tiles too.
	for _, ws := range slices.Backward(uncovered) {
		ws.addFloating(s)
	}
	for _, ws := range uncovered {
		ws.addTiles(s)
	}
	s.SetExisting(tree.windowIDs(s.Owners))
	return s, nil
}

func (r *root) windowIDs(owners map[uint64]int) (ids []uint64) {
	for _, out := range r.Outputs {
		for _, ws := range out.Workspaces {
			if len(ws.Children) > 0 {
				ids = ws.appendIDs(ids, owners)
			}
			for i := range ws.Floating {
				ids = ws.Floating[i].appendIDs(ids, owners)
			}
		}
	}
	return ids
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
