package main

import (
	"math"

	"mochi/assets/wave"
)

const (
	soundRate = 8000 // no tone reaches 2.5 kHz
	// The peaks, as shares of full scale: a chime must be noticed, and touch need not be.
	chimePeak, touchPeak = 0.3, 0.15
)

// tone is one note. Its times are in seconds, and its pitches in Hz.
type tone struct {
	start, length float64
	from, to      float64 // the pitch glides
	attack        float64
	timbre        []float64 // the strength of each harmonic
	wobble        float64   // how far the pitch shivers, as a share
}

var (
	mellow = []float64{1, 0.12}
	bell   = []float64{1, 0.25, 0.08}
	reed   = []float64{1, 0.5, 0.35, 0.15, 0.08}
)

func pitched(start, length, pitch float64, timbre []float64) tone {
	return tone{start: start, length: length, from: pitch, to: pitch, attack: 0.008, timbre: timbre}
}

// sound is a built-in sound. The chimes differ in direction and in pitch, so that either tells them apart.
type sound struct {
	name  string
	peak  float64
	tones []tone
}

var sounds = []sound{
	// Two knocks on one high note.
	{"waiting", chimePeak, []tone{pitched(0, 0.15, 1175, mellow), pitched(0.19, 0.22, 1175, mellow)}},
	// Three quick notes up a major chord.
	{"done", chimePeak, []tone{pitched(0, 0.16, 523, bell), pitched(0.09, 0.16, 659, bell), pitched(0.18, 0.28, 784, bell)}},
	// Two low notes down, the second sagging. The harmonics carry them on a laptop's speaker.
	{"failed", chimePeak, []tone{pitched(0, 0.19, 330, reed), {start: 0.16, length: 0.31, from: 247, to: 220, attack: 0.012, timbre: reed}}},

	{"squish", touchPeak, []tone{
		{length: 0.11, from: 560, to: 300, attack: 0.012, timbre: mellow, wobble: 0.04},
		{start: 0.09, length: 0.13, from: 320, to: 470, attack: 0.03, timbre: mellow, wobble: 0.04},
	}},
	{"heart", touchPeak, []tone{{length: 0.34, from: 830, to: 990, attack: 0.05, timbre: mellow, wobble: 0.012}}},
	{"pickup", touchPeak, []tone{{length: 0.14, from: 330, to: 760, attack: 0.03, timbre: mellow}}},
	{"land", touchPeak, []tone{{length: 0.13, from: 260, to: 120, attack: 0.006, timbre: bell}}},
	{"bounce", touchPeak, []tone{{length: 0.08, from: 440, to: 350, attack: 0.005, timbre: bell}}},
}

// at gives the tone's level. The envelope begins and ends at zero with no slope, so there is no click.
func (n tone) at(t float64) (level float64) {
	const shiver = 28 // Hz
	if t -= n.start; t <= 0 || t >= n.length {
		return 0
	}
	share := t / n.length
	envelope := math.Pow(math.Sin(min(t/n.attack, 1)*math.Pi/2)*math.Cos(share*math.Pi/2), 2) * math.Exp(-1.5*share)
	phase := 2*math.Pi*t*(n.from+(n.to-n.from)*share/2) + n.wobble*n.from/shiver*math.Sin(2*math.Pi*shiver*t)
	for i, strength := range n.timbre {
		level += strength * math.Sin(float64(i+1)*phase)
	}
	return envelope * level
}

func (s sound) levels() []float64 {
	last := s.tones[len(s.tones)-1]
	levels, loudest := make([]float64, int((last.start+last.length)*soundRate)+1), 0.0
	for i := range levels {
		for _, n := range s.tones {
			levels[i] += n.at(float64(i) / soundRate)
		}
		loudest = max(loudest, math.Abs(levels[i]))
	}
	for i := range levels {
		levels[i] *= s.peak / loudest
	}
	return levels
}

func soundFiles() (files []file) {
	for _, s := range sounds {
		w := wave.Wave{Rate: soundRate}
		for _, level := range s.levels() {
			w.Add(level)
		}
		files = append(files, file{path: "assets/packs/props/" + s.name + ".wav", text: w.Encode()})
	}
	return files
}
