package studio

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"

	"mochi/assets"
	"mochi/assets/internal/folder"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/render"
)

// Frames stand on a dark and a light half, so that a fringe of either shows.
var (
	page      = color.NRGBA{0x1e, 0x20, 0x28, 0xff}
	darkTile  = color.NRGBA{0x39, 0x3e, 0x4d, 0xff}
	lightTile = color.NRGBA{0xc9, 0xcf, 0xdb, 0xff}
	ground    = color.NRGBA{0xe0, 0x8a, 0x3c, 0xff}
	ink       = color.NRGBA{0xf2, 0xf2, 0xf5, 0xff}
	faintInk  = color.NRGBA{0x9d, 0xa4, 0xb5, 0xff}
)

// previewer draws a pack's frames as the program would show them.
type previewer struct {
	decoder
	title string
	clips []folder.Clip
	zoom  float64
	tile  image.Point
}

// newPreviewer keeps only the named clips, if any are named.
func newPreviewer(pack assets.Entry, only []string, size render.Logical) (*previewer, error) {
	files, err := read(pack)
	if err != nil {
		return nil, err
	}
	m := files.Manifest
	p := &previewer{decoder: decoder{Pack: files}, title: cmp.Or(m.Name, pack.ID)}
	if !render.CanDraw(p.title) {
		p.title = pack.ID
	}
	var names []string
	for _, clip := range files.Clips {
		if names = append(names, clip.Name); len(only) == 0 || slices.Contains(only, clip.Name) {
			p.clips = append(p.clips, clip)
		}
	}
	for _, name := range only {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("pack %s has no clip %q; its clips are %s", pack.ID, plain.Line(name, manifest.MaxName), strings.Join(names, ", "))
		}
	}
	// A canvas that is far larger than the creature is fitted by its own height or width.
	if p.zoom = float64(size) / float64(max(cmp.Or(m.Stature, m.Canvas.Y), m.Canvas.Y/2, m.Canvas.X/3)); !m.Smooth {
		p.zoom = max(1, float64(int(p.zoom+0.5)))
	}
	extent := render.Extent(m.Canvas, p.zoom)
	p.tile = image.Pt(int(extent.X), int(extent.Y))
	return p, nil
}

// drawCell draws one cell with its top left corner at at.
func (p *previewer) drawCell(dst *image.NRGBA, at image.Point, clip folder.Clip, cell int) error {
	art, err := p.cell(clip, cell)
	if err != nil {
		return err
	}
	scaled := image.NewRGBA(image.Rectangle{Max: p.tile})
	target := render.Target{Pix: scaled.Pix, Stride: scaled.Stride, Size: render.Extent(art.Rect.Max, p.zoom)}
	sprite := render.Sprite{Picture: render.NewPicture(art, art.Rect, p.Manifest.Smooth)}
	render.Blit(target, render.Point[render.Device]{}, sprite, p.zoom)
	for i := 0; i < len(scaled.Pix); i += 4 {
		scaled.Pix[i], scaled.Pix[i+2] = scaled.Pix[i+2], scaled.Pix[i] // wl_shm stores blue first
	}
	tile := scaled.Rect.Add(at)
	fill(dst, tile, darkTile)
	fill(dst, image.Rect(tile.Min.X+p.tile.X/2, tile.Min.Y, tile.Max.X, tile.Max.Y), lightTile)
	fill(dst, image.Rect(tile.Min.X, tile.Max.Y, tile.Max.X, tile.Max.Y+2), ground)
	draw.Draw(dst, tile, scaled, image.Point{}, draw.Over)
	return nil
}

func fill(dst *image.NRGBA, r image.Rectangle, c color.NRGBA) {
	r = r.Intersect(dst.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			dst.SetNRGBA(x, y, c)
		}
	}
}
