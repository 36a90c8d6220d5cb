package assets

import (
	"image"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"mochi/assets/internal/fixture"
	"mochi/assets/internal/folder"
	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

func shifts(clip *species.Clip) (all []image.Point) {
	for _, frame := range clip.Frames {
		all = append(all, frame.Shift)
	}
	return all
}

func TestFormat2(t *testing.T) {
	s := mustOpen(t, "testdata/format2").Species
	if s.Stature != 12 || s.Routines == nil || len(s.Routines.Routines) != 2 {
		t.Errorf("stature %d, routines %+v", s.Stature, s.Routines)
	}
	for name, want := range map[string][]image.Point{
		"idle": {{}, {}, {}}, "dangle": {{0, 3}, {0, 3}, {0, 3}}, "climb": {{1, 0}, {2, -1}, {3, 0}},
	} {
		if got := shifts(s.Clips[name]); !slices.Equal(got, want) {
			t.Errorf("%s is shifted by %v, want %v", name, got, want)
		}
	}
	for name, clip := range s.Clips {
		if clip.Emote != (name == "twirl") {
			t.Errorf("%s: emote is %v", name, clip.Emote)
		}
	}
}

func TestFormat1GivesLaterKeysAndNamesNoMeaning(t *testing.T) {
	toml, err := os.ReadFile("testdata/format2/pack.toml")
	if err != nil {
		t.Fatal(err)
	}
	files := fixture.Files{"pack.toml": []byte(strings.Replace(string(toml), "format = 2", "format = 1", 1)), "idle.png": fixture.Strip(3)}
	s := mustOpen(t, files.Write(t, t.TempDir())).Species
	if s.Stature != 0 || s.Clips["dangle"].Frames[0].Shift != (image.Point{}) || !s.Clips["work"].Emote || !s.Clips["climb"].Emote {
		t.Errorf("got %+v", s)
	}
}

func TestBadShiftsAreNamed(t *testing.T) {
	for _, shift := range []string{"3", "[]", "[1]", "[1, 2, 3]", "[1.5, 0]", "[[1, 2], 3]", "[0, 1025]", "'a'", "[[0, 1], [0, 2], [0, 3]]"} {
		files := packWith("format = 2\ncanvas = [16, 16]\n[clips.idle]\nshift = " + shift)
		_, faults := folder.Read(folder.Source{Path: files.Write(t, t.TempDir())})
		if len(faults) != 1 || !strings.Contains(faults[0].Error(), "clip idle: shift ") {
			t.Errorf("%s: %v", shift, faults)
		}
	}
}

// The released importer made testdata/codex-format1.
func TestCodexPetOfFormat1ShowsWork(t *testing.T) {
	pack := mustOpen(t, "testdata/codex-format1")
	clips := pack.Species.Clips
	for name, row := range map[string]string{"work": "typing", "wait": "look_around", "cheer": "review", "held_left": "walk", "held_right": "walk_left"} {
		if clips[name] == nil || clips[name].Emote || len(clips[name].Frames) != len(clips[row].Frames) ||
			!reflect.DeepEqual(pack.Picture(name, 2), pack.Picture(row, 2)) {
			t.Errorf("%s does not show the frames of %s: %+v", name, row, clips[name])
		}
	}
	if work := clips["work"]; work.Length() < time.Duration(len(work.Frames))*time.Second/3 {
		t.Errorf("work runs at over 3 frames a second: %+v", work)
	}
	if sad := clips["sad"]; sad.Emote || sad.LoopFrom != 4 || sad.LoopTo != 5 || len(clips["held"].Frames) != 8 {
		t.Errorf("sad is %+v, and held %+v", sad, clips["held"])
	}
	var ambient []string
	for _, move := range pack.Species.Moves {
		ambient = append(ambient, move.Clip)
	}
	if !slices.Equal(ambient, []string{"walk", "happy", "wave"}) {
		t.Errorf("by itself it plays %v", ambient)
	}
}

func TestStrayCharactersAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"name\u00a0= 'a'": "line 2: a no-break space", "name =\u00a0'a'": "line 2: a no-break space", "\u00a0name = 'a'": "a no-break space",
		"name = 'a'\u00a0": "a no-break space", "canvas = [16,\u00a016]": "a no-break space", "bond = true\u00a0": "a no-break space",
		"stature = 16\u00a0": "a no-break space", "[clips.idle]\u00a0": "a no-break space", "name = “a”": "a curly quote", "name\u200b = 'é'": "U+200B",
	} {
		_, faults := manifest.Parse([]byte("format = 2\r\n" + line))
		_, inRoutines := manifest.ParseRoutines([]byte("scale = 2\r\n"+line), nil, nil)
		if faults = append(faults, inRoutines...); len(faults) != 2 || !strings.Contains(faults[0].Error(), want) || faults[1].Cause != faults[0].Cause {
			t.Errorf("%q: %v", line, faults)
		}
	}
}

func TestFormat3(t *testing.T) {
	s := mustOpen(t, "testdata/format3").Species
	if r := s.Routines.Find("Picnic"); r == nil || !r.Scene || r.Gap != 90*time.Minute {
		t.Errorf("got %+v", r)
	}
	share := s.Routines.Find("Share")
	if seek, meet := share.Steps[1], share.Steps[3]; !share.Invites() || seek.Theirs != "picnic" || !seek.SameEdge || meet.Theirs != "Theirs" || meet.Routine != "Picnic" || !meet.Face {
		t.Errorf("got %+v", share)
	}
	if m := s.Moves; m[0].Trigger != species.Tickle || m[0].Variant != "picnic" || m[1].Trigger != species.Pester || m[2].Trigger != species.Shake {
		t.Errorf("got %+v", m)
	}
}

func TestFormat3HasSounds(t *testing.T) {
	pack := mustOpen(t, "testdata/format3")
	if sound, err := pack.Sound(pack.Species.Clips["picnic"].Sounds[1], 1); err != nil || sound.Rate != 16000 || len(sound.PCM) == 0 {
		t.Errorf("got %d bytes at %d, and %v", len(sound.PCM), sound.Rate, err)
	}
}

func TestBadSoundsAreNamed(t *testing.T) {
	for sounds, cause := range map[string]string{
		"'a.wav'": "must be a table", "{ first = 'a.wav' }": "must be a table", "{ -1 = 'a.wav' }": "must be a table", "{ 0 = 1 }": "must be a table",
		"{ 0 = '../a.wav' }": "leads out of the pack", "{ 9 = 'a.wav' }": "after the last",
	} {
		files := packWith("format = 3\ncanvas = [16, 16]\n[clips.idle]\nsounds = " + sounds)
		_, faults := folder.Read(folder.Source{Path: files.Write(t, t.TempDir())})
		if len(faults) != 1 || !strings.Contains(faults[0].Error(), "clip idle: sounds") || !strings.Contains(faults[0].Cause, cause) {
			t.Errorf("%s: %v", sounds, faults)
		}
	}
}

func TestASoundOnAJoinGoesToAFrameThatIsShown(t *testing.T) {
	files := packWith("format = 3\ncanvas = [16, 16]\n[clips.idle]\nframes = [0, 0, 0, 0]\nms = [10, 99, 99, 10]\nsounds = { 0 = 'a', 3 = 'b' }")
	if sounds := mustOpen(t, files.Write(t, t.TempDir())).Species.Clips["idle"].Sounds; sounds[1] != "a" || sounds[2] != "b" {
		t.Errorf("got %v", sounds)
	}
}

func TestFormat2HasNoScenes(t *testing.T) {
	text := "[[routines]]\nname = 'Picnic'\nscene = true\ngap_hours = 2\nsteps = [{ turn = 'around' }]"
	set, faults := manifest.ParseRoutines([]byte(text), &manifest.Manifest{Format: 2}, nil)
	if r := set.Routines[0]; r.Scene || r.Gap != 0 || len(faults) != 2 || manifest.FirstError(faults) != nil {
		t.Errorf("got %+v, and %v", r, faults)
	}
}
