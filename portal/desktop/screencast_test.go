package desktop

import (
	"testing"
	"time"
)

// recorder is a compositor at one moment.
type recorder struct {
	senses
	flowing bool
	started int
}

func (r *recorder) Captures() (bool, int) { return r.flowing, r.started }

func TestScreencastsAndScreenshots(t *testing.T) {
	// A letter for each 600 ms: frames flow (F) or not (.).
	for name, c := range map[string]struct{ story, sharing string }{
		"a screenshot":          {"FF........", ".........."},
		"two in a row":          {"F.F.......", ".........."},
		"one now and then":      {"F.......F.......F.", ".................."},
		"a video":               {"FFFFF.........", "..##########.."},
		"a slow recorder":       {"F.F.F.....F.........", "....##############.."},
		"a screenshot after it": {"FFF.........F...", "..########......"},
	} {
		var s screencast
		var r recorder
		got := ""
		for step, letter := range c.story {
			if letter == 'F' && !r.flowing {
				r.started++
			}
			r.flowing = letter == 'F'
			again := s.update(&r, usualPace(), time.Unix(1e9, 0).Add(time.Duration(step)*600*time.Millisecond))
			if !r.flowing && again.IsZero() == s.sharing {
				t.Errorf("%s: at step %d it wants a wake-up at %v", name, step, again)
			}
			got += map[bool]string{true: "#", false: "."}[s.sharing]
		}
		if got != c.sharing {
			t.Errorf("%s: %s gives %s, want %s", name, c.story, got, c.sharing)
		}
	}
}
