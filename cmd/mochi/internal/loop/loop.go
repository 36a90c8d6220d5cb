// Package loop lets one goroutine sleep until a file is ready, another goroutine
// posts to it, or its one deadline comes.
//
// Go's timers and ordinary system calls each wake the runtime's monitor thread.
// So this is one epoll set, parked in Go's poller and read with raw calls. With a
// read deadline in its place, rest took 6.8 wake-ups a second instead of 3.2; the goal is 4.
package loop

import (
	"fmt"
	"os"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// clock counts through a suspend, so that the creature knows how long it was.
const clock = unix.CLOCK_BOOTTIME

// Now gives the time on the clock that deadlines are on.
func Now() time.Duration { return read(clock) }

// ThreadTime gives the CPU that the calling thread has taken.
func ThreadTime() time.Duration { return read(unix.CLOCK_THREAD_CPUTIME_ID) }

func read(clock uintptr) time.Duration {
	var now unix.Timespec
	_, _, _ = unix.RawSyscall(unix.SYS_CLOCK_GETTIME, clock, uintptr(unsafe.Pointer(&now)), 0) // cannot fail
	return time.Duration(now.Nano())
}

// Loop belongs to one goroutine, but for Post and Call.
type Loop struct {
	epoll, timer, bell int
	file               *os.File
	parked             syscall.RawConn
	poll               func(uintptr) bool // made once: a closure would be an allocation a frame
	events             [8]unix.EpollEvent
	ready              int
	armed              time.Duration // 0 for no deadline

	mutex          sync.Mutex
	posted, taking []func()
	closed         chan struct{}
}

// New gives a loop that watches nothing yet.
func New() (*Loop, error) {
	l := &Loop{closed: make(chan struct{})}
	var err error
	if l.epoll, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
		return nil, fmt.Errorf("creating the event loop: %w", err)
	}
	if l.timer, err = unix.TimerfdCreate(clock, unix.TFD_CLOEXEC|unix.TFD_NONBLOCK); err != nil {
		return nil, fmt.Errorf("creating the timer: %w", err)
	}
	if l.bell, err = unix.Eventfd(0, unix.EFD_CLOEXEC|unix.EFD_NONBLOCK); err != nil {
		return nil, fmt.Errorf("creating the event queue: %w", err)
	}
	// Only a non-blocking file is handed to Go's poller.
	if err = unix.SetNonblock(l.epoll, true); err != nil {
		return nil, fmt.Errorf("creating the event loop: %w", err)
	}
	l.file = os.NewFile(uintptr(l.epoll), "epoll")
	if l.parked, err = l.file.SyscallConn(); err != nil {
		return nil, fmt.Errorf("creating the event loop: %w", err)
	}
	l.poll = func(epoll uintptr) bool {
		n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, epoll, uintptr(unsafe.Pointer(&l.events)), uintptr(len(l.events)), 0, 0, 0)
		if l.ready = int(n); errno != 0 {
			l.ready = 0
		}
		return l.ready > 0 || errno != 0
	}
	if err = l.Watch(l.timer); err != nil {
		return nil, err
	}
	return l, l.Watch(l.bell)
}

// Watch makes Wait return while fd is readable.
func (l *Loop) Watch(fd int) error { return l.control(unix.EPOLL_CTL_ADD, fd, unix.EPOLLIN) }

// WatchWrites makes Wait return while a watched fd is writable too, or stops that.
func (l *Loop) WatchWrites(fd int, on bool) error {
	events := uint32(unix.EPOLLIN)
	if on {
		events |= unix.EPOLLOUT
	}
	return l.control(unix.EPOLL_CTL_MOD, fd, events)
}

func (l *Loop) control(op, fd int, events uint32) error {
	if err := unix.EpollCtl(l.epoll, op, fd, &unix.EpollEvent{Events: events, Fd: int32(fd)}); err != nil {
		return fmt.Errorf("watching a file: %w", err)
	}
	return nil
}

// Wait sleeps until something is ready, or until the deadline unless that is 0.
func (l *Loop) Wait(deadline time.Duration) error {
	// Setting the timer also clears its expiry, so it is never read.
	if deadline != l.armed || l.Ready(l.timer) {
		spec := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(deadline))}
		if err := unix.TimerfdSettime(l.timer, unix.TFD_TIMER_ABSTIME, &spec, nil); err != nil {
			return fmt.Errorf("setting the timer: %w", err)
		}
		l.armed = deadline
	}
	if err := l.parked.Read(l.poll); err != nil {
		return fmt.Errorf("waiting for events: %w", err)
	}
	return nil
}

// Ready reports whether the last Wait found fd ready.
func (l *Loop) Ready(fd int) bool {
	for _, event := range l.events[:l.ready] {
		if int(event.Fd) == fd {
			return true
		}
	}
	return false
}

// OnlyReady reports whether the last Wait found fd ready, and nothing else.
func (l *Loop) OnlyReady(fd int) bool { return l.ready == 1 && l.Ready(fd) }

// Post has the loop's goroutine run f in RunPosted. It never blocks.
func (l *Loop) Post(f func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	select {
	case <-l.closed:
		return
	default:
	}
	if l.posted = append(l.posted, f); len(l.posted) == 1 {
		l.ring(unix.SYS_WRITE)
	}
}

// Call is Post that waits for f. It reports false if the loop ended first.
func (l *Loop) Call(f func()) bool {
	done := make(chan struct{})
	l.Post(func() {
		defer close(done)
		f()
	})
	select {
	case <-done:
		return true
	case <-l.closed:
	}
	select {
	case <-done: // f itself ended the loop
		return true
	default:
		return false
	}
}

// RunPosted runs what was posted, in order.
func (l *Loop) RunPosted() {
	if !l.Ready(l.bell) {
		return
	}
	l.mutex.Lock()
	l.ring(unix.SYS_READ)
	l.posted, l.taking = l.taking[:0], l.posted
	l.mutex.Unlock()
	for _, f := range l.taking {
		f()
	}
	clear(l.taking)
}

// ring reads or writes the eventfd, which fails only if that changes nothing.
func (l *Loop) ring(call uintptr) {
	count := uint64(1)
	_, _, _ = unix.RawSyscall(call, uintptr(l.bell), uintptr(unsafe.Pointer(&count)), unsafe.Sizeof(count))
}

// Close ends the loop, and with it every Call that waits.
func (l *Loop) Close() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	close(l.closed)
	l.file.Close()
	_ = unix.Close(l.timer)
	_ = unix.Close(l.bell)
}
