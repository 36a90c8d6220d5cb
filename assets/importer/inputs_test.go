package importer

import (
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/fixture"
	"mochi/behavior/species"
)

// Each folder in testdata/inputs is a generated stand-in for a kind of real pack
// that once imported wrongly.
func input(t *testing.T, path string, options ...source.Options) []pet {
	t.Helper()
	pets, _ := importAll(t, filepath.Join("testdata", "inputs", path), options...)
	return pets
}

// sources lists where each clip came from, but for the clips of routines.
func (p pet) sources() map[string]string {
	from := map[string]string{}
	for _, m := range p.Mapped {
		if !strings.HasPrefix(m.Clip, "do_") {
			from[m.Clip] = m.From
		}
	}
	return from
}

// habits lists its ambient moves, such as "move:run".
func (p pet) habits() (all []string) {
	for _, move := range p.pack.Species.Moves {
		if move.Trigger == species.AmbientAct {
			all = append(all, string(move.Action)+":"+move.Clip)
		}
	}
	return all
}

// colours counts the visible pixels of a clip by their strongest channel, or as black.
func (p pet) colours(clip string) map[string]int {
	counts := map[string]int{}
	for _, frame := range p.pack.Species.Clips[clip].Frames {
		img := p.pack.Picture(clip, frame.Cell).Image()
		for pixel := range slices.Chunk(img.Pix, 4) {
			if most := slices.Max(pixel[:3]); pixel[3] > 0 && most < 10 {
				counts["black"]++
			} else if pixel[3] > 0 {
				counts[[]string{"red", "green", "blue"}[slices.Index(pixel, most)]]++
			}
		}
	}
	return counts
}

func TestInputsGetTheirClips(t *testing.T) {
	for path, want := range map[string]struct{ clips, emotes, habits string }{
		"gif-side-after-name": {
			"idle=stand_pip_right.gif idle_left=stand_pip_left.gif walk=walk_pip_right.gif walk_left=walk_pip_left.gif " +
				"sleep=sleeping_pip_right.gif sleep_left=sleeping_pip_left.gif", "", "move:walk",
		},
		"gif-gaits-as-emotes": {
			"idle=green_idle walk=green_walk_8 run=green_run walk_fast=green_walk_fast climb=green_wallclimb", "", "move:walk move:run move:walk_fast",
		},
		"big-emote-shrinks": {"idle=idle.gif kite=kite.gif", "kite", "play_animation:kite"},
		"pony-ini": {
			"idle=loiter_pip_right idle_left=loiter_pip_left walk=amble_pip_right walk_left=amble_pip_left " +
				"costume=costume_idle_right costume_left=costume_idle_left flight=fly_right flight_left=fly_left", "costume", "move:walk move:flight",
		},
		"apng-webp-folder/apng": {"idle=pip-idle.apng walk=pip-walk.apng", "", "move:walk"},
		"apng-webp-folder/webp": {"idle=pip-idle.webp walk=pip-walk.webp", "", "move:walk"},
		"png-frames":            {"idle=stand_0 walk=walk_0 sleep=sleep_0", "", "move:walk"},
	} {
		p := input(t, path)[0]
		from := p.sources()
		for pair := range strings.FieldsSeq(want.clips) {
			clip, file, _ := strings.Cut(pair, "=")
			if !strings.HasPrefix(from[clip], file) {
				t.Errorf("%s: %s is from %q, want %s", path, clip, from[clip], file)
			}
			delete(from, clip)
		}
		if len(from) > 0 || strings.Join(p.emotes(), " ") != want.emotes || strings.Join(p.habits(), " ") != want.habits {
			t.Errorf("%s: further clips %v, emotes %v, habits %v", path, from, p.emotes(), p.habits())
		}
		if walk := p.pack.Species.Clips["walk"]; walk != nil && len(walk.Frames) != 3 {
			t.Errorf("%s: the walk has %d frames", path, len(walk.Frames))
		}
		if guessed := slices.ContainsFunc(p.Guessed, func(line string) bool { return strings.Contains(line, "names") }); guessed == (path == "pony-ini") {
			t.Errorf("%s: guessed %q", path, p.Guessed)
		}
	}
}

func TestSpareGaitsHaveTheirOwnPace(t *testing.T) {
	clips := input(t, "gif-gaits-as-emotes")[0].pack.Species.Clips
	if walk, fast, run := clips["walk"].Speed, clips["walk_fast"].Speed, clips["run"].Speed; walk <= 0 || fast <= walk || run <= fast {
		t.Errorf("the speeds are %v, %v and %v", walk, fast, run)
	}
}

func TestBackgroundIsJudgedForTheWholeClip(t *testing.T) {
	if black := input(t, "gif-backdrop-flicker")[0].colours("typing")["black"]; black > 0 {
		t.Errorf("%d black pixels are left", black)
	}
	// In the last of a Shimeji's pictures, the creature covers too much of the border to tell.
	files := fixture.Files{}
	for name, body := range map[string]image.Rectangle{
		"shime1.png": image.Rect(8, 8, 24, 32), "shime2.png": image.Rect(9, 8, 24, 32), "shime3.png": image.Rect(0, 8, 32, 32),
	} {
		art := image.NewNRGBA(image.Rect(0, 0, 32, 32))
		fixture.Fill(art, art.Rect, color.Black)
		fixture.Fill(art, body, fixture.Coat(1))
		files[name] = fixture.PNG(art)
	}
	if black := importOne(t, files, "").colours("walk")["black"]; black > 0 {
		t.Errorf("%d black pixels are left in the Shimeji", black)
	}
}

func TestStatureIsTheCreaturesOwnHeight(t *testing.T) {
	for _, path := range []string{"big-emote-shrinks", "tall-pixel-art-size"} {
		p := input(t, path)[0]
		if kind := p.pack.Species; p.Smooth || kind.Stature != kind.Body().Dy() {
			t.Errorf("%s: smooth %v, stature %d, body %v", path, p.Smooth, kind.Stature, kind.Body())
		}
	}
}

func TestAsepriteSpritesAndLayers(t *testing.T) {
	pets := input(t, "aseprite-several-sprites")
	if len(pets) != 2 || pets[0].ID != "moth" || pets[0].colours("idle")["green"] > 0 || pets[1].colours("walk")["green"] == 0 {
		t.Errorf("%d characters; the first is %s", len(pets), pets[0].ID)
	}
	if seen := input(t, "aseprite-split-layers")[0].colours("walk"); seen["red"] == 0 || seen["blue"] == 0 {
		t.Errorf("the layers give %v", seen)
	}
}

func TestCodexPetDescribesItself(t *testing.T) {
	idle := input(t, "codex-own-frames")[0].pack.Species.Clips["idle"]
	if len(idle.Frames) != 3 || idle.Length().Milliseconds() != 750 {
		t.Errorf("idle is %+v", idle)
	}
	toml := string(input(t, "codex-credit")[0].Files["pack.toml"])
	wantLine(t, []string{toml}, "author = \"Example Artist\"\nlicense = \"CC-BY-4.0\"")

	sheet := fixture.Files{"spritesheet.png": fixture.Strip(6)}
	const grid = `{"frame": {"width": 16, "height": 16, "columns": 6, "rows": 1}, "animations": {"idle": {"frames": [1, 0], "fps": 2.5}, `
	p := importOne(t, with(sheet, "pet.json", grid+`"move_right": {"frames": [2, 3]}, "Spin": {"frames": [4, 5], "fps": 10}}}`), "")
	p.want("idle", "1<400 0<400")
	p.want("walk", "2<125 3<125")
	p.want("spin", "4<100 5<100")
	wantRefusal(t, with(sheet, "pet.json", grid+`"wave": {"frames": [6]}}}`), "", "wave names frame 6, but the sheet has 0 to 5")
	wantRefusal(t, with(sheet, "pet.json", grid+`"wave": {"frames": [1], "fps": 0}}}`), "", "wave has fps 0")
	wantRefusal(t, with(sheet, "pet.json", strings.Replace(grid, `"columns": 6`, `"columns": 5`, 1)+`"a": {}}}`), "", `correct "frame"`)
}

func TestCodexRowsMeanWork(t *testing.T) {
	p := importOne(t, with(fixture.Files{"spritesheet.png": fixture.PNG(codexSheetImage(oldRows))}, "pet.json", "{}"), "")
	from := p.sources()
	for clip, row := range map[string]string{"work": "running", "wait": "waiting", "sad": "failed", "cheer": "review"} {
		if from[clip] != row || p.pack.Species.Clips[clip].Emote {
			t.Errorf("%s is from %q, and the emotes are %v", clip, from[clip], p.emotes())
		}
	}
	p.want("held", "0<120 0<120 1<120 2<120 3<120 3<120 4<120 5<220")
	p.want("held_left", "8<120 9<120 10<120 11<120 12<120 13<120 14<120 15<220")
	if got := strings.Join(p.habits(), " "); got != "move:walk play_animation:happy play_animation:wave" {
		t.Errorf("by itself it does %s", got)
	}
}

func TestShimejiInputs(t *testing.T) {
	if emotes := input(t, "shimeji-broadcast")[0].emotes(); !slices.Equal(emotes, []string{"offer"}) {
		t.Errorf("the emotes are %v", emotes)
	}
	if pets := input(t, "shimeji-sides-and-phantom"); len(pets) != 1 || pets[0].emotes() != nil {
		t.Errorf("%d characters, with the emotes %v", len(pets), pets[0].emotes())
	}
}

func TestPlainSheet(t *testing.T) {
	p := input(t, "png-grid/media/Pip.png", source.Options{Cell: image.Pt(32, 32), Rows: []string{"idle", "walk"}})[0]
	if want := []draft.Mapping{{Clip: "idle", From: "row 1", Frames: 1}, {Clip: "walk", From: "row 2", Frames: 3}}; !slices.Equal(p.Mapped, want) {
		t.Errorf("mapped %v", p.Mapped)
	}
	strips := fixture.Files{"Idle.png": fixture.Strip(2), "Run.png": fixture.Strip(3), "Run.json": []byte("{}")}
	wantRefusal(t, strips, "Run.png", "--cell WxH and --rows")
	importOne(t, strips, "", source.Options{Cell: image.Pt(16, 16)}).want("walk", "0<120 1<120 2<120")
	wantRefusal(t, strips, "", "--cell WxH and --rows")
	wantRefusal(t, strips, "Run.png", "correct --cell", source.Options{Cell: image.Pt(20, 16)})
	wantRefusal(t, strips, "Run.png", "names 2 rows", source.Options{Cell: image.Pt(16, 16), Rows: []string{"idle", "walk"}})
}

func TestRefusalsNameWhatWasFound(t *testing.T) {
	for path, want := range map[string]string{"png-grid": "--cell WxH and --rows", "esheep-xml": "an eSheep"} {
		if _, err := Read(filepath.Join("testdata", "inputs", path)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", path, err)
		}
	}
	pointer := []byte("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n")
	wantRefusal(t, fixture.Files{"Pip.jar": fixture.Files{"Main.class": nil}.Zip()}, "Pip.jar", "the folder or zip around it")
	wantRefusal(t, fixture.Files{"pet.json": []byte("{}"), "spritesheet.webp": pointer}, "", "a Git LFS pointer")
	wantRefusal(t, fixture.Files{"idle.gif": pointer}, "", "a Git LFS pointer")
	wantRefusal(t, fixture.Files{"shime1.png": pointer}, "", "a Git LFS pointer")
	wantRefusal(t, fixture.Files{"idle_0.png": pointer, "idle_1.png": pointer}, "", "a Git LFS pointer")
	wantRefusal(t, fixture.Files{"pet.json": []byte("{\n\"id\": \"a\",\n}")}, "", "pet.json: line 3: not valid JSON")
	wantRefusal(t, fixture.Files{"a.json": []byte("{\"frames\":\n\u00a0[{\"frame\": {\"w\": 1}}]}")}, "", "line 2: not valid JSON: a no-break space")
}
