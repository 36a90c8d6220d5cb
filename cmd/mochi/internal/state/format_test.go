package state

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mochi/behavior"
	"mochi/behavior/terrain"
)

func fixture(t testing.TB, format int) []byte {
	data, err := os.ReadFile(fmt.Sprintf("testdata/format-%d.json", format))
	must(t, err)
	return data
}

func TestEveryFormatOpensWhole(t *testing.T) {
	for format := 1; format <= currentFormat; format++ {
		clean := fixture(t, format)
		want := strings.Replace(string(clean), fmt.Sprint(`"format": `, format), fmt.Sprint(`"format": `, currentFormat), 1)
		for _, data := range [][]byte{clean, append([]byte("\ufeff"), bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n"))...)} {
			doc, err := decode(data)
			must(t, err)
			if ember := doc.Pets["ember"]; format == 1 && cmp.Equal(ember.Home, ember.Place) && ember.Place.Hold == terrain.HoldNothing {
				ember.Home, ember.Place.Hold = nil, "" // all that format 1 gains
				doc.Pets["ember"] = ember
			}
			if diff := cmp.Diff(want, string(doc.state().snapshot().encode())); diff != "" {
				t.Errorf("format %d: %s", format, diff)
			}
		}
	}
}

func TestAPlaceOfFormat1GetsAHoldAndIsTheHomeIfItWasChosen(t *testing.T) {
	for _, c := range []struct {
		format, x, y int
		want         *Place
	}{
		{1, 670, 588, nil},
		{1, 300, 588, &Place{"", 300, 600, 800, 600, terrain.HoldFloor}},
		{1, 300, 200, &Place{"", 300, 200, 800, 600, terrain.HoldNothing}},
		{2, 670, 588, &Place{"", 670, 600, 800, 600, terrain.HoldFloor}},
	} {
		doc, err := decode(fmt.Appendf(nil, `{"format": %d, "pets": {"a": {"place": {"x": %d, "y": %d, "width": 800, "height": 600}}}}`, c.format, c.x, c.y))
		must(t, err)
		if diff := cmp.Diff(Pet{Place: c.want, Home: c.want}, doc.Pets["a"]); diff != "" {
			t.Errorf("%v: %s", c, diff)
		}
	}
}

func TestOutOfRangeValuesAreMadeSafe(t *testing.T) {
	doc, err := decode([]byte(`{"format": 2, "out": ["a", "", "a", "b"], "pets": {"none": null,
		"a": {"size": 5000, "bond_points": -4, "seconds_on_screen": 2000000000, "place": {"x": -9000, "y": 900, "width": 80, "height": 60, "hold": "air"}},
		"b": {"size": -1, "home": {"x": 1, "y": 1, "width": 0, "height": 60}}}}`))
	must(t, err)
	want := map[string]Pet{
		"a": {Size: behavior.MaxSize, SecondsOnScreen: maxCount, Place: &Place{X: -384, Y: 444, Width: 80, Height: 60, Hold: terrain.HoldNothing}},
		"b": {Size: behavior.MinSize},
	}
	if diff := cmp.Diff(want, doc.Pets) + cmp.Diff([]string{"a", "b"}, doc.Out); diff != "" {
		t.Error(diff)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(fixture(f, currentFormat))
	f.Add([]byte(`{"format":1,"out":[],"pets":{"a":{"size":"big"}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, _ := decode(data)
		saved := doc.encode()
		again, err := decode(saved)
		if err != nil || !bytes.Equal(again.encode(), saved) {
			t.Errorf("what was read does not survive a save: %v\n%s", err, saved)
		}
	})
}
