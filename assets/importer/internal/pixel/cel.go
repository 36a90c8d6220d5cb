// Package pixel cuts, moves and resizes drawings, and removes their backgrounds.
package pixel

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"

	"mochi/assets/importer/internal/lists"
)

// A Cel is one drawing, cropped to what is visible, in coordinates whose origin
// is between the feet. Its pixels never change, so cels may share them.
type Cel = *image.NRGBA

const (
	noiseAlpha = 8  // below this is the noise of lossy compression
	footAlpha  = 64 // below this is a soft edge or a shadow, not a foot
)

// Cut copies a part of a sheet to the origin.
func Cut(sheet image.Image, part image.Rectangle) *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: part.Size()})
	switch from := sheet.(type) {
	case *image.NRGBA:
		Paste(img, image.Point{}.Sub(part.Min), from)
	case *image.Paletted:
		Overlay(img, image.Point{}.Sub(part.Min), from)
	default:
		draw.Draw(img, img.Rect, sheet, part.Min, draw.Src)
	}
	return img
}

// Paste copies src, moved by offset. Unlike image/draw it does not round
// translucent colours through their premultiplied form.
func Paste(dst *image.NRGBA, offset image.Point, src *image.NRGBA) {
	r := src.Rect.Add(offset).Intersect(dst.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		copy(dst.Pix[dst.PixOffset(r.Min.X, y):][:4*r.Dx()], src.Pix[src.PixOffset(r.Min.X-offset.X, y-offset.Y):])
	}
}

// AsNRGBA converts an image, unless it is in that form already.
func AsNRGBA(img image.Image) *image.NRGBA {
	if same, ok := img.(*image.NRGBA); ok {
		return same
	}
	return Moved(Cut(img, img.Bounds()), img.Bounds().Min)
}

// Overlay draws src, moved by offset, over dst. image/draw has no fast way to
// do so for these types.
func Overlay(dst *image.NRGBA, offset image.Point, src image.Image) {
	r := src.Bounds().Add(offset).Intersect(dst.Rect)
	var palette [256]color.NRGBA
	paletted, _ := src.(*image.Paletted)
	var full *image.NRGBA
	if paletted == nil {
		full = AsNRGBA(src)
	} else {
		for i, c := range lists.First(paletted.Palette, len(palette)) {
			palette[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(r.Min.X, y):]
		for x := r.Min.X; x < r.Max.X; x, row = x+1, row[4:] {
			var c color.NRGBA
			if paletted != nil {
				c = palette[paletted.Pix[paletted.PixOffset(x-offset.X, y-offset.Y)]]
			} else {
				c = full.NRGBAAt(x-offset.X, y-offset.Y)
			}
			if c.A == 255 {
				row[0], row[1], row[2], row[3] = c.R, c.G, c.B, c.A
			} else if c.A > 0 {
				above, below := 255*int(c.A), int(row[3])*(255-int(c.A))
				mix := func(top, under uint8) uint8 { return uint8((int(top)*above + int(under)*below) / (above + below)) }
				row[0], row[1], row[2], row[3] = mix(c.R, row[0]), mix(c.G, row[1]), mix(c.B, row[2]), uint8((above+below)/255)
			}
		}
	}
}

func Erase(img *image.NRGBA, r image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		clear(img.Pix[img.PixOffset(r.Min.X, y):][:4*r.Dx()])
	}
}

// Crop clears the noise in img, and returns a view of what is then visible.
func Crop(img *image.NRGBA) *image.NRGBA {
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
	return img.SubImage(visible).(*image.NRGBA)
}

func BottomCentre(r image.Rectangle) image.Point { return image.Pt(r.Min.X+r.Dx()/2, r.Max.Y) }

func Blank(c Cel) bool { return c.Rect.Empty() }

func Moved(c Cel, by image.Point) Cel {
	if by == (image.Point{}) || Blank(c) {
		return c
	}
	return &image.NRGBA{Pix: c.Pix, Stride: c.Stride, Rect: c.Rect.Add(by)}
}

// Standing puts a cel's lowest pixel on the ground.
func Standing(c Cel) Cel { return Moved(c, image.Pt(0, -c.Rect.Max.Y)) }

// Remap builds an image whose every pixel comes from some place in src.
func Remap(src *image.NRGBA, r image.Rectangle, from func(x, y int) (int, int)) *image.NRGBA {
	dst := image.NewNRGBA(r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			dst.SetNRGBA(x, y, src.NRGBAAt(from(x, y)))
		}
	}
	return dst
}

func Mirrored(c Cel) Cel {
	r := image.Rect(-c.Rect.Max.X, c.Rect.Min.Y, -c.Rect.Min.X, c.Rect.Max.Y)
	return Remap(c, r, func(x, y int) (int, int) { return -1 - x, y })
}

// Resampled shrinks an illustration by averaging areas, weighted by alpha so that
// transparent pixels lend no darkness to the edge. It holds one row of sums, where
// the scalers of x/image would take hundreds of MiB for a large frame.
func Resampled(c Cel, factor float64) Cel {
	if Blank(c) {
		return c
	}
	at := func(n int) int { return int(math.Round(float64(n) * factor)) }
	r := image.Rect(at(c.Rect.Min.X), at(c.Rect.Min.Y), at(c.Rect.Max.X), at(c.Rect.Max.Y))
	r.Min = image.Pt(min(r.Min.X, r.Max.X-1), min(r.Min.Y, r.Max.Y-1))
	from, to := c.Rect.Size(), r.Size()
	// shared is how much of a new pixel an old one covers, along one axis.
	shared := func(old, n, from, to int) int { return min((old+1)*to, (n+1)*from) - max(old*to, n*from) }
	small, sums := image.NewNRGBA(r), make([]int, 4*to.X)
	for y := range to.Y {
		clear(sums)
		for oldY := y * from.Y / to.Y; oldY*to.Y < (y+1)*from.Y; oldY++ {
			row, height := c.Pix[oldY*c.Stride:], shared(oldY, y, from.Y, to.Y)
			for x := range to.X {
				sum := sums[4*x:][:4]
				for oldX := x * from.X / to.X; oldX*to.X < (x+1)*from.X; oldX++ {
					p := row[4*oldX:][:4]
					weight := height * shared(oldX, x, from.X, to.X) * int(p[3])
					sum[0], sum[1], sum[2], sum[3] = sum[0]+weight*int(p[0]), sum[1]+weight*int(p[1]), sum[2]+weight*int(p[2]), sum[3]+weight
				}
			}
		}
		for x := range to.X {
			if sum := sums[4*x:]; sum[3] >= from.X*from.Y {
				small.SetNRGBA(r.Min.X+x, r.Min.Y+y, color.NRGBA{uint8(sum[0] / sum[3]), uint8(sum[1] / sum[3]), uint8(sum[2] / sum[3]), uint8(sum[3] / (from.X * from.Y))})
			}
		}
	}
	return small
}

// Unblocked undoes an enlargement of pixel art by a whole factor.
func Unblocked(c Cel, block int) Cel {
	at := func(n int) int { return int(math.Floor(float64(n) / float64(block))) }
	r := image.Rectangle{Max: c.Rect.Size().Div(block)}.Add(image.Pt(at(c.Rect.Min.X), at(c.Rect.Min.Y)))
	return Remap(c, r, func(x, y int) (int, int) {
		return c.Rect.Min.X + (x-r.Min.X)*block, c.Rect.Min.Y + (y-r.Min.Y)*block
	})
}

// BlockSize is the largest factor by which a cel was enlarged and that divides
// block. Any number divides 0.
func BlockSize(c Cel, block int) int {
	block = gcd(gcd(block, c.Rect.Dx()), c.Rect.Dy())
	var above []byte
	for y := 0; y < c.Rect.Dy() && block != 1; y++ {
		row := c.Pix[y*c.Stride:][:4*c.Rect.Dx()]
		if bytes.Equal(row, above) {
			continue
		}
		block, above = gcd(block, y), row
		for x := 1; x < c.Rect.Dx(); x++ {
			if [4]byte(row[4*x:]) != [4]byte(row[4*x-4:]) {
				block = gcd(block, x)
			}
		}
	}
	return block
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// Painterly tells an illustration from pixel art by its soft edges or many colours.
func Painterly(c Cel) bool {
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
