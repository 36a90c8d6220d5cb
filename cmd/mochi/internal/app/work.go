package app

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"

	"mochi/behavior/work"
)

// workProcesses holds a pidfd for each key whose work ends with a process.
type workProcesses map[string]*os.File

func (b backend) TellWork(news work.News, pid int) (err error) {
	news.Window = b.app.windows.watcher.Focused()
	if !b.app.loop.Call(func() { err = b.app.tellWork(news, pid) }) {
		return errQuitting
	}
	return err
}

// tellWork watches a source's process from the news that names it until its work is over.
func (a *app) tellWork(news work.News, pid int) error {
	if news.Status != work.Busy && news.Status != work.Waiting {
		a.workProcesses.release(news.Key) // or its exit would clear the result unseen
		return a.world.TellWork(news)
	}
	process := a.workProcesses[news.Key]
	if pid != 0 {
		var err error
		if process, err = openProcess(pid); err != nil {
			return err
		}
	}
	news.Watched = process != nil
	err := a.world.TellWork(news)
	switch {
	case pid == 0:
	case err != nil:
		process.Close()
	default:
		a.workProcesses.release(news.Key)
		a.workProcesses[news.Key] = process
		go a.clearAtExit(news.Key, process)
	}
	return err
}

func (w workProcesses) release(key string) {
	if process := w[key]; process != nil {
		process.Close()
		delete(w, key)
	}
}

// openProcess gives a file that becomes readable when the process ends.
func openProcess(pid int) (*os.File, error) {
	fd, err := unix.PidfdOpen(pid, unix.PIDFD_NONBLOCK)
	if errors.Is(err, unix.ESRCH) {
		return nil, fmt.Errorf("there is no process %d; give the id of one that runs as long as the work", pid)
	} else if err != nil {
		return nil, fmt.Errorf("cannot watch process %d: %w", pid, err)
	}
	return os.NewFile(uintptr(fd), "pidfd"), nil
}

// clearAtExit sleeps in Go's poller until the process ends, or is released.
func (a *app) clearAtExit(key string, process *os.File) {
	raw, err := process.SyscallConn()
	if err != nil {
		return
	}
	_ = raw.Read(func(fd uintptr) bool {
		ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
		return ready > 0
	})
	a.loop.Post(func() {
		if a.workProcesses[key] == process {
			_ = a.tellWork(work.News{Key: key, Status: work.Clear}, 0) // never refused
		}
	})
}

func (a *app) goToWork() {
	if window := a.world.Board().Dismiss(); window != 0 {
		a.windows.watcher.Focus(window)
	}
}
