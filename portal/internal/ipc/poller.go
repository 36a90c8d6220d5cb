package ipc

import (
	"cmp"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Poller lets one goroutine sleep until a socket is readable, a deadline comes
// or another goroutine calls Wake. It is one epoll set, parked in Go's poller.
//
// Go's poller alone wakes for all that arrives on a socket, even while nobody
// reads it. Beside a window that renames itself five times a second, that makes
// 11.1 wake-ups a second instead of 5.4 ("title spinner" in tests/bench).
type Poller struct {
	// Timeout is how long a compositor may take over one answer.
	Timeout time.Duration

	file         *os.File
	parked       syscall.RawConn
	ready        func(uintptr) bool // made once, so that Wait allocates nothing
	epoll, timer int
	deadline     time.Time // what the timer is set to

	stopped atomic.Bool
	mu      sync.Mutex // keeps Wake off a closed descriptor
	bell    int
}

// NewPoller makes a Poller, which its goroutine must Close.
func NewPoller() (*Poller, error) {
	epoll, epollErr := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	timer, timerErr := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	bell, bellErr := unix.Eventfd(0, unix.EFD_NONBLOCK|unix.EFD_CLOEXEC)
	p := &Poller{Timeout: 3 * time.Second, epoll: epoll, timer: timer, bell: bell}
	// Edge-triggered, so that neither need ever be read.
	edge := &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLET}
	err := cmp.Or(epollErr, timerErr, bellErr,
		unix.EpollCtl(epoll, unix.EPOLL_CTL_ADD, timer, edge),
		unix.EpollCtl(epoll, unix.EPOLL_CTL_ADD, bell, edge),
		unix.SetNonblock(epoll, true)) // makes os.NewFile use Go's poller
	p.file = os.NewFile(uintptr(epoll), "epoll")
	if err == nil {
		p.parked, err = p.file.SyscallConn()
	}
	if err != nil {
		p.Close()
		return nil, fmt.Errorf("setting up epoll: %w", err)
	}
	p.ready = func(fd uintptr) bool {
		var events [8]unix.EpollEvent
		n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, fd, uintptr(unsafe.Pointer(&events)), uintptr(len(events)), 0, 0, 0)
		return n > 0 || errno != 0
	}
	return p, nil
}

// Wait sleeps until s is readable or the deadline has come; nil and the zero
// time stand for never. It may return early, so callers look again and loop.
func (p *Poller) Wait(s *Socket, deadline time.Time) {
	if p.Stopped() || !p.setTimer(deadline) {
		return
	}
	if s != nil {
		s.arm()
	}
	_ = p.parked.Read(p.ready) // fails only after Close
}

// setTimer gives false for a deadline that has passed.
func (p *Poller) setTimer(deadline time.Time) bool {
	var setting unix.ItimerSpec
	if !deadline.IsZero() {
		left := time.Until(deadline)
		if left <= 0 {
			return false
		}
		setting.Value = unix.NsecToTimespec(int64(left))
	} else if p.deadline.IsZero() {
		return true
	}
	p.deadline = deadline
	_, _, _ = unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, uintptr(p.timer), 0, uintptr(unsafe.Pointer(&setting)), 0, 0, 0)
	return true
}

// Wake ends the current or the next Wait. Any goroutine may call it, at any time.
func (p *Poller) Wake() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bell >= 0 {
		one := uint64(1)
		_, _, _ = unix.RawSyscall(unix.SYS_WRITE, uintptr(p.bell), uintptr(unsafe.Pointer(&one)), unsafe.Sizeof(one))
	}
}

// Stop makes every Wait from now on return at once. Any goroutine may call it.
func (p *Poller) Stop() {
	p.stopped.Store(true)
	p.Wake()
}

// Stopped tells whether Stop was called.
func (p *Poller) Stopped() bool { return p.stopped.Load() }

// Close frees the descriptors.
func (p *Poller) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.file.Close()
	unix.Close(p.timer)
	unix.Close(p.bell)
	p.bell = -1
}
