package main

import (
	"image"
	"math"
	"slices"
	"testing"
)

func TestRoundingIgnoresTheLastBits(t *testing.T) {
	for tie, want := range map[float64]int{30.5: 30, 31.5: 32, 32.5: 32, 33.5: 34, -.5: 0} {
		for _, v := range []float64{tie - 1e-12, math.Nextafter(tie, -100), tie, math.Nextafter(tie, 100), tie + 1e-12} {
			if got := round(v); got != want {
				t.Errorf("round(%.17g) = %d, want %d", v, got, want)
			}
		}
	}
}

func TestStairsAreSorted(t *testing.T) {
	jagged := arc{dx: 1, dy: 1, bend: 1, corners: []image.Point{{4, 1}, {7, 2}, {8, 3}, {10, 4}, {11, 5}}}
	var treads []int
	for _, r := range jagged.stairs(image.Point{}) {
		if r.level {
			treads = append(treads, r.length)
		}
	}
	if want := []int{4, 3, 2, 1, 1}; !slices.Equal(treads, want) {
		t.Errorf("treads are %v, want %v", treads, want)
	}
}

func TestShavingTakesPimplesAndLeavesTips(t *testing.T) {
	pimpled := glyph("..x. .xxx .xxx xxxx .xxx .xxx").at(10, 10).mask()
	if want := glyph("..x. .xxx .xxx .xxx .xxx .xxx").at(10, 10).mask(); *pimpled.shaved() != *want {
		t.Error("want the pimple gone and the tip kept")
	}
}
