package sound

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// standIn puts a script in the place of pacat. The end-to-end tests use the real one.
func standIn(t *testing.T, script string) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "pacat"), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

func (p *Player) awaitQuiet(t *testing.T) {
	t.Helper()
	for end := time.Now().Add(answerTime / 2); time.Now().Before(end); time.Sleep(time.Millisecond) {
		p.mu.Lock()
		playing := len(p.playing)
		p.mu.Unlock()
		if playing == 0 {
			return
		}
	}
	t.Fatal("a sound is still playing")
}

func TestSoundsAreBoundedAndCanBeSilenced(t *testing.T) {
	standIn(t, "exec sleep 60")
	p, loaded := &Player{Warn: func(err error) { t.Error(err) }}, make(chan string, 9)
	for _, name := range strings.Fields("a a b c d e") {
		p.Play(name, func() ([]byte, int, error) {
			loaded <- name
			return nil, 8000, nil
		})
	}
	p.Silence()
	p.awaitQuiet(t)
	close(loaded)
	seen := map[string]bool{}
	for name := range loaded {
		if seen[name] || name == "e" {
			t.Errorf("%s was played too", name)
		}
		seen[name] = true
	}
	if len(seen) != maxAtOnce {
		t.Errorf("it played %v", seen)
	}
}

func TestAFailureIsToldOnce(t *testing.T) {
	standIn(t, "echo 'Connection failure: Connection refused' >&2; echo more >&2; exit 1")
	warnings := make(chan error, 9)
	p := &Player{Warn: func(err error) { warnings <- err }}
	for range 3 {
		p.Play("a", func() ([]byte, int, error) { return nil, 8000, nil })
		p.awaitQuiet(t)
	}
	if err := <-warnings; !strings.HasSuffix(err.Error(), "Connection refused)") || len(warnings) > 0 {
		t.Errorf("got %v, and %d more", err, len(warnings))
	}
}
