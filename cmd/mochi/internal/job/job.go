// Package job runs a command, and finds out how its work stands.
//
// Where the kernel tells anyone how a process has ended, "mochi run" becomes the
// command (job.go) and the running Mochi follows it (follow.go). Elsewhere it stays
// as the command's parent (parent.go).
package job

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"mochi/behavior/work"
)

// The exit statuses of a shell.
const (
	cannotRun = 126
	notFound  = 127
	bySignal  = 128 // plus its number
)

// cancelling signals end a command because somebody wants no more of it.
var cancelling = []syscall.Signal{unix.SIGINT, unix.SIGQUIT, unix.SIGTERM, unix.SIGHUP, unix.SIGPIPE}

// End is how a command ended.
type End struct {
	code   int
	signal syscall.Signal // that killed it, or 0
}

func endOf(status unix.WaitStatus) End {
	if status.Signaled() {
		return End{bySignal + int(status.Signal()), status.Signal()}
	}
	return End{code: status.ExitStatus()}
}

// Work gives the result. A command that was cancelled has none.
func (e End) Work() work.Status {
	switch {
	case e.code == 0:
		return work.Done
	case slices.Contains(cancelling, syscall.Signal(e.code-bySignal)): // also from one that caught the signal
		return work.Clear
	}
	return work.Failed
}

// Become replaces this process with the command. It returns only if that could not start.
func Become(args []string) (End, error) {
	return launch(args, func(path string, args []string) error { return syscall.Exec(path, args, os.Environ()) })
}

// launch finds and starts a command as a shell does. With an error it gives the shell's exit status.
func launch(args []string, start func(path string, args []string) error) (End, error) {
	path, err := exec.LookPath(args[0])
	if err == nil || errors.Is(err, exec.ErrDot) { // a shell obeys "." in PATH
		err = start(path, args)
	}
	if errors.Is(err, unix.ENOEXEC) { // a script with no #! line
		err = start("/bin/sh", slices.Concat([]string{"sh", path}, args[1:]))
	}
	if err == nil {
		return End{}, nil
	}
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return End{code: notFound}, fmt.Errorf("%s: command not found", args[0])
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	return End{code: cannotRun}, fmt.Errorf("%s: %w", args[0], err)
}
