package render

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"testing"

	"pgregory.net/rapid"
)

func TestPictureKeepsItsCellExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src := drawArt(t)
		corner := rapid.IntRange(-3, 5)
		cell := src.Rect.Add(image.Pt(corner.Draw(t, "x"), corner.Draw(t, "y")))
		want := image.NewNRGBA(src.Rect)
		var visible image.Rectangle
		for y := range cell.Dy() {
			for x := range cell.Dx() {
				if c := src.NRGBAAt(cell.Min.X+x, cell.Min.Y+y); c.A != 0 {
					want.SetNRGBA(x, y, c)
					visible = visible.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		p := NewPicture(src, cell, false)
		clear(src.Pix)
		if p.Canvas() != cell.Size() || p.Bounds() != visible || !bytes.Equal(p.Image().Pix, want.Pix) {
			t.Fatalf("canvas %v, bounds %v; want %v, %v and the same pixels", p.Canvas(), p.Bounds(), cell.Size(), visible)
		}
	})
}

func TestPictureReadsAnyImageType(t *testing.T) {
	want := blob(64, dough, false).Image()
	palette := color.Palette{color.NRGBA{R: 9}, plum.unpack(), dough.unpack(), ink.unpack()}
	for _, src := range []draw.Image{image.NewPaletted(want.Rect, palette), image.NewRGBA(want.Rect), image.NewNRGBA64(want.Rect)} {
		draw.Draw(src, want.Rect, want, image.Point{}, draw.Src)
		p := NewPicture(src, want.Rect, false)
		if !bytes.Equal(p.Image().Pix, want.Pix) {
			t.Errorf("a %T reads differently", src)
		}
		if area := p.Bounds().Dx() * p.Bounds().Dy(); p.Bytes() > 3*area/2 {
			t.Errorf("%d pixels in four colours take %d bytes", area, p.Bytes())
		}
	}
}

func TestDentSinksTheTopAndSparesFeetAndEyes(t *testing.T) {
	p := blob(64, dough, false)
	plain, dented := p.Image(), posed(Sprite{Picture: p, Dent: true})
	want := p.Bounds()
	want.Min.Y += 2
	if got := NewPicture(dented, dented.Rect, false).Bounds(); got != want {
		t.Errorf("dented bounds %v, want %v", got, want)
	}
	if feet := 63 * plain.Stride; !bytes.Equal(plain.Pix[feet:], dented.Pix[feet:]) {
		t.Error("the feet moved")
	}
	eye := []byte{0x3b, 0x21, 0x39, 0xff}
	if before, after := bytes.Count(plain.Pix, eye), bytes.Count(dented.Pix, eye); before != after {
		t.Errorf("the eyes went from %d to %d pixels", before, after)
	}
}

func TestIcon(t *testing.T) {
	pixel, smooth := blob(64, dough, false), blob(256, dough, true)
	shown := func(p *Picture, side int) *Picture {
		icon := Icon(p, side)
		if icon.Rect != image.Rect(0, 0, side, side) {
			t.Fatalf("an icon of side %d is %v", side, icon.Rect)
		}
		return NewPicture(icon, icon.Rect, false)
	}
	doubled := shown(pixel, 96)
	if got, want := doubled.Bounds().Size(), pixel.Bounds().Size().Mul(2); got != want || len(doubled.colors) != len(pixel.colors) {
		t.Errorf("grown pixel art is %v in %d colours, want %v in %d", got, len(doubled.colors), want, len(pixel.colors))
	}
	if b := doubled.Bounds(); b.Min.Add(b.Max) != image.Pt(96, 96) {
		t.Errorf("%v is not centred", b)
	}
	for _, p := range []*Picture{pixel, smooth} {
		if got := shown(p, 22).Bounds().Dx(); got != 22 {
			t.Errorf("shrunk art is %d wide, want 22", got)
		}
	}
	if !shown(nil, 16).Bounds().Empty() {
		t.Error("no picture gave a visible icon")
	}
}
