// Package figuretest makes a plain figure for the tests of the parts.
package figuretest

import (
	"image"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// Screen is the one output of a new figure's desktop.
var Screen = terrain.Output{Name: "DP-1", Bounds: image.Rect(0, 0, 1000, 800), Scale: 1}

// New gives a solid square of 128 pixels that rests on the floor at 500.
// It has idle and the clips named, each with four frames of 100 ms.
func New(clips ...string) *figure.Figure {
	canvas := image.Rect(0, 0, 64, 64)
	kind := &species.Species{ID: "square", Canvas: canvas.Max, Clips: map[string]*species.Clip{}}
	kind.Silhouettes = map[string]species.Silhouette{species.ClipIdle: species.Measure(canvas, func(int, int) bool { return true })}
	for _, name := range append(clips, species.ClipIdle) {
		kind.Clips[name] = &species.Clip{Name: name}
		for cell := range 4 {
			kind.Clips[name].Frames = append(kind.Clips[name].Frames, species.Frame{Cell: cell, Hold: 100 * time.Millisecond})
		}
	}
	zoom := func(_ *species.Species, size int, _ float64) float64 { return float64(size) / 64 }
	f := figure.New(figure.Art{Repertoire: species.NewRepertoire(kind), Size: 128, Zoom: zoom}, &terrain.Desktop{}, clock.New(1, time.Hour))
	SetDesktop(f, terrain.Layout{}, Screen)
	f.AppearAt(f.Ground.Below(terrain.Vec{X: 500}, 0))
	f.Show(f.ForRole(species.ClipIdle).Forever())
	return f
}

// SetDesktop replaces the desktop, and leaves the figure where it is.
func SetDesktop(f *figure.Figure, layout terrain.Layout, outputs ...terrain.Output) {
	f.Ground.Set(outputs, layout)
	f.Ground.Fit("")
}
