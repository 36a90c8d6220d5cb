package studio

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mochi/assets"
	"mochi/assets/internal/fixture"
)

var (
	cell = image.Pt(32, 32)
	body = image.Rect(8, 12, 24, 32)
)

// packOf writes a pack with a plain idle and one more clip.
func packOf(t *testing.T, clip string, art image.Image) assets.Entry {
	files := fixture.Files{"idle.png": fixture.PNG(fixture.Sheet(cell, 1, 1, body))}
	toml := "format = 1\ncanvas = [32, 32]\n[clips.idle]\n"
	if files[clip+".png"] = fixture.PNG(art); clip != "idle" {
		toml += "[clips." + clip + "]\nms = 600\n"
	}
	files["pack.toml"] = []byte(toml)
	return assets.Entry{ID: "block", Path: files.Write(t, t.TempDir())}
}

func written(t *testing.T, bundle assets.Bundle, err error) assets.Entry {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	return assets.Entry{ID: bundle.ID, Path: fixture.Files(bundle.Files).Write(t, t.TempDir())}
}

func TestCopiesOfTheBuiltInPacksAreFaultless(t *testing.T) {
	fixture.Home(t)
	for _, pack := range assets.NewLibrary().List() {
		bundle, err := Copy("blob", pack)
		if report := Check(written(t, bundle, err)); report.Errors != nil || report.Warnings != nil || report.Clips < 20 {
			t.Errorf("%s: %+v", pack.ID, report)
		}
	}
}

func TestStarterHasOnePictureAndSoundAdvice(t *testing.T) {
	bundle, err := Starter("blob")
	if report := Check(written(t, bundle, err)); report.Errors != nil || report.Warnings != nil || report.Clips != 1 || len(bundle.Files) != 2 {
		t.Errorf("%d files, %+v", len(bundle.Files), report)
	}
	// Every line that is offered works once its # is taken off.
	toml := regexp.MustCompile(`(?m)^# (\[.*|\w+ = .*)$`).ReplaceAll(bundle.Files["pack.toml"], []byte("$1"))
	for _, clip := range regexp.MustCompile(`clips\.(\w+)`).FindAllSubmatch(toml, -1) {
		bundle.Files[string(clip[1])+".png"] = bundle.Files["idle.png"]
	}
	bundle.Files["pack.toml"] = toml
	if report := Check(written(t, bundle, nil)); report.Errors != nil || report.Clips < 8 || report.Moves != 1 ||
		strings.Contains(strings.Join(report.Warnings, ""), "pack.toml") {
		t.Errorf("%+v", report)
	}
}

func TestCopyKeepsTheTermsAndTheEmotes(t *testing.T) {
	model := packOf(t, "peek", fixture.Sheet(cell, 1, 1, body))
	terms := fixture.Files{"ASSET-LICENSE.md": []byte("a"), "COPYING": []byte("b"), "LICENSES/CC0-1.0.txt": []byte("c"), "credits.txt": []byte("d")}
	terms.Write(t, model.Path)
	bundle, err := Copy("blob", model)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range terms {
		if !bytes.Equal(bundle.Files[name], text) {
			t.Errorf("%s was not copied", name)
		}
	}
	if toml := string(bundle.Files["pack.toml"]); !strings.Contains(toml, "emote = true") {
		t.Errorf("peek was an emote in format 1, but the copy is\n%s", toml)
	}
}

func TestWarnings(t *testing.T) {
	rimmed := func(rim func(i int) color.NRGBA) image.Image {
		img := image.NewNRGBA(image.Rectangle{Max: cell})
		for y := body.Min.Y; y < body.Max.Y; y++ {
			fixture.Fill(img, image.Rect(body.Min.X, y, body.Max.X, y+1), rim(y))
		}
		fixture.Figure(img, body.Inset(1), 0)
		return img
	}
	chequered := func(side int, over image.Rectangle) image.Image {
		img := image.NewNRGBA(image.Rectangle{Max: cell})
		for y := over.Min.Y; y < over.Max.Y; y++ {
			for x := over.Min.X; x < over.Max.X; x++ {
				img.Set(x, y, color.Gray{Y: uint8(255 - 51*((x/side+y/side)%2))})
			}
		}
		fixture.Figure(img, body, 0)
		return img
	}
	boxed := image.NewNRGBA(image.Rectangle{Max: cell})
	fixture.Fill(boxed, boxed.Rect, color.White)
	shifted := func(dx, dy int) image.Image { return fixture.Sheet(cell, 1, 1, body.Add(image.Pt(dx, dy))) }

	for _, test := range []struct {
		clip string
		art  image.Image
		want string
	}{
		{"wave", shifted(1, 0), ""},
		{"walk", shifted(7, 0), ""},
		{"wave", shifted(7, 0), "wave.png: clip wave: jump: its first frame (cell 0) differs from the idle pose"},
		{"put_down", shifted(2, 0), "clip put_down: jump: its last frame"},
		{"idle", shifted(0, -6), "the feet are 6 pixels above"},
		{"walk", image.NewNRGBA(image.Rectangle{Max: cell}), "cell 0 is empty"},
		{"idle", boxed, "no transparent pixel"},
		{"idle", chequered(4, image.Rectangle{Max: cell}), "checkerboard"},
		{"idle", chequered(8, image.Rectangle{Max: cell}), "checkerboard"},
		{"idle", chequered(3, image.Rect(2, 1, 30, 32)), "checkerboard"},
		{"idle", rimmed(func(int) color.NRGBA { return color.NRGBA{255, 255, 255, 120} }), "white matte halo"},
		{"idle", rimmed(func(y int) color.NRGBA { return color.NRGBA{uint8(200 + y), 220, 240, 255} }), "white matte halo"},
		{"idle", rimmed(func(int) color.NRGBA { return color.NRGBA{20, 240, 20, 255} }), "green matte halo"},
		{"idle", rimmed(func(int) color.NRGBA { return color.NRGBA{255, 255, 255, 255} }), ""}, // a drawn outline
		{"idle", rimmed(func(int) color.NRGBA { return color.NRGBA{40, 0, 200, 120} }), ""},    // a clean soft edge
	} {
		report := Check(packOf(t, test.clip, test.art))
		got := strings.Join(report.Warnings, "\n")
		if report.Errors != nil || !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%s: want %q, got %+v", test.clip, test.want, report)
		}
	}
}

func TestPostureThatIsTooLargeIsNamed(t *testing.T) {
	dir := fixture.Files{
		"pack.toml": []byte("format = 2\ncanvas = [16, 16]\n[clips.idle]\n[clips.peek]\nimage = 'idle.png'\n[clips.bar]\nimage = 'idle.png'"),
		"idle.png":  fixture.Strip(1),
	}.Write(t, t.TempDir())
	if report := Check(assets.Entry{Path: dir}); len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], "clip peek: its first frame has over 40%") {
		t.Errorf("got %+v", report)
	}
}

func TestCheckFindsEveryError(t *testing.T) {
	corrupt := fixture.Strip(2)
	corrupt[len(corrupt)-20] ^= 0xff
	dir := fixture.Files{
		"pack.toml": []byte("format = 1\ncanvas = [16, 16]\ncolour = 1\n[clips.idle]\n[clips.walk]\n[clips.held]\n[clips.fall]\nimage = 'idle.png'\nframes = 5"),
		"idle.png":  fixture.PNG(image.NewNRGBA(image.Rect(0, 0, 16, 16))),
		"walk.png":  corrupt,
	}.Write(t, t.TempDir())
	report := Check(assets.Entry{Path: dir})
	for _, want := range []string{"idle.png: clip idle: the first", "walk.png: clip walk: not a readable", "held.png: clip held: no such", "pack.toml: clip fall: frames"} {
		if !slices.ContainsFunc(report.Errors, func(line string) bool { return strings.HasPrefix(line, want) }) {
			t.Errorf("no %q in %q", want, report.Errors)
		}
	}
	if !slices.Equal(report.Warnings, []string{`pack.toml: unknown key "colour" is ignored`}) {
		t.Errorf("warnings: %q", report.Warnings)
	}
}

func countColour(img image.Image, want color.NRGBA) (n int) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if color.NRGBAModel.Convert(img.At(x, y)) == want {
				n++
			}
		}
	}
	return n
}

func TestSheetShowsEveryFrameCrisplyAndLabelled(t *testing.T) {
	var out bytes.Buffer
	if err := WriteSheet(&out, packOf(t, "walk", fixture.Sheet(cell, 20, 1, body)), nil); err != nil {
		t.Fatal(err)
	}
	sheet, err := png.Decode(&out)
	if err != nil {
		t.Fatal(err)
	}
	const zoom = sheetSize / 32
	if got, want := countColour(sheet, fixture.Coat(19)), (body.Dx()*body.Dy()-2)*zoom*zoom; got != want {
		t.Errorf("the last frame has %d pixels, want %d", got, want)
	}
	if countColour(sheet, ink) == 0 {
		t.Error("no labels")
	}
}

func TestAnimationKeepsOrderColourAndTime(t *testing.T) {
	pack := packOf(t, "walk", fixture.Sheet(cell, 2, 1, body))
	var out bytes.Buffer
	if err := WriteAnimation(&out, pack, []string{"walk"}); err != nil {
		t.Fatal(err)
	}
	animation, err := gif.DecodeAll(&out)
	if err != nil || !slices.Equal(animation.Delay, []int{60, 60}) {
		t.Fatalf("%v, %+v", err, animation)
	}
	for i, frame := range animation.Image {
		if countColour(frame, fixture.Coat(i)) == 0 {
			t.Errorf("frame %d lacks its colour", i)
		}
	}
	if err := WriteAnimation(&out, pack, []string{"run"}); err == nil || !strings.Contains(err.Error(), "idle, walk") {
		t.Errorf("an unknown clip: %v", err)
	}
}
