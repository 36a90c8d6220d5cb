package importer

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	scale "golang.org/x/image/draw"

	"mochi/assets/internal/look"
)

// A cel is one drawing, cropped to what is visible, in coordinates whose origin
// is between the feet. Its pixels never change, so cels may share them.
type cel = *image.NRGBA

const (
	noiseAlpha = 8  // below this is the noise of lossy compression
	footAlpha  = 64 // below this is a soft edge or a shadow, not a foot
)

// cut copies a part of a sheet to the origin.
func cut(sheet image.Image, part image.Rectangle) *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: part.Size()})
	if from, ok := sheet.(*image.NRGBA); ok {
		paste(img, image.Point{}.Sub(part.Min), from)
	} else {
		draw.Draw(img, img.Rect, sheet, part.Min, draw.Src)
	}
	return img
}

// paste copies src, moved by offset. Unlike image/draw it does not round
// translucent colours through their premultiplied form.
func paste(dst *image.NRGBA, offset image.Point, src *image.NRGBA) {
	r := src.Rect.Add(offset).Intersect(dst.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		copy(dst.Pix[dst.PixOffset(r.Min.X, y):][:4*r.Dx()], src.Pix[src.PixOffset(r.Min.X-offset.X, y-offset.Y):])
	}
}

// newCel crops img, which it may change, and moves anchor to the origin.
func newCel(img *image.NRGBA, anchor image.Point) cel {
	var visible image.Rectangle
	foot := math.MinInt
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		row := img.Pix[img.PixOffset(img.Rect.Min.X, y):][:4*img.Rect.Dx()]
		first, last := -1, -1
		for i := 0; i < len(row); i += 4 {
			if row[i+3] < noiseAlpha {
				clear(row[i : i+4])
				continue
			}
			if last = i / 4; first < 0 {
				first = last
			}
			if row[i+3] >= footAlpha {
				foot = y + 1
			}
		}
		if first >= 0 {
			visible = visible.Union(image.Rect(img.Rect.Min.X+first, y, img.Rect.Min.X+last+1, y+1))
		}
	}
	if visible.Empty() {
		return &image.NRGBA{}
	}
	if foot > visible.Min.Y+visible.Dy()*7/8 {
		visible.Max.Y = foot
	}
	return moved(cut(img, visible), visible.Min.Sub(anchor))
}

func bottomCentre(r image.Rectangle) image.Point { return image.Pt(r.Min.X+r.Dx()/2, r.Max.Y) }

func blank(c cel) bool { return c.Rect.Empty() }

func moved(c cel, by image.Point) cel {
	if by == (image.Point{}) || blank(c) {
		return c
	}
	return &image.NRGBA{Pix: c.Pix, Stride: c.Stride, Rect: c.Rect.Add(by)}
}

// standing puts a cel's lowest pixel on the ground.
func standing(c cel) cel { return moved(c, image.Pt(0, -c.Rect.Max.Y)) }

// remap builds an image whose every pixel comes from some place in src.
func remap(src *image.NRGBA, r image.Rectangle, from func(x, y int) (int, int)) *image.NRGBA {
	dst := image.NewNRGBA(r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			dst.SetNRGBA(x, y, src.NRGBAAt(from(x, y)))
		}
	}
	return dst
}

func mirrored(c cel) cel {
	r := image.Rect(-c.Rect.Max.X, c.Rect.Min.Y, -c.Rect.Min.X, c.Rect.Max.Y)
	return remap(c, r, func(x, y int) (int, int) { return -1 - x, y })
}

// resampled shrinks an illustration. The filter works on premultiplied colours,
// so transparent pixels lend no darkness to the edge.
func resampled(c cel, factor float64) cel {
	if blank(c) {
		return c
	}
	at := func(n int) int { return int(math.Round(float64(n) * factor)) }
	r := image.Rect(at(c.Rect.Min.X), at(c.Rect.Min.Y), at(c.Rect.Max.X), at(c.Rect.Max.Y))
	r.Min = image.Pt(min(r.Min.X, r.Max.X-1), min(r.Min.Y, r.Max.Y-1))
	small := image.NewRGBA64(r)
	scale.BiLinear.Scale(small, r, c, c.Rect, draw.Src, nil)
	return moved(cut(small, r), r.Min)
}

// unblocked undoes an enlargement of pixel art by a whole factor.
func unblocked(c cel, block int) cel {
	at := func(n int) int { return int(math.Floor(float64(n) / float64(block))) }
	r := image.Rectangle{Max: c.Rect.Size().Div(block)}.Add(image.Pt(at(c.Rect.Min.X), at(c.Rect.Min.Y)))
	return remap(c, r, func(x, y int) (int, int) {
		return c.Rect.Min.X + (x-r.Min.X)*block, c.Rect.Min.Y + (y-r.Min.Y)*block
	})
}

// blockSize is the factor by which all the cels were enlarged: 1 if they were not.
func blockSize(cels []cel) int {
	block := 0
	for _, c := range cels {
		block = gcd(gcd(block, c.Rect.Dx()), c.Rect.Dy())
		for y := c.Rect.Min.Y; y < c.Rect.Max.Y && block != 1; y++ {
			for x := c.Rect.Min.X; x < c.Rect.Max.X; x++ {
				here := c.NRGBAAt(x, y)
				if here != c.NRGBAAt(x-1, y) {
					block = gcd(block, x-c.Rect.Min.X)
				}
				if here != c.NRGBAAt(x, y-1) {
					block = gcd(block, y-c.Rect.Min.Y)
				}
			}
		}
	}
	return max(block, 1)
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// painterly tells an illustration from pixel art by its soft edges or many colours.
func painterly(c cel) bool {
	colours := map[color.NRGBA]bool{}
	visible, soft := 0, 0
	for y := c.Rect.Min.Y; y < c.Rect.Max.Y; y++ {
		for x := c.Rect.Min.X; x < c.Rect.Max.X; x++ {
			p := c.NRGBAAt(x, y)
			if p.A == 0 {
				continue
			}
			if visible++; p.A < 255 {
				soft++
			}
			if colours[p] = true; len(colours) > 128 {
				return true
			}
		}
	}
	return soft*50 > visible && len(colours) > 32
}

// clearBackdrop makes the plain background of a wholly opaque image transparent,
// from the border inward, and reports whether there was one.
func clearBackdrop(img *image.NRGBA) bool {
	const tolerance = 12
	r := img.Rect
	if r.Empty() || !img.Opaque() {
		return false
	}
	backdrop := img.NRGBAAt(r.Min.X, r.Min.Y)
	if look.Contrast(backdrop, img.NRGBAAt(r.Max.X-1, r.Min.Y)) > tolerance {
		return false
	}
	var queue []image.Point
	cleared := 0
	visit := func(x, y int) {
		if p := img.NRGBAAt(x, y); p.A != 0 && look.Contrast(p, backdrop) <= tolerance {
			img.Pix[img.PixOffset(x, y)+3] = 0
			queue = append(queue, image.Pt(x, y))
			cleared++
		}
	}
	for x := r.Min.X; x < r.Max.X; x++ {
		visit(x, r.Min.Y)
		visit(x, r.Max.Y-1)
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		visit(r.Min.X, y)
		visit(r.Max.X-1, y)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		visit(p.X-1, p.Y)
		visit(p.X+1, p.Y)
		visit(p.X, p.Y-1)
		visit(p.X, p.Y+1)
	}
	if area := r.Dx() * r.Dy(); cleared*20 <= area*19 {
		return true
	}
	// Next to nothing is left, so that was the drawing itself.
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	return false
}
