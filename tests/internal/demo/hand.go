package main

import (
	"image"
	"math"
	"time"

	"mochi/tests/internal/rig"
)

// hand moves the pointer as a person would: in curves, speeding up and slowing down.
// Times are in milliseconds.
type hand struct{ *rig.Pointer }

func pause(ms int) { time.Sleep(time.Duration(ms) * time.Millisecond) }

// trace follows a path of offsets from where it is, as t goes from 0 to 1. It goes
// by the clock, so a busy machine costs steps but no speed.
func (h hand) trace(ms int, path func(t float64) (dx, dy float64)) {
	from, began := h.At(), time.Now()
	for t := 0.0; t < 1; {
		pause(4)
		t = min(time.Since(began).Seconds()*1000/float64(ms), 1)
		dx, dy := path(t)
		h.Do(rig.To(from.Add(image.Pt(int(math.Round(dx)), int(math.Round(dy))))))
	}
}

// arc goes to a point, passing that many pixels above the straight way.
func (h hand) arc(to image.Point, rise float64, ms int) {
	way := to.Sub(h.At())
	h.trace(ms, func(t float64) (float64, float64) {
		t = (1 - math.Cos(math.Pi*t)) / 2
		return float64(way.X) * t, float64(way.Y)*t - 4*rise*t*(1-t)
	})
}

// throw speeds up evenly over an offset, and lets go at twice its mean speed.
func (h hand) throw(way image.Point, ms int) {
	h.trace(ms, func(t float64) (float64, float64) { return float64(way.X) * t * t, float64(way.Y) * t * t })
	h.release()
}

func (h hand) rub(times int) {
	h.trace(380*times, func(t float64) (float64, float64) { return 14 * math.Sin(2*math.Pi*t*float64(times)), 0 })
}

func (h hand) grab()    { h.Do(rig.Down(rig.Left)); pause(90) }
func (h hand) release() { h.Do(rig.Up(rig.Left)) }

func (h hand) click(b rig.Button) {
	h.Do(rig.Down(b))
	pause(70)
	h.Do(rig.Up(b))
	pause(70)
}
