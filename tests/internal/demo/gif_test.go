package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"testing"
	"time"
)

// sliding is a square on a small wallpaper, moved by that many pixels.
func sliding(x int) *image.RGBA {
	picture := dusk.paint(image.Pt(80, 60))
	draw.Draw(picture, image.Rect(x, 10, x+8, 18), image.NewUniform(color.RGBA{R: uint8(x), A: 0xff}), image.Point{}, draw.Src)
	return picture
}

// play gives each whole picture of a reel's GIF, and its delay.
func play(t *testing.T, r *reel) (pictures []*image.RGBA, delays []int) {
	t.Helper()
	var file bytes.Buffer
	if err := r.writeGIF(&file); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	shown := image.NewRGBA(decoded.Image[0].Rect)
	for _, patch := range decoded.Image {
		draw.Draw(shown, patch.Rect, patch, patch.Rect.Min, draw.Over)
		pictures = append(pictures, &image.RGBA{Pix: slices.Clone(shown.Pix), Stride: shown.Stride, Rect: shown.Rect})
	}
	return pictures, decoded.Delay
}

func TestGIFKeepsPixelsAndTimes(t *testing.T) {
	r := reel{end: 1000 * time.Millisecond}
	for i, ms := range []time.Duration{100, 140, 300, 500} {
		r.add(sliding([]int{0, 5, 5, 40}[i]), ms*time.Millisecond)
	}
	pictures, delays := play(t, &r)
	if want := []int{4, 36, 50}; !slices.Equal(delays, want) {
		t.Fatalf("delays are %v, want %v", delays, want)
	}
	for i, x := range []int{0, 5, 40} {
		if box := changed(pictures[i], sliding(x)); !box.Empty() {
			t.Errorf("picture %d is wrong in %v", i, box)
		}
	}
}

func TestGIFDropsFramesRatherThanSlowDown(t *testing.T) {
	r := reel{end: time.Second}
	for i := range 60 {
		r.add(sliding(i), time.Duration(i)*time.Second/60)
	}
	pictures, delays := play(t, &r)
	total := 0
	for _, delay := range delays {
		total += delay
	}
	if slices.Min(delays) < leastDelay || total < 100 || total > 100+leastDelay || len(pictures) < 45 {
		t.Errorf("one second became %d ticks: %v", total, delays)
	}
	if box := changed(pictures[len(pictures)-1], sliding(59)); !box.Empty() {
		t.Errorf("the last picture is wrong in %v", box)
	}
}
