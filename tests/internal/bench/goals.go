package main

import (
	"fmt"
	"math"
	"strings"
)

// figure names a single number, with its unit.
type figure string

const (
	binarySize      figure = "The installed binary, MB"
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
	hookTime        figure = "A hook, from fork to exit, ms"
	libraryStart    figure = "500 packs, start to first frame, as a multiple of 2 packs'"
	libraryStartCPU figure = "500 packs, CPU of the start and the tray's menu, as a multiple of 2 packs'"
	libraryMenu     figure = "500 packs, right click to menu, as a multiple of 2 packs'"
	libraryMenuCPU  figure = "500 packs, CPU of the first menu and its portraits, as a multiple of 2 packs'"
	libraryPageCPU  figure = "500 packs, CPU of the first menu and its portraits, as a multiple of 6 packs'"
	menuTime        figure = "500 packs, right click to menu, ms"
	libraryTurn     figure = "500 packs, longest turn of the loop, ms of CPU"
	smoothTurn      figure = "An illustration at the limits, longest turn of the loop, ms of CPU"
	pixelTurn       figure = "Pixel art at the limits, longest turn of the loop, ms of CPU"
	kinHeap         figure = "Twenty of a kind, live heap that each adds, KiB"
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

// chance is how many wake-ups a second two equal conditions may differ by, since blinks come at random.
const chance = 0.2

func (b *bench) goals() []goal {
	rest, acting, used := b.row(atRest.name), b.row(withActs.name), b.row(afterUse.name)
	ember, many := b.row(perched.name), b.row(ten.name)
	// A figure with two goals keeps both, so that a step toward the lower one shows.
	goals := []goal{
		{"Rest, CPU as a share of bongocat's", rest.cpu / b.row(bongocat).cpu, 0.5},
		{"Rest, CPU as a share of bongocat's", rest.cpu / b.row(bongocat).cpu, 0.4},
		{"Rest, wake-ups/s", rest.wakeUps, 4},
		{"Rest, wake-ups/s", rest.wakeUps, 2},
		{"Rest, RSS, MiB", rest.resident, 12.5},
		{"Rest, anonymous and shared, MiB", rest.own, 3},
		{"With acts, CPU as a share of bongocat's", acting.cpu / b.row(bongocat).cpu, 0.5},
		{"With acts, wake-ups/s", acting.wakeUps, 4},
		{"With acts, anonymous and shared, MiB", acting.own, 3},
		{"After use, anonymous and shared, MiB", used.own, 4.2},
		{"After use, anonymous and shared, MiB", used.own, 3.7},
		{"Asleep, wake-ups/s", b.row(asleep.name).wakeUps, 3},
		{"Hidden, wake-ups/s", b.row(hidden.name).wakeUps, 0.2},
		{"Under fullscreen, wake-ups/s", b.row(fullscreen.name).wakeUps, 0.2},
		{"Long away, wake-ups/s", b.row(longAway.name).wakeUps, 0.2},
		{"Ember on a window, CPU as a share of wl_shimeji's", ember.cpu / b.row(shimeji).cpu, 1},
		{"Ember on a window, wake-ups as a share of wl_shimeji's", ember.wakeUps / b.row(shimeji).wakeUps, 1},
		{"Ember on a window, CPU as a share of bongocat's", ember.cpu / b.row(bongocat).cpu, 1.5},
		{"Ember on a window, wake-ups/s", ember.wakeUps, 8},
		{"Ten companions, CPU as a multiple of one's", many.cpu / rest.cpu, crowd},
		{"Ten companions, wake-ups as a multiple of one's", many.wakeUps / rest.wakeUps, crowd},
		{"Ten companions, anonymous and shared as a multiple of one's", many.own / rest.own, crowd},
		{"A Codex pet adds, RSS, MiB", b.row(withCodex.name).resident - b.row(withActs.name).resident, 6},
		{"With a Codex pet, wake-ups/s", b.row(withCodex.name).wakeUps, 7},
		// A buffer as large as that screen would add 24 MiB.
		{"A screen four times as large adds, anonymous and shared, MiB", b.row(largeScreen.name).own - rest.own, 0.25},
		{"1024 px frames, RSS, MiB", b.row(largeFrames.name).resident, 40},
		{"Working, wake-ups/s", b.row(working.name).wakeUps, 8},
		{"Waiting, wake-ups/s", b.row(waiting.name).wakeUps, 8},
		{"Shimeji, CPU as a share of wl_shimeji's", b.row(livelyShimeji).cpu / b.row(shimeji).cpu, 0.5},
		{"Shimeji, wake-ups as a share of wl_shimeji's", b.row(livelyShimeji).wakeUps / b.row(shimeji).wakeUps, 0.5},
		{"Shimeji, holding a pose, wake-ups/s", b.row(posingShimeji).wakeUps, 0.2}, // as when hidden
		{"Twenty Shimeji, wake-ups/s", b.row(twentyShimeji).wakeUps, 80},
		{"A small Shimeji, wake-ups/s more than at full size", b.row(smallShimeji).wakeUps - b.row(posingShimeji).wakeUps, chance},
		{"A standing mark, wake-ups/s more than at rest", b.row(marked.name).wakeUps - rest.wakeUps, chance},
		{"A ball at rest, wake-ups/s more than at rest", b.row(withBall.name).wakeUps - rest.wakeUps, chance},
	}
	for _, edge := range []condition{tucked, hanging, inBar} {
		for extra, name := range []string{edge.name, edge.whileTyping().name} {
			what := figure(strings.ToUpper(name[:1]) + name[1:] + ", wake-ups/s more than at rest")
			goals = append(goals, goal{what, b.row(name).wakeUps - rest.wakeUps, float64(extra)})
		}
	}
	for _, r := range b.repaints {
		if r.name == atRest.name {
			goals = append(goals, goal{"Over a repainting window, sway's CPU as a multiple", r.under / r.without, 1.15})
		}
	}
	none := math.NaN()
	for _, g := range []goal{
		{what: largestBuffer, limit: 1920 * 1080 * 4 / 1024},
		{what: binarySize, limit: 12},
		{what: startMedian, limit: 50}, {what: startMedian, limit: 15}, {what: startSlowest, limit: none},
		{what: fastMedian, limit: none}, {what: fastP99, limit: 1},
		{what: slowMedian, limit: none}, {what: slowP99, limit: 1},
		{what: motionRate, limit: none}, {what: frameRate, limit: none}, {what: commitsPerFrame, limit: 1},
		{what: frameCPU, limit: none}, {what: stolenShare, limit: none},
		{what: restAllocations}, {what: dragAllocations},
		{what: hookTime, limit: 15},
		{what: libraryStart, limit: 1.5}, {what: libraryStartCPU, limit: 1.5},
		{what: libraryMenu, limit: 1.5}, {what: libraryMenuCPU, limit: 1.5}, {what: libraryPageCPU, limit: 1.5}, {what: menuTime, limit: none},
		{what: libraryTurn, limit: 8}, {what: smoothTurn, limit: 8}, {what: pixelTurn, limit: 8},
		{what: kinHeap, limit: 50}, // one picture of that pack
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
