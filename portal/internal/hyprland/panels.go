package hyprland

import (
	"image"
	"maps"
	"slices"

	"mochi/portal/internal/ipc"
)

const (
	namespace = "mochi"
	// maxPanels is how many panels are reported for one strip. With more, the strip counts as a whole.
	maxPanels = 16
)

// layers holds the layer surfaces of one output.
type layers struct {
	Levels map[string][]layer
}

type layer struct {
	X, Y, W, H float64
	Namespace  string
	PID        int // -1 while it fades out
}

// boxes leaves out Mochi's own surfaces, and the screen-sized ones: wallpapers, and the canvases of shells.
func (l layers) boxes(screen image.Rectangle) (boxes []image.Rectangle) {
	for _, level := range slices.Sorted(maps.Keys(l.Levels)) {
		for _, s := range l.Levels[level] {
			box := image.Rect(0, 0, int(s.W), int(s.H)).Add(image.Pt(int(s.X), int(s.Y)))
			screenSized := 2*box.Dx() > screen.Dx() && 2*box.Dy() > screen.Dy()
			if s.Namespace != namespace && s.PID >= 0 && ipc.Plausible(box) && !screenSized {
				boxes = append(boxes, box)
			}
		}
	}
	return boxes
}

// panels gives the bars and docks in the strips that are reserved round a work area.
// Where the surfaces do not tell what is drawn in a strip, it gives the whole strip.
func (l layers) panels(screen, area image.Rectangle) (panels []image.Rectangle) {
	top, bottom, left, right := screen, screen, screen, screen
	top.Max.Y, bottom.Min.Y, left.Max.X, right.Min.X = area.Min.Y, area.Max.Y, area.Min.X, area.Max.X
	boxes := l.boxes(screen)
	for _, strip := range [...]image.Rectangle{top, bottom, left, right} {
		within := slices.DeleteFunc(slices.Clone(boxes), func(box image.Rectangle) bool { return !box.In(strip) })
		if len(within) > maxPanels || slices.ContainsFunc(boxes, func(box image.Rectangle) bool { return obscures(box, strip) }) {
			within = []image.Rectangle{strip}
		}
		panels = append(panels, within...)
	}
	return panels
}

// obscures reports a surface that reserves a strip, but is not the size of what is drawn there.
// Caelestia 2.3 and DankMaterialShell 1.5 reserve with surfaces of one pixel's thickness.
// The bar and the dock of DankMaterialShell are thicker than their strips.
func obscures(box, strip image.Rectangle) bool {
	if box.In(strip) {
		return min(box.Dx(), box.Dy()) <= 1
	}
	part := box.Intersect(strip)
	return 2*max(part.Dx(), part.Dy()) > max(strip.Dx(), strip.Dy())
}
