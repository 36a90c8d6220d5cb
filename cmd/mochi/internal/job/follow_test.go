package job

import (
	"io"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"mochi/behavior/work"
	"mochi/portal/process"
)

// follow starts a script, which waits until its input is closed. prepare runs on the follower's thread.
func follow(t *testing.T, script string, prepare func()) (cmd *exec.Cmd, input io.Closer, want func(work.Status)) {
	t.Helper()
	cmd = exec.Command("env", "--default-signal", "sh", "-c", "read line; "+script)
	input, _ = cmd.StdinPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	pidfd, err := process.Open(cmd.Process.Pid)
	if err != nil {
		t.Fatal(err)
	}
	told := make(chan work.Status, 8)
	go func() {
		runtime.LockOSThread() // and so the thread ends with it
		prepare()
		Follow(cmd.Process.Pid, pidfd, func(status work.Status) { told <- status })
	}()
	return cmd, input, func(want work.Status) {
		t.Helper()
		if !KernelTellsEnds() && want != work.Busy {
			want = work.Clear
		}
		select {
		case got := <-told:
			if got != want {
				t.Fatalf("%s gives %s, want %s", script, got, want)
			}
		case <-time.After(30 * time.Second):
			t.Fatalf("%s never gives %s", script, want)
		}
	}
}

func TestTheExitStatusIsTheResult(t *testing.T) {
	for script, result := range map[string]work.Status{
		"exit 0": work.Done, "exit 1": work.Failed, "exit 2": work.Failed, "kill -KILL $$": work.Failed, "exit 139": work.Failed,
		"kill -INT $$": work.Clear, "kill -TERM $$": work.Clear, "kill -PIPE $$": work.Clear, "exit 130": work.Clear,
		"trap 'exit 1' INT; kill -INT $$": work.Failed,
	} {
		cmd, input, want := follow(t, script, func() {})
		input.Close()
		_ = cmd.Wait()
		want(result)
	}
}

func TestAResultWaitsForASlowParent(t *testing.T) {
	t.Parallel()
	cmd, input, want := follow(t, "exit 1", func() {})
	input.Close()
	want(work.Clear)
	_ = cmd.Wait()
	if KernelTellsEnds() {
		want(work.Failed)
	}
}

func TestAnOldKernelTellsOnlyOfStopsAndTheEnd(t *testing.T) {
	t.Parallel()
	const uname26 = 0x20000
	cmd, input, want := follow(t, "exit 1", func() { _, _, _ = unix.RawSyscall(unix.SYS_PERSONALITY, uname26, 0, 0) })
	_ = cmd.Process.Signal(unix.SIGSTOP)
	want(work.Clear)
	_ = cmd.Process.Signal(unix.SIGCONT)
	want(work.Busy)
	input.Close()
	_ = cmd.Wait()
	want(work.Clear)
}
