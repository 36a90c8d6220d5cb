package main

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"
)

// strength gives how much of a pitch the levels hold.
func strength(levels []float64, pitch int) float64 {
	var sum complex128
	for i, level := range levels {
		sum += cmplx.Rect(level, 2*math.Pi*float64(pitch*i)/soundRate)
	}
	return cmplx.Abs(sum)
}

// strongest gives the main pitch in a range, and its strength.
func strongest(levels []float64, from, to int) (pitch int, most float64) {
	for p := from; p < to; p += 10 + p/100 {
		if s := strength(levels, p); s > most {
			pitch, most = p, s
		}
	}
	return pitch, most
}

func loudest(levels []float64) float64 { return max(slices.Max(levels), -slices.Min(levels)) }

func TestSoundsAreShortSoftAndFreeOfClicks(t *testing.T) {
	const edge = soundRate / 2000
	for _, s := range sounds {
		levels := s.levels()
		if len(levels) >= soundRate/2 || loudest(levels) > 1.0/3 || loudest(levels) < 0.1 {
			t.Errorf("%s has %d samples, and a peak of %.2f", s.name, len(levels), loudest(levels))
		}
		if first, last := loudest(levels[:edge]), loudest(levels[len(levels)-edge:]); max(first, last) > 0.005 {
			t.Errorf("%s begins at %.4f and ends at %.4f", s.name, first, last)
		}
		// A click anywhere would spread over all pitches.
		_, body := strongest(levels, 100, 3000)
		if _, hiss := strongest(levels, 3000, soundRate/2); hiss > body/10_000 {
			t.Errorf("%s is only %.0f dB weaker above 3 kHz", s.name, 20*math.Log10(body/hiss))
		}
	}
}

func TestChimesDifferInPitchAndDirection(t *testing.T) {
	const tenth = soundRate / 10
	var starts []int
	for i, direction := range []float64{0, 1, -1} {
		levels := sounds[i].levels()
		first, _ := strongest(levels[:tenth], 100, 3000)
		last, _ := strongest(levels[2*tenth:], 100, 3000)
		if fifths := math.Round(12 * math.Log2(float64(last)/float64(first)) / 7); fifths != direction {
			t.Errorf("%s goes from %d to %d Hz", sounds[i].name, first, last)
		}
		starts = append(starts, first)
	}
	if 2*starts[0] < 3*starts[1] || 2*starts[1] < 3*starts[2] {
		t.Errorf("the chimes start at %v Hz", starts)
	}
}
