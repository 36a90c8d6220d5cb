package e2e

import (
	"fmt"
	"image"
	"slices"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

// emberSession starts a quiet Ember alone, on the floor below the middle.
func emberSession(t *testing.T, config string) (*rig.Desktop, *rig.Mochi, *rig.Pet) {
	t.Helper()
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, quiet+"pets = [\"ember\"]\n"+config)
	m := d.StartMochi()
	ember := m.Pet("ember")
	if s := ember.SeenAlone(); s.Y != screen(d).Max.Y || !s.Gravity {
		t.Fatalf("Ember starts as %+v, want it on the floor", s)
	}
	ember.Place(onFloor(d, middle.X))
	return d, m, ember
}

func onFloor(d *rig.Desktop, x int) image.Point { return image.Pt(x, screen(d).Max.Y) }

// dropFrom carries it to a place and lets go. The pointer then leaves, so that
// it is not noticed resting there.
func dropFrom(d *rig.Desktop, pet *rig.Pet, feet image.Point) {
	hand := pet.Grab()
	hand.Carry(feet)
	hand.Drop()
	d.Pointer.Do(rig.To(image.Pt(2, 100)))
}

func TestLowDropLands(t *testing.T) {
	d, _, ember := emberSession(t, "")
	dropFrom(d, ember, onFloor(d, 250).Sub(image.Pt(0, 300)))
	ember.Expect("falling/fall", "put_down/land", "idle")
	if s := ember.SeenAlone(); s.Feet() != onFloor(d, 250) || s.Perched {
		t.Errorf("it landed as %+v", s)
	}
	ember.Responds()
}

func TestHighDropCriesPuffsAndComesBack(t *testing.T) {
	d, m, ember := emberSession(t, "")
	high := image.Pt(300, 140)
	hand := ember.Grab()
	hand.Carry(high)
	ember.Expect("held/cry")
	ember.SeenAlone("cry")
	hand.Carry(image.Pt(300, 400))
	ember.Expect("held/held")
	hand.Carry(high)
	hand.Drop()
	ember.Expect("held/cry", "falling/cry", "puffed/puff", "puffed/rekindle", "idle")
	ember.UntilAt("idle", onFloor(d, 300))
	ember.SeenAlone()

	ember.Glimpse("puff", image.Point{}, func() { dropFrom(d, ember, high) })
	ember.Responds()

	// Only the user's own drop is fatal.
	ember.Settle()
	m.Run("move", "300", "140")
	ember.Await("falling")
	ember.Expect("put_down/land")
}

func TestCatchInMidAir(t *testing.T) {
	d, _, ember := emberSession(t, "")
	var caught rig.Status
	// A loaded machine may be too late for a fall, and then tries another.
	d.WaitFor("a catch", func() bool {
		ember.Settle()
		hand := ember.Grab()
		hand.Carry(image.Pt(400, 260))
		hand.Drop()
		ember.Await("falling")
		s := ember.Until("on its way down", func(s rig.Status) bool { return s.Y > 265 })
		d.Pointer.Do(rig.To(s.Body().Add(image.Pt(0, 10))), rig.Down(rig.Left))
		if !ember.Next().Is("pickup") {
			d.Pointer.Do(rig.Up(rig.Left))
			return false
		}
		caught = ember.Expect("held")
		return true
	})
	if s := ember.SeenAlone(); s.Y <= 260 || s.Y >= screen(d).Max.Y || s.Feet() != caught.Feet() {
		t.Errorf("caught at %v, it hangs at %v", caught.Feet(), s.Feet())
	}
	d.Pointer.Do(rig.Up(rig.Left))
	ember.Expect("falling", "put_down/land", "idle")
}

func TestThrowKeepsTheHandsSpeed(t *testing.T) {
	d, _, ember := emberSession(t, "")
	// The hand's speed is judged by the program's clock, so a starved throw is repeated.
	d.WaitFor("a throw that flies on", func() bool {
		ember.Settle()
		hand := ember.Grab()
		hand.Carry(image.Pt(100, 350))
		d.Pointer.Glide(hand.Pointer(image.Pt(250, 330)), 120*time.Millisecond)
		d.Pointer.Do(rig.Up(rig.Left))
		return ember.Await("falling", "put_down", "idle").X > 300
	})
	if s := ember.SeenAlone(); s.Y != screen(d).Max.Y {
		t.Errorf("it landed at %v", s.Feet())
	}
}

func TestMochiFallsWithGravityButNeverPuffs(t *testing.T) {
	d, m, pet := session(t)
	m.Run("set", "gravity", "on")
	pet.Expect("falling/fall", "put_down/land", "idle")
	dropFrom(d, pet, image.Pt(300, 180))
	pet.Expect("falling/fall", "put_down/land", "idle")
	pet.UntilAt("idle", onFloor(d, 300))
	pet.SeenAlone()
}

func TestEmbersMovesFireFromThePointer(t *testing.T) {
	d, _, ember := emberSession(t, "bond = false\n")
	home := ember.Status()
	away := func() { d.Pointer.Do(rig.To(image.Pt(2, 100))) }
	// A move that is cooling down is passed over, so each is provoked until it comes.
	provoke := func(pattern string, act func()) {
		seen := func(s rig.Status) bool { return s.Is(pattern) }
		d.WaitFor(pattern, func() bool {
			ember.Settle()
			from := len(ember.History())
			act()
			ember.Next()
			away()
			ember.Settle()
			return slices.ContainsFunc(ember.History()[from:], seen)
		})
	}
	click := func() { ember.Click(); away() }
	provoke("reacting/happy", click)
	provoke("reacting/celebrate", click)
	provoke("jumping/happy", ember.DoubleClick)
	provoke("jumping/surprise", ember.DoubleClick)
	if s := ember.SeenAlone(); s.Feet() != home.Feet() {
		t.Errorf("jumps took it from %v to %v", home.Feet(), s.Feet())
	}
	wheel := func() { d.Pointer.Do(rig.To(home.Body()), rig.Wheel(1)) }
	provoke("reacting/idle", wheel) // the glance
	provoke("reacting/dance", wheel)
	rest := func() { d.Pointer.Do(rig.To(ember.Status().Body()), rig.By(18, 0)) }
	provoke("reacting/happy", rest)
	provoke("reacting/glow", rest)
	provoke("walking", rest)
}

func TestEmberNapsAndWakesWithAFlare(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, quiet+"bond = false\n")
	m := d.StartMochi("--pet", "ember")
	ember := m.Pet("ember")
	// Each timeout brings the next of its moves. That they come by themselves is tested on the simulated clock.
	for asleep := false; !asleep; {
		ember.Settle()
		m.Run("trigger", "idle_timeout")
		asleep = ember.Next().Is("falling_asleep")
	}
	ember.Await("sleeping")
	ember.SeenAlone("sleep")
	ember.Click()
	ember.Expect("waking/flare", "idle")
}

func TestSwayWorkspaceSwitchIsGreeted(t *testing.T) {
	d, _, ember := emberSession(t, "bond = false\n")
	d.Sway("workspace 2")
	ember.Expect("reacting/happy", "idle")
	d.Sway("workspace 1")
	ember.Expect("reacting/spin", "idle")
}

func TestBondGrowsAndIsKept(t *testing.T) {
	d := desktop(t, rig.Options{})
	// One move short of the second rank, with the time on screen served.
	d.WriteFile(rig.StateFile, `{"format": 1, "pets": {"ember": {"bond_points": 32, "seconds_on_screen": 600}}}`)
	m := d.StartMochi("--pet", "ember")
	ember := m.Pet("ember")
	if bond := ember.Seen().Bond; bond != 1 {
		t.Fatalf("Bond starts at %d", bond)
	}
	wantOneLine(t, d.CLI("trigger", "surface_action"), 1, "Bond")
	ember.Click()
	d.Pointer.Do(rig.To(image.Pt(2, 100)))
	ember.Expect("reacting/happy")
	ember.Await("reacting/celebrate", "idle")
	ember.OpenMenu()
	d.Keep("menu")
	m.Stop(syscall.SIGTERM)

	if s := d.StartMochi("--pet", "ember").Pet("ember").Status(); s.Bond != 2 {
		t.Errorf("after a restart Bond is %d", s.Bond)
	}
}

func TestCompanionsKeepTheirOwnPlaceAndSize(t *testing.T) {
	d, m, mochi := session(t)
	m.Run("summon", "ember")
	m.Run("summon", "ember") // one of each kind
	m.WaitOut("ember", "mochi")
	ember := m.Pet("ember")
	ember.Await("idle")
	m.Run("size", "192", "--pet", "ember")
	ember.Place(onFloor(d, 130))
	before := fmt.Sprint(mochi.Seen("idle"), ember.Seen("idle"))
	if mochi.Status().Size != 128 {
		t.Errorf("Ember's size was given to Mochi: %s", before)
	}
	m.Run("quit")
	wantCleanExit(t, m.Wait())

	m = d.StartMochi()
	if after := fmt.Sprint(m.Pet("mochi").Seen("idle"), m.Pet("ember").Seen("idle")); after != before {
		t.Errorf("before a restart: %s\nafter: %s", before, after)
	}
	m.Run("dismiss", "mochi")
	m.Pet("ember").SeenAlone()
	m.Stop(syscall.SIGTERM)
	d.StartMochi().WaitOut("ember")
}

func TestTheGrabbedOneComesToTheFront(t *testing.T) {
	d := desktop(t, rig.Options{})
	m := d.StartMochi("--pet", "mochi", "--pet", "ember")
	m.Run("set", "gravity", "off")
	mochi, ember := m.Pet("mochi"), m.Pet("ember")
	mochi.Place(middle.Sub(image.Pt(250, 0)))
	ember.Place(middle.Add(image.Pt(250, 0)))
	// Seen needs every pixel, so it fails for the one behind.
	for i, pet := range []*rig.Pet{mochi, ember, mochi} {
		goal := middle.Add(image.Pt([]int{-25, 25, -20}[i], 0))
		pet.Settle()
		hand := pet.Grab()
		hand.Carry(goal)
		pet.Seen()
		hand.Drop()
		pet.Await("idle")
		pet.Seen("idle")
	}
	d.Throughout(3*time.Second, func() error { // also once both have settled
		mochi.Seen()
		return nil
	})
}
