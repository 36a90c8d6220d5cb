package importer

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mochi/assets"
	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/fixture"
	"mochi/assets/internal/manifest"
	"mochi/assets/studio"
	"mochi/behavior/species"
)

// pet is an imported character, installed and opened as the program would.
type pet struct {
	*draft.Character
	t    *testing.T
	pack *assets.Pack
}

// Result is all that one source gave.
type Result struct {
	Characters []*draft.Character
	Warnings   []string
}

// Read converts every character in path.
func Read(path string, options ...source.Options) (*Result, error) {
	im, err := Open(path, append(options, source.Options{})[0])
	if err != nil {
		return nil, err
	}
	defer im.Close()
	return collect(im)
}

func collect(im *Import) (*Result, error) {
	result := &Result{}
	for c, err := range im.Characters(context.Background(), func(int, string) {}) {
		if err != nil {
			return nil, err
		}
		result.Characters = append(result.Characters, c)
	}
	result.Warnings = im.Warnings()
	return result, nil
}

// importAll imports path, and holds each result to what every import promises.
func importAll(t *testing.T, path string, options ...source.Options) (pets []pet, warnings string) {
	t.Helper()
	result, err := Read(path, options...)
	if err != nil {
		t.Fatal(err)
	}
	fixture.Home(t)
	library := assets.NewLibrary()
	for _, c := range result.Characters {
		if _, err := library.Install(t.Context(), assets.Bundles(c.Bundle), false); err != nil {
			t.Fatal(err)
		}
		pack, err := library.Open(c.ID)
		if err != nil {
			t.Fatal(err)
		}
		entry, _ := library.Find(c.ID)
		if report := studio.Check(entry); report.Errors != nil || report.Warnings != nil {
			t.Errorf("%s: %+v", c.ID, report)
		}
		if body, canvas := pack.Species.Body(), pack.Species.Canvas; body.Max.Y != canvas.Y {
			t.Errorf("%s: the body %v does not stand on the canvas %v", c.ID, body, canvas)
		}
		pets = append(pets, pet{c, t, pack})
	}
	return pets, strings.Join(result.Warnings, "\n")
}

// importOne writes the files into a folder named Source, and imports the path below it.
func importOne(t *testing.T, files fixture.Files, path string, options ...source.Options) pet {
	t.Helper()
	pets, _ := importAll(t, filepath.Join(files.Write(t, filepath.Join(t.TempDir(), "Source")), path), options...)
	if len(pets) != 1 {
		t.Fatalf("%d characters", len(pets))
	}
	return pets[0]
}

// want compares a clip with a list such as "2>100 3<80": for each frame the
// figure's number, the way it faces, and its milliseconds.
func (p pet) want(clip, frames string) {
	p.t.Helper()
	var got []string
	if c := p.pack.Species.Clips[clip]; c != nil {
		for _, frame := range c.Frames {
			picture := p.pack.Picture(clip, frame.Cell)
			img, body, facing := picture.Image(), picture.Bounds(), ">"
			if img.NRGBAAt(body.Min.X, body.Min.Y) == fixture.Nose {
				facing = "<"
			}
			got = append(got, fmt.Sprint(img.NRGBAAt(pixel.BottomCentre(body).X, body.Max.Y-1).G, facing, frame.Hold.Milliseconds()))
		}
	}
	if got := strings.Join(got, " "); got != frames {
		p.t.Errorf("%s: clip %s is %q, want %q", p.ID, clip, got, frames)
	}
}

func (p pet) wantFacing(want species.Facing) {
	p.t.Helper()
	if got := p.pack.Species.Faces; got != want {
		p.t.Errorf("%s faces %q, want %q", p.ID, got, want)
	}
}

// box is where a clip's frame is drawn, relative to the feet.
func (p pet) box(clip string, frame int) image.Rectangle {
	picture := p.pack.Picture(clip, p.pack.Species.Clips[clip].Frames[frame].Cell)
	return picture.Bounds().Sub(pixel.BottomCentre(image.Rectangle{Max: picture.Canvas()}))
}

func wantLine(t *testing.T, lines []string, part string) {
	t.Helper()
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, part) }) {
		t.Errorf("no %q in %q", part, lines)
	}
}

func wantRefusal(t *testing.T, files fixture.Files, path, part string, options ...source.Options) {
	t.Helper()
	_, err := Read(filepath.Join(files.Write(t, t.TempDir()), path), options...)
	wantLine(t, []string{fmt.Sprint(err)}, part)
}

func TestSlug(t *testing.T) {
	for name, want := range map[string]string{
		"Kuro Shimeji!": "kuro-shimeji", "Émile’s Größe": "emiles-grosse", "Кошка": "koshka", "Γάτα": "gata",
		"しめじ": "shimezi", "둘리": "dulri", "ﾈｺ２": "neko2", "../../etc": "etc", "--force": "force",
		"奶蛙": "nai-wa", "猫 Tom": "mao-tom", "🐱": "pet-XXXX", "": "pet-XXXX", strings.Repeat("a", 99): strings.Repeat("a", 40),
	} {
		got := naming.Slug(name)
		if len(got) != len(want) || !strings.HasPrefix(got, strings.TrimSuffix(want, "XXXX")) || assets.CheckID(got) != nil {
			t.Errorf("slug(%q) = %q, want %q", name, got, want)
		}
	}
	if naming.Slug("🐱") == naming.Slug("🐶") {
		t.Error("two names share an id")
	}
}

func TestUnknownSourcesAreRefusedWithARemedy(t *testing.T) {
	wantRefusal(t, fixture.Files{"notes.txt": []byte("hello")}, "", "mochi pack new")
	wantRefusal(t, fixture.Files{"demo.png": []byte("text")}, "demo.png", "not a PNG")
	wantRefusal(t, fixture.Files{"pet.rar": nil}, "pet.rar", "the file is empty")
	wantRefusal(t, fixture.Files{"pet.aseprite": nil}, "", "Export Sprite Sheet")
	wantRefusal(t, fixture.Files{"pet.zip": shimejiImages("", 1).Zip()[:50]}, "pet.zip", "the archive is damaged")
	wantRefusal(t, fixture.Files{"conf/actions.xml": []byte(actionsXML)}, "", "images that conf/actions.xml names are missing")
	wantRefusal(t, fixture.Files{}, "nothing", "no such file")
}

func TestLimits(t *testing.T) {
	wide := fixture.PNG(image.NewGray(image.Rect(0, 0, manifest.MaxImageSide+1, 1)))
	many := fixture.Files{}
	for i := range 20_001 {
		many[fmt.Sprint(i)] = nil
	}
	declaring := func(sizes ...uint64) []byte {
		var out bytes.Buffer
		archive := zip.NewWriter(&out)
		for i, size := range sizes {
			if _, err := archive.CreateRaw(&zip.FileHeader{Name: fmt.Sprintf("shime%d.png", i+1), UncompressedSize64: size}); err != nil {
				t.Fatal(err)
			}
		}
		archive.Close()
		return out.Bytes()
	}
	vast := animatedGIF(make([]int, 40)...)
	copy(vast[6:], []byte{0, 8, 0, 8}) // a screen of 2048x2048
	for want, files := range map[string]fixture.Files{
		"limit of 20000 files":    {"a.zip": many.Zip()},
		"limit of 1024 MiB":       {"a.zip": declaring(1<<63, 1<<63)},
		"limit of 64 MiB":         {"a.zip": declaring(65 << 20)},
		"16384 pixels a side":     {"a.zip": fixture.Files{"shime1.png": wide}.Zip()},
		"limit of 1024 frames":    {"a.zip": fixture.Files{"a.gif": animatedGIF(make([]int, manifest.MaxFrames+1)...)}.Zip()},
		"limit of 128 megapixels": {"a.zip": fixture.Files{"a.gif": vast}.Zip()},
	} {
		wantRefusal(t, files, "a.zip", want)
	}
	huge := filepath.Join(fixture.Files{"a.zip": nil}.Write(t, t.TempDir()), "a.zip")
	if err := os.Truncate(huge, 512<<20+1); err != nil {
		t.Fatal(err)
	}
	_, err := Read(huge)
	wantLine(t, []string{fmt.Sprint(err)}, "limit of 512 MiB")
}

func TestNothingOutsideTheSourceIsRead(t *testing.T) {
	files := shimejiImages("pet/", 1)
	files["secret.png"] = fixture.PNG(codexSheetImage(oldRows))
	files["codex/pet.json"] = []byte(`{"spritesheetPath": "../secret.png"}`)
	files["linked/pet.json"] = []byte(`{"spritesheetPath": "sheet.png"}`)
	files["pet/actions.xml"] = []byte(`<Action Name="Stand"><Pose Image="/shime1.png"/><Pose Image="/../secret.png"/></Action>
		<Action Name="Walk"><Pose Image="/shime2.png"/></Action>`)
	dir := files.Write(t, t.TempDir())
	for _, link := range []string{"pet/shime2.png", "linked/sheet.png"} {
		if err := os.Symlink("../secret.png", filepath.Join(dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	pets, warnings := importAll(t, filepath.Join(dir, "pet"))
	pets[0].want("idle", "1<200")
	pets[0].want("walk", "")
	wantLine(t, []string{warnings}, "shime2.png: leads out of the pack")
	for _, path := range []string{"codex", "codex/pet.json", "linked/pet.json"} {
		_, err := Read(filepath.Join(dir, path))
		wantLine(t, []string{fmt.Sprint(err)}, "leads out of the pack")
	}
	wantRefusal(t, fixture.Files{"a.zip": shimejiImages("../", 1).Zip()}, "a.zip", "leads out of the archive")
}

func TestMochiPackIsCopiedWithItsLicence(t *testing.T) {
	inner := fixture.Files{
		"Block/pack.toml": []byte("# mine\nformat = 1\ncanvas = [16, 16]\n[clips.idle]\n"), "Block/idle.png": fixture.Strip(2),
		"Block/run.sh": []byte("true"), "Block/preview.gif": animatedGIF(1, 1), "licence.txt": []byte("terms"),
	}
	p := importOne(t, fixture.Files{"a.zip": inner.Zip()}, "a.zip")
	if p.ID != "block" || len(p.Files) != 3 || string(p.Files["LICENCE.txt"]) != "terms" || !bytes.HasPrefix(p.Files["pack.toml"], []byte("# mine")) {
		t.Errorf("%s has %d files", p.ID, len(p.Files))
	}
}

func TestMochiPackKeepsItsRoutines(t *testing.T) {
	pets, _ := importAll(t, "../testdata/format2")
	if set := pets[0].pack.Species.Routines; set == nil || set.Find("Patrol") == nil {
		t.Errorf("the routines are %+v", set)
	}
}

func TestLargeIllustrationShrinksWithoutAFringe(t *testing.T) {
	art := image.NewNRGBA(image.Rect(0, 0, 600, 600)) // transparent black around a pale disc
	pale := color.NRGBA{250, 220, 150, 255}
	for y := range 600 {
		for x := range 600 {
			if (x-300)*(x-300)+(y-300)*(y-300) < 290*290 {
				art.SetNRGBA(x, y, pale)
			}
		}
	}
	p := importOne(t, fixture.Files{"shime1.png": fixture.PNG(art)}, "")
	if !p.pack.Smooth || p.pack.Species.Canvas.Y != 384 {
		t.Fatalf("smooth %v, canvas %v", p.pack.Smooth, p.pack.Species.Canvas)
	}
	shown := p.pack.Picture("idle", 0).Image()
	for i := 0; i < len(shown.Pix); i += 4 {
		if shown.Pix[i+3] > 32 && shown.Pix[i] < pale.R-10 {
			t.Fatalf("a dark edge: %v", shown.Pix[i:i+4])
		}
	}
}

func TestEnlargedPixelArtIsRestored(t *testing.T) {
	small := fixture.Sheet(image.Pt(32, 32), 1, 1, image.Rect(8, 10, 24, 30))
	large := pixel.Remap(small, image.Rect(0, 0, 320, 320), func(x, y int) (int, int) { return x / 10, y / 10 })
	p := importOne(t, fixture.Files{"shime1.png": fixture.PNG(large)}, "")
	if p.want("idle", "0<10000"); p.pack.Smooth || p.pack.Species.Canvas != image.Pt(16, 20) {
		t.Errorf("smooth %v, canvas %v", p.pack.Smooth, p.pack.Species.Canvas)
	}
}

func TestPlainBackgroundIsRemoved(t *testing.T) {
	art := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	fixture.Fill(art, art.Rect, color.White)
	fixture.Fill(art, image.Rect(8, 9, 24, 28), fixture.Coat(1))
	art.Set(12, 8, fixture.Nose)
	fixture.Fill(art, image.Rect(12, 12, 14, 14), color.White) // an eye, which must stay
	p := importOne(t, fixture.Files{"shime1.png": fixture.PNG(art)}, "")
	wantLine(t, p.Warnings, "background was removed")
	if shown := p.pack.Picture("idle", 0).Image(); shown.Rect.Size() != image.Pt(16, 20) || shown.NRGBAAt(4, 4).A != 255 {
		t.Errorf("the canvas is %v, and the eye %v", shown.Rect, shown.NRGBAAt(4, 4))
	}
}
