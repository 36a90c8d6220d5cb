package e2e

import (
	"fmt"
	"image"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

func TestMenuWalk(t *testing.T) {
	_, m, pet := session(t)
	pet.OpenMenu().Choose(rig.EntryWalk)
	pet.Expect("walking", "idle")
	if s := pet.SeenAlone(); s.X == middle.X || s.Y != middle.Y {
		t.Errorf("a walk from %v ended at %v", middle, s.Feet())
	}
	pet.Responds()
	pet.Glimpse("walk", image.Pt(260, 0), func() { m.Run("do", "walk") })
}

func TestMenuSleepAndWake(t *testing.T) {
	d, _, pet := session(t)
	pet.OpenMenu().Choose(rig.EntrySleepOrWake)
	pet.Expect("falling_asleep/doze", "sleeping/sleep")
	pet.SeenAlone("sleep")

	menu := pet.OpenMenu()
	d.Throughout(400*time.Millisecond, staysIn(pet, "sleeping"))
	menu.Choose(rig.EntrySleepOrWake)
	pet.Expect("waking/wake", "idle/idle")

	pet.OpenMenu().Choose(rig.EntrySleepOrWake)
	pet.Expect("falling_asleep", "sleeping")
	pet.Click()
	pet.Expect("waking/wake", "idle/idle")
	pet.SeenAlone()
}

func TestMenuEmoteNeverRepeats(t *testing.T) {
	_, _, pet := session(t)
	last := ""
	for range 3 {
		pet.OpenMenu().Choose(rig.EntryEmote)
		clip := pet.Expect("reacting/heart|reacting/bounce|reacting/wave|reacting/surprise|reacting/dance").Clip
		if clip == last {
			t.Fatalf("%s twice in a row", clip)
		}
		last = clip
		pet.Expect("idle")
	}
}

func TestMenuSettings(t *testing.T) {
	d, m, pet := session(t)
	pet.OpenMenu().Choose(rig.EntryStayPut)
	pet.Until("staying put", func(s rig.Status) bool { return s.StayPut })

	pet.OpenMenu().Choose(rig.EntryGravity)
	pet.Await("falling", "put_down/land", "idle")
	if s := pet.SeenAlone(); !s.Gravity || s.Y != screen(d).Max.Y {
		t.Errorf("with gravity it rests at %+v", s)
	}

	pet.OpenMenu().Choose(rig.EntryReset)
	pet.Await("put_down", "idle")
	d.WaitSight(nearFirstPlace(d))

	pet.OpenMenu().Choose(rig.EntrySize, rig.KeyRight)
	pet.Until("larger", func(s rig.Status) bool { return s.Size > 128 })
	pet.SeenAlone()
	m.Run("size", "128")
	pet.SeenAlone()

	pet.OpenMenu().Choose(rig.EntryGo, rig.KeyRight)
	pet.Until("on its way to the ceiling", func(s rig.Status) bool { return s.On == "wall" })
}

func TestMenuSummonsAndDismisses(t *testing.T) {
	_, m, pet := session(t)
	pet.OpenMenu().Choose(rig.EntryCompanions, rig.KeyRight)
	m.WaitOut("ember", "mochi")
	ember := m.Pet("ember")
	ember.Await("idle")
	ember.Seen()

	pet.OpenMenu().Choose(rig.EntryCompanions, rig.KeyRight)
	m.WaitOut("mochi")
	pet.SeenAlone()
}

func TestMenuQuitSaysGoodbye(t *testing.T) {
	d, m, pet := session(t)
	pet.OpenMenu()
	d.Keyboard.Type(rig.KeyUp, rig.KeyEnter) // the last entry
	wantCleanExit(t, m.Wait())
	pet.Expect("reacting/goodbye")
	d.WaitBare()
}

func TestMenuByPointer(t *testing.T) {
	d, _, pet := session(t)
	menu := pet.OpenMenu()
	inside := menu.Box.Inset(4)
	plain := d.Shot()
	highlight := func(what string, done func(image.Rectangle) bool) (box image.Rectangle) {
		d.WaitFor("a highlight "+what, func() bool {
			box = d.Shot().Changed(plain, inside)
			return !box.Empty() && done(box)
		})
		return box
	}
	// The keyboard shows where the first entry is, and then leaves it.
	d.Keyboard.Type(rig.KeyDown)
	walk := highlight("on the first entry", func(image.Rectangle) bool { return true })
	d.Keyboard.Type(rig.KeyDown)
	sleep := highlight("on the second entry", func(box image.Rectangle) bool { return !centre(box).In(walk) })

	d.Pointer.Do(rig.To(centre(walk)))
	highlight("under the pointer", func(box image.Rectangle) bool { return centre(box).In(walk) })
	d.Keep("hover")
	d.Pointer.Click(centre(sleep), rig.Left)
	pet.Expect("falling_asleep", "sleeping")
	pet.SeenAlone()
}

func TestClickOutsideClosesTheMenu(t *testing.T) {
	d, _, pet := session(t)
	outside := image.Pt(40, 100)
	pet.OpenMenu()
	d.Pointer.Click(outside, rig.Left) // on the bare desktop
	pet.SeenAlone()

	w := d.OpenWindow()
	box := pet.OpenMenu().Box
	d.Pointer.Click(outside, rig.Left)
	pet.SeenAlone()
	clickThrough(d, w, box.Max.Sub(image.Pt(10, 10)))
	pet.Responds()
}

func TestMenuIsBesideItAndNeverOffScreen(t *testing.T) {
	d, _, pet := session(t)
	size := screen(d).Max
	var whole image.Point
	for _, feet := range []image.Point{middle, {64, 128}, {size.X - 64, 128}, {64, size.Y}, {size.X - 64, size.Y}} {
		pet.Place(feet)
		box := pet.OpenMenu().Box
		if canvas := pet.Status().Canvas(); box.Overlaps(canvas) || !box.Overlaps(canvas.Inset(-24)) {
			t.Errorf("the menu at %v is not beside %v", box, canvas)
		}
		got := box.Size()
		if feet == middle {
			whole = got
		} else if short := whole.Sub(got); short.X > 0 || short.Y > 0 {
			t.Fatalf("at %v the menu shows %v of its %v", feet, got, whole)
		}
		d.Keyboard.Type(rig.KeyEscape)
		d.WaitNoMenu()
	}
}

func TestSwayMenuKeysFollowTheKeymap(t *testing.T) {
	d, _, pet := session(t)
	d.Keyboard.SetSymbols("pc+us+ru:2+capslock(swapescape)")
	menu := pet.OpenMenu()
	d.Keyboard.Type(rig.KeyEscape, rig.KeyEscape) // Caps Lock, on and off
	menu.Choose(rig.EntrySleepOrWake)
	pet.Expect("falling_asleep")
	pet.OpenMenu()
	d.Keyboard.Type(rig.KeyCapsLock)
	d.WaitNoMenu()
}

func TestItHoldsStillUnderTheMenu(t *testing.T) {
	d, m, pet := session(t)
	pet.OpenMenu()
	m.Run("do", "walk")
	d.Throughout(500*time.Millisecond, staysIn(pet, "idle"))
	d.Keyboard.Type(rig.KeyEscape)
	pet.Expect("walking", "idle")
}

func TestFiftyMenusLeaveNothingBehind(t *testing.T) {
	d := desktop(t, rig.Options{})
	proxy := d.StartProxy()
	w := d.OpenWindow()
	_, pet := startInMiddle(d, "WAYLAND_DISPLAY="+proxy.Display)
	body := pet.Status().Body()
	popups := func(n int) {
		d.WaitFor(fmt.Sprint(n, " popups"), func() bool { return proxy.Objects()["xdg_popup"] == n })
	}
	openAndClose := func(i int) image.Rectangle {
		d.Pointer.Click(body, rig.Right)
		popups(1)
		box := d.WaitMenu().Box
		if i%2 == 0 {
			d.Keyboard.Type(rig.KeyEscape)
		} else {
			d.Pointer.Click(image.Pt(40, 100), rig.Left)
		}
		popups(0)
		return box
	}
	// Buffers and the nest come with time, up to a bound: count once they have.
	openAndClose(0)
	d.Throughout(3*time.Second, staysIn(pet, "idle"))
	before := proxy.Objects()

	var box image.Rectangle
	for i := range 50 {
		box = openAndClose(i)
	}
	d.Eventually(func() error {
		after := proxy.Objects()
		for kind := range after {
			spare := map[string]int{"wl_buffer": 8, "wl_callback": 2}[kind]
			if after[kind] > before[kind]+spare {
				return fmt.Errorf("%s grew; objects before: %v, after: %v", kind, before, after)
			}
		}
		return nil
	})
	pet.SeenAlone()
	clickThrough(d, w, box.Max.Sub(image.Pt(10, 10)))
	pet.Responds()
}
