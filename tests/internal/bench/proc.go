package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// counters is what the scheduler has counted for some threads.
type counters struct {
	cpu     time.Duration
	wakeUps int64 // times put on a processor, so after being preempted too
}

// memory is in MiB.
type memory struct{ resident, own float64 }

// family gives a process and all of its descendants.
func family(root int) []int {
	children := map[int][]int{}
	files, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is well formed
	for _, file := range files {
		stat, _ := os.ReadFile(file) // a process may end at any moment
		if pid, parent, ok := parseStat(string(stat)); ok {
			children[parent] = append(children[parent], pid)
		}
	}
	pids := []int{root}
	for i := 0; i < len(pids); i++ {
		pids = append(pids, children[pids[i]]...)
	}
	return pids
}

func parseStat(stat string) (pid, parent int, ok bool) {
	var state string
	_, pidErr := fmt.Sscan(stat, &pid)
	// The name between the two may hold anything.
	_, parentErr := fmt.Sscan(stat[strings.LastIndex(stat, ")")+1:], &state, &parent)
	return pid, parent, pidErr == nil && parentErr == nil
}

func readCounters(pids ...int) (counters, error) {
	var sum counters
	for _, pid := range pids {
		files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid)) // the pattern is well formed
		for _, file := range files {
			line, _ := os.ReadFile(file) // a thread may end at any moment
			var running, waiting, slices int64
			if _, err := fmt.Sscan(string(line), &running, &waiting, &slices); err == nil {
				sum.cpu += time.Duration(running)
				sum.wakeUps += slices
			}
		}
	}
	if sum.wakeUps == 0 {
		return sum, fmt.Errorf("process %d has ended, or the kernel lacks CONFIG_SCHED_INFO", pids[0])
	}
	return sum, nil
}

func readMemory(pids ...int) (sum memory) {
	for _, pid := range pids {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // readCounters reports an end
		sum.add(string(status))
	}
	return sum
}

func (m *memory) add(status string) {
	for line := range strings.Lines(status) {
		key, value, _ := strings.Cut(line, ":")
		kib, _ := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(value), " kB"), 64)
		switch key {
		case "VmRSS":
			m.resident += kib / 1024
		case "RssAnon", "RssShmem":
			m.own += kib / 1024
		}
	}
}

// readStolen gives how long a virtual machine's processors have waited for its host.
func readStolen() time.Duration {
	stat, _ := os.ReadFile("/proc/stat") // without it nothing counts as stolen
	return parseStolen(string(stat))
}

func parseStolen(stat string) time.Duration {
	const stealField, tick = 8, 10 * time.Millisecond
	fields := strings.Fields(stat)
	if len(fields) <= stealField {
		return 0
	}
	ticks, _ := strconv.Atoi(fields[stealField])
	return time.Duration(ticks) * tick
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
