package font

import (
	"flag"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func init() {
	// The same cases on every run, unless the command line gives another seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

func TestEveryGlyphIsDefinedOnceAndLeavesInk(t *testing.T) {
	seen := map[string]bool{}
	for line := range strings.Lines(glyphTable) {
		name, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name == "//" {
			continue
		}
		if seen[name] {
			t.Errorf("%s is defined twice", name)
		}
		seen[name] = true
		for capital := 7; capital <= 36; capital++ {
			strokes, err := parseOutline(text)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			glyph := New(capital, Weight(capital%3)).rasterize(strokes)
			if slices.Max(glyph.Pix) < solid {
				t.Errorf("%s leaves no ink at size %d", name, capital)
			}
		}
	}
}

func TestHas(t *testing.T) {
	var ascii strings.Builder
	for r := ' '; r <= '~'; r++ {
		ascii.WriteRune(r)
	}
	for text, want := range map[string]bool{
		ascii.String(): true, "Crème brûlée": true, "Žluťoučký kůň": true, "Łódź, żółć": true, "Tiếng Việt, phở": true,
		"Ærø, Þór, Straße": true, "Ёжик їсть": true, "Ｍｏｃｈｉ…": true, "Cafe\u0301": true,
		"もち": false, "Mochi 🍡": false, "قطة": false, "a\x1b[0m": false, "a\xff": false, "": false, " \n": false, "\u0301": false,
	} {
		if got := Has(text); got != want {
			t.Errorf("Has(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestStraightStrokesAreWholePixels(t *testing.T) {
	for capital := 7; capital <= 36; capital++ {
		for _, weight := range []Weight{Regular, Medium, Bold} {
			face := New(capital, weight)
			for _, text := range []string{"I", "T", "L"} {
				line := face.Render(text, math.MaxInt)
				if line.Rect.Min.Y != -capital || line.Rect.Max.Y != 0 {
					t.Errorf("%s at size %d spans %v", text, capital, line.Rect)
				}
				y := -capital / 2
				for x := range line.Rect.Max.X {
					if a := line.AlphaAt(x, y).A; a != 0 && a != 0xff {
						t.Errorf("%s at size %d has a grey stem: %#x", text, capital, a)
					}
				}
			}
			bar := face.Render("—", math.MaxInt)
			for y := bar.Rect.Min.Y; y < bar.Rect.Max.Y; y++ {
				if a := bar.AlphaAt(bar.Rect.Dx()/2, y).A; a != 0xff {
					t.Errorf("a dash at size %d has a grey row: %#x", capital, a)
				}
			}
		}
	}
}

func TestEquivalentTextLooksTheSame(t *testing.T) {
	render := func(text string) *image.Alpha { return New(10, Medium).Render(text, math.MaxInt) }
	for _, pair := range [][2]string{{"Café", "Cafe\u0301"}, {"a b", " a\n\tb "}, {"Neko", "Neko猫\u0301"}} {
		if !reflect.DeepEqual(render(pair[0]), render(pair[1])) {
			t.Errorf("%q and %q differ", pair[0], pair[1])
		}
	}
	for accented, plain := range map[string]string{"é": "e", "ę": "e", "ệ": "ê", "ť": "t", "ơ": "o"} {
		if reflect.DeepEqual(render(accented), render(plain)) {
			t.Errorf("%s lost its mark", accented)
		}
	}
}

func TestLongTextEndsInAnEllipsis(t *testing.T) {
	line := New(10, Regular).Render(strings.Repeat("Wide ", 100), 60)
	var tail []uint8
	for x := line.Rect.Max.X - 5; x < line.Rect.Max.X; x++ {
		tail = append(tail, line.AlphaAt(x, -1).A)
	}
	if want := []uint8{0xff, 0, 0xff, 0, 0xff}; line.Rect.Max.X < 45 || !reflect.DeepEqual(tail, want) {
		t.Errorf("the line is %d wide and ends in %x, want about 60 and three dots", line.Rect.Max.X, tail)
	}
}

func TestAnyTextStaysInItsLine(t *testing.T) {
	face := New(10, Medium)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("ÅiWtL .\u0301\u030c\u0328\u031b")))).Draw(t, "text")
		limit := rapid.IntRange(-5, 200).Draw(t, "limit")
		if got := face.Render(text, limit).Rect; !got.In(image.Rect(0, -22, max(limit, 0), 6)) {
			t.Fatalf("covers %v", got)
		}
	})
}
