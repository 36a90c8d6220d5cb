package wl

import (
	"image"
	"os"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"mochi/wl/wltest"
)

// drop hangs up on the Display, and gives what Reconnect makes of that.
func (k *desk) drop() error {
	k.t.Helper()
	k.Disconnect()
	cause := k.run()
	checkLine(k.t, cause, "gone away")
	k.Freeze(false)
	defer k.Freeze(true)
	return k.d.Reconnect(k.now, cause)
}

func (k *desk) survive() {
	k.t.Helper()
	k.now += dropsAtOnce
	if err := k.drop(); err != nil {
		k.t.Fatal(err)
	}
}

func TestReconnectsWithEverythingAsItWas(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		k.d.WatchIdle(time.Minute)
		k.rest()
		k.SetIdle(true)
		k.checkLog("idle true")
		objects := k.Objects()["wl_surface"]
		k.survive()
		k.checkLog("idle false", "leave")
		k.rest()
		if k.checkPanes(0, 1); k.Objects()["wl_surface"] != objects {
			t.Errorf("it had %d surfaces, and now %v", objects, k.Objects())
		}
		k.SetIdle(true)
		k.checkLog("idle true")

		k.openMenu()
		k.survive()
		k.checkMenuGone()

		k.grab()
		k.survive()
		if k.settle(); k.scene.Held {
			t.Error("the press outlives its connection")
		}
		k.Release(wltest.Left)
		k.checkDrag()
	})
}

func TestOutputThatWentMeanwhileIsReported(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.Disconnect()
	k.RemoveOutput("B")
	k.survive()
	if k.settle(); !slices.Contains(k.log, "outputs") || len(k.d.Outputs()) != 1 {
		t.Errorf("the handler got %q, and the outputs are %v", k.log, k.d.Outputs())
	}
}

func TestReconnectGivesUp(t *testing.T) {
	for name, arrange := range map[string]func(*desk){
		"dropped again at once": func(k *desk) { k.survive() },
		"the socket has gone":   func(k *desk) { _ = os.Remove(k.Socket()) },
		"another compositor":    func(k *desk) { k.d.peer++ },
	} {
		t.Run(name, func(t *testing.T) {
			k := newDesk(t, wltest.Options{})
			arrange(k)
			checkLine(t, k.drop(), "gone away")
		})
	}
	k := newDesk(t, wltest.Options{})
	k.PostError(7, "bad")
	checkLine(t, k.d.Reconnect(k.now, k.run()), "protocol error 7")
}

func TestFullSocketSkipsFrames(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	if err := unix.SetsockoptInt(k.d.Fd(), unix.SOL_SOCKET, unix.SO_SNDBUF, 4096); err != nil {
		t.Fatal(err)
	}
	blocked, err := false, error(nil)
	for i := range 20000 { // megabytes of requests, if each were queued
		k.scene.Hidden = i%2 == 0
		k.d.Present(k.now, k.scene)
		if blocked, err = k.d.Flush(); err != nil {
			t.Fatal(err)
		}
	}
	if _, due := k.d.Deadline(); !blocked || due {
		t.Fatalf("blocked: %t; has a deadline: %t", blocked, due)
	}
	// The first turn after the socket is writable brings the screen up to date.
	k.Sync()
	k.figure().Feet = logical(image.Pt(700, 100))
	k.checkScreen()
	k.figure().Feet = logical(home)
	k.rest()
	k.checkDrag()
}
