package behavior_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"mochi/assets"
	"mochi/assets/importer"
	. "mochi/behavior"
	. "mochi/behavior/species"
)

const (
	traceLegend = "# seconds, state, clip/pose (< is mirrored), place, edge, routine; > is what the user does"
	scriptMark  = "\n== "
)

// TestTraces holds the creatures to what they did when the traces were recorded. After a
// deliberate change to the behaviour, a built-in pack or the importer, record them again and read the difference:
//
//	go test ./behavior -run TestTraces -update
func TestTraces(t *testing.T) {
	shimeji := importShimeji(t)
	for _, kind := range []*Species{mochi, ember, shimeji} {
		groups := map[string][]script{"hand": handScripts(), "commands": commandScripts(), "desktop": desktopScripts(), "days": dayScripts()}
		if kind == shimeji {
			groups["routines"] = routineScripts(kind)
		}
		for group, scripts := range groups {
			name := kind.ID + "-" + group
			t.Run(name, func(t *testing.T) {
				checkTrace(t, filepath.Join("testdata", "traces", name+".txt"), trace(t, kind, scripts))
			})
		}
	}
}

// importShimeji makes the 46 standard pictures. With no XML, they get the standard behaviours.
func importShimeji(t *testing.T) *Species {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := filepath.Join(t.TempDir(), "shimeji")
	must(os.Mkdir(dir, 0o700))
	for n := 1; n <= 46; n++ {
		img := image.NewNRGBA(image.Rect(0, 0, 128, 128))
		draw.Draw(img, image.Rect(32+n%3*2, 24+n%5*2, 96, 128), image.NewUniform(color.NRGBA{G: uint8(5 * n), A: 255}), image.Point{}, draw.Src)
		var file bytes.Buffer
		must(png.Encode(&file, img))
		must(os.WriteFile(filepath.Join(dir, fmt.Sprintf("shime%d.png", n)), file.Bytes(), 0o600))
	}
	source, err := importer.Open(dir, importer.Options{})
	must(err)
	defer source.Close()
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	xdg.Reload()
	library := assets.NewLibrary()
	for character, err := range source.Characters(t.Context(), func(int, string) {}) {
		must(err)
		character.ID = "shimeji"
		_, err = library.Install(t.Context(), assets.Bundles(character.Bundle), false)
		must(err)
	}
	pack, err := library.Open("shimeji")
	must(err)
	packs[pack.Species.ID] = pack
	return pack.Species
}

func trace(t *testing.T, kind *Species, scripts []script) string {
	var text strings.Builder
	total := newFigures()
	for _, s := range scripts {
		d := newDesk(t, s.settings, s.seed, s.desktop.outputs...)
		d.SetLayout(s.desktop.layout)
		d.Summon(kind.ID, kind, Choices{Size: DefaultSize, Gravity: kind.Gravity}, Memory{})
		d.pass(2 * second) // every script would begin with the same arrival
		r := d.record()
		s.play(d, &pet{Companion: d.Companion(kind.ID), desk: d, id: kind.ID})
		total.add(r.figures)
		fmt.Fprintf(&text, "%s%s\n%s\n# %v\n", scriptMark, s.name, strings.Join(r.lines, "\n"), r.figures)
	}
	return fmt.Sprintf("# %v\n%s\n%s", total, traceLegend, &text)
}

func checkTrace(t *testing.T, path, got string) {
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got == string(file) {
		return
	}
	was, is := strings.Split(string(file), scriptMark), strings.Split(got, scriptMark)
	t.Errorf("%s differs. If that is intended, run this test with -update.\nwas %s\nis  %s", path, firstLine(was[0]), firstLine(is[0]))
	for _, script := range is[1:] {
		i := slices.IndexFunc(was, func(old string) bool { return firstLine(old) == firstLine(script) })
		if i < 0 {
			t.Errorf("%q has not been recorded", firstLine(script))
		} else if was[i] != script {
			t.Errorf("%q:\n%s", firstLine(script), firstDifference(was[i], script))
		}
	}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// firstDifference shows where two traces of a script part, and the figures that end each.
func firstDifference(oldText, newText string) string {
	const context = 3
	was, is := strings.Split(strings.TrimSpace(oldText), "\n"), strings.Split(strings.TrimSpace(newText), "\n")
	same := 1
	for same < min(len(was), len(is))-1 && was[same] == is[same] {
		same++
	}
	var b strings.Builder
	show := func(mark string, lines []string) {
		for _, line := range lines {
			fmt.Fprintln(&b, mark, line)
		}
	}
	show(" ", was[max(1, same-context):same])
	show("-", was[same:min(same+context, len(was)-1)])
	show("+", is[same:min(same+context, len(is)-1)])
	show("-", was[len(was)-1:])
	show("+", is[len(is)-1:])
	return b.String()
}
