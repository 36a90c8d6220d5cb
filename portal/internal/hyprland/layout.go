package hyprland

import (
	"cmp"
	"image"
	"math"
	"slices"

	"mochi/behavior/terrain"
	"mochi/portal/internal/ipc"
)

// depth is the order in which Hyprland stacks the kinds of window, front first.
type depth int

const (
	pinned depth = iota
	specialFloating
	specialTiled
	floating
	tiled
)

type stacked struct {
	window terrain.Window
	depth  depth
}

func (d *desktop) hasGroups() bool {
	return slices.ContainsFunc(d.clients, func(c client) bool { return len(c.Grouped) > 0 })
}

func (d *desktop) snapshot(bar *groupBar) *ipc.Snapshot {
	s := ipc.NewSnapshot()
	var stack []stacked
	for _, m := range d.monitors {
		bounds := m.bounds()
		if !ipc.Plausible(bounds) {
			continue
		}
		s.Workspaces[m.Name] = m.ActiveWorkspace.ID
		s.Layout.WorkAreas[m.Name] = m.workArea()
		if m.Focused {
			s.Layout.FocusedOutput = m.Name
		}
		shown := d.shownOn(m.ActiveWorkspace)
		if m.SpecialWorkspace.ID != 0 {
			shown = append(shown, d.shownOn(m.SpecialWorkspace)...)
		}
		if slices.ContainsFunc(shown, (*client).isFullscreen) {
			s.Layout.Fullscreen = append(s.Layout.Fullscreen, m.Name)
		}
		for _, c := range shown {
			frame := c.frame(d.border, bar)
			if !c.Floating {
				frame = frame.Intersect(bounds) // the scrolling layout keeps tiles beyond the edge
			}
			window := terrain.Window{ID: c.id(), Frame: frame, Focused: c.Address == d.active.Address}
			// Two tabs of a group are visible while one fades into the other.
			if twin := slices.IndexFunc(stack, func(other stacked) bool { return other.window.ID == window.ID }); twin >= 0 {
				stack[twin].window.Focused = stack[twin].window.Focused || window.Focused
			} else if len(stack) < ipc.MaxWindows {
				stack = append(stack, stacked{window, c.depth(c.Workspace != m.ActiveWorkspace)})
			}
		}
	}
	slices.SortStableFunc(stack, func(a, b stacked) int { return cmp.Compare(a.depth, b.depth) })
	for _, entry := range stack {
		s.AddWindow(entry.window)
	}
	return s
}

// shownOn lists the windows of a workspace that can be seen, the last raised first.
// Pinned ones are among them: Hyprland takes them along to the active workspace.
func (d *desktop) shownOn(ws workspace) []*client {
	var shown []*client
	var cover *client // fullscreen or maximized
	for i := range slices.Backward(d.clients) {
		c := &d.clients[i]
		// Hyprland 0.55 calls a window invisible until its fade-in has begun, and
		// no event follows: a game that opens fullscreen would be missed.
		visible := c.Visible == nil || *c.Visible || c.Fullscreen != 0 || c.Address == d.active.Address
		if c.Workspace == ws && c.Mapped && !c.Hidden && visible {
			shown = append(shown, c)
			if c.Fullscreen != 0 {
				cover = c
			}
		}
	}
	if cover == nil {
		return shown
	}
	return slices.DeleteFunc(shown, func(c *client) bool { return c != cover && !c.staysAbove(cover) })
}

func (c *client) staysAbove(cover *client) bool {
	switch {
	case !c.Floating || c.Pinned:
		return c.Pinned
	case c.OverFullscreen != nil:
		return *c.OverFullscreen
	}
	return c.FocusHistoryID < cover.FocusHistoryID
}

func (c *client) depth(special bool) depth {
	floats := c.Floating && c.Fullscreen == 0
	switch {
	case c.Pinned:
		return pinned
	case special && floats:
		return specialFloating
	case special:
		return specialTiled
	case floats:
		return floating
	}
	return tiled
}

func (c *client) frame(border int, bar *groupBar) image.Rectangle {
	corner := image.Pt(c.At[0], c.At[1])
	frame := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(c.Size[0], c.Size[1]))}
	if frame.Empty() || c.isFullscreen() {
		return frame
	}
	frame.Min.Y -= bar.height(len(c.Grouped))
	return frame.Inset(-border)
}

func (m *monitor) bounds() image.Rectangle {
	if m.Scale < 0.1 {
		return image.Rectangle{}
	}
	scale := exactScale(m.Scale, m.Width, m.Height)
	size := image.Pt(int(math.Round(float64(m.Width)/scale)), int(math.Round(float64(m.Height)/scale)))
	if m.Transform%2 == 1 { // a quarter turn
		size.X, size.Y = size.Y, size.X
	}
	return image.Rectangle{Max: size}.Add(image.Pt(m.X, m.Y))
}

// exactScale undoes the answer's rounding to two decimals, by which 1.33 for 4/3
// would put the floor three pixels too low. Hyprland picks scales in 120ths
// that divide the mode evenly.
func exactScale(printed float64, width, height int) float64 {
	for steps := math.Ceil((printed - 0.0051) * 120); steps <= (printed+0.0051)*120 && steps < 120*100; steps++ {
		if width*120%int(steps) == 0 && height*120%int(steps) == 0 {
			return steps / 120
		}
	}
	return printed
}

func (m *monitor) workArea() image.Rectangle {
	bounds := m.bounds()
	area := image.Rectangle{
		Min: bounds.Min.Add(image.Pt(int(m.Reserved[0]), int(m.Reserved[1]))),
		Max: bounds.Max.Sub(image.Pt(int(m.Reserved[2]), int(m.Reserved[3]))),
	}
	if area = area.Intersect(bounds); area.Empty() {
		return bounds
	}
	return area
}
