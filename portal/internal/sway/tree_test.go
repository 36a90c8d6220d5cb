package sway

import (
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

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

func TestRealTrees(t *testing.T) {
	const rightTiles = "{7 (0,0)-(640,690) false} {9 (640,0)-(1280,690)"
	for name, want := range map[string]string{
		"1.7-tiles":      "[{7 (0,0)-(640,690) false} {8 (640,0)-(1280,345) false} {10 (640,345)-(1280,690) true}] []",
		"1.7-nested":     "[" + rightTiles + " true}] []",
		"1.7-floats":     "[{14 (100,150)-(400,350) true} {15 (200,250)-(500,450) false} " + rightTiles + " false}] []",
		"1.7-full":       "[{7 (0,0)-(1280,720) true}] [HEADLESS-1]",
		"1.7-global":     "[{7 (0,0)-(2560,720) true}] [HEADLESS-1 HEADLESS-2]",
		"1.7-gaps":       "[{15 (200,250)-(500,450) false} {18 (25,25)-(1255,665) true}] []",
		"1.7-floattabs":  "[{18 (332,105)-(947,585) true} {15 (200,250)-(500,450) false}] []",
		"1.10-floattabs": "[{18 (1612,108)-(2227,610) true} {15 (1480,250)-(1780,450) false}] []",
	} {
		s, err := parseTree(answer(t, name))
		if err != nil {
			t.Fatal(name, err)
		}
		if got := fmt.Sprint(s.Layout.Windows, s.Layout.Fullscreen); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
		areas := "map[HEADLESS-1:(0,0)-(1280,690) HEADLESS-2:(1280,0)-(2560,690)]"
		if strings.HasPrefix(name, "1.10") {
			areas = "map[HEADLESS-1:(1280,0)-(2560,720) HEADLESS-2:(0,0)-(1280,720)]"
		}
		if got := fmt.Sprint(s.Layout.WorkAreas); got != areas || s.Layout.FocusedOutput != "HEADLESS-1" {
			t.Errorf("%s: work areas %s, focus on %q", name, got, s.Layout.FocusedOutput)
		}
	}
}

func TestALowerTileWithinTabsHasAnEdge(t *testing.T) {
	tile := func(id uint64, y int) container {
		return container{ID: id, Rect: rect{0, y + 20, 100, 30}, TitleBar: rect{Height: 20}}
	}
	tabs := container{ID: 1, Layout: "tabbed", Rect: rect{0, 0, 100, 120}, Focus: []uint64{3, 2}, Children: []container{
		{ID: 2, Layout: "splitv", Children: []container{tile(4, 20), tile(5, 70)}},
		{ID: 3, Layout: "splitv", Children: []container{tile(6, 20), tile(7, 70)}},
	}}
	s := ipc.NewSnapshot()
	tabs.addWindows(s, false)
	if got := fmt.Sprint(s.Layout.Windows); got != "[{7 (0,70)-(100,120) false} {1 (0,0)-(100,120) false}]" {
		t.Error(got)
	}
}

func TestWorkAreaOfAWorkspaceThatIsNotYetArranged(t *testing.T) {
	output := image.Rect(100, 0, 900, 600)
	if got := workArea(output, image.Rectangle{}); got != output {
		t.Error(got)
	}
}

func TestTheFloorWithUnevenGaps(t *testing.T) {
	output := image.Rect(0, 0, 1280, 720)
	for name, row := range map[string]struct{ left, top, right, bottom, bar int }{
		"even, over a bar":           {10, 10, 10, 40, 30},
		"even, between two bars":     {10, 40, 10, 40, 30},
		"even, beside a bar":         {50, 20, 20, 20, 0},
		"none at the top":            {20, 0, 20, 20, 0},
		"none at the sides":          {0, 40, 0, 10, 0},
		"wide sides, over a bar":     {200, 10, 200, 40, 30},
		"wide sides, under a bar":    {200, 50, 200, 20, 0},
		"more above and below":       {10, 20, 10, 20, 0},
		"more below, under a bar":    {10, 40, 10, 22, 0},
		"none next to a bottom bar":  {10, 10, 10, 24, 24},
		"a little more at the floor": {4, 4, 4, 12, 0},
	} {
		workspace := image.Rect(row.left, row.top, 1280-row.right, 720-row.bottom)
		if got := 720 - workArea(output, workspace).Max.Y; got != row.bar {
			t.Errorf("%s: the floor is %d above the edge, want %d", name, got, row.bar)
		}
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
		for _, area := range s.Layout.WorkAreas {
			if !ipc.Plausible(area) {
				t.Errorf("work area %v", area)
			}
		}
	})
}
