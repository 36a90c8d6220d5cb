package agent

import (
	"os"
	"strings"
	"testing"
	"time"

	"mochi/behavior/work"
)

// The files in testdata were recorded from the real agents, with a mock for the model. Long fields and ids are cut short.
// A line has the time since the last event, the right work after this one, and the event.
func TestRecordedSessions(t *testing.T) {
	for _, name := range []string{"claude", "codex", "gemini"} {
		recording, err := os.ReadFile("testdata/" + name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		for times := 1; times <= 2; times++ { // twice, as with the plugin and pasted settings
			r := replay{t: t, board: work.NewBoard()}
			r.board.SetActive(false)
			r.focus(ownWindow)
			for line := range strings.Lines(string(recording)) {
				if strings.HasPrefix(line, "#") {
					continue
				}
				fields := strings.SplitN(line, " ", 3)
				pause, err := time.ParseDuration(fields[0])
				r.pass(pause)
				for range times {
					tell(t, r.board, name, fields[2], agentProcess, work.Origin{})
				}
				if got := r.board.Top(); err != nil || string(got) != fields[1] {
					t.Fatalf("%s, told %d times: the work is %s at %s (%v)", name, times, got, line, err)
				}
			}
		}
	}
}
