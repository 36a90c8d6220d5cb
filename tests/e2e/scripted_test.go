package e2e

import (
	"errors"
	"image"
	"testing"
	"time"

	"mochi/tests/internal/rig"
	"mochi/wl/wltest"
)

// scripted runs the real binary on a scripted compositor, for what sway 1.7 cannot be made to do.
func scripted(t *testing.T, o wltest.Options) (*rig.Desktop, *wltest.Server, *rig.Mochi, *rig.Pet) {
	t.Helper()
	d := desktop(t, rig.Options{})
	server := wltest.Start(t, o)
	m := d.StartMochi("WAYLAND_DISPLAY="+server.Socket(), "SWAYSOCK=", "HYPRLAND_INSTANCE_SIGNATURE=")
	return d, server, m, m.Pet("mochi")
}

// waitBody waits until the creature's body is drawn, takes input, and gives where.
func waitBody(d *rig.Desktop, server *wltest.Server, pet *rig.Pet, output wltest.Output) (body image.Point) {
	d.WaitFor("its body on "+output.Name, func() bool {
		s := pet.Status()
		body = s.Body()
		at := body.Sub(output.Bounds.Min)
		return s.Is("idle") && s.Output == output.Name && server.TakesInput(body) && server.Screenshot(output.Name).RGBAAt(at.X, at.Y).A == 0xff
	})
	return body
}

var (
	laptop  = wltest.Output{Name: "eDP-1", Bounds: image.Rect(0, 0, 1280, 720)}
	monitor = wltest.Output{Name: "DP-1", Bounds: image.Rect(1280, 0, 3200, 1080)}
)

func TestScriptedTouch(t *testing.T) {
	d, server, _, pet := scripted(t, wltest.Options{Outputs: []wltest.Output{laptop}})
	body := waitBody(d, server, pet, laptop)
	feet := pet.Status().Feet()
	// A finger that lingers opens the menu, so each gesture is sent without a pause.
	server.TouchDown(0, body)
	server.TouchUp(0)
	pet.Expect("reacting/squish", "idle")

	travel := image.Pt(-301, -203)
	server.TouchDown(0, body)
	server.TouchMove(0, body.Add(travel))
	pet.Expect("pickup", "held")
	server.TouchUp(0)
	if s := pet.Expect("put_down", "idle"); s.Feet() != feet.Add(travel) {
		t.Errorf("a finger took it from %v by %v to %v", feet, travel, s.Feet())
	}

	server.TouchDown(0, waitBody(d, server, pet, laptop))
	d.WaitFor("a long press to open the menu", func() bool { return len(server.Surfaces(wltest.Popup)) == 1 })
	server.TouchUp(0)
	server.TouchDown(0, image.Pt(10, 10))
	server.TouchUp(0)
	d.WaitFor("a tap outside to close it", func() bool { return len(server.Surfaces(wltest.Popup)) == 0 })
}

func TestScriptedOutputsComeAndGo(t *testing.T) {
	d, server, m, pet := scripted(t, wltest.Options{Outputs: []wltest.Output{laptop, monitor}})
	home := image.Pt(2500, 900)
	m.Run("move", "2500", "900")
	pet.UntilAt("idle", home)

	body := waitBody(d, server, pet, monitor)
	server.MovePointer(body)
	server.Press(wltest.Right)
	server.Release(wltest.Right)
	d.WaitFor("the menu", func() bool { return len(server.Surfaces(wltest.Popup)) == 1 })
	server.RemoveOutput(monitor.Name)
	waitBody(d, server, pet, laptop)

	server.RemoveOutput(laptop.Name)
	pet.Until("waiting", func(s rig.Status) bool { return s.Paused })
	server.AddOutput(laptop)
	waitBody(d, server, pet, laptop)

	server.AddOutput(monitor)
	server.MovePointer(waitBody(d, server, pet, monitor))
	pet.UntilAt("idle", home)
	pet.Settle()
	server.Press(wltest.Left)
	server.MovePointer(body.Add(image.Pt(50, 0)))
	pet.Await("held")
	server.RemoveOutput(monitor.Name)
	waitBody(d, server, pet, laptop)
}

func TestScriptedProtocolErrorIsOneLine(t *testing.T) {
	_, server, m, _ := scripted(t, wltest.Options{})
	server.PostError(3, "out of\nsorts")
	wantOneLine(t, m.Wait(), 1, "protocol error", "sorts")
}

// The windows come from sway's IPC, and version 2 of the idle protocol from the script.
func TestSwayVideoIsNoActivity(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, quiet+"manners = true\n")
	d.StartProxy() // for its relay of the IPC
	output := d.Outputs()[0]
	server := wltest.Start(t, wltest.Options{Outputs: []wltest.Output{{Name: output.Name, Bounds: output.Bounds}}})
	pet := d.StartMochi("WAYLAND_DISPLAY=" + server.Socket()).Pet("mochi")
	d.WaitFor("both idle notifications", func() bool { return server.Objects()["ext_idle_notification_v1"] == 2 })

	server.SetInputIdle(true) // the video keeps the other notification silent
	d.OpenWindow()
	d.Throughout(2*time.Second, func() error {
		if pet.Status().Tucked {
			return errors.New("it ducked for a user who only watches")
		}
		return nil
	})
	server.SetInputIdle(false)
	pet.Until("tucked", func(s rig.Status) bool { return s.Tucked })
}

func TestScriptedDropThatRecursEndsIt(t *testing.T) {
	d, server, m, _ := scripted(t, wltest.Options{})
	d.WaitFor("it to give up", func() bool {
		if len(server.Surfaces(wltest.Nest)) > 0 {
			server.Disconnect()
		}
		return m.Exited()
	})
	if got := m.Wait(); got.Code != 1 || !rig.ContainsAll(got.Stderr, "connected again", "gone away") {
		t.Errorf("got %v; want a new connection, and then exit status 1", got)
	}
}
