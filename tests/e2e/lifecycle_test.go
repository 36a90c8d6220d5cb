package e2e

import (
	"image"
	"net"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

func TestFirstStartWithAnEmptyHome(t *testing.T) {
	t.Parallel()
	d := rig.Start(t, rig.Options{NewUser: true})
	m := d.StartMochi()
	pet := m.Pet("mochi")
	pet.Await("reacting/wave")
	pet.Expect("idle/idle")
	if out := m.Out(); !slices.Equal(out, []string{"mochi"}) {
		t.Errorf("out are %q", out)
	}
	s := pet.SeenAlone("idle")
	if corner := screen(d).Max.Sub(s.Feet()); corner.X > 400 || corner.Y > 100 || s.Size != 128 || s.Gravity || s.Output != d.Outputs()[0].Name {
		t.Errorf("it starts as %+v, want it near the bottom right corner", s)
	}

	first := d.Shot()
	d.WaitFor("a breath", func() bool { return !d.Shot().Changed(first, s.Canvas()).Empty() })
	pet.Await("reacting/blink")
	pet.Expect("idle/idle")

	m.Run("quit")
	wantCleanExit(t, m.Wait())
	d.WaitBare()
	if config := d.ReadFile(rig.ConfigFile); config != "" {
		t.Errorf("it wrote a config: %q", config)
	}
}

func TestOnlyTheFirstStartInATerminalPrintsAdvice(t *testing.T) {
	d := desktop(t, rig.Options{NewUser: true})
	for _, lines := range []int{2, 0} {
		terminal := d.Spawn("script", "--quiet", "--command", d.Binary(), "/dev/null")
		d.WaitFor("mochi to quit", func() bool { return d.CLI("status").Code == 0 && d.CLI("quit").Code == 0 })
		said := terminal.Wait().Stdout
		if strings.Count(said, "\n") != lines || lines > 0 && !rig.ContainsAll(said, "Right-click", d.Binary()) {
			t.Errorf("it said %q, want %d lines", said, lines)
		}
	}
}

func TestPlaceAndSizeSurviveEveryEnd(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*rig.Mochi){
		"quit":    func(m *rig.Mochi) { m.Run("quit") },
		"SIGTERM": func(m *rig.Mochi) { m.Signal(syscall.SIGTERM) },
		"SIGINT":  func(m *rig.Mochi) { m.Signal(syscall.SIGINT) },
	} {
		t.Run(name, func(t *testing.T) {
			d, m, pet := session(t)
			goal := image.Pt(211, 403)
			hand := pet.Grab()
			hand.Carry(goal)
			hand.Drop()
			pet.Expect("put_down")
			m.Run("size", "192")
			end(m)
			wantCleanExit(t, m.Wait())
			if name != "quit" && slices.ContainsFunc(m.Events(), func(s rig.Status) bool { return s.Clip == "goodbye" }) {
				t.Error("a goodbye delayed the signal")
			}
			d.WaitBare()

			if s := d.StartMochi().Pet("mochi").SeenAlone(); s.Feet() != goal || s.Size != 192 {
				t.Errorf("it came back as %+v, want size 192 at %v", s, goal)
			}
		})
	}
}

func TestStartWithoutADesktopSaysWhy(t *testing.T) {
	d := desktop(t, rig.Options{})
	wantOneLine(t, d.CLI("WAYLAND_DISPLAY=wayland-absent"), 1, "wayland")
	wantOneLine(t, d.CLI("WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR="+d.Home), 1, "wayland")
	wantOneLine(t, d.CLI("WAYLAND_DISPLAY="+d.StartProxy("zwlr_layer_shell_v1").Display), 1, "layer", "shell")
}

func TestSilentCompositorIsNoHang(t *testing.T) {
	d := desktop(t, rig.Options{})
	socket := d.Path("wayland-silent")
	listener, err := net.Listen("unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if err := syscall.Chmod(socket, 0o777); err != nil {
		t.Fatal(err)
	}
	wantOneLine(t, d.CLI("WAYLAND_DISPLAY="+socket), 1, "compositor")
}

func TestSwayGoingAwayIsOneLineAndLosesNothing(t *testing.T) {
	d, m, _ := session(t)
	m.Run("size", "200")
	d.StopCompositor()
	wantOneLine(t, m.Wait(), 1, "compositor")
	if state := d.ReadFile(rig.StateFile); !strings.Contains(state, "200") {
		t.Errorf("the size is not in the state: %s", state)
	}
}

func TestSecondStartSummonsAndLeaves(t *testing.T) {
	d, m, pet := session(t)
	for _, args := range [][]string{nil, {"--pet", "ember"}} {
		if got := d.CLI(args...); got.Code != 0 || !rig.ContainsAll(got.Stdout+got.Stderr, "already running") {
			t.Fatalf("a second start with %q: %v", args, got)
		}
		if args == nil {
			pet.SeenAlone()
		}
	}
	m.WaitOut("ember", "mochi")
	m.Pet("ember").Seen("idle")
}

// clickByPixels shows that a Mochi without a bus, and so without a status, still answers.
func clickByPixels(d *rig.Desktop, feet image.Point) image.Point {
	s := rig.Status{X: feet.X, Y: feet.Y, Size: 128}
	look := func(clip string) { d.WaitSight(rig.Sight{Pack: "mochi", Clips: []string{clip}, Feet: feet}) }
	look("idle")
	d.Pointer.Do(rig.To(s.Body()), rig.Down(rig.Left))
	look("press")
	d.Pointer.Do(rig.By(-50, -70))
	feet = feet.Sub(image.Pt(50, 70))
	look("held")
	d.Pointer.Do(rig.Up(rig.Left))
	look("idle")
	d.Pointer.Do(rig.Down(rig.Right), rig.Up(rig.Right))
	d.WaitMenu()
	d.Keyboard.Type(rig.KeyEscape)
	d.WaitNoMenu()
	return feet
}

func TestItLivesWithoutABus(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.KillBus()
	d.Setenv("DBUS_SESSION_BUS_ADDRESS", "")
	mochi := d.SpawnMochi()
	clickByPixels(d, d.WaitSight(nearFirstPlace(d)))

	wantOneLine(t, d.CLI("status"), 1, "bus")
	if got := d.CLI(); got.Code != 0 || !rig.ContainsAll(got.Stdout+got.Stderr, "already running") {
		t.Errorf("a second start: %v", got)
	}
	if got := mochi.Stop(syscall.SIGTERM); got.Code != 0 {
		t.Errorf("SIGTERM: %v", got)
	}
}

func TestItOutlivesTheBus(t *testing.T) {
	d, m, pet := session(t)
	d.KillBus()
	feet := clickByPixels(d, middle)

	d.StartBus()
	m.Follow()
	pet.UntilAt("idle", feet)
	pet.Responds()
}

func TestMissingOptionalProtocolsCostOnlyThemselves(t *testing.T) {
	d := desktop(t, rig.Options{})
	proxy := d.StartProxy("org_kde_kwin_idle", "ext_idle_notifier_v1", "wp_cursor_shape_manager_v1",
		"wp_fractional_scale_manager_v1", "hyprland_surface_manager_v1")
	m, pet := startInMiddle(d, "WAYLAND_DISPLAY="+proxy.Display, "SWAYSOCK=", "HYPRLAND_INSTANCE_SIGNATURE=")
	pet.Responds()
	wantCleanExit(t, m.Stop(syscall.SIGTERM))
}

func TestSuspendLeavesItWorking(t *testing.T) {
	d, m, pet := session(t)
	hand := pet.Grab()
	m.Signal(syscall.SIGSTOP)
	goal := middle.Add(image.Pt(-120, 90))
	d.Pointer.Glide(hand.Pointer(goal), 400*time.Millisecond)
	d.Pointer.Do(rig.Up(rig.Left))
	m.Signal(syscall.SIGCONT)
	pet.Expect("put_down", "idle")
	pet.UntilAt("idle", goal)

	// It sleeps through the whole of a reaction, and makes no burst of it afterwards.
	m.Run("play", "heart")
	pet.Expect("reacting/heart")
	m.Signal(syscall.SIGSTOP)
	time.Sleep(3 * time.Second) // the length of the suspension
	m.Signal(syscall.SIGCONT)
	pet.Expect("idle")
	pet.SeenAlone()
	pet.Responds()
}

func TestLostPointerEndsTheDrag(t *testing.T) {
	d, _, pet := session(t)
	goal := middle.Add(image.Pt(90, 60))
	pet.Grab().Carry(goal)
	d.Pointer.Unplug()
	pet.Expect("put_down", "idle")
	pet.UntilAt("idle", goal)
	pet.SeenAlone()

	d.Pointer.Plug()
	d.Pointer.Do(rig.Up(rig.Left)) // sway 1.7 counts a lost device's button as down for ever
	w := d.OpenWindow()
	clickThrough(d, w, image.Pt(40, 100))
	pet.Responds()
}

func TestDoctorNeedsNoRunningMochi(t *testing.T) {
	d := desktop(t, rig.Options{})
	if got := d.CLI("doctor"); got.Code != 0 || !rig.ContainsAll(got.Stdout, d.Outputs()[0].Name, "layer") {
		t.Errorf("doctor: %v", got)
	}
	d.WaitBare()
}
