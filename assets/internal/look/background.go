package look

import (
	"image"
	"image/color"
)

// Checkerboard reports whether an editor's transparency pattern was saved as
// pixels: squares of two greys, along an edge of the picture or of what is visible.
func Checkerboard(img *image.NRGBA) bool {
	r := img.Rect
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			// Only a run that begins at the outline can be background.
			if img.NRGBAAt(x-1, y).A < 255 && chequered(img, x, y) {
				return true
			}
		}
	}
	return false
}

// chequered looks to the right of (x, y) for three equal runs of alternating
// greys, which swap one square further down and swap back after two.
func chequered(img *image.NRGBA, x, y int) bool {
	x += greyRun(img, x, y) // the first square may be cut
	side := greyRun(img, x, y)
	if side < 2 || greyRun(img, x+side, y) != side || greyRun(img, x+2*side, y) < side/2 {
		return false
	}
	x += side / 2
	tones := [2]color.NRGBA{img.NRGBAAt(x, y), img.NRGBAAt(x+side, y)}
	for row := range 3 {
		for column := -1; column < 2; column++ {
			if !sameGrey(img.NRGBAAt(x+column*side, y+row*side), tones[(row+column+2)%2]) &&
				image.Pt(x+column*side, y).In(img.Rect) {
				return false
			}
		}
	}
	return true
}

func greyRun(img *image.NRGBA, x, y int) int {
	first, n := img.NRGBAAt(x, y), 0
	for sameGrey(img.NRGBAAt(x+n, y), first) {
		n++
	}
	return n
}

func sameGrey(c, tone color.NRGBA) bool {
	return c.A == 255 && c.R > 40 && max(c.R, c.G, c.B)-min(c.R, c.G, c.B) <= 10 && Contrast(c, tone) <= 5
}

// Halo names the background, if any, that is blended into the outline: most of
// the outermost pixels are then near white, or near a keying colour, while the
// art just inside them is not. A rim of one opaque colour is taken as drawn.
func Halo(img *image.NRGBA) string {
	mattes := []struct {
		name   string
		colour color.NRGBA
		count  int
	}{
		{name: "white", colour: color.NRGBA{255, 255, 255, 255}},
		{name: "green", colour: color.NRGBA{0, 255, 0, 255}},
		{name: "magenta", colour: color.NRGBA{255, 0, 255, 255}},
	}
	edges, soft, shades := 0, false, map[color.NRGBA]bool{}
	outline(img, func(edge, inside color.NRGBA) {
		edges++
		for i, matte := range mattes {
			if near := Contrast(edge, matte.colour); near < 90 && Contrast(inside, matte.colour) > near+50 {
				mattes[i].count++
				shades[edge], soft = true, soft || edge.A < 255
			}
		}
	})
	for _, matte := range mattes {
		drawn := !soft && len(shades) == 1 && shades[mattes[0].colour]
		if edges >= 16 && matte.count*2 > edges && !drawn {
			return matte.name
		}
	}
	return ""
}

// outline visits each outermost visible pixel, with the one two steps inward.
func outline(img *image.NRGBA, visit func(edge, inside color.NRGBA)) {
	const faint = 24
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			edge := img.NRGBAAt(x, y)
			if edge.A < faint {
				continue
			}
			for _, out := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				inside := img.NRGBAAt(x-2*out.X, y-2*out.Y)
				if img.NRGBAAt(x+out.X, y+out.Y).A < faint && solid(inside) {
					visit(edge, inside)
					break
				}
			}
		}
	}
}
