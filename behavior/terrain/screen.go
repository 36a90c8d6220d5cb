package terrain

import (
	"image"
	"slices"
)

const (
	// MinBar is the least thickness of a bar. A thinner reserved strip is a frame round the screen.
	MinBar = 18
	// A panel that leaves less than this free at both ends of its strip spans the screen.
	minBesideDock = 160
)

var sides = [...]Side{Below, Above, Left, Right}

// appendScreen appends the rim of what an output's bars leave free, and then the bars.
func appendScreen(dst []Edge, output Output, layout Layout, outputs []Output) []Edge {
	area := layout.WorkArea(output)
	room, docks, bars := area, [len(sides)]image.Rectangle{}, [len(sides)]image.Rectangle{}
	for _, side := range sides {
		bars[side] = output.Bounds
		*side.opposite().level(&bars[side]) = *side.level(&area)
		docks[side], *side.level(&room) = findDock(bars[side], side, layout.Panels)
		if !docks[side].Empty() {
			bars[side] = docks[side]
		}
	}
	for _, side := range sides {
		for _, part := range side.split(room, docks[side]) {
			if part.Empty() {
				continue
			}
			level, pixels := rim(part, side)
			beyond := pixels.Add(side.Toward())
			dst = append(dst, Edge{
				Owner: Screen, Side: side, Output: output, Room: part, Level: level, From: side.Along(part.Min), To: side.Along(part.Max),
				Seam: side != Below && slices.ContainsFunc(outputs, func(o Output) bool { return o.Name != output.Name && o.Bounds.Overlaps(beyond) }),
			})
		}
	}
	for _, side := range [...]Side{Above, Below, Left, Right} {
		if bar := bars[side]; min(bar.Dx(), bar.Dy()) >= MinBar {
			dst = append(dst, Edge{Owner: Bar, Output: output, Room: bar, Level: bar.Max.Y, From: bar.Min.X, To: bar.Max.X})
		}
	}
	return dst
}

// findDock gives the box round the panels in a reserved strip that do not span it, if there are any.
// It also gives the level of the screen's edge beside them.
func findDock(strip image.Rectangle, side Side, panels []image.Rectangle) (dock image.Rectangle, level int) {
	free := strip
	for _, panel := range panels {
		switch part := panel.Intersect(strip); {
		case part.Empty() || 2*part.Dx()*part.Dy() < panel.Dx()*panel.Dy(): // it is another side's
		case max(side.Along(part.Min.Sub(strip.Min)), side.Along(strip.Max.Sub(part.Max))) >= minBesideDock:
			dock = dock.Union(part)
		default:
			before := strip
			*side.level(&before) = *side.opposite().level(&part)
			free = free.Intersect(before)
		}
	}
	dock = dock.Intersect(free)
	if dock.Empty() {
		return dock, *side.opposite().level(&strip)
	}
	return dock, *side.level(&free)
}

// split divides a room along one side: before a dock, over it, and after it.
func (s Side) split(room, dock image.Rectangle) [3]image.Rectangle {
	if dock.Empty() {
		return [3]image.Rectangle{room}
	}
	before, over, after := room, room, room
	if s.IsWall() {
		before.Max.Y, over.Min.Y, over.Max.Y, after.Min.Y = dock.Min.Y, dock.Min.Y, dock.Max.Y, dock.Max.Y
	} else {
		before.Max.X, over.Min.X, over.Max.X, after.Min.X = dock.Min.X, dock.Min.X, dock.Max.X, dock.Max.X
	}
	*s.level(&over) = *s.opposite().level(&dock)
	for _, end := range [...]*image.Rectangle{&before, &after} {
		if s.Along(end.Size()) < minBesideDock {
			*s.level(end) = *s.level(&over)
			over, *end = over.Union(*end), image.Rectangle{}
		}
	}
	return [3]image.Rectangle{before, over, after}
}

// level points to the coordinate of a rectangle's border on that side.
func (s Side) level(r *image.Rectangle) *int {
	return [...]*int{Below: &r.Max.Y, Above: &r.Min.Y, Left: &r.Min.X, Right: &r.Max.X}[s]
}

// InSideBar reports a bar that runs up and down.
func (e Edge) InSideBar() bool { return e.Owner == Bar && e.Room.Dy() > e.Room.Dx() }
