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

// sway drops a client whose socket has filled up, when that client next speaks.
func TestSwayDropsAStoppedMochiWhichComesBack(t *testing.T) {
	d, m, pet := session(t)
	before := pet.Status()
	text, err := os.ReadFile("/proc/sys/net/core/wmem_default")
	check(t, err)
	room, err := strconv.Atoi(strings.TrimSpace(string(text)))
	check(t, err)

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
