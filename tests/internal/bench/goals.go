package main

import (
	"fmt"
	"math"
)

// figure names a single number, with its unit.
type figure string

const (
	startMedian     figure = "Start to first frame, median, ms"
	startSlowest    figure = "Start to first frame, slowest, ms"
	fastMedian      figure = "Drag at 1000 Hz, event to commit, median, ms"
	fastP99         figure = "Drag at 1000 Hz, event to commit, 99th percentile, ms"
	slowMedian      figure = "Drag at 27 Hz, event to commit, median, ms"
	slowP99         figure = "Drag at 27 Hz, event to commit, 99th percentile, ms"
	motionRate      figure = "Drag at 1000 Hz, motion events a second"
	frameRate       figure = "Drag at 1000 Hz, frames a second"
	commitsPerFrame figure = "Drag at 1000 Hz, commits per surface and frame"
	frameCPU        figure = "Drag at 1000 Hz, CPU for a frame and all its events, ms"
	stolenShare     figure = "Processor time that the host took away during the drags, %"
	largestBuffer   figure = "Largest buffer at rest or in a drag, KiB"
	restAllocations figure = "Allocations per frame at rest"
	dragAllocations figure = "Allocations per frame in a drag"
)

// goal is a figure and the most that it may be. A value of NaN was not
// measured, and a limit of NaN is none.
type goal struct {
	what         figure
	value, limit float64
}

// verdict goes by the two decimals that are printed.
func (g goal) verdict() string {
	switch {
	case math.IsNaN(g.limit):
		return ""
	case math.Round(100*g.value) <= math.Round(100*g.limit):
		return "met"
	}
	return "MISSED"
}

// row gives NaNs for a condition that was not measured, and so does all that is derived from it.
func (b *bench) row(name string) usage {
	if u, measured := b.rows[name]; measured {
		return u
	}
	nan := math.NaN()
	return usage{nan, nan, nan, memory{nan, nan}}
}

func (b *bench) goals() []goal {
	rest, acting, used := b.row(atRest.name), b.row(withActs.name), b.row(afterUse.name)
	ember, many := b.row(perched.name), b.row(ten.name)
	goals := []goal{
		{"Rest, CPU as a share of bongocat's", rest.cpu / b.row(bongocat).cpu, 0.5},
		{"Rest, wake-ups/s", rest.wakeUps, 6},
		{"Rest, RSS, MiB", rest.resident, 10},
		{"Rest, anonymous and shared, MiB", rest.own, 3},
		{"With acts, RSS, MiB", acting.resident, 10},
		{"With acts, anonymous and shared, MiB", acting.own, 3},
		{"After use, RSS, MiB", used.resident, 10},
		{"After use, anonymous and shared, MiB", used.own, 3},
		{"Asleep, wake-ups/s", b.row(asleep.name).wakeUps, 3},
		{"Hidden, wake-ups/s", b.row(hidden.name).wakeUps, 0.2},
		{"Under fullscreen, wake-ups/s", b.row(fullscreen.name).wakeUps, 0.2},
		{"Long away, wake-ups/s", b.row(longAway.name).wakeUps, 0.2},
		{"Ember on a window, CPU as a share of wl_shimeji's", ember.cpu / b.row(shimeji).cpu, 1},
		{"Ember on a window, wake-ups as a share of wl_shimeji's", ember.wakeUps / b.row(shimeji).wakeUps, 1},
		{"Ten companions, CPU as a multiple of one's", many.cpu / rest.cpu, crowd},
		{"Ten companions, wake-ups as a multiple of one's", many.wakeUps / rest.wakeUps, crowd},
		{"Ten companions, anonymous and shared as a multiple of one's", many.own / rest.own, crowd},
		{"A Codex pet adds, RSS, MiB", b.row(withCodex.name).resident - b.row(withActs.name).resident, 6},
		// A buffer as large as that screen would add 24 MiB.
		{"A screen four times as large adds, anonymous and shared, MiB", b.row(largeScreen.name).own - rest.own, 0.25},
	}
	none := math.NaN()
	for _, g := range []goal{
		{what: largestBuffer, limit: 1920 * 1080 * 4 / 1024},
		{what: startMedian, limit: 50}, {what: startSlowest, limit: none},
		{what: fastMedian, limit: none}, {what: fastP99, limit: 1},
		{what: slowMedian, limit: none}, {what: slowP99, limit: 1},
		{what: motionRate, limit: none}, {what: frameRate, limit: none}, {what: commitsPerFrame, limit: 1},
		{what: frameCPU, limit: none}, {what: stolenShare, limit: none},
		{what: restAllocations}, {what: dragAllocations},
	} {
		var measured bool
		if g.value, measured = b.figures[g.what]; measured {
			goals = append(goals, g)
		}
	}
	return goals
}

// number has two decimals at most, and is empty for NaN.
func number(v float64) string {
	switch {
	case math.IsNaN(v):
		return ""
	case math.Abs(v) >= 100:
		return fmt.Sprintf("%.0f", v)
	}
	return fmt.Sprintf("%.2f", v)
}
