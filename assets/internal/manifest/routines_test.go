package manifest

import (
	"os"
	"strings"
	"testing"

	"mochi/behavior/species"
)

func routinesPack() (*Manifest, map[string]*species.Clip) {
	m, clips := &Manifest{Format: Format}, map[string]*species.Clip{}
	for _, name := range strings.Fields("idle walk sit wave fall land climb cling leap creep") {
		m.Clips, clips[name] = append(m.Clips, Clip{Name: name}), &species.Clip{Frames: make([]species.Frame, 3)}
	}
	return m, clips
}

// The examples of the manual, taken together, are one file.
func TestTheManualsRoutinesParseAndEncode(t *testing.T) {
	page, err := os.ReadFile("../../../docs/routines.md")
	if err != nil {
		t.Fatal(err)
	}
	var text string
	for _, block := range strings.Split(string(page), "```toml\n")[1:] {
		if example, _, _ := strings.Cut(block, "```"); strings.HasPrefix(example, "[") {
			text += example
		} else {
			text = example + text // keys at the top level
		}
	}
	m, clips := routinesPack()
	set, faults := ParseRoutines([]byte("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")), m, clips)
	if faults != nil || len(set.Routines) < 4 || len(set.Hotspots) == 0 || len(set.Velocity) == 0 {
		t.Fatalf("%v in %+v", faults, set)
	}
	written := EncodeRoutines(set)
	again, faults := ParseRoutines(written, m, clips)
	if faults != nil || string(EncodeRoutines(again)) != string(written) {
		t.Errorf("%v in\n%s", faults, written)
	}
}

func TestRoutineFaultsNameTheirPlace(t *testing.T) {
	const head = "[[routines]]\nname = 'Nap'\n"
	step := func(s string) string { return head + "steps = [" + s + "]\n" }
	sound := step("{ stay = 'sit' }")
	for text, want := range map[string]string{
		"[[routines]":                          "routines.toml: line 1",
		head:                                   "routine Nap: steps must list",
		step("{ stay = 'nope' }"):              `routine Nap, step 1: stay: the pack has no clip "nope"`,
		step("{ stay = 'sit', play = 'sit' }"): "exactly one of the keys",
		step("{ move = 'walk' }"):              "needs a target",
		step("{ stay = 'sit', fro = 1 }"):      `unknown key "fro"`,
		step("{ stay = 'sit', on = 'roof' }"):  `unknown on "roof"`,
		step("{ choice = [{ move = 'walk', x = 'area.lft' }] }"):                              "step 1, step 1: x: unknown name area.lft",
		step(strings.Repeat("{ choice = [", 12) + "{ turn = 1 }" + strings.Repeat("] }", 12)): "limit of 12",
		step(strings.Repeat("{ turn = 1 },", 513)):                                            "limit of 512",
		sound + "then = [{ routine = 'Run' }]":                                                `there is no routine "Run"`,
		sound + strings.Replace(sound, "Nap", "NAP", 1):                                       "another routine has this name",
		sound + "gap_hours = 9000":                                                            "gap_hours must be a number from 0 to 8784",
		"[velocity]\nwalk = [[1, 0], [2, 0]]":                                                 "2 pairs for 3 frames",
		strings.Repeat("=", 20_001):                                                           "limit of 20000",
	} {
		m, clips := routinesPack()
		if _, faults := ParseRoutines([]byte(text), m, clips); len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("%.70q: got %v, want %q", text, faults, want)
		}
	}
}
