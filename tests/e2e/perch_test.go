package e2e

import (
	"fmt"
	"image"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

func openFoot(d *rig.Desktop, id string) *rig.Process {
	foot := d.Spawn("foot", "--app-id", id, "--log-level=error", "--window-size-pixels=396x172", "sleep", "infinity")
	d.WaitFor("foot's window", func() bool { return !d.SwayFrame(id).Empty() })
	return foot
}

// floatFoot opens a terminal about 400 wide, with the top left corner of its title
// bar at a point. It floats from the start: as a tile it could send a stale size later.
func floatFoot(d *rig.Desktop, id string, corner image.Point) *rig.Process {
	d.Sway(`for_window [app_id=%s] "floating enable, border normal, move absolute position %d %d"`, id, corner.X, corner.Y)
	foot := openFoot(d, id)
	d.Eventually(func() error {
		d.Sway("[app_id=%s] move absolute position %d %d", id, corner.X, corner.Y)
		if frame := d.SwayFrame(id); frame.Min != corner || frame.Dx() > 400 {
			return fmt.Errorf("foot is at %v", frame)
		}
		return nil
	})
	return foot
}

// waitPerched waits until it stands at a point, and the screen has a window's very top edge there.
func waitPerched(d *rig.Desktop, pet *rig.Pet, feet image.Point) {
	pet.Until(fmt.Sprint("perched at ", feet), func(s rig.Status) bool { return s.Perched && s.Is("idle") && s.Feet() == feet })
	pet.Seen()
	d.WaitFor("a window's edge under its feet", func() bool {
		shot, beside := d.Shot(), feet.Add(image.Pt(70, 0))
		return shot.At(beside) != shot.At(beside.Sub(image.Pt(0, 1)))
	})
}

func waitFallen(pet *rig.Pet, y int) {
	pet.Await("falling/fall")
	pet.Expect("put_down/land")
	pet.Until(fmt.Sprint("on the floor at ", y), func(s rig.Status) bool { return s.Is("idle") && s.Y == y && !s.Perched })
	pet.Seen()
}

// perchSession has Ember dropped by hand onto a floating terminal at 300,350.
func perchSession(t *testing.T, config string) (*rig.Desktop, *rig.Mochi, *rig.Pet, *rig.Process) {
	t.Helper()
	d, m, ember := emberSession(t, config)
	foot := floatFoot(d, "ledge", image.Pt(300, 350))
	dropFrom(d, ember, image.Pt(450, 200))
	ember.Await("falling/fall")
	ember.Expect("put_down/land", "idle")
	waitPerched(d, ember, image.Pt(450, 350))
	return d, m, ember, foot
}

func TestSwayPerchRidesItsWindowAndFallsWhenItCloses(t *testing.T) {
	d, m, ember, foot := perchSession(t, "")
	d.Keep("perched")
	d.Sway("[app_id=ledge] move absolute position 600 280") // which sends no event
	waitPerched(d, ember, image.Pt(750, 280))
	d.Sway("[app_id=ledge] move absolute position 550 450")
	waitPerched(d, ember, image.Pt(700, 450))

	for range 2 {
		m.Run("do", "walk")
		ember.Expect("walking", "idle")
		if s := ember.Seen(); !s.Perched || s.Y != 450 || s.X < 550 || s.X >= 950 {
			t.Fatalf("a walk along the edge ended as %+v", s)
		}
	}
	foot.Stop(syscall.SIGTERM)
	waitFallen(ember, 720)
	ember.SeenAlone()
}

func TestSwayPerchIsLost(t *testing.T) {
	t.Parallel()
	for name, cause := range map[string]func(*rig.Desktop){
		"to a workspace switch":        func(d *rig.Desktop) { d.Sway("workspace 2") },
		"when the window is sent away": func(d *rig.Desktop) { d.Sway("[app_id=ledge] move container to workspace 3") },
		"when the window slides out":   func(d *rig.Desktop) { d.Sway("[app_id=ledge] resize shrink left 280 px") },
		"too near the top":             func(d *rig.Desktop) { d.Sway("[app_id=ledge] move absolute position 300 20") },
	} {
		t.Run(name, func(t *testing.T) {
			d, _, ember, _ := perchSession(t, "")
			cause(d)
			waitFallen(ember, 720)
		})
	}
}

func TestSwayPerchIsLostWhenCovered(t *testing.T) {
	d, _, ember, _ := perchSession(t, "")
	floatFoot(d, "cover", image.Pt(850, 100))
	waitPerched(d, ember, image.Pt(450, 350))
	ember.Settle()
	d.Sway("[app_id=cover] move absolute position 250 250")
	waitFallen(ember, 720)
}

func TestSwayFocusOnItsWindowMakesItWiggle(t *testing.T) {
	d, _, ember, _ := perchSession(t, "bond = false\n")
	floatFoot(d, "other", image.Pt(850, 100))
	waitPerched(d, ember, image.Pt(450, 350))
	d.Pointer.Click(image.Pt(600, 480), rig.Left)
	ember.Await("reacting/wiggle", "idle")
}

func TestSwayTilesUnderWaybar(t *testing.T) {
	d, _, ember := emberSession(t, "")
	startWaybar(d, "top")
	d.Sway("default_border normal; splitv")
	openFoot(d, "upper")
	openFoot(d, "lower")
	edge := barHeight + (720-barHeight)/2
	d.WaitFor("two tiles", func() bool { return d.SwayFrame("lower").Min.Y == edge })

	// There is no room on the upper tile, so it hangs beneath the bar.
	dropFrom(d, ember, image.Pt(500, 130))
	ember.Until("hanging", func(s rig.Status) bool { return s.On == "ceiling" && s.Is("idle") && s.Canvas().Min.Y == barHeight })

	d.CLI("move", "500", "250")
	ember.Await("falling/fall", "put_down/land")
	waitPerched(d, ember, image.Pt(500, edge))
	d.Keep("tiles")

	dropFrom(d, ember, image.Pt(500, edge+150))
	waitFallen(ember, 720)
}

func TestSwayFloorIsTheTopOfABottomBar(t *testing.T) {
	d, _, ember := emberSession(t, "")
	waybar := startWaybar(d, "bottom")
	ember.UntilAt("idle", image.Pt(middle.X, waybar.box.Min.Y)) // on sway 1.10 the bar covers it until then
	ember.Settle()
	dropFrom(d, ember, image.Pt(500, 400))
	waitFallen(ember, waybar.box.Min.Y)

	waybar.Stop(syscall.SIGTERM)
	ember.UntilAt("idle", image.Pt(500, 720))
}

func TestSwayUnevenGapsAreNoBar(t *testing.T) {
	d, _, ember := emberSession(t, "")
	d.Sway("gaps inner all set 20; gaps top all set -20")
	dropFrom(d, ember, image.Pt(500, 400))
	waitFallen(ember, 720)
}

func TestSwayScriptPutsItOnAWindowThatHasJustMoved(t *testing.T) {
	d, m, ember := emberSession(t, "")
	floatFoot(d, "ledge", image.Pt(300, 350))
	// A starved program hears of the window too late, and the script then tries again.
	d.WaitFor("a perch", func() bool {
		d.Sway("[app_id=ledge] move absolute position 700 500")
		m.Run("move", "450", "600")
		ember.UntilAt("idle", onFloor(d, 450))
		d.Sway("[app_id=ledge] move absolute position 300 300")
		m.Run("move", "450", "300")
		return ember.Settle().Perched
	})
	waitPerched(d, ember, image.Pt(450, 300))
}
