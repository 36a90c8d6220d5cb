package state

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mochi/cmd/mochi/internal/config"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func loadConfig(t *testing.T, text string) config.Config {
	path := filepath.Join(t.TempDir(), "config.toml")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	c, _, _ := config.Load(path)
	return c
}

func TestAnEditClearsOnlyItsOwnChoice(t *testing.T) {
	for _, c := range []struct{ before, after, cleared string }{
		{"size = 96", "size = 96 # same\ntray = false", ""},
		{"size = 96", "size = broken", ""},
		{"size = 96", "size = 97", "size"},
		{"size = 96", "", "size"},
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
		{"", "pet.ember.gravity = false", "gravity"},
		{"pet.ember.stay_put = true", "pet.ember.stay_put = false", "stay_put"},
		{"pet.ember.click_through = false", "", "click_through"},
	} {
		s := &State{}
		s.Reconcile(loadConfig(t, c.before))
		s.Out = []string{"ember"}
		*s.Pet("ember") = Pet{
			Place: &Place{"DP-1", 1, 2, 3, 4}, Size: 200, BondPoints: 8,
			Gravity: new(true), StayPut: new(true), ClickThrough: new(true),
		}
		s, err := decode(encode(s)) // the edit is made while Mochi is not running
		must(t, err)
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

	if s.Wanted(config.Default()) != nil || !slices.Equal(s.Wanted(c), []string{"a"}) {
		t.Error("without a choice, the config should say who is out")
	}
	s.Out = []string{}
	if got := s.Wanted(c); got == nil || len(got) > 0 {
		t.Errorf("after dismissing all: %#v", got)
	}
}
