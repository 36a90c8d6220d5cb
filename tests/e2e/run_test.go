package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

// oldKernel makes the kernel call itself 2.6, so that "mochi run" stays as a parent.
const oldKernel = "setarch --uname-2.6 "

// startCommand types a line that writes a process id to the file "pid", and gives that id.
func startCommand(d *rig.Desktop, term terminal, line string) (pid int) {
	d.WriteFile("pid", "")
	term.send(line + "\n")
	d.Eventually(func() (err error) {
		pid, err = strconv.Atoi(strings.TrimSpace(d.ReadFile("pid")))
		return err
	})
	return pid
}

// wantCode waits for the shell's prompt, and checks the last exit status.
func wantCode(d *rig.Desktop, term terminal, code int) {
	d.WaitFor("the prompt", func() bool { return strings.HasSuffix(term.Stdout(), "ready>") })
	mark := len(term.Stdout())
	term.send(fmt.Sprintf("echo code-%d-$?.\n", mark))
	term.wait(d, fmt.Sprintf("code-%d-%d.", mark, code))
}

func TestRunInAnInteractiveShell(t *testing.T) {
	for name, prefix := range map[string]string{"as the command": "", "as its parent": oldKernel} {
		t.Run(name, func(t *testing.T) {
			d, m, _ := workSession(t)
			m.Run("hide") // so that results stay
			term := openTerminal(t, d, prefix+"env PS1='ready>' bash --norc --noediting")

			startCommand(d, term, `mochi run sh -c 'test -t 0 -a -t 1 && echo $$ >pid; read line; echo read-$line; exec sleep 600'`)
			waitWork(d, m, "busy")
			term.send(ctrlZ)
			term.wait(d, "Stopped")
			waitWork(d, m, "none")
			term.send("fg\n")
			waitWork(d, m, "busy")
			term.send("this\n")
			term.wait(d, "read-this")
			term.send(ctrlC)
			wantCode(d, term, 130)
			waitWork(d, m, "none")

			// As a child, timeout leaves the terminal's group.
			startCommand(d, term, `mochi run timeout 600 sh -c 'echo $$ >pid; exec sleep 600'`)
			term.send(ctrlC)
			wantCode(d, term, 130)

			startCommand(d, term, `for i in 1 2; do mochi run sh -c 'echo $$ >pid; exec sleep 600'; done`)
			term.send(ctrlC)
			wantCode(d, term, 130)

			term.send("(trap '' HUP TSTP; mochi run sh -c 'kill -HUP $$; kill -TSTP $$; exit 7'); echo status-$?; mochi run nothing; echo status-$?\n")
			term.wait(d, "status-7")
			term.wait(d, "status-127")
			waitWork(d, m, "failed")

			// The command alone is stopped and continued, and then the job gets a signal that Go would swallow.
			pid := startCommand(d, term, `mochi run sh -c 'trap "echo caught-$((0)); exit" VTALRM; echo $$ >pid; while sleep 0.05; do :; done' &`)
			for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGCONT} {
				if err := syscall.Kill(pid, signal); err != nil {
					t.Fatal(err)
				}
			}
			term.send("kill -VTALRM $!\n")
			term.wait(d, "caught-0")
		})
	}
}

func TestRunLeavesNoProcessInBetween(t *testing.T) {
	d, m, _ := workSession(t)
	m.Run("hide")
	term := openTerminal(t, d, "bash --norc")
	pid := startCommand(d, term, `mochi run --name build timeout 600 sh -c 'echo $PPID >pid; read line; echo read-$line; exec sleep 600'`)
	term.send("this\n")
	term.wait(d, "read-this")
	term.send(ctrlZ)
	term.wait(d, "Stopped")
	term.send("echo job-$(jobs -p); kill -9 %1\n")
	term.wait(d, fmt.Sprint("job-", pid))
	// The result exists once the shell has collected the job. bash 5.2 sometimes leaves that until its next command.
	term.send(fmt.Sprintf("while kill -0 %d; do sleep 0.05; done\n", pid))
	waitWork(d, m, "failed")
	if list := d.CLI("work", "list"); !strings.Contains(list.Stdout, "build") {
		t.Errorf("the list: %v", list)
	}

	m.Kill() // then an old kernel needs no parent either
	if got := d.Output("sh", "-c", "echo $$; exec "+oldKernel+"mochi run sh -c 'echo $$'"); strings.Fields(got)[0] != strings.Fields(got)[1] {
		t.Errorf("the processes are %q", got)
	}
}

func TestRunInAnotherPIDNamespace(t *testing.T) {
	d, m, _ := workSession(t)
	m.Run("hide")
	run := d.Spawn("unshare", "--map-current-user", "--pid", "--fork", "--mount-proc",
		"mochi", "run", "sh", "-c", "until [ -e go ]; do sleep 0.05; done; exit 3")
	waitWork(d, m, "busy")
	d.WriteFile("go", "")
	if got := run.Wait(); got != (rig.Result{Code: 3}) {
		t.Fatalf("run: %v", got)
	}
	waitWork(d, m, "failed")
}
