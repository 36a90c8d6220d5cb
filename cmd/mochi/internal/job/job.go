// Package job runs a command so that its shell cannot tell this process from it.
//
// The command shares the process group, the terminal and every open file. This
// process passes signals on, stops when the command stops, and ends as it ended.
package job

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The exit statuses of a shell.
const (
	cannotRun = 126
	notFound  = 127
	bySignal  = 128 // plus its number
)

var (
	// A terminal sends these to the whole group in its foreground.
	fromTerminal = []os.Signal{unix.SIGINT, unix.SIGQUIT, unix.SIGTSTP, unix.SIGWINCH}
	// The kernel sends these to the whole group of one that uses its terminal from the background.
	fromKernel = []os.Signal{unix.SIGTTIN, unix.SIGTTOU}
	fromOthers = []os.Signal{unix.SIGHUP, unix.SIGTERM, unix.SIGUSR1, unix.SIGUSR2, unix.SIGALRM, unix.SIGABRT, unix.SIGCONT}
	// These end a command because somebody wants no more of it.
	cancelling = []os.Signal{unix.SIGINT, unix.SIGQUIT, unix.SIGTERM, unix.SIGHUP, unix.SIGPIPE}
)

// End is how a command ended.
type End struct {
	code   int
	signal syscall.Signal // that killed it, or 0
	// Cancelled says that it was asked to end, as by Ctrl-C.
	Cancelled bool
}

// Succeeded reports an exit status of 0 that no request to end brought about.
func (e End) Succeeded() bool { return e.code == 0 && !e.Cancelled }

// Repeat ends this process in the same way. A shell breaks off its loop only
// for a command that SIGINT has killed, and not for an exit status.
func (e End) Repeat() {
	if e.signal != 0 {
		_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) // a core of ours would replace the command's
		raise(e.signal)
	}
	os.Exit(e.code)
}

// Run runs a command to its end. It tells suspended when the command stops, as at
// Ctrl-Z, and when it goes on. The error says why it could not start.
func Run(args []string, suspended func(bool)) (End, error) {
	runtime.LockOSThread() // the command dies with the thread that started it
	signals := make(chan os.Signal, 32)
	for _, s := range slices.Concat(fromTerminal, fromKernel, fromOthers, []os.Signal{unix.SIGCHLD}) {
		if !ignored(s.(syscall.Signal)) { // as under nohup or in $(...), which the command must inherit
			signal.Notify(signals, s)
		}
	}
	pid, err := start(args)
	switch {
	case errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist):
		return End{code: notFound}, fmt.Errorf("%s: command not found", args[0])
	case err != nil:
		if errno, ok := errors.AsType[syscall.Errno](err); ok {
			err = errno
		}
		return End{code: cannotRun}, fmt.Errorf("%s: %w", args[0], err)
	}
	return attend(pid, signals, suspended), nil
}

func start(args []string) (pid int, err error) {
	path, err := exec.LookPath(args[0])
	if err != nil && !errors.Is(err, exec.ErrDot) { // a shell obeys "." in PATH
		return 0, err
	}
	attributes := &syscall.ProcAttr{
		Env:   os.Environ(),
		Files: []uintptr{0, 1, 2},
		Sys:   &syscall.SysProcAttr{Pdeathsig: unix.SIGKILL}, // the one signal that cannot be passed on
	}
	pid, err = syscall.ForkExec(path, args, attributes)
	if errors.Is(err, unix.ENOEXEC) { // a script with no #! line
		return syscall.ForkExec("/bin/sh", slices.Concat([]string{"sh", path}, args[1:]), attributes)
	}
	return pid, err
}

func attend(pid int, signals <-chan os.Signal, suspended func(bool)) (end End) {
	for {
		s := <-signals
		if s != unix.SIGCHLD {
			end.Cancelled = end.Cancelled || slices.Contains(cancelling, s)
			if !reachedCommand(s) {
				_ = unix.Kill(pid, s.(syscall.Signal)) // it is not reaped yet, so the id is still its own
			}
		}
		var status unix.WaitStatus
		if changed, _ := unix.Wait4(pid, &status, unix.WNOHANG|unix.WUNTRACED, nil); changed != pid {
			continue
		}
		if status.Stopped() {
			suspended(true)
			raise(status.StopSignal())
			suspended(false)
			continue
		}
		if end.code = status.ExitStatus(); status.Signaled() {
			end.signal = status.Signal()
			end.code = bySignal + int(end.signal)
		}
		// A command that caught the signal, or a shell that saw it, tells so by its status.
		end.Cancelled = end.Cancelled || slices.Contains(cancelling, os.Signal(syscall.Signal(end.code-bySignal)))
		return end
	}
}

// reachedCommand guesses whether the command has had the signal too, since Go
// does not tell who sent it. A second SIGINT makes many programs skip their clean-up.
func reachedCommand(s os.Signal) bool {
	if !slices.Contains(fromTerminal, s) {
		return slices.Contains(fromKernel, s)
	}
	terminal, err := unix.Open("/dev/tty", unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	if err != nil {
		return false
	}
	defer unix.Close(terminal)
	foreground, err := unix.IoctlGetUint32(terminal, unix.TIOCGPGRP)
	return err == nil && int(foreground) == unix.Getpgrp()
}

// raise has the kernel's default action for a signal happen to this process.
// After signal.Reset Go would still handle it, and print its goroutines for some.
func raise(s syscall.Signal) {
	previous := sigaction(s, &action{}) // fails for SIGKILL and SIGSTOP, which need no help
	_ = unix.Tgkill(unix.Getpid(), unix.Gettid(), s)
	sigaction(s, &previous)
}

// ignored asks the kernel, since signal.Ignored overlooks the signals of job control.
func ignored(s syscall.Signal) bool {
	const sigIgn = 1
	return sigaction(s, nil).handler == sigIgn
}

// action is the kernel's struct sigaction.
type action struct{ handler, _, _, _ uint64 }

func sigaction(s syscall.Signal, next *action) (previous action) {
	const maskSize = 8
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(s), uintptr(unsafe.Pointer(next)), uintptr(unsafe.Pointer(&previous)), maskSize, 0, 0)
	return previous
}
