package main

import (
	"fmt"
	"strings"
	"syscall"
)

// debugCounts is what a Mochi that runs with --debug tells of itself.
type debugCounts struct {
	allocations int     // so far
	longestTurn float64 // ms of CPU, since the last time that it was asked
}

func (s *session) debugCounts() (counts debugCounts) {
	s.ask(syscall.SIGUSR2, "allocations:", func(line string) error {
		_, err := fmt.Sscanf(line, " %d, longest turn: %f µs\n", &counts.allocations, &counts.longestTurn)
		return err
	})
	counts.longestTurn /= 1000
	return counts
}

// liveHeap is in KiB.
func (s *session) liveHeap() (heap float64) {
	s.ask(syscall.SIGUSR1, "census:", func(line string) error {
		_, err := fmt.Sscanf(line, " %d goroutines, %f KiB", new(int), &heap)
		return err
	})
	return heap
}

// ask sends a signal, and has what follows the mark in the answer read.
func (s *session) ask(signal syscall.Signal, mark string, read func(string) error) {
	before := len(s.pet.Stderr())
	s.pet.Signal(signal)
	s.Eventually(func() error {
		_, line, _ := strings.Cut(s.pet.Stderr()[before:], mark)
		return read(line)
	})
}
