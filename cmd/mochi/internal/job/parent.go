package job

import (
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

const lastSignal = 64

var (
	// These are not passed on. Those of job control stop this process together with the command.
	ownSignals = []syscall.Signal{unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU, unix.SIGCONT, unix.SIGCHLD, unix.SIGURG, unix.SIGPIPE}
	// A terminal sends these to the whole group in its foreground.
	fromTerminal = []os.Signal{unix.SIGINT, unix.SIGQUIT, unix.SIGWINCH}
)

// Run runs a command as a child, and passes signals on to it. The error says why it could not start.
func Run(args []string) (End, error) {
	runtime.LockOSThread() // the command dies with the thread that started it
	signals := make(chan os.Signal, lastSignal)
	for s := syscall.Signal(1); s <= lastSignal; s++ {
		if !slices.Contains(ownSignals, s) && !signal.Ignored(s) { // as under nohup, which the command must inherit
			signal.Notify(signals, s)
		}
	}
	var command *os.Process
	end, err := launch(args, func(path string, args []string) (err error) {
		command, err = os.StartProcess(path, args, &os.ProcAttr{
			Files: []*os.File{os.Stdin, os.Stdout, os.Stderr},
			Sys:   &syscall.SysProcAttr{Pdeathsig: unix.SIGKILL}, // the one signal that cannot be passed on
		})
		return err
	})
	if err != nil {
		return end, err
	}
	go func() {
		for s := range signals {
			// Go does not tell who sent a signal, and a second SIGINT makes many programs skip their clean-up.
			if !slices.Contains(fromTerminal, s) || !inForeground(command.Pid) {
				_ = command.Signal(s) // it may have ended
			}
		}
	}()
	state, err := command.Wait()
	if err != nil {
		return End{code: cannotRun}, err
	}
	return endOf(unix.WaitStatus(state.Sys().(syscall.WaitStatus))), nil
}

func inForeground(pid int) bool {
	terminal, err := unix.Open("/dev/tty", unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	if err != nil {
		return false
	}
	defer unix.Close(terminal)
	foreground, err := unix.IoctlGetUint32(terminal, unix.TIOCGPGRP)
	group, _ := unix.Getpgid(pid)
	return err == nil && int(foreground) == group
}

// Repeat ends this process as the command ended. A shell breaks off its loop only
// for a command that SIGINT has killed, and not for an exit status.
func (e End) Repeat() {
	// At the other signals Go's runtime prints its goroutines, or does nothing.
	if slices.Contains([]syscall.Signal{unix.SIGINT, unix.SIGTERM, unix.SIGHUP, unix.SIGKILL}, e.signal) {
		signal.Reset(e.signal)
		_ = unix.Tgkill(unix.Getpid(), unix.Gettid(), e.signal)
	}
	os.Exit(e.code)
}
