package assets

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"mochi/assets/internal/fixture"
	"mochi/assets/internal/folder"
	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

const minimal = "format = 1\ncanvas = [16, 16]\n[clips.idle]\n"

func packWith(toml string) fixture.Files {
	return fixture.Files{"pack.toml": []byte(toml), "idle.png": fixture.Strip(2), "walk.png": fixture.Strip(4)}
}

func mustOpen(t *testing.T, dir string) *Pack {
	t.Helper()
	pack, err := openPack("block", folder.Source{Path: dir})
	if err != nil {
		t.Fatal(err)
	}
	return pack
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got error %v, want one line with %q", err, part)
		}
	}
}

func TestFormat1(t *testing.T) {
	pack := mustOpen(t, "testdata/format1")
	const ms = time.Millisecond
	even := func(cells int) []species.Frame {
		frames := make([]species.Frame, cells)
		for i := range frames {
			frames[i] = species.Frame{Cell: i, Hold: 120 * ms, Contact: i == 0}
		}
		return frames
	}
	want := &species.Species{
		ID: "block", Canvas: image.Pt(16, 16),
		Silhouettes: map[string]species.Silhouette{"idle": species.Measure(image.Rect(3, 4, 13, 16), func(int, int) bool { return true })},
		Faces:       species.FacesRight, Gravity: true, Bond: true,
		Clips: map[string]*species.Clip{
			"idle": {Name: "idle", Frames: []species.Frame{
				{Hold: 900 * ms, Contact: true}, {Cell: 1, Hold: 400 * ms}, {Cell: 2, Hold: 900 * ms}, {Cell: 1, Hold: 400 * ms},
			}},
			"gaze": {Name: "gaze", Frames: even(4), Poses: 2},
			"walk": {Name: "walk", Frames: []species.Frame{
				{Hold: 100 * ms, Contact: true}, {Cell: 1, Hold: 100 * ms, Step: 2},
				{Cell: 2, Hold: 100 * ms, Step: 3, Contact: true}, {Cell: 3, Hold: 100 * ms, Step: 1},
			}},
			"walk_left": {Name: "walk_left", Frames: even(3), Speed: 12.5},
			"typing":    {Name: "typing", Frames: even(3), LoopFrom: 1, LoopTo: 2},
		},
		Moves: []species.Move{
			{ID: "nod", Trigger: species.Click, Action: species.PlayAnimation, Clip: "typing", Cooldown: 1500 * ms},
			{ID: "wake", Trigger: species.Click, Action: species.ChangeState, Clip: "idle", Via: "typing", Bond: 3, Asleep: true, After: "nod"},
		},
	}
	if diff := cmp.Diff(want, pack.Species); diff != "" || pack.Name != "Block" || pack.Smooth {
		t.Errorf("%q, smooth %v (-want +got):\n%s", pack.Name, pack.Smooth, diff)
	}
	if got := pack.Picture("walk", 3).Image().NRGBAAt(8, 8); got != fixture.Coat(3) {
		t.Errorf("the second row's last cell has the colour %v", got)
	}
	files, _ := folder.Read(pack.files.Source)
	again, faults := manifest.Parse(files.Manifest.Encode(nil))
	again.Format = 1
	if diff := cmp.Diff(files.Manifest, again); diff != "" || faults != nil {
		t.Errorf("written and read again: %v\n%s", faults, diff)
	}
}

func TestFaultsNameFileClipAndCause(t *testing.T) {
	move := minimal + "[[moves]]\nid = 'm'\n"
	for toml, want := range map[string]string{
		"format = 4\ncanvas = 'later'":                           "format 4 is newer than this version of Mochi reads (3); update Mochi",
		"canvas = [16, 16]\n[clips.idle]":                        "format is missing",
		"format = 1\n\nname = oops":                              "pack.toml: line 3",
		"format = 1\ncanvas = [16, 16]":                          "the clip idle is missing",
		"format = 1\ncanvas = [16, 9999]\n[clips.idle]":          "canvas must hold whole numbers from 1 to 1024",
		"format = 1\ncanvas = [15, 16]\n[clips.idle]":            "idle.png: clip idle: 32x16 is not a whole number of 15x16 cells",
		minimal + "frames = [0, 2]":                              "clip idle: frames names cell 2, but idle.png has cells 0 to 1",
		minimal + "frames = []":                                  "frames has 0 entries",
		minimal + "ms = 0":                                       "ms must hold whole numbers from 1",
		minimal + "ms = [1, 2, 3]":                               "ms has 3 entries for 2 frames",
		minimal + "loop = [1, 0]":                                "loop must be [first, last]",
		minimal + "poses = 3":                                    "2 frames do not divide into 3 poses",
		minimal + "speed = nan":                                  "speed must be a number",
		minimal + "contact = [2]":                                "contact names position 2",
		minimal + "image = '../idle.png'":                        "leads out of the pack",
		minimal + "image = '/etc/passwd'":                        "leads out of the pack",
		minimal + "image = 'pack.toml'":                          "not a readable PNG",
		minimal + "[clips.jump]":                                 "jump.png: clip jump: no such file",
		minimal + "[clips.'a b']":                                "clip a b: not a valid name",
		move + "trigger = 'poke'":                                `move m: unknown trigger "poke"; use one of click,`,
		move + "trigger = 'click'\nclip = 'x'":                   `the pack has no clip "x"`,
		move + "trigger = 'drop'\naction = 'change_state'":       "needs a clip that names a state",
		move + "trigger = 'click'\naction = 'jump'\nafter = 'x'": `after names "x"`,
		minimal + strings.Repeat("#", manifest.MaxBytes):         "larger than the limit of 256 KiB",
		minimal + strings.Repeat("a.", 20_000) + "a = 1":         "limit of 10000 keys",
	} {
		_, err := openPack("block", folder.Source{Path: packWith(toml).Write(t, t.TempDir())})
		wantError(t, err, want)
	}
}

func TestBadImagesAreFoundAtOpen(t *testing.T) {
	outside := filepath.Join(packWith(minimal).Write(t, t.TempDir()), "walk.png")
	write := func(data []byte) func(string) error {
		return func(path string) error { return os.WriteFile(path, data, 0o644) }
	}
	for want, spoil := range map[string]func(path string) error{
		"leads out of the pack": func(path string) error { return os.Symlink(outside, path) },
		"not a regular file":    func(path string) error { return syscall.Mkfifo(path, 0o644) },
		"not a readable PNG":    write(fixture.Strip(4)[:60]),
		"over the limit":        write(fixture.PNG(image.NewGray(image.Rect(0, 0, manifest.MaxImageSide+16, 16)))),
	} {
		dir := packWith(minimal+"[clips.wave]").Write(t, t.TempDir())
		if err := spoil(filepath.Join(dir, "wave.png")); err != nil {
			t.Fatal(err)
		}
		_, err := openPack("block", folder.Source{Path: dir})
		wantError(t, err, "wave.png: clip wave: ", want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const toml = "Format = 1\r\nName = \"a\\u001b[2J\\n\\u202eb\"\r\nCanvas = [16.0, 16]\r\nArt = 'Smooth'\r\n[Clips.Idle]\r\nImage = 'Art\\Idle.png'\r\n"
	utf16 := []byte{0xff, 0xfe}
	for _, b := range []byte(toml) {
		utf16 = append(utf16, b, 0)
	}
	for _, data := range [][]byte{[]byte("\ufeff" + toml), utf16} {
		files := fixture.Files{"Pack.TOML": data, "art/IDLE.PNG": append(fixture.Strip(2), "trailing data"...)}
		pack := mustOpen(t, files.Write(t, t.TempDir()))
		if pack.Name != "a[2J b" || !pack.Smooth || len(pack.Species.Clips["idle"].Frames) != 2 {
			t.Errorf("got %+v", pack)
		}
	}
}

func FuzzOpen(f *testing.F) {
	whole, err := os.ReadFile("testdata/format1/pack.toml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(bytes.ReplaceAll(whole, []byte("more/grid"), []byte("idle")), fixture.Strip(4))
	f.Add([]byte(minimal), fixture.Strip(1))
	f.Fuzz(func(t *testing.T, toml, strip []byte) {
		pack, err := openPack("fuzz", folder.Source{FS: fstest.MapFS{"pack.toml": {Data: toml}, "idle.png": {Data: strip}}})
		if err != nil {
			if strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Errorf("not one plain line: %q", err)
			}
			return
		}
		for name, clip := range pack.Species.Clips {
			if len(clip.Frames) == 0 || clip.LoopTo > len(clip.Frames) || len(clip.Frames)%max(clip.Poses, 1) != 0 {
				t.Errorf("accepted %+v", clip)
			}
			for _, frame := range clip.Frames {
				if frame.Hold <= 0 || pack.Picture(name, frame.Cell).Canvas() != pack.Species.Canvas {
					t.Errorf("accepted %+v in %s", frame, name)
				}
			}
		}
	})
}
