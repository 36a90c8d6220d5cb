package e2e

import (
	"image"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

// socketRoom is how many bytes a socket holds.
func socketRoom(t *testing.T) int {
	text, err := os.ReadFile("/proc/sys/net/core/wmem_default")
	check(t, err)
	room, err := strconv.Atoi(strings.TrimSpace(string(text)))
	check(t, err)
	return room
}

// sway drops a client whose socket has filled up, when that client next speaks.
func TestSwayDropsAStoppedMochiWhichComesBack(t *testing.T) {
	d, m, pet := session(t)
	before := pet.Status()
	room := socketRoom(t)

	m.Signal(syscall.SIGSTOP)
	const motionSize = 28 // with its frame
	wiggle := slices.Repeat([]rig.Step{rig.To(before.Body()), rig.By(1, 0)}, 500)
	for sent := 0; sent < 2*room; sent += len(wiggle) * motionSize {
		d.Pointer.Do(wiggle...)
	}
	d.Pointer.Do(rig.To(image.Pt(40, 100)))
	m.Signal(syscall.SIGCONT)
	m.WaitStderr("connected again")
	if after := pet.SeenAlone(); after.Feet() != before.Feet() || after.Size != before.Size {
		t.Errorf("it was %+v, and came back as %+v", before, after)
	}
	pet.Responds()
}

func TestSwayThatFreezesFindsMochiWaiting(t *testing.T) {
	d, m, pet := session(t)
	mochi := d.DialBus().Object("org.mochi.Companion1", "/org/mochi/Companion1")
	call := func(method string, args ...any) { check(t, mochi.Call("org.mochi.Companion1."+method, 0, args...).Err) }

	check(t, syscall.Kill(d.CompositorPid(), syscall.SIGSTOP))
	thaw := func() { check(t, syscall.Kill(d.CompositorPid(), syscall.SIGCONT)) }
	defer thaw()
	const leastWrite = 512 // of the room, however short it is
	for sent, room := 0, socketRoom(t); sent < room; sent += 2 * leastWrite {
		call("Hide")
		call("Show")
	}
	call("Size", int32(192), "")
	thaw()
	pet.Until("larger", func(s rig.Status) bool { return s.Size == 192 })
	pet.SeenAlone()
	pet.Click()
	pet.Await("reacting")
	wantCleanExit(t, m.Stop(syscall.SIGTERM)) // with no word of a new connection
}
