package main

import (
	"image"
	"image/color"
	"math"
	"strings"
	"time"

	"mochi/tests/internal/rig"
)

// hand moves the pointer as a person would: in curves, speeding up and slowing down.
// Times are in milliseconds.
type hand struct {
	*rig.Pointer
	began time.Time // of the recording
	moves []span    // in these every frame differs, so they show whether frames were dropped
}

func pause(ms int) { time.Sleep(time.Duration(ms) * time.Millisecond) }

// trace follows a path of offsets from where it is, as t goes from 0 to 1. It goes
// by the clock, so a busy machine costs steps but no speed.
func (h *hand) trace(ms int, path func(t float64) (dx, dy float64)) {
	from, began := h.At(), time.Now()
	for t := 0.0; t < 1; {
		pause(4)
		t = min(time.Since(began).Seconds()*1000/float64(ms), 1)
		dx, dy := path(t)
		h.Do(rig.To(from.Add(image.Pt(int(math.Round(dx)), int(math.Round(dy))))))
	}
	h.moves = append(h.moves, span{began.Sub(h.began), time.Since(h.began)})
}

// arc goes to a point, passing that many pixels above the straight way.
func (h *hand) arc(to image.Point, rise float64, ms int) {
	way := to.Sub(h.At())
	h.trace(ms, func(t float64) (float64, float64) {
		t = (1 - math.Cos(math.Pi*t)) / 2
		return float64(way.X) * t, float64(way.Y)*t - 4*rise*t*(1-t)
	})
}

// throw speeds up evenly over an offset, and lets go at twice its mean speed.
func (h *hand) throw(way image.Point, ms int) {
	h.trace(ms, func(t float64) (float64, float64) { return float64(way.X) * t * t, float64(way.Y) * t * t })
	h.release()
}

func (h *hand) grab()    { h.Do(rig.Down(rig.Left)); pause(90) }
func (h *hand) release() { h.Do(rig.Up(rig.Left)) }

func (h *hand) click(b rig.Button) {
	h.Do(rig.Down(b))
	pause(70)
	h.Do(rig.Up(b))
	pause(70)
}

const arrowArt = `
#
##
#.#
#..#
#...#
#....#
#.....#
#......#
#.......#
#........#
#.........#
#......#####
#...#..#
#..##..#
#.#  #..#
##   #..#
#     #..#
      #..#
       ##`

// arrow is the pointer's picture. A cursor theme would put somebody else's art in the recording.
func arrow() *image.RGBA {
	inks := map[rune]color.RGBA{'#': {R: 0x14, G: 0x12, B: 0x24, A: 0xff}, '.': {R: 0xff, G: 0xff, B: 0xff, A: 0xff}}
	picture := image.NewRGBA(image.Rect(0, 0, 24, 24))
	for y, row := range strings.Split(arrowArt, "\n")[1:] {
		for x, ink := range row {
			picture.SetRGBA(x, y, inks[ink])
		}
	}
	return picture
}
