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
	s.Focused = parseAddress(d.active.Address)
	var stack []stacked
	for _, m := range d.monitors {
		bounds := m.bounds()
		if !ipc.Plausible(bounds) {
			continue
		}
		s.Workspaces[m.Name] = m.ActiveWorkspace.key()
		s.Layout.WorkAreas[m.Name] = m.workArea()
		s.Layout.Panels = append(s.Layout.Panels, d.layers[m.Name].panels(bounds, m.workArea())...)
		if m.Focused {
			s.Layout.FocusedOutput = m.Name
		}
		s.FullscreenScrolls = d.dropScrolledFullscreen(&m) || s.FullscreenScrolls
		shown := slices.Concat(d.shownOn(m.ActiveWorkspace), d.shownOn(m.SpecialWorkspace))
		if m.Focused && m.SpecialWorkspace.key() == "" {
			d.addSteady(s, shown, bounds)
		}
		if slices.ContainsFunc(shown, (*client).isFullscreen) {
			s.Layout.Fullscreen = append(s.Layout.Fullscreen, m.Name)
		}
		for _, c := range shown {
			frame := c.frame(d.border, bar)
			if !c.Floating {
				frame = frame.Intersect(bounds) // the scrolling layout keeps tiles beyond the edge
			}
			window := terrain.Window{ID: c.id(), Frame: frame, Focused: c.Address == d.active.Address, Floating: c.floats()}
			// Two tabs of a group are visible while one fades into the other.
			if twin := slices.IndexFunc(stack, func(other stacked) bool { return other.window.ID == window.ID }); twin >= 0 {
				stack[twin].window.Focused = stack[twin].window.Focused || window.Focused
			} else if len(stack) < ipc.MaxWindows {
				stack = append(stack, stacked{window, c.depth(c.Workspace.key() != m.ActiveWorkspace.key())})
			}
		}
	}
	slices.SortStableFunc(stack, func(a, b stacked) int { return cmp.Compare(a.depth, b.depth) })
	for _, entry := range stack {
		s.AddWindow(entry.window)
	}
	ids := make([]uint64, len(d.clients))
	for i := range d.clients {
		ids[i] = d.clients[i].id()
		if c := &d.clients[i]; c.Mapped {
			s.Owners[parseAddress(c.Address)] = c.PID
		}
	}
	s.SetExisting(ids)
	return s
}

// dropScrolledFullscreen makes plain tiles of the fullscreen and maximized ones
// that the scrolling layout has moved aside: Hyprland 0.56 leaves them their mode.
// It tells whether there is a tile to which that has happened or can.
func (d *desktop) dropScrolledFullscreen(m *monitor) (scrolls bool) {
	screen := m.bounds().Inset(-2) // for rounding at fractional scales
	for i := range d.clients {
		c := &d.clients[i]
		if c.Fullscreen == 0 || c.Floating || !c.isOn(m.ActiveWorkspace) && !c.isOn(m.SpecialWorkspace) {
			continue
		}
		scrolls = true
		if !c.content().In(screen) {
			c.Fullscreen = 0
		}
	}
	return scrolls
}

// addSteady notes the tiles that can take the focus with no change of edges.
// In layouts other than dwindle and master, the focus scrolls or swaps them.
func (d *desktop) addSteady(s *ipc.Snapshot, shown []*client, bounds image.Rectangle) {
	if !slices.Contains([]string{"", "dwindle", "master"}, d.tiling) ||
		slices.ContainsFunc(shown, func(c *client) bool { return c.Fullscreen != 0 || !c.Floating && !c.content().In(bounds) }) {
		return
	}
	for _, c := range shown {
		if !c.Floating {
			for _, address := range append([]string{c.Address}, c.Grouped...) {
				s.Steady[parseAddress(address)] = []uint64{c.id()}
			}
		}
	}
}

func (c *client) isOn(ws workspace) bool { return ws.key() != "" && c.Workspace.key() == ws.key() }

func (c *client) floats() bool { return c.Floating && c.Fullscreen == 0 }

func (c *client) content() image.Rectangle {
	corner := image.Pt(c.At[0], c.At[1])
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(c.Size[0], c.Size[1]))}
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
		if c.isOn(ws) && c.Mapped && !c.Hidden && visible {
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
	switch allowed := cmp.Or(c.AllowedOverFullscreen, c.OverFullscreen); {
	case !c.Floating || c.Pinned:
		return c.Pinned
	case allowed != nil:
		return *allowed
	}
	return c.FocusHistoryID < cover.FocusHistoryID
}

func (c *client) depth(special bool) depth {
	switch {
	case c.Pinned:
		return pinned
	case special && c.floats():
		return specialFloating
	case special:
		return specialTiled
	case c.floats():
		return floating
	}
	return tiled
}

func (c *client) frame(border int, bar *groupBar) image.Rectangle {
	frame := c.content()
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
