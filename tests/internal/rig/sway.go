package rig

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
)

// Sway runs a sway command, which must succeed.
func (d *Desktop) Sway(format string, args ...any) {
	d.t.Helper()
	d.swaymsg("--", fmt.Sprintf(format, args...))
}

func (d *Desktop) swaymsg(args ...string) string {
	d.t.Helper()
	if d.env["SWAYSOCK"] == "" {
		d.t.Fatalf("this scenario needs sway; unset MOCHI_TEST_COMPOSITOR, or pass -skip Sway")
	}
	return d.Output("swaymsg", args...)
}

// tidySway gives every sway the same plain layout: bare tiles, and outputs in a row by name.
func (d *Desktop) tidySway() {
	d.t.Helper()
	if d.env["SWAYSOCK"] == "" {
		return
	}
	commands := "default_border none; focus_follows_mouse no; mouse_warping none"
	if d.cursorHidden {
		// Once it is configured at all, a seat of sway 1.7 drops its devices unless it is the fallback.
		commands += "; seat seat0 fallback true; seat seat0 xcursor_theme " + cursorTheme
	}
	outputs, x := d.Outputs(), 0
	for _, output := range outputs {
		commands += fmt.Sprintf("; output %s position %d 0", output.Name, x)
		x += output.Bounds.Dx()
	}
	d.Sway("%s; focus output %s", commands, outputs[0].Name)
}

type swayRect struct{ X, Y, Width, Height int }

type swayNode struct {
	AppID    string     `json:"app_id"`
	Rect     swayRect   `json:"rect"`
	Title    swayRect   `json:"deco_rect"`
	Nodes    []swayNode `json:"nodes"`
	Floating []swayNode `json:"floating_nodes"`
}

// SwayFrame is the box of a window with its title bar; empty while there is no such window.
func (d *Desktop) SwayFrame(appID string) image.Rectangle {
	d.t.Helper()
	var root swayNode
	d.must(json.Unmarshal([]byte(d.swaymsg("--raw", "--type", "get_tree")), &root))
	for queue := []swayNode{root}; len(queue) > 0; queue = slices.Concat(queue[1:], queue[0].Nodes, queue[0].Floating) {
		if n := queue[0]; n.AppID == appID {
			return image.Rect(n.Rect.X, n.Rect.Y-n.Title.Height, n.Rect.X+n.Rect.Width, n.Rect.Y+n.Rect.Height)
		}
	}
	return image.Rectangle{}
}
