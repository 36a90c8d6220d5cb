package e2e

import (
	"context"
	"fmt"
	"image"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

const (
	busName = "org.mochi.Companion1"
	busPath = "/org/mochi/Companion1"
)

func TestCommandsAct(t *testing.T) {
	_, m, pet := session(t)
	for _, step := range []struct {
		command string
		want    []string
	}{
		{"play wave", []string{"reacting/wave", "idle"}},
		{"trigger click", []string{"reacting/squish", "idle"}},
		{"trigger double_click --pet mochi", []string{"reacting/heart", "idle"}},
		{"do emote", []string{"reacting", "idle"}},
		{"do sleep", []string{"falling_asleep", "sleeping"}},
		{"do wake", []string{"waking", "idle"}},
		{"do walk", []string{"walking", "idle"}},
		{"do reset", []string{"put_down", "idle"}},
	} {
		m.Run(strings.Fields(step.command)...)
		pet.Expect(step.want...)
		pet.SeenAlone()
	}
	if text := m.Run("status"); !rig.ContainsAll(text, "mochi", "idle") {
		t.Errorf("status says %q", text)
	}
	m.Run("do", "computer")
	pet.Expect("typing/typing")
	pet.Expect("idle")
	pet.Glimpse("typing", image.Point{}, func() { m.Run("do", "computer") })
}

func TestEverySizeIsCrisp(t *testing.T) {
	_, m, pet := session(t)
	pet.Place(image.Pt(400, 450))
	for _, size := range []int{64, 100, 384} {
		m.Run("size", fmt.Sprint(size))
		if s := pet.SeenAlone(); s.Size != size || s.Feet() != image.Pt(400, 450) {
			t.Errorf("size %d gave %+v", size, s)
		}
	}
}

func TestWrongCommandsGetOneLine(t *testing.T) {
	d := desktop(t, rig.Options{})
	wantOneLine(t, d.CLI("status"), 1, "not running", "start")
	wantOneLine(t, d.CLI("do", "walk"), 1, "not running", "start")
	wantOneLine(t, d.CLI("--pet", "dragon"), 1, "dragon", "mochi", "ember")

	_, pet := startInMiddle(d)
	for _, wrong := range []struct {
		command string
		code    int
		words   []string
	}{
		{"do fly", 2, []string{"fly", "walk", "computer"}},
		{"set gravity maybe", 2, []string{"maybe", "on", "toggle"}},
		{"trigger boo", 2, []string{"boo", "double_click"}},
		{"size 10", 2, []string{"64", "384"}},
		{"size NaN", 2, []string{"NaN"}},
		{"move 1e400 5", 2, []string{"1e400"}},
		{"move 5", 2, nil},
		{"--frobnicate", 2, []string{"frobnicate"}},
		{"play " + strings.Repeat("x", 100_000), 2, []string{"limit"}},
		{"play moonwalk", 1, []string{"moonwalk", "squish"}},
		{"summon dragon", 1, []string{"dragon", "ember"}},
		{"do walk --pet ember", 1, []string{"ember", "mochi"}},
	} {
		wantOneLine(t, d.CLI(strings.Fields(wrong.command)...), wrong.code, wrong.words...)
	}
	pet.Click()
	pet.Expect("reacting/squish") // and nothing before it
}

func TestDirectInputOutranksCommands(t *testing.T) {
	d, m, pet := session(t)
	hand := pet.Grab()
	wantOneLine(t, d.CLI("do", "walk"), 1, "held")
	hand.Drop()
	pet.Expect("put_down", "idle")

	m.Run("do", "computer")
	pet.Expect("typing")
	pet.Click()
	pet.Await("reacting/squish")
	pet.Expect("idle")
}

func TestHideDestroysEverySurface(t *testing.T) {
	d := desktop(t, rig.Options{})
	proxy := d.StartProxy()
	w := d.OpenWindow()
	m, pet := startInMiddle(d, "WAYLAND_DISPLAY="+proxy.Display)
	body := pet.Status().Body()
	surfaces := func() int {
		objects := proxy.Objects()
		return objects["zwlr_layer_surface_v1"] + objects["wl_subsurface"]
	}
	for _, commands := range [][2]string{{"hide", "show"}, {"toggle", "toggle"}} {
		if surfaces() == 0 {
			t.Fatal("the proxy sees no surface")
		}
		m.Run(commands[0])
		d.WaitBare()
		d.WaitFor("no surface", func() bool { return surfaces() == 0 })
		if !m.Report().Hidden || !pet.Status().Paused {
			t.Errorf("after %s: %+v", commands[0], m.Report())
		}
		clickThrough(d, w, body)

		m.Run(commands[1])
		pet.Await("idle")
		if s := pet.SeenAlone(); s.Feet() != middle || s.Paused {
			t.Errorf("after %s: %+v", commands[1], s)
		}
	}
	pet.Responds()
}

func TestClickThrough(t *testing.T) {
	d, m, pet := session(t)
	w := d.OpenWindow()
	m.Run("set", "click-through", "on")
	clickThrough(d, w, pet.Status().Body())
	presses := len(w.Input().Presses)
	pet.Click()
	waitPress(d, w, presses+1)
	if s := pet.SeenAlone(); !s.ClickThrough || !s.Is("idle") {
		t.Errorf("status is %+v", s)
	}

	m.Run("set", "click-through", "toggle")
	waitClickable(d, pet)
	pet.Responds()
}

// waitClickable waits for a new input region, which no picture shows, by the gaze that it allows.
func waitClickable(d *rig.Desktop, pet *rig.Pet) {
	x := 0
	pet.Until("looking at the pointer", func(s rig.Status) bool {
		x = 1 - x
		d.Pointer.Do(rig.To(s.Body().Add(image.Pt(24+x, 0))))
		return s.Pose == "gaze"
	})
}

func TestGdbusAloneIsEnough(t *testing.T) {
	d, m, pet := session(t)
	target := []string{"--session", "--dest", busName, "--object-path", busPath}
	call := func(method string, args ...string) rig.Result {
		return d.Exec("gdbus", append(append([]string{"call", "--method", busName + "." + method}, target...), args...)...)
	}
	described := d.Output("gdbus", append([]string{"introspect"}, target...)...)
	for _, member := range strings.Fields("Do Set Play Trigger Move Size Summon Dismiss Hide Show Toggle Quit Status StateChanged") {
		if !strings.Contains(described, " "+member+"(") {
			t.Errorf("introspection lacks %s:\n%s", member, described)
		}
	}

	monitor := d.Spawn("gdbus", append([]string{"monitor"}, target...)...)
	d.WaitFor("a StateChanged signal", func() bool {
		wantCleanExit(t, call("Play", "squish", ""))
		pet.Expect("reacting/squish", "idle")
		return rig.ContainsAll(monitor.Stdout(), "StateChanged", "'mochi', 'reacting', 'squish'")
	})
	wantCleanExit(t, call("Move", "222", "333", "mochi"))
	pet.UntilAt("idle", image.Pt(222, 333))
	pet.SeenAlone()
	if got := call("Status"); !rig.ContainsAll(got.Stdout, "'x': <222>", "'state': <'idle'>") {
		t.Errorf("Status: %v", got)
	}
	if got := call("Do", "fly", ""); got.Code == 0 || !rig.ContainsAll(got.Stderr, "fly", "walk") {
		t.Errorf("a wrong act: %v", got)
	}
	if got := call("Size", "100000", ""); got.Code == 0 || !rig.ContainsAll(got.Stderr, "384") {
		t.Errorf("a wrong size: %v", got)
	}
	wantCleanExit(t, call("Quit"))
	wantCleanExit(t, m.Wait())
}

func TestDragWorksThroughAFloodAndAStalledWatch(t *testing.T) {
	d, _, pet := session(t)
	stalled := d.Spawn(d.Binary(), "watch")
	d.WaitFor("the second watch", func() bool { return stalled.Stdout() != "" })
	stalled.Signal(syscall.SIGSTOP)

	service := d.DialBus().Object(busName, busPath)
	for i := range 1500 { // more signals than a socket holds
		if err := service.Call(busName+".Trigger", 0, []string{"click", "double_click"}[i%2], "").Err; err != nil {
			t.Fatal(err)
		}
	}
	pet.Settle()

	ctx, stop := context.WithCancel(t.Context())
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			for ctx.Err() == nil {
				service.CallWithContext(ctx, busName+".Status", 0)
			}
		})
	}
	defer callers.Wait()
	defer stop()

	hand := pet.Grab()
	goal := middle.Add(image.Pt(180, 70))
	d.Pointer.Glide(hand.Pointer(goal), 300*time.Millisecond)
	d.WaitSight(rig.Sight{Pack: "mochi", Clips: []string{"held"}, Feet: goal})
	hand.Drop()
	pet.Expect("put_down", "idle")
	pet.UntilAt("idle", goal)
}

func TestWatchEndsWithMochi(t *testing.T) {
	d, m, _ := session(t)
	watch := d.Spawn(d.Binary(), "watch")
	d.WaitFor("its first line", func() bool { return watch.Stdout() != "" })
	m.Run("quit")
	got := watch.Wait()
	wantCleanExit(t, got)
	for _, key := range strings.Fields("id state clip x y output size bond perched") {
		if line, _, _ := strings.Cut(got.Stdout, "\n"); !strings.Contains(line, `"`+key+`":`) {
			t.Errorf("no %s in %s", key, line)
		}
	}
}
