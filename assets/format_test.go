package assets

import (
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"mochi/assets/internal/fixture"
	"mochi/assets/internal/folder"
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
	if s.Stature != 12 {
		t.Errorf("stature %d", s.Stature)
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
