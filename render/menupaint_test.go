package render

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"strings"
	"testing"
)

func TestMenuLooks(t *testing.T) {
	for _, scale := range usualScales {
		light := NewMenuView(sampleMenu(2), Light, scale, 600)
		press(light, "ddd")
		checkGolden(t, fmt.Sprint("menu-light-", scale.Float()), painted(light).image())

		dark := NewMenuView(sampleMenu(200), Dark, scale, 600)
		press(dark, "uuur")
		checkGolden(t, fmt.Sprint("menu-dark-", scale.Float()), painted(dark).image())
	}
	menu := sampleMenu(8)
	menu.Title, menu.Items[1] = "A title too long for the header", Item[string]{Label: "Wake", Symbol: SymbolWake}
	low := NewMenuView(menu, Light, Unscaled, 260)
	low.Scroll(1)
	press(low, "dddd")
	checkGolden(t, "menu-low", painted(low).image())
	named := NewMenuView(sampleMenu(8), Light, Unscaled, 600)
	press(named, "uuurr")
	checkGolden(t, "menu-long-name", painted(named).image())
	sub := NewMenuView(withRoutines(sampleMenu(2), 60), Dark, Unscaled, 260)
	press(sub, "drd")
	checkGolden(t, "menu-submenu", painted(sub).image())
}

func TestPaintReplacesAllAndHasAHardEdge(t *testing.T) {
	for _, scale := range usualScales {
		v := NewMenuView(sampleMenu(8), Dark, scale, 600)
		dst, fresh := dirtyTarget(v.size), painted(v)
		v.Paint(dst)
		for y := range int(v.size.Y) {
			if !bytes.Equal(dst.row(y), fresh.row(y)) {
				t.Fatalf("at scale %d row %d depends on what was there", scale, y)
			}
			for x := range int(v.size.X) {
				if c := dst.row(y).at(x); c != 0 && c.alpha() != opaque {
					t.Fatalf("at scale %d pixel %d,%d is translucent", scale, x, y)
				}
			}
		}
	}
}

func TestRepaintingMakesNoGarbage(t *testing.T) {
	v := NewMenuView(sampleMenu(200), Light, 150, 600)
	dst := painted(v)
	if n := testing.AllocsPerRun(5, func() { v.Step(0, 1); v.Paint(dst) }); n > 1 {
		t.Errorf("%v allocations for a repaint, want at most the page number", n)
	}
}

func TestSymbolsAreWellFormed(t *testing.T) {
	for s := SymbolWalk; s <= SymbolQuit; s++ {
		rows := strings.Fields(string(s.stencil()))
		if len(rows) == 0 || len(rows) > symbolWidth {
			t.Errorf("symbol %d has %d rows", s, len(rows))
		}
		for _, row := range rows {
			unknown := func(r rune) bool { return r != '.' && stencilColor(byte(r), 0) == 0 }
			if len(row) != symbolWidth || strings.ContainsFunc(row, unknown) {
				t.Errorf("symbol %d has the row %q", s, row)
			}
		}
	}
}

func TestTextLooks(t *testing.T) {
	sheet := image.NewNRGBA(image.Rect(0, 0, 900, 300))
	draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
	at := image.Pt(4, 4)
	for zoom := 1; zoom <= 2; zoom++ {
		for _, line := range []string{
			"ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789",
			"the quick brown fox jumps over the lazy dog",
			"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~ ¡¿«»°·×–—‘’“” ÆæÐðđĦħŁłŊŋØøŒœßÞþ",
			"Crème brûlée Žluťoučký kůň ďľĽ żółć ąę Åsa Ñandú Γάτα Őrült İı ç ș ï",
			"АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
			"съешь же ещё этих мягких французских булок да выпей чаю їєґ",
		} {
			if !CanDraw(line) || at.X+TextWidth(line, zoom) > sheet.Rect.Dx() {
				t.Errorf("%q cannot be drawn in full", line)
			}
			DrawText(sheet, at, line, ink.unpack(), zoom)
			at.Y += TextHeight(zoom) + 2*zoom
		}
	}
	checkGolden(t, "text", sheet)
}

func TestTextStaysInItsBox(t *testing.T) {
	const text = "Jumpy walk_left (12)"
	for zoom := 1; zoom <= 3; zoom++ {
		img := image.NewNRGBA(image.Rect(0, 0, 500, 70))
		DrawText(img, image.Pt(10, 10), text, ink.unpack(), zoom)
		got, want := NewPicture(img, img.Rect, false).Bounds(), image.Rect(10, 10, 10+TextWidth(text, zoom), 10+TextHeight(zoom))
		if !got.In(want) || got.Dx() < want.Dx()-2*zoom {
			t.Errorf("at zoom %d the text covers %v of %v", zoom, got, want)
		}
	}
}

func BenchmarkOpenMenu(b *testing.B) {
	menu := sampleMenu(200)
	b.ReportAllocs()
	for b.Loop() {
		painted(NewMenuView(menu, Light, Unscaled, 600))
	}
}

func BenchmarkRepaintMenu(b *testing.B) {
	v := NewMenuView(sampleMenu(200), Light, Unscaled, 600)
	dst := painted(v)
	b.ReportAllocs()
	for b.Loop() {
		v.Paint(dst)
	}
}
