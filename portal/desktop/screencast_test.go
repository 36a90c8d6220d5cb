package desktop

import (
	"testing"
	"time"
)

// recorder is a compositor at one moment.
type recorder struct {
	senses
	flowing, waits bool
	started        int
}

func (r *recorder) Captures() (bool, int)        { return r.flowing, r.started }
func (r *recorder) RecorderWaits() (bool, error) { return r.waits, nil }

func TestScreencastsAndScreenshots(t *testing.T) {
	// A letter for each 600 ms: frames flow (F), a recorder waits for one (w), or nothing (.).
	for name, c := range map[string]struct{ story, sharing string }{
		"a screenshot":          {"FFww......", ".........."},
		"two in a row":          {"F.F.......", ".........."},
		"one now and then":      {"F.......F.......F.", ".................."},
		"a video":               {"FFFFF.....", "..#####..."},
		"slides":                {"FwFwFwwwwwwwwww...", "....###########..."},
		"a screenshot after it": {"FFF....F...", "..###......"},
	} {
		var s screencast
		var r recorder
		got := ""
		for step, letter := range c.story {
			if letter == 'F' && !r.flowing {
				r.started++
			}
			r.flowing, r.waits = letter == 'F', letter != '.'
			again, _ := s.update(&r, usualPace(), time.Unix(1e9, 0).Add(time.Duration(step)*600*time.Millisecond))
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
