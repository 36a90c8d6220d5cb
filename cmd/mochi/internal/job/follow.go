package job

import (
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"mochi/behavior/work"
	"mochi/portal/process"
)

// A pidfd tells nothing of a stop, so the process is looked at. The looks at a
// suspended command get rarer, since it may be left for days.
const (
	lookTime    = time.Second
	longestLook = time.Minute
)

// KernelTellsEnds reports whether a pidfd gives the exit status of any process, as it does from Linux 6.15.
func KernelTellsEnds() bool {
	var system unix.Utsname
	var major, minor int
	_ = unix.Uname(&system) // with no version it counts as old
	_, _ = fmt.Sscanf(unix.ByteSliceToString(system.Release[:]), "%d.%d", &major, &minor)
	return major > 6 || major == 6 && minor >= 15
}

// Follow tells each change of a busy command: Clear when it is suspended, Busy when it goes on,
// and last its result. That is Clear where the kernel does not tell. It then closes the pidfd.
func Follow(pid int, pidfd *os.File, tell func(work.Status)) {
	defer pidfd.Close()
	raw, _ := pidfd.SyscallConn() // fails only for a nil file
	result, told, pause := work.Clear, work.Busy, lookTime
	// The exit status is there only once the process's parent has collected it, which is the hang-up.
	var last int16 = unix.POLLHUP
	if !KernelTellsEnds() {
		last = unix.POLLIN
	}
	ended := func(fd uintptr) bool {
		if ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: last}}, 0); ready <= 0 {
			return false
		}
		info := unix.PidfdInfo{Mask: unix.PIDFD_INFO_EXIT}
		if last == unix.POLLHUP && unix.IoctlPidfdInfo(int(fd), &info) == nil && info.Mask&unix.PIDFD_INFO_EXIT != 0 {
			result = endOf(unix.WaitStatus(info.Exit_code)).Work()
		}
		return true
	}
	for {
		_ = pidfd.SetReadDeadline(time.Now().Add(pause)) // a pidfd is in Go's poller
		if err := raw.Read(ended); !errors.Is(err, os.ErrDeadlineExceeded) {
			tell(result)
			return
		}
		status := work.Clear
		pause = min(2*pause, longestLook)
		if self := process.Lineage(pid, 1); len(self) == 1 && !self[0].Halted {
			status, pause = work.Busy, lookTime
		}
		if status != told {
			told = status
			tell(status)
		}
	}
}
