package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
)

// zoom makes the wallpaper's pixels as big as the creatures'.
const zoom = 2

// landscape is a wallpaper's colours. It has few, in flat bands, as a GIF likes.
type landscape struct {
	sky   []uint32 // from the top
	hills []uint32 // from the farthest
	orb   uint32
	stars int
}

var (
	dusk = landscape{
		sky:   []uint32{0x272a54, 0x31325f, 0x3d3a6c, 0x4c4478, 0x604f84, 0x7a5c8e, 0x996b95, 0xbb7f9a},
		hills: []uint32{0x675388, 0x4a4274, 0x35345e},
		orb:   0xfdeedb, stars: 46,
	}
	noon = landscape{
		sky:   []uint32{0x8fc1e8, 0x9ac8eb, 0xa6cfed, 0xb2d6ef, 0xbfddf0, 0xcde4f0, 0xdbebef, 0xe9f1ec},
		hills: []uint32{0xa9d3c0, 0x86bfa3, 0x66a88a},
		orb:   0xfffefa,
	}
)

func (l landscape) paint(size image.Point) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	w, h := size.X/zoom, size.Y/zoom
	dot := func(x, y int, rgb uint32) {
		ink := color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}
		draw.Draw(picture, image.Rect(x*zoom, y*zoom, (x+1)*zoom, (y+1)*zoom), image.NewUniform(ink), image.Point{}, draw.Src)
	}
	horizon := h * 4 / 5
	within := func(x, y, centreX, centreY int, radius float64) bool {
		return math.Hypot(float64(x-centreX), float64(y-centreY)) < radius
	}
	for y := range h {
		for x := range w {
			chequer := 2 * ((x + y) % 2) // softens the edge of each band
			ink := l.sky[min((y+chequer)*len(l.sky)/horizon, len(l.sky)-1)]
			if within(x, y, w-52, 40, 14.4) && (l.stars == 0 || !within(x, y, w-59, 36, 12.4)) {
				ink = l.orb
			}
			for i, hill := range l.hills {
				along, depth := float64(x), float64(i)
				ridge := (11-3*depth)*math.Sin(along/(37+9*depth)+2.4*depth+1) + 3*math.Sin(along/(15+4*depth)+depth)
				if float64(y-horizon) > 16*depth-8+ridge {
					ink = hill
				}
			}
			dot(x, y, ink)
		}
	}
	random := rand.New(rand.NewPCG(7, 7))
	for i := range l.stars {
		x, y, faint := random.IntN(w), random.IntN(h/2), l.sky[len(l.sky)-2]
		switch {
		case within(x, y, w-52, 40, 20):
		case i%8 == 0:
			for _, arm := range []image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				dot(x+arm.X, y+arm.Y, faint)
			}
			dot(x, y, l.orb)
		case i%3 == 0:
			dot(x, y, l.orb)
		default:
			dot(x, y, faint)
		}
	}
	return picture
}
