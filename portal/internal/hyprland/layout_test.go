package hyprland

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mochi/portal/internal/ipc"
)

// The files in testdata are answers of a real Hyprland with foot windows, less their white space.
func answer(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func snapshotOf(t *testing.T, text string) *ipc.Snapshot {
	d, err := parseDesktop([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return d.snapshot(parseGroupBar([]byte(answer(t, "0.55-groupbar"))))
}

// describe gives the frames from the front, with * for the focus, then the fullscreen outputs.
func describe(s *ipc.Snapshot) string {
	var text string
	for _, w := range s.Layout.Windows {
		if w.Focused {
			text += "*"
		}
		text += w.Frame.String() + " "
	}
	return text + fmt.Sprint(s.Layout.Fullscreen)
}

func TestAnswersOf055(t *testing.T) {
	const low, high, left, right = "(99,149)-(401,351) ", "(199,249)-(501,451) ", "(20,20)-(395,580) ", "(405,20)-(780,580) "
	const whole = "(20,20)-(780,580) "
	for name, want := range map[string]string{
		"floats":     high + "*" + low + right + left + "[]", // the focus does not raise a window
		"pinned":     "*" + low + "[]",
		"maximized":  low + "*" + whole + "[]",
		"fullscreen": low + "*(0,0)-(800,600) [Virtual-1]",
		"group":      low + high + "*" + left + right + "[]",
		"special":    "*" + whole + low + whole + "[]",
	} {
		text := answer(t, "0.55-"+name)
		if got := describe(snapshotOf(t, text)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
		// Without the newer fields, and in the middle of a cross-fade.
		older := strings.NewReplacer(`"visible"`, `"x"`, `"overFullscreen"`, `"y"`, "\n", "").Replace(text)
		if got := describe(snapshotOf(t, older)); got != want {
			t.Errorf("%s without visible:\n got %s\nwant %s", name, got, want)
		}
	}
}

// as056 numbers the workspaces. By its source, 0.56 otherwise answers as 0.57 does.
func as056(text string) string {
	ids := map[string]int{"": 0, "1": 1, "mail": -1337, "web": -1338, "special:magic": -98}
	workspace := regexp.MustCompile(`"address":"([^"]*)",("id":\d+,)?"type":"\w*"`)
	return workspace.ReplaceAllStringFunc(text, func(found string) string {
		return fmt.Sprint(`"id":`, ids[workspace.FindStringSubmatch(found)[1]])
	})
}

func TestAnswersOf056And057(t *testing.T) {
	const whole, left, right = "(20,20)-(780,580) ", "(20,20)-(396,580) ", "(404,20)-(780,580) "
	for name, want := range map[string]struct {
		layout         string
		hidden, steady int
	}{
		"tiles":                     {"*" + right + left + "[]", 0, 2},
		"named":                     {"*" + whole + "[]", 3, 1}, // another named workspace has a fullscreen window
		"special":                   {"*" + whole + whole + "[]", 3, 0},
		"maximized":                 {"(199,249)-(501,451) *" + whole + "[]", 4, 0},
		"lone":                      {right + "*" + left + "[]", 4, 2}, // a group of one, with disable_when_only
		"scrolling-fullscreen":      {"*(0,0)-(800,600) [Virtual-1]", 5, 0},
		"scrolling-aside":           {"*(404,20)-(776,580) (0,0)-(401,600) []", 4, 0},
		"scrolling-maximized":       {"*(24,20)-(776,580) []", 5, 0},
		"scrolling-maximized-aside": {"*(404,20)-(776,580) (0,20)-(396,580) []", 4, 0},
	} {
		recorded := answer(t, "0.57-"+name)
		for version, text := range map[string]string{"0.56": as056(recorded), "0.57": recorded} {
			d, err := parseDesktop([]byte(text))
			if err != nil {
				t.Fatal(version, name, err)
			}
			s := d.snapshot(parseGroupBar([]byte(answer(t, "0.57-groupbar"))))
			if got := describe(s); got != want.layout || len(s.Layout.Hidden) != want.hidden || len(s.Steady) != want.steady {
				t.Errorf("%s %s: %s with %d hidden and %d steady, want %+v", version, name, got, len(s.Layout.Hidden), len(s.Steady), want)
			}
			if strings.HasPrefix(name, "scrolling") && !s.FullscreenScrolls {
				t.Errorf("%s %s: the focus must be heard", version, name)
			}
		}
	}
}

func TestAWindowKeepsItsIDOnAHiddenWorkspace(t *testing.T) {
	before, after := snapshotOf(t, answer(t, "0.57-tiles")), snapshotOf(t, answer(t, "0.57-named"))
	for _, w := range before.Layout.Windows {
		if !slices.Contains(after.Layout.Hidden, w.ID) {
			t.Errorf("window %x is not among the hidden %x", w.ID, after.Layout.Hidden)
		}
	}
	if before.Workspaces["Virtual-1"] == after.Workspaces["Virtual-1"] {
		t.Error("the switch to a named workspace does not show")
	}
}

func TestOutputsAreScaledTurnedAndLessTheirBars(t *testing.T) {
	s := snapshotOf(t, answer(t, "0.55-outputs"))
	const want = "map[Virtual-1:(0,0)-(800,570) second:(800,0)-(1340,960)]Virtual-1"
	if got := fmt.Sprint(s.Layout.WorkAreas) + s.Layout.FocusedOutput; got != want {
		t.Error(got)
	}
	if got := (&monitor{Width: 2560, Height: 1440, Scale: 1.33}).bounds().Max.String(); got != "(1920,1080)" {
		t.Errorf("a scale printed as 1.33 gives %s", got)
	}
}

func TestPanels(t *testing.T) {
	surface := func(namespace string, x, y, w, h int) string {
		return fmt.Sprintf(`{"x": %d, "y": %d, "w": %d, "h": %d, "namespace": %q, "pid": 7}`, 1000+x, y, w, h, namespace)
	}
	dock, bar := surface("dock", 200, 536, 400, 64), surface("bar", 0, 0, 800, 30)
	const justDock, wholeStrip = "[(1200,536)-(1600,600)]", "[(1000,536)-(1800,600)]"
	for name, row := range map[string]struct {
		reserved string // left, top, right, bottom
		surfaces []string
		want     string
	}{
		"a dock and a bar":          {"0,30,0,64", []string{dock, bar}, "[(1000,0)-(1800,30) (1200,536)-(1600,600)]"},
		"a dock that reserves none": {"0,0,0,0", []string{dock}, "[]"},
		"a strip from the config":   {"0,0,0,64", nil, "[]"},
		"beside a side bar":         {"40,0,0,64", []string{dock, surface("bar", 0, 0, 40, 600)}, "[(1200,536)-(1600,600) (1000,0)-(1040,600)]"},
		"over a shell's canvas":     {"0,0,0,64", []string{surface("canvas", 0, 0, 800, 600), dock}, justDock},
		"beside a creature":         {"0,0,0,64", []string{dock, surface("mochi", 700, 536, 64, 64)}, justDock},
		"beside an open panel":      {"0,0,0,64", []string{dock, surface("panel", 500, 100, 300, 500)}, justDock},
		"beside one that fades out": {"0,0,0,64", []string{dock, strings.Replace(surface("osd", 0, 550, 90, 40), ": 7", ": -1", 1)}, justDock},
		"a helper of one pixel":     {"0,0,0,64", []string{surface("helper", 400, 599, 1, 1), surface("osd", 0, 550, 90, 40)}, wholeStrip},
		"a helper along the edge":   {"0,0,0,64", []string{surface("helper", 0, 599, 800, 1), dock}, wholeStrip},
		"a bar with a shadow":       {"0,0,0,64", []string{surface("bar", 0, 520, 800, 80), surface("osd", 0, 550, 90, 40)}, wholeStrip},
		"too many":                  {"0,0,0,64", slices.Repeat([]string{dock}, maxPanels+1), wholeStrip},
	} {
		s := snapshotOf(t, fmt.Sprintf(`[{"name": "A", "x": 1000, "width": 800, "height": 600, "scale": 1, "reserved": [%s]}] [] {}
			{"id": 1, "tiledLayout": "master"} {"A": {"levels": {"0": [], "2": [%s]}}}`, row.reserved, strings.Join(row.surfaces, ",")))
		if got := fmt.Sprint(s.Layout.Panels); got != row.want {
			t.Errorf("%s: %s, want %s", name, got, row.want)
		}
	}
}

func TestOddClients(t *testing.T) {
	const monitors = `[{"name":"A","width":800,"height":600,"scale":1,"activeWorkspace":{"id":1}}]`
	const window = `"address":"0x1","mapped":true,"workspace":{"id":1},"size":[800,600]`
	for fields, want := range map[string]string{
		`"fullscreen":2,"visible":false`:       "(0,0)-(800,600) [A]", // still fading in
		`"fullscreen":true,"fullscreenMode":0`: "(0,0)-(800,600) [A]",
		`"fullscreen":true,"fullscreenMode":1`: "(0,0)-(800,600) []",
		`"at":[700,0]`:                         "(700,0)-(800,600) []",
		`"at":[900,0]`:                         "[]",
		`"hidden":true`:                        "[]",
		`"title":"}]\"[{\\"`:                   "(0,0)-(800,600) []",
	} {
		if got := describe(snapshotOf(t, monitors+"[{"+window+","+fields+"}]{}no such option")); got != want {
			t.Errorf("%s: %s, want %s", fields, got, want)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add([]byte(answer(f, "0.55-group")))
	f.Add([]byte(`[{"width":8,"height":6,"scale":1.5,"reserved":[0,1,0,0]}][{"address":"1","mapped":true,"size":[1,1]}]{}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := parseDesktop(data)
		if err != nil {
			return
		}
		s := d.snapshot(parseGroupBar(data))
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
