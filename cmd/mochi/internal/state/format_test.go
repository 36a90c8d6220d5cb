package state

import (
	"bytes"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mochi/behavior"
)

func fixture(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/format-1.json")
	must(t, err)
	return data
}

func TestFormat1StaysReadable(t *testing.T) {
	want := map[string]*Pet{
		"ember": {
			Place: &Place{"DP-1", 1700, 1050, 1920, 1080}, Size: 192, BondPoints: 136, SecondsOnScreen: 5400,
			Gravity: new(false), StayPut: new(true), ClickThrough: new(false),
		},
		"uninstalled": {BondPoints: 500},
	}
	clean := fixture(t)
	for _, data := range [][]byte{clean, append([]byte("\ufeff"), bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n"))...)} {
		s, err := decode(data)
		must(t, err)
		if diff := cmp.Diff(want, s.Pets) + cmp.Diff(string(clean), string(encode(s))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestOutOfRangeValuesAreMadeSafe(t *testing.T) {
	s, err := decode([]byte(`{"format": 1, "out": ["a", "", "a", "b"], "pets": {"none": null,
		"a": {"size": 5000, "bond_points": -4, "seconds_on_screen": 2000000000, "place": {"x": -9, "y": 900, "width": 80, "height": 60}},
		"b": {"size": -1, "place": {"x": 1, "y": 1, "width": 0, "height": 60}}}}`))
	must(t, err)
	want := map[string]*Pet{
		"a": {Size: behavior.MaxSize, SecondsOnScreen: maxCount, Place: &Place{"", 0, 60, 80, 60}},
		"b": {Size: behavior.MinSize},
	}
	if diff := cmp.Diff(want, s.Pets) + cmp.Diff([]string{"a", "b"}, s.Out); diff != "" {
		t.Error(diff)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(fixture(f))
	f.Add([]byte(`{"format":1,"out":[],"pets":{"a":{"size":"big"}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, _ := decode(data)
		saved := encode(s)
		again, err := decode(saved)
		if err != nil || !bytes.Equal(encode(again), saved) {
			t.Errorf("what was read does not survive a save: %v\n%s", err, saved)
		}
	})
}
