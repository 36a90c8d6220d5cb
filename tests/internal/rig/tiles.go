package rig

import (
	"fmt"
	"image"
)

// Tile is one of the four windows of a tiled desktop, by its app id.
type Tile string

// The tiles.
const (
	TopLeft     Tile = "top-left"
	TopRight    Tile = "top-right"
	BottomLeft  Tile = "bottom-left"
	BottomRight Tile = "bottom-right"
)

// Gap is the space between tiles, and around them.
const Gap = 10

// Tiles is a tiling user's sway: a bar on top, gaps and four windows. The bottom
// right one has the focus at first.
type Tiles struct {
	Bar Bar
	// Windows has the windows of OpenPlainTiles, which record their input.
	Windows map[Tile]*Window
	d       *Desktop
}

// OpenTiles makes the first output 1920x1080, with Waybar and four terminals full of text.
func (d *Desktop) OpenTiles() *Tiles {
	d.t.Helper()
	d.Sway("output %s mode 1920x1080", d.Outputs()[0].Name)
	d.tidySway()
	t := &Tiles{d: d, Bar: d.OpenWaybar(Top)}
	const script = `seq -f 'src/part%02g.go: the quick brown fox jumps over the lazy dog, and compiles again' 80; ` +
		`printf 'error: the newest line, which nothing should cover, runs on for long enough to reach the corner\n$ '; exec cat`
	t.arrange(func(tile Tile) {
		d.Spawn("foot", "--app-id", string(tile), "--font", "monospace:size=11", "sh", "-c", script)
	})
	return t
}

// OpenPlainTiles is the same layout at a fraction of the cost: the output keeps
// its size, and the bar and the windows are of one colour.
func (d *Desktop) OpenPlainTiles() *Tiles {
	d.t.Helper()
	t := &Tiles{d: d, Bar: d.OpenBar(Top), Windows: map[Tile]*Window{}}
	t.arrange(func(tile Tile) { t.Windows[tile] = d.openWindow(string(tile)) })
	return t
}

// ArrangeTiles is the same layout, without a bar, of windows that the caller opens.
func (d *Desktop) ArrangeTiles(open func(Tile)) *Tiles {
	d.t.Helper()
	t := &Tiles{d: d}
	t.arrange(open)
	return t
}

func (t *Tiles) arrange(open func(Tile)) {
	t.d.t.Helper()
	t.d.Sway("gaps inner %d; gaps inner all set %[1]d; default_border pixel 2", Gap)
	add := func(tile Tile) {
		open(tile)
		t.d.WaitFor(fmt.Sprint("the window ", tile), func() bool { return !t.Frame(tile).Empty() })
	}
	add(TopLeft)
	add(TopRight)
	t.d.Sway("[app_id=%s] focus; split v", TopLeft)
	add(BottomLeft)
	t.d.Sway("[app_id=%s] focus; split v", TopRight)
	add(BottomRight)
}

// Frame is a tile's box, with its border.
func (t *Tiles) Frame(tile Tile) image.Rectangle {
	t.d.t.Helper()
	return t.d.SwayFrame(string(tile))
}

// Focus gives a tile the keyboard.
func (t *Tiles) Focus(tile Tile) {
	t.d.t.Helper()
	t.d.Sway("[app_id=%s] focus", tile)
}
