package agent

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"mochi/portal/process"
)

// Each script starts the agent, which prints its own id and starts a hook through a shell. The hook prints its id.
func TestTheAgentIsFoundAndNotTheShellThatRunsItsHook(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"node", "gemini", "my-wrapper"} {
		shell, err := exec.LookPath("sh")
		if err == nil {
			err = os.Symlink(shell, filepath.Join(dir, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(filepath.Join(dir, "bin"), 0o700); err != nil {
		t.Fatal(err)
	}
	const hook = `sh -c 'sh -c "echo \$\$; read end"; true'; true`
	for name, body := range map[string]string{"plain": hook, "wrap": hook, "gemini.js": "./my-wrapper wrap; true",
		"bin/gemini": "./gemini wrap; true"} {
		if name != "wrap" {
			body = "echo $$; " + body
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(body), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	gemini, _ := Find("gemini")
	for _, start := range []string{"./gemini plain", "./node gemini.js", "./node plain", "./node bin/gemini"} {
		cmd := exec.Command("sh", "-c", start+"; true")
		cmd.Dir = dir
		input, _ := cmd.StdinPipe()
		output, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		var want, hookID int
		_, err := fmt.Fscan(bufio.NewReader(output), &want, &hookID)
		// The limit keeps out whatever runs this test.
		lineage := process.Lineage(hookID, 5)
		if got, _ := gemini.Locate(lineage); err != nil || got != want {
			t.Errorf("%s: it takes %d in %v (%v), want %d", start, got, lineage, err, want)
		}
		input.Close()
		_ = cmd.Wait()
	}
}

// startCodex starts a stand-in, and gives its process. With a terminal it is the one that a person types in.
func startCodex(t *testing.T, folder string, terminal *os.File, args ...string) process.Process {
	t.Helper()
	program := filepath.Join(t.TempDir(), "codex")
	if err := os.Symlink("/bin/sh", program); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(program, append([]string{"-c", "echo; read end"}, args...)...)
	cmd.Dir, cmd.ExtraFiles = folder, []*os.File{terminal}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: terminal != nil, Ctty: 3}
	input, _ := cmd.StdinPipe()
	output, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = input.Close(), cmd.Wait() })
	if _, err := output.Read([]byte{0}); err != nil {
		t.Fatal(err)
	}
	return process.Lineage(cmd.Process.Pid, 1)[0]
}

func openTerminal(t *testing.T) *os.File {
	t.Helper()
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	_ = unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0) // or the open fails
	number, _ := unix.IoctlGetUint32(int(master.Fd()), unix.TIOCGPTN)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = terminal.Close(), master.Close() })
	return terminal
}

func TestCodexIsFoundBehindItsDaemon(t *testing.T) {
	here, elsewhere := t.TempDir(), t.TempDir()
	t.Chdir(here)
	codex, _ := Find("codex")
	first := startCodex(t, elsewhere, openTerminal(t))
	daemon := startCodex(t, here, nil, "app-server", "--managed-daemon")
	want := func(watched process.Process, leads bool) {
		t.Helper()
		id, lineage := codex.Locate([]process.Process{{}, daemon, first})
		if id != watched.ID || (lineage != nil) != leads || leads && (lineage[0].ID != id || lineage[1].ID != os.Getpid()) {
			t.Errorf("it takes %d with %v, want %d", id, lineage, watched.ID)
		}
	}
	want(daemon, false)
	want(startCodex(t, here, openTerminal(t)), true)
	startCodex(t, here, openTerminal(t))
	want(daemon, false)
}
