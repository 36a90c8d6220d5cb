package rig

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"
)

// art is a pack as its files have it: what the screen is compared with.
type art struct {
	Canvas  [2]int
	Stature int
	Clips   map[string]clip
	dir     string
	cells   map[string][]cell
}

type clip struct {
	Image  string
	Frames []int
	Poses  int
}

// cell is the opaque pixels of one frame.
type cell struct {
	number   int // in its strip
	mirrored bool
	dots     []dot
}

type dot struct {
	at    image.Point
	color color.RGBA
}

// art reads, once, a pack that the user has installed, or else one of the checkout's.
func (d *Desktop) art(id string) *art {
	d.t.Helper()
	if a := d.arts[id]; a != nil {
		return a
	}
	a := &art{dir: d.Path(filepath.Join(PacksDir, id)), cells: map[string][]cell{}}
	if _, err := os.Stat(a.dir); err != nil {
		packs := os.Getenv("MOCHI_TEST_PACKS")
		if packs == "" {
			root, err := checkout()
			d.must(err)
			packs = filepath.Join(root, "assets", "packs")
		}
		a.dir = filepath.Join(packs, id)
	}
	manifest, err := os.ReadFile(filepath.Join(a.dir, "pack.toml"))
	d.must(err)
	d.must(toml.Unmarshal(manifest, a))
	d.arts[id] = a
	return a
}

// frames gives every cell of a clip's strip, and each one's mirror image.
func (a *art) frames(clip string) ([]cell, error) {
	if cells, loaded := a.cells[clip]; loaded {
		return cells, nil
	}
	entry, known := a.Clips[clip]
	if !known {
		return nil, fmt.Errorf("%s has no clip %q", a.dir, clip)
	}
	file, err := os.Open(filepath.Join(a.dir, cmp.Or(entry.Image, clip+".png")))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	strip, err := png.Decode(file)
	if err != nil {
		return nil, err
	}
	w, h := a.Canvas[0], a.Canvas[1]
	for top := 0; top < strip.Bounds().Dy(); top += h {
		for left := 0; left < strip.Bounds().Dx(); left += w {
			number := top/h*(strip.Bounds().Dx()/w) + left/w
			plain, mirrored := cell{number: number}, cell{number: number, mirrored: true}
			for i := range w * h {
				x, y := i%w, i/w
				if c := color.RGBAModel.Convert(strip.At(left+x, top+y)).(color.RGBA); c.A == 0xff {
					plain.dots = append(plain.dots, dot{image.Pt(x, y), c})
					mirrored.dots = append(mirrored.dots, dot{image.Pt(w-1-x, y), c})
				}
			}
			if len(plain.dots) > 0 {
				a.cells[clip] = append(a.cells[clip], plain, mirrored)
			}
		}
	}
	return a.cells[clip], nil
}

// sighting is a cell at a place in a Shot.
type sighting struct {
	cell   cell
	corner image.Point // of the canvas, in device pixels
	zoom   int
}

// sightings lists each way in which shot shows a frame of the clips with its feet
// within reach of the given place: every art pixel a whole square of its exact colour.
func (a *art) sightings(shot *Shot, clips []string, size int, feet, reach image.Point) ([]sighting, error) {
	scale := shot.Scale()
	zoom := max(1, int(math.Round(float64(size)*scale/float64(cmp.Or(a.Stature, a.Canvas[1])))))
	centre := shot.Device(feet).Sub(image.Pt(a.Canvas[0]*zoom/2, a.Canvas[1]*zoom))
	reach = scaled(reach, scale)
	if scale != math.Trunc(scale) { // a logical position falls between device pixels
		reach = reach.Add(image.Pt(1, 1))
	}
	var found []sighting
	for _, clip := range clips {
		cells, err := a.frames(clip)
		if err != nil {
			return nil, err
		}
		for _, c := range cells {
			for dy := -reach.Y; dy <= reach.Y; dy++ {
				for dx := -reach.X; dx <= reach.X; dx++ {
					if s := (sighting{c, centre.Add(image.Pt(dx, dy)), zoom}); s.in(shot.Image) {
						found = append(found, s)
					}
				}
			}
		}
	}
	return found, nil
}

func (s sighting) square(d dot) image.Rectangle {
	return image.Rect(0, 0, s.zoom, s.zoom).Add(s.corner.Add(d.at.Mul(s.zoom)))
}

// in compares the part of the cell that lies on the picture, which must not be nothing.
func (s sighting) in(picture *image.RGBA) bool {
	compared := false
	for _, d := range s.cell.dots {
		square := s.square(d).Intersect(picture.Rect)
		for y := square.Min.Y; y < square.Max.Y; y++ {
			for x := square.Min.X; x < square.Max.X; x++ {
				c := picture.RGBAAt(x, y)
				if c.A != 0 && c != d.color {
					return false
				}
				compared = compared || c.A != 0
			}
		}
	}
	return compared
}

// erase paints the sightings over with the background.
func erase(shot *Shot, sightings []sighting) {
	background := shot.Background()
	for _, s := range sightings {
		for _, d := range s.cell.dots {
			square := s.square(d)
			for y := square.Min.Y; y < square.Max.Y; y++ {
				for x := square.Min.X; x < square.Max.X; x++ {
					shot.Image.SetRGBA(x, y, background)
				}
			}
		}
	}
}
