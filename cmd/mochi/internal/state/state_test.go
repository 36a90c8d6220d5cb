package state

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/adrg/xdg"
	"github.com/google/go-cmp/cmp"

	"mochi/behavior"
	"mochi/behavior/place"
	"mochi/behavior/terrain"
	"mochi/cmd/mochi/internal/config"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func loadConfig(t *testing.T, text string) config.Config {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	xdg.Reload()
	must(t, os.Mkdir(filepath.Dir(config.File()), 0o700))
	return loadFile(t, config.File(), text)
}

func loadFile(t *testing.T, path, text string) config.Config {
	must(t, os.WriteFile(path, []byte(text), 0o600))
	c, _, _ := config.Load(path)
	return c
}

func restart(t *testing.T, s *State) *State {
	doc, err := decode(s.snapshot().encode())
	must(t, err)
	return doc.state()
}

func TestOnlyAnEditOfTheSameFileIsAnEdit(t *testing.T) {
	usual, other := loadConfig(t, "size = 96\npets = ['a']"), filepath.Join(t.TempDir(), "other.toml")
	none, _, _ := config.Load(os.DevNull)
	s := &State{}
	s.Reconcile(usual)
	s.Out, s.Pet("a").Size = []string{"b"}, 200
	for i, c := range []config.Config{none, usual, loadFile(t, other, "size = 64"), usual, loadFile(t, other, "size = 64")} {
		s = restart(t, s)
		if s.Reconcile(c); s.Out == nil || s.Pet("a").Size != 200 {
			t.Fatalf("run %d cleared a choice", i)
		}
	}
	s = restart(t, s)
	if s.Reconcile(loadFile(t, other, "size = 65")); s.Out == nil || s.Pet("a").Size != 0 {
		t.Errorf("after an edit of the other file: %v, size %d", s.Out, s.Pet("a").Size)
	}
}

func TestSeveralOfAKind(t *testing.T) {
	s := &State{}
	s.Pet("mochi").Size = 200
	c := loadConfig(t, "[pet.mochi]\ncount = 3\nmultiply = 2\nhome = 'bar'\nhome_at = 0.5")
	s.Reconcile(c)
	want := Settings{Size: 200, Multiply: 2, Home: place.Home{Name: place.InTheBar, At: 0.5, HasAt: true}}
	diff := cmp.Diff([]string{"mochi", "mochi:2", "mochi:3"}, s.Wanted(c)) + cmp.Diff(want, s.Settings(c, "mochi:3"))

	spot := &place.Place{Output: "A", Feet: image.Pt(1, 2), Extent: image.Pt(3, 4), Hold: terrain.HoldLeft}
	home := &place.Place{Output: "B", Extent: image.Pt(5, 6), Hold: terrain.HoldBar}
	s.Remember("mochi", behavior.Memory{Place: spot, Home: home})
	s.Remember("mochi:2", behavior.Memory{Place: spot, Home: home, BondPoints: 9})
	s.Remember("mochi", behavior.Memory{BondPoints: 4})
	s.Out = []string{"mochi:3", "ember"}
	s = restart(t, s)
	diff += cmp.Diff(behavior.Memory{BondPoints: 9}, s.Recall("mochi")) + cmp.Diff(behavior.Memory{Place: spot, Home: home, BondPoints: 9}, s.Recall("mochi:2"))

	rehomed := s.Reconcile(loadConfig(t, "pet.mochi = {count = 2, home = 'left'}")).Rehomed
	diff += cmp.Diff(behavior.Memory{BondPoints: 9}, s.Recall("mochi:2"))
	diff += cmp.Diff([]string{"ember", "mochi", "mochi:2"}, s.Out) + cmp.Diff([]string{"mochi", "mochi:2", "mochi:3"}, rehomed)
	if diff != "" {
		t.Error(diff)
	}
}

func TestAnEditClearsOnlyItsOwnChoice(t *testing.T) {
	for _, c := range []struct{ before, after, cleared string }{
		{"size = 96", "size = 96 # same\ntray = false", ""},
		{"size = 96", "size = broken", ""},
		{"size = 96", "size = 97", "size"},
		{"size = 96", "", ""},
		{"size = 96", "pet.ember.size = 96", ""},
		{"size = 96\npet.ember.size = 64", "size = 96", ""},
		{"size = 96\npet.ember.size = 64", "size = 64", "size"},
		{"pets = ['a']", "", ""},
		{"pet.ember.count = 2", "", ""},
		{"", "size = 128", "size"},
		{"size = 96\npet.ember.size = 64", "size = 97\npet.ember.size = 64", ""},
		{"", "pet.ember.size = 64", "size"},
		{"", "pet.mochi = {size = 64, gravity = true}", ""},
		{"", "pets = []", "out"},
		{"pets = ['a']", "pets = ['a', 'b']", "out"},
		{"pets = []", "pets = []", ""},
		{"", "output = 'DP-2'", "place"},
		{"output = 'DP-2'", "output = 'DP-2'", ""},
		{"output = 'DP-2'", "output = 'dp-1'", ""},
		{"output = 'DP-2'", "", ""},
		{"", "home = 'bottom-right'", "place"},
		{"home = 'bar'", "home = 'bar'\nhome_at = 0", "place"},
		{"home_at = 0.5", "home_at = '50%'", ""},
		{"pet.ember.home = 'bar'", "pet.ember.home = 'bar'\nhome = 'left'\nhome_at = 1", ""},
		{"pet.ember.home_at = 1", "", ""},
		{"", "follow = true\nmanners = false\npet.ember.multiply = 2", ""},
		{"", "pet.ember.gravity = false", "gravity"},
		{"pet.ember.stay_put = true", "pet.ember.stay_put = false", "stay_put"},
		{"pet.ember.click_through = false", "", ""},
		{"", "pet.ember.click_through = false", "click_through"},
	} {
		s := &State{}
		s.Reconcile(loadConfig(t, c.before))
		s.Out = []string{"ember"}
		*s.Pet("ember") = Pet{
			Place: &Place{"DP-1", 1, 2, 3, 4, terrain.HoldBar}, Size: 200, BondPoints: 8,
			Gravity: new(true), StayPut: new(true), ClickThrough: new(true),
		}
		s = restart(t, s)
		s.Reconcile(loadConfig(t, c.after))

		pet := s.Pet("ember")
		var cleared []string
		for name, gone := range map[string]bool{
			"out": s.Out == nil, "place": pet.Place == nil, "size": pet.Size == 0, "bond": pet.BondPoints == 0,
			"gravity": pet.Gravity == nil, "stay_put": pet.StayPut == nil, "click_through": pet.ClickThrough == nil,
		} {
			if gone {
				cleared = append(cleared, name)
			}
		}
		if got := strings.Join(cleared, " "); got != c.cleared {
			t.Errorf("%q to %q cleared %q, want %q", c.before, c.after, got, c.cleared)
		}
	}
}

func TestAKeyThatGoesAndComesBackClearsNothing(t *testing.T) {
	lines := []string{
		"pets = ['ember']", "size = 96", "output = 'DP-2'", "home = 'bar'", "home_at = 0.5", "[pet.ember]", "size = 64", "output = 'DP-3'",
		"home = 'left'", "home_at = 0.2", "gravity = false", "stay_put = false", "click_through = false", "count = 2",
	}
	whole := strings.Join(lines, "\n")
	spoilt := []string{"", strings.Replace(whole, "pet.ember", "pet.embr", 1)}
	for i, line := range lines {
		spoilt = append(spoilt, strings.Join(lines[:i], "\n"))
		if line[0] != '[' {
			spoilt = append(spoilt, strings.Replace(whole, line, "x"+line, 1))
		}
	}
	for _, text := range spoilt {
		s := &State{}
		s.Reconcile(loadConfig(t, whole))
		s.Out = []string{"ember:3", "mochi"}
		for _, id := range s.Out {
			place := &Place{"DP-1", 1, 2, 3, 4, terrain.HoldBar}
			*s.Pet(id) = Pet{Place: place, Home: place, Size: 200, Gravity: new(true), StayPut: new(true), ClickThrough: new(true)}
		}
		want := s.snapshot()
		for _, text := range []string{text, whole} {
			s = restart(t, s)
			if edits := s.Reconcile(loadConfig(t, text)); edits.Pets || edits.Rehomed != nil {
				t.Errorf("%q counts as %+v", text, edits)
			}
		}
		if diff := cmp.Diff(want.Out, s.Out) + cmp.Diff(want.Pets, s.snapshot().Pets); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestAKeyThatComesBackChangedIsAnEdit(t *testing.T) {
	s := &State{}
	s.Reconcile(loadConfig(t, "size = 96"))
	s.Pet("mochi").Size = 200
	s.Reconcile(loadConfig(t, ""))
	s.Reconcile(loadConfig(t, "size = 97"))
	if size := s.Pet("mochi").Size; size != 0 {
		t.Errorf("the chosen size is still %d", size)
	}
}

func TestAChoiceOutlastsAStartWithoutTheConfig(t *testing.T) {
	c := loadConfig(t, "size = 96")
	s := &State{}
	s.Reconcile(c)
	s.Pet("mochi").Size = 200
	s.Reconcile(config.Default())
	s.Reconcile(c)
	if got := s.Settings(c, "mochi").Size; got != 200 {
		t.Errorf("size %d", got)
	}
}

func TestChoicesComeBeforeTablesBeforeGeneralKeys(t *testing.T) {
	c := loadConfig(t, "pets = ['a']\nsize = 96\noutput = 'X'\n[pet.a]\nsize = 64\noutput = 'Y'\ngravity = true\nstay_put = true")
	s := &State{}
	check := func(id string, want Settings) {
		t.Helper()
		if diff := cmp.Diff(want, s.Settings(c, id)); diff != "" {
			t.Error(diff)
		}
	}
	check("b", Settings{Size: 96, Output: "X"})
	check("a", Settings{Size: 64, Output: "Y", Gravity: new(true), StayPut: true})
	*s.Pet("a") = Pet{Size: 300, Gravity: new(false), StayPut: new(false), ClickThrough: new(true)}
	check("a", Settings{Size: 300, Output: "Y", Gravity: new(false), ClickThrough: true})

	if !slices.Equal(s.Wanted(config.Default()), []string{"mochi"}) || !slices.Equal(s.Wanted(c), []string{"a"}) {
		t.Error("without a choice, the config should say who is out")
	}
	s.Out = []string{}
	if got := s.Wanted(c); got == nil || len(got) > 0 {
		t.Errorf("after dismissing all: %#v", got)
	}
}

func TestTheChosenSoundHoldsUntilItsKeyIsEdited(t *testing.T) {
	s := &State{}
	s.Reconcile(loadConfig(t, "sound = 'work'"))
	s.Sound = behavior.Off
	for _, text := range []string{"sound = 'Work'\nvolume = 1", "", "sound = 'work'"} {
		s = restart(t, s)
		if s.Reconcile(loadConfig(t, text)); s.Sound != behavior.Off {
			t.Fatalf("%q cleared the choice", text)
		}
	}
	if s.Reconcile(loadConfig(t, "sound = 'all'")); s.Sound != "" {
		t.Errorf("after an edit the choice is %q", s.Sound)
	}
}
