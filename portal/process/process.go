// Package process tells of other processes: where they come from, and when they end.
package process

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// Process is what /proc tells of one.
type Process struct {
	ID, Parent int
	Name       string
	// Terminal is the device number of its controlling terminal, or 0.
	Terminal int
	// Halted says that it is suspended, or has ended.
	Halted bool
}

// Lineage gives a process and its ancestors but init, the nearest first, and at most limit of them.
func Lineage(id, limit int) (lineage []Process) {
	for id > 1 && len(lineage) < limit {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", id))
		// The name is in brackets, and may hold brackets itself.
		from, to := bytes.IndexByte(stat, '(')+1, bytes.LastIndexByte(stat, ')')
		fields := strings.Fields(string(stat[to+1:]))
		if to < from || len(fields) < 5 {
			break
		}
		terminal, _ := strconv.Atoi(fields[4])
		parent, _ := strconv.Atoi(fields[1])
		lineage = append(lineage, Process{id, parent, string(stat[from:to]), terminal, fields[0] == "T" || fields[0] == "Z"})
		id = parent
	}
	return lineage
}

// IDs gives the id of each process.
func IDs(processes []Process) (ids []int) {
	for _, p := range processes {
		ids = append(ids, p.ID)
	}
	return ids
}

// Arguments gives its command line.
func (p Process) Arguments() []string { return p.list("cmdline") }

// Getenv gives a variable that it was started with.
func (p Process) Getenv(name string) string {
	for _, pair := range p.list("environ") {
		if value, found := strings.CutPrefix(pair, name+"="); found {
			return value
		}
	}
	return ""
}

func (p Process) list(file string) []string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.ID, file))
	return strings.Split(string(text), "\x00")
}

// Namespace names this process's PID namespace. Process ids from another one mean other processes.
func Namespace() string {
	name, err := os.Readlink("/proc/self/ns/pid")
	if err != nil {
		return "unknown"
	}
	return name
}

// Neighbours gives the user's processes that have this one's working folder.
func Neighbours() (found []Process) {
	own, _ := os.Readlink("/proc/self/cwd")
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			if folder, err := os.Readlink("/proc/" + entry.Name() + "/cwd"); err == nil && folder == own {
				found = append(found, Lineage(id, 1)...)
			}
		}
	}
	return found
}

// Open gives a pidfd, which is in Go's poller.
func Open(id int) (*os.File, error) {
	fd, err := unix.PidfdOpen(id, unix.PIDFD_NONBLOCK)
	if errors.Is(err, unix.ESRCH) {
		return nil, fmt.Errorf("there is no process %d; give the id of one that runs as long as the work", id)
	} else if err != nil {
		return nil, fmt.Errorf("cannot watch process %d: %w", id, err)
	}
	return os.NewFile(uintptr(fd), "pidfd"), nil
}

// Watch calls ended on a goroutine of its own when the process ends. Closing the pidfd that it gives stops the watch.
func Watch(id int, ended func(pidfd *os.File)) (*os.File, error) {
	pidfd, err := Open(id)
	if err != nil {
		return nil, err
	}
	raw, _ := pidfd.SyscallConn() // fails only for a nil file
	go func() {
		closed := raw.Read(func(fd uintptr) bool { // sleeps in Go's poller
			ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
			return ready > 0
		})
		if closed == nil {
			ended(pidfd)
		}
	}()
	return pidfd, nil
}
