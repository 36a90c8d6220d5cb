package sway

import (
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"mochi/behavior/terrain"
	"mochi/portal/internal/ipc"
)

// The files in testdata are answers of real headless sways with two outputs
// and foot windows; 1.7 has a bar of 30 pixels at the bottom.
func answer(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// describe gives the windows from the front, with * for the focus and ~ for floating.
func describe(windows []terrain.Window) string {
	var words []string
	for _, w := range windows {
		word := fmt.Sprint(w.ID, ":", w.Frame)
		if w.Floating {
			word = "~" + word
		}
		if w.Focused {
			word = "*" + word
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func parsed(t *testing.T, tree []byte) *ipc.Snapshot {
	t.Helper()
	s, err := parseTree(tree)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestRealTrees(t *testing.T) {
	for name, want := range map[string]string{
		"1.7-tiles":      "7:(0,0)-(640,690) 8:(640,0)-(1280,345) *10:(640,345)-(1280,690)[]",
		"1.7-nested":     "7:(0,0)-(640,690) *9:(640,0)-(1280,690)[]",
		"1.7-floats":     "*~14:(100,150)-(400,350) ~15:(200,250)-(500,450) 7:(0,0)-(640,690) 9:(640,0)-(1280,690)[]",
		"1.7-full":       "*7:(0,0)-(1280,720)[HEADLESS-1]",
		"1.7-global":     "*7:(0,0)-(2560,720)[HEADLESS-1 HEADLESS-2]",
		"1.7-gaps":       "~15:(200,250)-(500,450) *18:(25,25)-(1255,665)[]",
		"1.7-floattabs":  "*~18:(332,105)-(947,585) ~15:(200,250)-(500,450)[]",
		"1.10-floattabs": "*~18:(1612,108)-(2227,610) ~15:(1480,250)-(1780,450)[]",
	} {
		s := parsed(t, answer(t, name))
		if got := describe(s.Layout.Windows) + fmt.Sprint(s.Layout.Fullscreen); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
		areas := "map[HEADLESS-1:(0,0)-(1280,690) HEADLESS-2:(1280,0)-(2560,690)]"
		if name == "1.7-gaps" || name == "1.7-floattabs" {
			areas = "map[HEADLESS-1:(25,25)-(1255,665) HEADLESS-2:(1305,25)-(2535,665)]"
		} else if strings.HasPrefix(name, "1.10") {
			areas = "map[HEADLESS-1:(1305,25)-(2535,695) HEADLESS-2:(25,25)-(1255,695)]"
		}
		if got := fmt.Sprint(s.Tiling); got != areas || s.Layout.FocusedOutput != "HEADLESS-1" {
			t.Errorf("%s: tiling %s, focus on %q", name, got, s.Layout.FocusedOutput)
		}
	}
}

func TestALowerTileWithinTabsHasAnEdge(t *testing.T) {
	tile := func(id uint64, y int) container {
		return container{ID: id, Border: "normal", Rect: rect{0, y + 20, 100, 30}, TitleBar: rect{Height: 20}}
	}
	tabs := container{ID: 1, Layout: "tabbed", Rect: rect{0, 0, 100, 120}, Focus: []uint64{3, 2}, Children: []container{
		{ID: 2, Layout: "splitv", Children: []container{tile(4, 20), tile(5, 70)}},
		{ID: 3, Layout: "splitv", Children: []container{tile(6, 20), tile(7, 70)}},
	}}
	s := ipc.NewSnapshot()
	ws := workspace{container: tabs, output: image.Rect(0, 0, 100, 120)}
	ws.addTiles(s)
	if got := describe(s.WithFocus(7).Windows); got != "*7:(0,70)-(100,120) *1:(0,0)-(100,120)" {
		t.Error(got)
	}
	if _, steady := s.Steady[5]; steady {
		t.Error("the other tab has other edges, so its focus needs the tree")
	}
}

func TestWhichFocusNeedsNoTree(t *testing.T) {
	s := parsed(t, answer(t, "1.7-floats"))
	if _, steady := s.Steady[15]; steady || s.Focused != 14 {
		t.Errorf("the focus is on %d, and would raise window 15", s.Focused)
	}
	if got := describe(s.WithFocus(7).Windows); strings.Count(got, "*") != 1 || !strings.Contains(got, "*7:") {
		t.Error(got)
	}
	if !s.Layout.Windows[0].Focused {
		t.Error("the snapshot was modified")
	}
}

func TestWindowsOutOfSightAreHidden(t *testing.T) {
	open, covered := parsed(t, answer(t, "1.7-floats")), parsed(t, answer(t, "1.7-full"))
	for _, w := range open.Layout.Windows {
		if slices.Contains(open.Layout.Hidden, w.ID) || slices.Contains(covered.Layout.Hidden, w.ID) != (w.ID != 7) {
			t.Errorf("window %d: hidden are %v, and under fullscreen %v", w.ID, open.Layout.Hidden, covered.Layout.Hidden)
		}
	}
}

// The tree follows ipc-json.c of scroll: columns of tiles that each report a title bar.
func TestScroll(t *testing.T) {
	column := func(id, x int, border string, y int) string {
		return fmt.Sprintf(`{"id": %d, "layout": "vertical", "focus": [%d], "nodes": [{"id": %[2]d, "layout": "none", "border": %q,
			"deco_rect": {"height": 25}, "rect": {"x": %d, "y": %d, "width": 500, "height": %d}}]}`, id+10, id, border, x, y, 600-y)
	}
	s := parsed(t, fmt.Appendf(nil, `{"type": "root", "focus": [2], "nodes": [{"id": 2, "name": "A", "rect": {"width": 800, "height": 600},
		"current_workspace": "1", "nodes": [{"id": 3, "name": "1", "layout": "horizontal", "focus": [15], "nodes": [%s, %s, %s]}]}]}`,
		column(5, 0, "pixel", 40), column(6, 500, "normal", 65), column(7, 1000, "pixel", 40)))
	if got := describe(s.Layout.Windows); got != "*5:(0,40)-(500,600) 6:(500,40)-(800,600)" {
		t.Error(got)
	}
	if len(s.Steady) > 0 || !slices.Equal(s.Layout.Hidden, []uint64{7}) {
		t.Errorf("steady %v, hidden %v", s.Steady, s.Layout.Hidden)
	}
}

func FuzzParseTree(f *testing.F) {
	f.Add(answer(f, "1.7-nested"))
	f.Add([]byte(`{"type":"root","nodes":[{"current_workspace":"1","rect":{"width":9,"height":9},` +
		`"nodes":[{"name":"1","floating_nodes":[{"id":1,"fullscreen_mode":1,"rect":{"width":1,"height":1}}]}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := parseTree(data)
		if err != nil {
			return
		}
		for _, w := range s.Layout.Windows {
			if w.ID == 0 || !ipc.Plausible(w.Frame) {
				t.Errorf("window %v", w)
			}
		}
	})
}
