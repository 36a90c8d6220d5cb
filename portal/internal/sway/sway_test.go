package sway

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"mochi/portal/internal/ipc"
)

func TestALeftOverSocketGivesWayToTheDisplaysOwn(t *testing.T) {
	dir := t.TempDir()
	named := func(pid int) string { return fmt.Sprintf("%s/sway-ipc.%d.%d.sock", dir, os.Getuid(), pid) }
	if err := os.WriteFile(named(20), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		variable string
		pid      int
		want     string
	}{{named(10), 20, named(20)}, {named(10), 30, named(10)}, {dir + "/chosen.sock", 20, dir + "/chosen.sock"}} {
		t.Setenv("SWAYSOCK", c.variable)
		if got := socketPath(ipc.Display{PID: c.pid}); got != c.want {
			t.Errorf("%v: %s", c, got)
		}
	}
}

func TestAnOuterSwayIsToldFromOursAndFromARelay(t *testing.T) {
	namesake := filepath.Join(t.TempDir(), "sway")
	if err := os.Symlink("/bin/sh", namesake); err != nil {
		t.Fatal(err)
	}
	start := func(program string) int {
		process := exec.Command(program, "-c", "echo; read line")
		process.Args[0] = "sh"
		in, _ := process.StdinPipe()
		out, _ := process.StdoutPipe()
		if err := process.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { in.Close(); _ = process.Wait() })
		_, _ = out.Read(make([]byte, 1)) // it has its name by now
		return process.Process.Pid
	}
	outer, relay, ours := start(namesake), start("/bin/sh"), ipc.Display{PID: os.Getpid()}
	if !isAnotherSway(outer, ours) {
		t.Error("an outer sway was taken for ours")
	}
	if isAnotherSway(outer, ipc.Display{PID: outer}) || isAnotherSway(outer, ipc.Display{}) || isAnotherSway(relay, ours) {
		t.Error("a socket that may be ours was refused")
	}
}
