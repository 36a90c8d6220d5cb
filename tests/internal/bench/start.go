package main

import (
	"os"
	"strconv"
	"syscall"
	"time"

	"mochi/tests/internal/rig"
)

// binary weighs the file that is installed.
func (b *bench) binary(t rig.T) {
	file, err := os.Stat(newSession(t).Binary())
	must(t, err)
	b.record(func() { b.figures[binarySize] = float64(file.Size()) / 1e6 })
}

// start times from just before the fork to the commit of the creature's first picture.
func (b *bench) start(t rig.T) {
	s := newSession(t)
	s.Binary()
	pictures := s.watchPictures()
	var times []float64
	for range 21 {
		times = append(times, pictures.timeTo(s, creatureHeight, func() { s.pet = s.SpawnMochi() }))
		s.pet.Stop(syscall.SIGTERM)
		s.WaitFor("the screen to clear", func() bool { return s.Shot().Drawn().Dy() < 100 }) // but for the bar
	}
	b.record(func() {
		b.figures[startMedian], b.figures[startSlowest] = percentile(times, 50), percentile(times, 100)
	})
}

// hook times what an agent waits for at every use of a tool, from its fork to its end.
func (b *bench) hook(t rig.T) {
	s := newSession(t)
	s.startMochi()
	prompt := s.WriteFile("prompt.json", `{"session_id": "bench", "hook_event_name": "UserPromptSubmit"}`)
	event := s.WriteFile("event.json", `{"session_id": "bench", "hook_event_name": "PreToolUse", "tool_name": "Bash"}`)
	const calls = 20
	const script = `for i in $(seq "$2"); do "$0" hook claude <"$1" || exit; done`
	s.Output("sh", "-c", script, s.Binary(), prompt, "1")
	var times []float64
	for range 7 {
		began := time.Now()
		s.Output("sh", "-c", script, s.Binary(), event, strconv.Itoa(calls))
		times = append(times, milliseconds(time.Since(began))/calls)
	}
	s.await("working")
	b.record(func() { b.figures[hookTime] = percentile(times, 50) })
}
