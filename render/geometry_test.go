package render

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestScaleConversions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scale := Scale(rapid.IntRange(60, 480).Draw(t, "scale"))
		n := rapid.IntRange(-3000, 3000).Draw(t, "length")
		if got, want := scale.ToDevice(Logical(n)), math.Floor(float64(n*int(scale))/120+0.5); float64(got) != want {
			t.Errorf("ToDevice = %d, want %v", got, want)
		}
		if got, want := scale.Cover(Device(n)), math.Ceil(float64(n*120)/float64(scale)); float64(got) != want {
			t.Errorf("Cover = %d, want %v", got, want)
		}
		want := n
		for want*int(scale)%120 != 0 {
			want++
		}
		if got := scale.Pad(Logical(n)); int(got) != want {
			t.Errorf("Pad = %d, want %d", got, want)
		}
	})
}

func TestRectAgreesWithImageRectangle(t *testing.T) {
	standard := func(r Rect[Device]) image.Rectangle {
		return image.Rectangle{image.Pt(int(r.Min.X), int(r.Min.Y)), image.Pt(int(r.Max.X), int(r.Max.Y))}
	}
	rapid.Check(t, func(t *rapid.T) {
		n := func() Device { return Device(rapid.IntRange(-4, 4).Draw(t, "n")) }
		r, s := box(n(), n(), n(), n()), box(n(), n(), n(), n())
		a, b := standard(r), standard(s)
		if standard(r.Intersect(s)) != a.Intersect(b) || r.Overlaps(s) != a.Overlaps(b) || r.Empty() != a.Empty() ||
			r.Contains(s.Min) != b.Min.In(a) || standard(r.Add(s.Min).sub(s.Max)) != a.Add(b.Min).Sub(b.Max) {
			t.Errorf("%v and %v", r, s)
		}
	})
}
