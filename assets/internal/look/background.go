package look

import (
	"image"
	"image/color"
	"slices"
)

// greyTolerance allows for the noise of lossy compression.
const greyTolerance = 5

// Checkerboard reports whether an editor's transparency pattern was saved as
// pixels: two greys make up most of the outline, and meet corner to corner.
func Checkerboard(img *image.NRGBA) bool {
	var levels [256]int
	edges := 0
	outline(img, func(edge, _ color.NRGBA) {
		if edges++; isGrey(edge) {
			levels[edge.G]++
		}
	})
	light, lights := takeCommonest(&levels)
	dark, darks := takeCommonest(&levels)
	if darks*8 <= edges || (lights+darks)*2 <= edges {
		return false
	}
	// block looks at 2x2 pixels, so that dithering does not count.
	block := func(x, y int, level uint8) bool {
		for i := range 4 {
			if c := img.NRGBAAt(x+i%2, y+i/2); !isGrey(c) || Contrast(c, color.NRGBA{level, level, level, 255}) > 2*greyTolerance {
				return false
			}
		}
		return true
	}
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			for _, step := range [...]int{2, 4} { // the wider one spans a blurred seam
				if block(x, y, light) && block(x+step, y, dark) && block(x, y+step, dark) && block(x+step, y+step, light) {
					return true
				}
			}
		}
	}
	return false
}

func isGrey(c color.NRGBA) bool {
	return c.A == 255 && c.G > 32 && max(c.R, c.G, c.B)-min(c.R, c.G, c.B) <= 2*greyTolerance
}

// takeCommonest removes the commonest level and its neighbours from a histogram.
func takeCommonest(levels *[256]int) (level uint8, count int) {
	peak := slices.Index(levels[:], slices.Max(levels[:]))
	for i := max(peak-2*greyTolerance, 0); i <= min(peak+2*greyTolerance, 255); i++ {
		count, levels[i] = count+levels[i], 0
	}
	return uint8(peak), count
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
