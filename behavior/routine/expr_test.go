package routine

import (
	"image"
	"math"
	"strings"
	"testing"

	"mochi/behavior/clock"
	"mochi/behavior/terrain"
)

func evaluate(e *Expr) float64 {
	var desktop terrain.Desktop
	output := terrain.Output{Name: "DP-1", Bounds: image.Rect(100, 0, 900, 600)}
	desktop.Set([]terrain.Output{output}, terrain.Layout{WorkAreas: map[string]image.Rectangle{output.Name: image.Rect(100, 30, 900, 600)}})
	ground := terrain.NewGround(&desktop, terrain.Box{Half: 30, Height: 100})
	ground.Fit("")
	r := NewRunner("test", &Set{}, clock.New(1, 0), nil)
	r.Reset(Situation{Ground: &ground, Output: output, Spot: ground.Below(terrain.Vec{X: 300}, 0), Right: true, Zoom: 2, Count: 3})
	m := &memo{}
	first := r.number(e, m, 0)
	if strings.HasPrefix(e.source, "once") {
		return r.number(e, m, 0) - first
	}
	return first
}

func TestExpressions(t *testing.T) {
	for source, want := range map[string]float64{
		"1 + 2 * 3 - 8 / 4 % 3": 5, "-(2 - 5)": 3, "1 < 2 ? 7 : 8": 7, "not (1 > 2) and (0 or 1)": 1, "!1 || 2 <= 1": 0,
		"min(2, max(1, 5)) + abs(-1) + sign(-9) + floor(1.5) + ceil(1.5) + round(1.6) + sqrt(9)": 10,
		"X": 100, "area.top": 15, "screen.width": 400, "count": 3, "on.floor && facing_right && !on.window.top": 1,
		"pointer.x == x && !pointer.known": 1, "5 / window.width": 0, "sqrt(-1)": 0, "1e15 * 1e15": 1e15, "once(random())": 0,
		"!0 * 0 + 1": 2, "-2 * -3 - -1": 7, "9 - 3 - 2": 4, "0 ? 1 : 0 ? 2 : 3": 3, "1 or 1 and 0": 1, "1 < 2 == 1": 1, "3 > 2 > 1": 1, "1 < 3 < 2 < 4": 0,
		".5 + 1. + 1_0 + 0x1e-1 + 2.5E+1 + 010": 75.5, "true + +false": 1, "0 or.5": 1, "max(1, 2,) /* a */ + 1 // b\n + 1": 4,
		"dice == dice && dice > 0 && dice < 1": 1,
	} {
		if e, err := Parse(source); err != nil {
			t.Errorf("%s: %v", source, err)
		} else if got := evaluate(e); got != want {
			t.Errorf("%s = %v, want %v", source, got, want)
		}
	}
}

func TestOnlyNumbersAreWithinReach(t *testing.T) {
	for source, want := range map[string]string{
		"area.lft": "unknown name area.lft", "1 +": "unexpected", `"text"`: "unexpected", "min(1)": "no min that takes 1",
		"1..9999": "not a number", "map([1], #)": "no function map", "$env": "unexpected", "let a = 1; a": "unknown name let", "now()": "no function now",
		"": "unexpected end", "(1": "unexpected end", "1 2": `unexpected "2"`, "x = 1": `unexpected "="`, "1 ? 2": "unexpected end", "1 \u2212 2": "unexpected \"\u2212",
		"1e999": "not a number", "1 /* 2": "unexpected", strings.Repeat("0<(", 40) + "1" + strings.Repeat(")<2", 40): "limit of 256",
		strings.Repeat("1+", 200) + "1": "limit of 256", strings.Repeat("(", 3000): "limit of 2048",
	} {
		if _, err := Parse(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %q", source, err, want)
		}
	}
}

func FuzzExpressionsAreFinite(f *testing.F) {
	f.Add("area.left + random() * (window.width - 128) / y % 3")
	f.Add("on.floor ? -sin(1e300) : once(sqrt(x))")
	f.Add("not 0 < x <= 0x1e-.5e-1 or max(1_0, true,) /* a */ // b")
	f.Fuzz(func(t *testing.T, source string) {
		if e, err := Parse(source); err == nil && !(math.Abs(evaluate(e)) <= 2*largest) {
			t.Errorf("%s = %v", source, evaluate(e))
		}
	})
}
