package rig

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
)

// Shot is a picture of one output, upright and in device pixels. Where a cursor
// may hide the truth its pixels are transparent, and searches pass over them.
type Shot struct {
	Output Output
	Image  *image.RGBA
}

// Shots takes a picture of every output.
func (d *Desktop) Shots() []*Shot {
	d.t.Helper()
	var shots []*Shot
	for _, output := range d.Outputs() {
		shots = append(shots, d.look(output))
	}
	return shots
}

// Shot takes a picture of the first output.
func (d *Desktop) Shot() *Shot {
	d.t.Helper()
	return d.look(d.Outputs()[0])
}

func (d *Desktop) look(output Output) *Shot {
	d.t.Helper()
	shot := d.Still(output)
	if !d.cursorHidden {
		cursor := image.Rect(-14, -14, 26, 26).Add(d.Pointer.At())
		draw.Draw(shot.Image, shot.deviceBox(cursor), image.Transparent, image.Point{}, draw.Src)
	}
	return shot
}

// grab has grim take the picture, at four times the cost of a Film's.
func (d *Desktop) grab(output Output) (*Shot, error) {
	cmd := d.command("grim", "-t", "ppm", "-o", d.filmedAs(output), "-")
	cmd.Env = append(cmd.Env, "WAYLAND_DISPLAY="+d.seatSocket())
	result, err := d.run(cmd)
	if err != nil {
		return nil, err
	}
	var w, h int
	if _, err := fmt.Fscanf(strings.NewReader(result.Stdout), "P6\n%d %d\n", &w, &h); err != nil || len(result.Stdout) < 3*w*h {
		return nil, fmt.Errorf("grim gave no picture of %s: %s", output.Name, result.Stderr)
	}
	rgb := result.Stdout[len(result.Stdout)-3*w*h:]
	picture := image.NewRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		pixel := picture.Pix[4*i : 4*i+4]
		pixel[0], pixel[1], pixel[2], pixel[3] = rgb[3*i], rgb[3*i+1], rgb[3*i+2], 0xff
	}
	return &Shot{Output: output, Image: picture}, nil
}

// Save writes it as a PNG.
func (s *Shot) Save(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := png.Encode(file, s.Image); err != nil {
		file.Close()
		return err
	}
	return file.Close()
}

// Scale is device pixels to a logical one. Wayland's scales are multiples of 1/120.
func (s *Shot) Scale() float64 {
	return math.Round(120*float64(s.Image.Rect.Dx())/float64(s.Output.Bounds.Dx())) / 120
}

// Device gives the place in Image of a global logical point.
func (s *Shot) Device(p image.Point) image.Point {
	return scaled(p.Sub(s.Output.Bounds.Min), s.Scale())
}

func (s *Shot) deviceBox(r image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: s.Device(r.Min), Max: s.Device(r.Max)}.Intersect(s.Image.Rect)
}

func (s *Shot) logical(r image.Rectangle) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: scaled(r.Min, 1/s.Scale()), Max: scaled(r.Max, 1/s.Scale())}.Add(s.Output.Bounds.Min)
}

func scaled(p image.Point, by float64) image.Point {
	return image.Pt(int(math.Round(float64(p.X)*by)), int(math.Round(float64(p.Y)*by)))
}

// At is the colour at a global logical point.
func (s *Shot) At(p image.Point) color.RGBA {
	p = s.Device(p)
	return s.Image.RGBAAt(p.X, p.Y)
}

// Background is the commonest colour: the bare desktop, or a window that fills it.
func (s *Shot) Background() color.RGBA {
	counts := map[color.RGBA]int{}
	for y := 0; y < s.Image.Rect.Dy(); y += 16 {
		for x := 0; x < s.Image.Rect.Dx(); x += 16 {
			counts[s.Image.RGBAAt(x, y)]++
		}
	}
	return commonest(counts)
}

func commonest(counts map[color.RGBA]int) (best color.RGBA) {
	for c, n := range counts {
		if n > counts[best] {
			best = c
		}
	}
	return best
}

// Where is the box, in global logical coordinates, around the pixels of an area that match.
func (s *Shot) Where(area image.Rectangle, match func(color.RGBA) bool) image.Rectangle {
	return s.logical(s.search(s.deviceBox(area), func(_, _ int, c color.RGBA) bool { return match(c) }))
}

// search works in device pixels.
func (s *Shot) search(area image.Rectangle, match func(x, y int, c color.RGBA) bool) image.Rectangle {
	var box image.Rectangle
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := s.Image.RGBAAt(x, y); c.A != 0 && match(x, y, c) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// Drawn is the box around all that is not background; empty on a bare screen.
func (s *Shot) Drawn() image.Rectangle {
	background := s.Background()
	return s.logical(s.search(s.busyRows(s.Image.Rect, background), func(_, _ int, c color.RGBA) bool { return c != background }))
}

// busyRows cuts from the top and bottom of an area of Image the rows that are all background.
func (s *Shot) busyRows(area image.Rectangle, background color.RGBA) image.Rectangle {
	bare := bytes.Repeat([]byte{background.R, background.G, background.B, background.A}, area.Dx())
	isBare := func(y int) bool { return bytes.HasPrefix(s.Image.Pix[s.Image.PixOffset(area.Min.X, y):], bare) }
	for !area.Empty() && isBare(area.Min.Y) {
		area.Min.Y++
	}
	for !area.Empty() && isBare(area.Max.Y-1) {
		area.Max.Y--
	}
	return area
}

// Changed is the box around the pixels of an area that differ from an earlier picture.
func (s *Shot) Changed(before *Shot, area image.Rectangle) image.Rectangle {
	return s.logical(s.search(s.deviceBox(area), func(x, y int, c color.RGBA) bool {
		old := before.Image.RGBAAt(x, y)
		return old.A != 0 && old != c
	}))
}

// Panel finds a menu or a notification in an area by its paper: the commonest
// colour, other than the background, in runs wider than a creature of the default
// size and narrower than a bar.
func (s *Shot) Panel(area image.Rectangle) (box image.Rectangle, paper color.RGBA) {
	background, shortest, longest := s.Background(), int(100*s.Scale()), int(500*s.Scale())
	area = s.busyRows(s.deviceBox(area), background)
	counts, boxes := map[color.RGBA]int{}, map[color.RGBA]image.Rectangle{}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for start, x := area.Min.X, area.Min.X; x <= area.Max.X; x++ {
			c := s.Image.RGBAAt(start, y)
			if x < area.Max.X && s.Image.RGBAAt(x, y) == c {
				continue
			}
			if c != background && x-start >= shortest && x-start <= longest {
				counts[c] += x - start
				boxes[c] = boxes[c].Union(image.Rect(start, y, x, y+1))
			}
			start = x
		}
	}
	paper = commonest(counts)
	return s.logical(boxes[paper]), paper
}

// WaitBare waits until nothing but background is on any output.
func (d *Desktop) WaitBare() {
	d.t.Helper()
	d.Eventually(func() error {
		for _, shot := range d.Shots() {
			if box := shot.Drawn(); !box.Empty() {
				return fmt.Errorf("something is still drawn at %v", box)
			}
		}
		return nil
	})
}
