package render

import (
	"encoding/binary"
	"image"
)

// Target is a wl_shm buffer: ARGB8888, little-endian, premultiplied.
type Target struct {
	Pix    []byte
	Stride int // in bytes
	Size   Point[Device]
}

func newTarget(size Point[Device]) Target {
	return Target{Pix: make([]byte, 4*size.X*size.Y), Stride: 4 * int(size.X), Size: size}
}

// pixelRow is one row of a Target.
type pixelRow []byte

func (r pixelRow) at(x int) argb     { return argb(binary.LittleEndian.Uint32(r[4*x:])) }
func (r pixelRow) set(x int, c argb) { binary.LittleEndian.PutUint32(r[4*x:4*x+4], uint32(c)) }

// fill sets those of count pixels from x on that are in r.
func (r pixelRow) fill(x, count int, c argb) {
	for ; count > 0; x, count = x+1, count-1 {
		if uint(4*x) < uint(len(r)) {
			r.set(x, c)
		}
	}
}

// spread sets every step-th pixel from x on to straight colours, as far as they are in r.
func (r pixelRow) spread(x, step int, colors []argb) {
	for _, c := range colors {
		if uint(4*x) < uint(len(r)) {
			r.set(x, c.premultiplied())
		}
		x += step
	}
}

func (t Target) row(y int) pixelRow { return t.Pix[y*t.Stride:][:4*t.Size.X] }

func (t Target) bounds() Rect[Device] { return Rect[Device]{Max: t.Size} }

// Part gives the pixels of t within r, which must not be empty or overhang t.
func (t Target) Part(r Rect[Device]) Target {
	return Target{Pix: t.Pix[int(r.Min.Y)*t.Stride+4*int(r.Min.X):], Stride: t.Stride, Size: r.Size()}
}

func (t Target) clear() {
	for y := range int(t.Size.Y) {
		clear(t.row(y))
	}
}

// image gives a copy of t with straight alpha.
func (t Target) image() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, int(t.Size.X), int(t.Size.Y)))
	for y := range int(t.Size.Y) {
		row := t.row(y)
		for x := range int(t.Size.X) {
			img.SetNRGBA(x, y, row.at(x).straight())
		}
	}
	return img
}
