package wl

import (
	"testing"

	"mochi/render"
	"mochi/wl/wltest"
)

// send presents the scene, and leaves the compositor's answers unread.
func (k *desk) send() {
	k.t.Helper()
	k.d.Present(k.now, k.scene)
	if _, err := k.d.Flush(); err != nil {
		k.t.Fatal(err)
	}
	k.Sync()
}

func TestReleasesAloneNeedNoDispatch(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.rest()
	for i := range 2 * len(breath) { // until every frame has its buffer
		k.figure().Sprite = breath[i%len(breath)]
		k.frame()
	}
	k.figure().Sprite = breath[0]
	if k.send(); !k.readable() || !k.d.TakeReleases() || k.readable() {
		t.Fatal("a lone release was not taken")
	}

	k.figure().Sprite, k.log = breath[1], nil
	k.send()
	k.MovePointer(body)
	if k.Sync(); k.d.TakeReleases() {
		t.Fatal("input passed for a release")
	}
	if err := k.d.Dispatch(k.now); err != nil || len(k.log) == 0 {
		t.Errorf("the input behind the release was lost: %v", err)
	}
}

func TestAwaitedReleaseBringsAPresent(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.HoldBuffers(true)
	k.figure().Resting = nil
	for i := range 10 {
		k.figure().Sprite = render.Sprite{Picture: art(uint8(i), 8)}
		k.frame()
	}
	k.HoldBuffers(false)
	if k.Sync(); k.d.TakeReleases() {
		t.Error("the picture that waits for a buffer would not be drawn")
	}
}
