package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

func TestChildrenAreCounted(t *testing.T) {
	child := exec.Command("cat")
	input, err := child.StdinPipe()
	must(t, err)
	must(t, child.Start())
	pids := family(os.Getpid())
	input.Close()
	must(t, child.Wait())
	if !slices.Contains(pids, child.Process.Pid) {
		t.Errorf("%d is not among %v", child.Process.Pid, pids)
	}
	if own, err := readCounters(os.Getpid()); err != nil || own.wakeUps == 0 {
		t.Errorf("got %+v, %v", own, err)
	}
	if _, err := readCounters(child.Process.Pid); err == nil {
		t.Error("a process that has ended passes for one that costs nothing")
	}
}

func TestProcFiles(t *testing.T) {
	if pid, parent, ok := parseStat("12 (a) S 9 (b) R 34 12 0"); pid != 12 || parent != 34 || !ok {
		t.Errorf("got %d, %d, %v", pid, parent, ok)
	}
	if got := parseStolen("cpu  1 2 3 4 5 6 7 80 9 10\ncpu0 1"); got != 800*time.Millisecond {
		t.Errorf("%v stolen", got)
	}
	var m memory
	m.add("Name:\t7\nVmRSS:\t 4096 kB\nRssAnon:\t 1024 kB\nRssFile:\t 2560 kB\nRssShmem:\t 512 kB\n")
	if m != (memory{resident: 4, own: 1.5}) {
		t.Errorf("got %+v", m)
	}
}

func TestDragDelayLeavesOutTheWaitForAFrame(t *testing.T) {
	var log dragLog
	for _, m := range []struct {
		ms   time.Duration
		name string
	}{
		{0, "wl_pointer.motion"}, {1, "wl_pointer.motion"},
		{2, "wl_surface.frame"}, {2, "wl_surface.commit"}, {2, "wl_surface.commit"},
		{5, "wl_pointer.motion"}, {16, "wl_callback.done"}, {16, "wl_callback.done"}, {17, "wl_pointer.motion"},
		{19, "wl_surface.commit"},
		{30, "wl_surface.commit"}, // the animation's own
	} {
		log.hear(rig.Message{Name: m.name, At: time.Unix(1, 0).Add(m.ms * time.Millisecond)})
	}
	if !slices.Equal(log.delays, []float64{2, 3}) || log.frames != 1 || log.commits != 4 {
		t.Errorf("got %+v", log)
	}
}

func TestReportJudgesOnlyWhatWasMeasured(t *testing.T) {
	b := &bench{rivals: []rival{{name: bongocat}}, rows: map[string]usage{
		atRest.name: {cpu: 0.3, wakeUps: 3, memory: memory{9, 2}},
		bongocat:    {cpu: 0.4, wakeUps: 12, memory: memory{5, 2}},
	}}
	var text strings.Builder
	b.report(&text)
	report := strings.Join(strings.Fields(text.String()), " ")
	if !rig.ContainsAll(report,
		"| rest / bongocat | 0.75 | 0.25 | 1.80 | 1.00 |", "bongocat's | 0.75 | 0.50 | MISSED |", "| Rest, wake-ups/s | 3.00 | 4 | met |") ||
		strings.Contains(report, "Hidden") || strings.Contains(report, "NaN") {
		t.Errorf("got\n%s", &text)
	}
}
