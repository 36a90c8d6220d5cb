package font

import (
	"bytes"
	"image"
	"math"
	"os"
	"os/exec"
	"testing"
)

func TestHas(t *testing.T) {
	for text, want := range map[string]bool{
		"Crème brûlée": true, "Cre\u0300me": true, "Кошка": true, "Γάτα": true, "a\u200db": true,
		"": false, " \u200d": false, "小猫": false, "Cat 🐱": false,
	} {
		if Has(text) != want {
			t.Errorf("Has(%q) is %v", text, !want)
		}
	}
}

func TestLinesKeepToTheirLimit(t *testing.T) {
	const text = "jumpy Crème 小 brûlée"
	for _, face := range []*Face{New(7, Medium), New(10, Medium), New(24, Bold)} {
		whole := face.Render(text, nil, math.MaxInt)
		for limit := -1; limit <= whole.Rect.Max.X; limit++ {
			line := face.Render(text, nil, limit)
			if line.Rect.Min.X < 0 || line.Rect.Max.X > max(limit, 0) || bytes.Equal(line.Pix, whole.Pix) != (limit == whole.Rect.Max.X) {
				t.Fatalf("within %d of %d it covers %v", limit, whole.Rect.Max.X, line.Rect)
			}
		}
	}
}

func TestLevelStrokesAreCrispAtEverySize(t *testing.T) {
	for capital := 7; capital <= 30; capital++ {
		for _, weight := range []Weight{Medium, Bold} {
			e := New(capital, weight).Render("E", nil, math.MaxInt)
			middle := (e.Rect.Min.X + e.Rect.Max.X) / 2
			if e.Rect.Min.Y != -capital || e.Rect.Max.Y != 0 || min(e.AlphaAt(middle, -capital).A, e.AlphaAt(middle, -1).A) < 0xe0 {
				t.Errorf("an E of %d pixels and weight %d covers %v, or is soft", capital, weight, e.Rect)
			}
		}
	}
}

func TestOtherScriptsComeFromTheSystem(t *testing.T) {
	const armenian, georgian = "Կ", "კ"
	if listed, _ := exec.Command("fc-list", ":charset=53f 10d9").Output(); len(listed) == 0 {
		t.Fatal("install fontconfig and fonts-dejavu-core")
	}
	face, glyphs := New(10, Medium), Find("a"+armenian+georgian)
	draw := func(text string, extra *Glyphs) *image.Alpha { return face.Render(text, extra, 100) }
	if !bytes.Equal(draw(armenian, nil).Pix, draw(georgian, nil).Pix) || bytes.Equal(draw(armenian, glyphs).Pix, draw(georgian, glyphs).Pix) {
		t.Error("both letters should be a box without the system's glyphs, and differ with them")
	}
	if Find("חתול") != nil || Find(armenian+"\U0010fffd") != nil {
		t.Error("text that cannot be drawn rightly got glyphs")
	}
	dejaVu, _ := exec.Command("fc-match", "--format=%{file}", ":charset=53f").Output()
	t.Setenv("PATH", t.TempDir())
	answer := "#!/bin/sh\necho 0 /dev/null; echo '0 " + string(dejaVu) + "'"
	if err := os.WriteFile(os.Getenv("PATH")+"/fc-match", []byte(answer), 0o700); err != nil || Find(armenian) == nil {
		t.Errorf("a font that cannot be read should give way to the next (%v)", err)
	}
	t.Setenv("PATH", "")
	if Find(armenian) != nil || Find("plain") == nil {
		t.Error("without fc-match, just the built-in font should be had")
	}
}
