package rig

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Process is a program of the session. It is ended at clean-up, or when the rig dies.
type Process struct {
	d              *Desktop
	name           string
	cmd            *exec.Cmd
	stdout, stderr transcript
	done           chan struct{}
	vital          bool // its unasked end fails any wait
}

// Result is how a program ended. Code is -1 after a signal.
type Result struct {
	Code           int
	Stdout, Stderr string
}

func (r Result) String() string {
	return fmt.Sprintf("exit status %d, stdout %q, stderr %q", r.Code, r.Stdout, r.Stderr)
}

// Spawn starts a program as the session's user. Its output is logged on failure.
func (d *Desktop) Spawn(name string, args ...string) *Process {
	d.t.Helper()
	return d.keep(d.command(name, args...))
}

// Exec runs a program to its end.
func (d *Desktop) Exec(name string, args ...string) Result {
	d.t.Helper()
	result, err := d.run(d.command(name, args...))
	d.must(err)
	return result
}

// Output runs a program that must succeed, and gives what it printed.
func (d *Desktop) Output(name string, args ...string) string {
	d.t.Helper()
	result := d.Exec(name, args...)
	if result.Code != 0 {
		d.t.Fatalf("%s %s: %v", filepath.Base(name), strings.Join(args, " "), result)
	}
	return result.Stdout
}

func (d *Desktop) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = d.environ()
	cmd.Dir = d.Home
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: d.user, Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.WaitDelay = time.Second // a grandchild may hold the pipes
	return cmd
}

func (d *Desktop) start(cmd *exec.Cmd) (*Process, error) {
	p := &Process{d: d, name: filepath.Base(cmd.Path), cmd: cmd, done: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.stdout, &p.stderr
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("%w; tests/run installs or names what the tests need", err)
	}
	go func() {
		_ = cmd.Wait() // ProcessState has the outcome
		close(p.done)
	}()
	return p, nil
}

func (d *Desktop) run(cmd *exec.Cmd) (Result, error) {
	p, err := d.start(cmd)
	if err != nil {
		return Result{}, err
	}
	if !p.endsWithin(Timeout()) {
		p.Kill()
		return Result{}, fmt.Errorf("%v hangs: %v", cmd.Args, p.result())
	}
	return p.result(), nil
}

func (d *Desktop) keep(cmd *exec.Cmd) *Process {
	d.t.Helper()
	p, err := d.start(cmd)
	d.must(err)
	d.processes = append(d.processes, p)
	d.t.Cleanup(func() {
		p.vital = false // later clean-ups may still wait for something
		p.Signal(syscall.SIGCONT)
		p.Signal(syscall.SIGTERM)
		if !p.endsWithin(5 * time.Second) {
			p.Kill()
		}
		if log := p.Stderr(); log != "" && d.t.Failed() {
			d.t.Logf("%s said:\n%s", p.name, log[max(0, len(log)-3000):])
		}
	})
	return p
}

// Pid is the process's id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Stdout is what it has printed so far.
func (p *Process) Stdout() string { return p.stdout.String() }

// Stderr is what it has complained of so far.
func (p *Process) Stderr() string { return p.stderr.String() }

// Signal signals it, if it still runs.
func (p *Process) Signal(signal syscall.Signal) { _ = p.cmd.Process.Signal(signal) }

// Exited reports whether it has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Wait waits for it to end by itself.
func (p *Process) Wait() Result {
	p.d.t.Helper()
	p.vital = false
	if !p.endsWithin(Timeout()) {
		p.d.t.Fatalf("%s still runs after %v", p.name, Timeout())
	}
	return p.result()
}

// Stop signals it and waits for its end.
func (p *Process) Stop(signal syscall.Signal) Result {
	p.d.t.Helper()
	p.Signal(signal)
	return p.Wait()
}

// Kill ends it and its process group at once.
func (p *Process) Kill() {
	p.vital = false
	if !p.Exited() {
		_ = syscall.Kill(-p.Pid(), syscall.SIGKILL)
		<-p.done
	}
}

// WaitStderr waits until one line of its stderr holds all the given parts.
func (p *Process) WaitStderr(parts ...string) {
	p.d.t.Helper()
	p.d.WaitFor(fmt.Sprintf("%s to say %q", p.name, parts), func() bool {
		for line := range strings.Lines(p.Stderr()) {
			if ContainsAll(line, parts...) {
				return true
			}
		}
		return false
	})
}

// ContainsAll reports whether text holds every part, in any letter case.
func ContainsAll(text string, parts ...string) bool {
	for _, part := range parts {
		if !strings.Contains(strings.ToLower(text), strings.ToLower(part)) {
			return false
		}
	}
	return true
}

func (p *Process) endsWithin(limit time.Duration) bool {
	select {
	case <-p.done:
		return true
	case <-time.After(limit):
		return false
	}
}

func (p *Process) result() Result {
	return Result{Code: p.cmd.ProcessState.ExitCode(), Stdout: p.Stdout(), Stderr: p.Stderr()}
}

// transcript is a program's output, readable while it is written.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(b []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(b)
}

func (t *transcript) String() string { return t.from(0) }

func (t *transcript) from(offset int) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.text.Bytes()[offset:])
}
