//go:build matrix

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

// layers gives the boxes of Mochi's layer surfaces on an output.
func layers(d *rig.Desktop, output string) (boxes []image.Rectangle) {
	type layer struct {
		X, Y, W, H, Pid int
		Namespace       string
	}
	for _, level := range rig.AskHyprland[map[string]struct{ Levels map[string][]layer }](d, "layers")[output].Levels {
		for _, l := range level {
			if l.Namespace == "mochi" && l.Pid > 0 { // one that fades out has no process
				boxes = append(boxes, image.Rect(l.X, l.Y, l.X+l.W, l.Y+l.H))
			}
		}
	}
	return boxes
}

// waitNest waits until the creature has a nest, and has moved into it.
func waitNest(d *rig.Desktop, pet *rig.Pet) {
	s := pet.Status()
	d.WaitFor(fmt.Sprint("a nest at ", s.Canvas()), func() bool { return slices.Contains(layers(d, s.Output), s.Canvas()) })
	waitSettled(d, pet)
}

func TestHyprlandDragsExactlyOnEmptyWorkspaces(t *testing.T) {
	d := desktop(t, rig.Options{})
	first, second := d.Outputs()[0], plugSecond(t, d)
	_, pet := startInMiddle(d)
	hand := pet.Grab()
	for _, feet := range []image.Point{{77, 141}, {701, 577}, {803, 300}} { // jumps, far beyond its own pixels
		hand.Carry(feet)
	}
	pet.SeenAlone("held") // half on each side
	d.Keep("seam")
	home := image.Pt(1111, 277)
	hand.Carry(home)
	hand.Drop()
	pet.Expect("put_down", "idle")
	waitNest(d, pet)
	if s := pet.SeenAlone(); s.Feet() != home || s.Output != second.Name {
		t.Fatalf("it rests as %+v, want %v", s, home)
	}

	// Its output goes in the middle of a drag, and it returns when that does.
	pet.Grab().Carry(home)
	unplug(d, second.Name)
	d.Pointer.Do(rig.Up(rig.Left))
	waitOn(pet, first.Name)
	plugSecond(t, d)
	pet.UntilAt("idle", home)
	pet.SeenAlone()

	pet.Settle()
	hand = pet.Grab()
	hand.Carry(home.Add(image.Pt(-20, 0)))
	hand.Carry(middle)
	hand.Drop()
	pet.UntilAt("idle", middle)
	pet.SeenAlone()
}

func TestHyprlandHandOverShowsInNoFrame(t *testing.T) {
	d := desktop(t, rig.Options{})
	// Slower and bolder than the sample config's, so that the emulated machine draws several frames of each.
	setAnimation(d, "layersIn", 15, "default", "slide")
	setAnimation(d, "layersOut", 15, "default", "slide")
	t.Cleanup(func() {
		setAnimation(d, "layersIn", 4, "easeOut", "fade")
		setAnimation(d, "layersOut", 1.5, "easeOut", "fade")
	})
	output := d.Outputs()[0]

	// The film must catch a plain surface sliding in, or it proves nothing.
	box := image.Rect(336, 202, 464, 330)
	d.WaitFor("a film of a sliding square", func() bool {
		d.WaitBare()
		film := d.StartFilm(output)
		square := d.OpenSquare(box)
		defer square.Close()
		d.WaitFor("the square", func() bool { return d.Shot().Drawn() == box })
		return slices.ContainsFunc(film.Stop(), func(s *rig.Shot) bool { return !s.Drawn().Empty() && s.Drawn() != box })
	})
	d.WaitBare()

	_, pet := startInMiddle(d)
	pet.SeenAlone()
	film := d.StartFilm(output)
	places := []rig.Sight{handled(middle)}
	waitNest(d, pet)
	for _, goal := range []image.Point{{600, 450}, {150, 200}} {
		places = append(places, handled(places[len(places)-1].Feet.Add(image.Pt(0, -8))), handled(goal))
		hand := pet.Grab()
		hand.Carry(goal)
		hand.Drop()
		pet.Expect("put_down", "idle")
		d.Pointer.Do(rig.To(image.Pt(2, 590)))
		waitNest(d, pet)
	}
	wantOnlyAt(t, d, film.Stop(), places...)
}

func TestHyprlandWorkspaceSwitchEndsTheDrag(t *testing.T) {
	d := desktop(t, rig.Options{})
	t.Cleanup(func() { showWorkspace(d, "1") })
	w := d.OpenWindow()
	_, pet := startInMiddle(d)
	// Away from a window to an empty workspace, and back.
	for _, c := range []struct {
		workspace string
		feet      image.Point
	}{{"7", image.Pt(250, 400)}, {"1", image.Pt(550, 250)}} {
		pet.Grab().Carry(c.feet)
		showWorkspace(d, c.workspace)
		pet.Expect("put_down", "idle")
		d.Pointer.Do(rig.By(150, 90), rig.Up(rig.Left))
		if s := pet.SeenAlone(); s.Feet() != c.feet || !s.Is("idle") {
			t.Fatalf("after a switch to workspace %s it is %+v, want it at %v", c.workspace, s, c.feet)
		}
	}
	d.WaitFor("the window to have the keyboard", func() bool { return w.Input().Focused })
	clickThrough(d, w, image.Pt(40, 100))
	pet.Responds()
}

func TestHyprlandMenuOnAnEmptyWorkspace(t *testing.T) {
	d, _, pet := session(t)
	pet.Place(image.Pt(736, 600))
	if box := pet.OpenMenu().Box; !box.In(screen(d).Inset(1)) {
		t.Errorf("in the corner the menu is at %v", box)
	}
	d.Keep("corner")
	d.Pointer.Click(image.Pt(40, 100), rig.Left)
	pet.SeenAlone()
	pet.OpenMenu().Choose(rig.EntrySleepOrWake)
	pet.Await("sleeping")
	pet.SeenAlone()
}

func TestHyprlandFractionalScalesAreCrisp(t *testing.T) {
	t.Parallel()
	for _, scale := range []float64{1.25, 1.6} { // Hyprland takes only those that divide the mode
		t.Run(fmt.Sprint(scale), func(t *testing.T) {
			d := desktop(t, rig.Options{})
			output := d.Outputs()[0]
			t.Cleanup(func() { d.WaitFor("the usual scale", func() bool { return d.Still(d.Outputs()[0]).Scale() == 1 }) })
			setMonitor(d, output.Name, monitorRule{mode: "800x600", position: "0x0", scale: scale})
			t.Cleanup(func() { setMonitor(d, output.Name, usualMonitor) })
			d.WaitFor("the new scale", func() bool { return d.Still(d.Outputs()[0]).Scale() == scale })
			checkCrisp(t, d, scale, image.Pt(401, 233), screen(d).Max.Sub(image.Pt(64, 0)))
		})
	}
}

func TestHyprlandHidesFromAScreencast(t *testing.T) {
	d := desktop(t, rig.Options{})
	m, pet := startInMiddle(d)
	waitNest(d, pet)
	d.WriteFile(rig.ConfigFile, quiet+"screen_sharing = true\n")
	m.Signal(syscall.SIGHUP)

	// Nothing else moves on this screen, as when slides are shown.
	film := d.StartFilm(d.Outputs()[0])
	pet.Until("hidden", func(s rig.Status) bool { return s.Paused })
	var bare int
	d.WaitFor("a frame without it", func() bool {
		shots := film.Shots()
		bare = len(shots) - 1
		return shots[bare].Drawn().Empty()
	})
	d.Throughout(6*time.Second, func() error {
		if s := pet.Status(); !s.Paused {
			return fmt.Errorf("it is back during the screencast: %+v", s)
		}
		return nil
	})
	for _, frame := range film.Shots()[bare:] {
		if !frame.Drawn().Empty() {
			t.Fatalf("the screencast shows something at %v", frame.Drawn())
		}
	}

	// Fullscreen hides it anyway, but it must not show when the slides are left.
	slides := d.OpenWindow()
	slides.SetFullscreen(true)
	pulse := []image.Rectangle{image.Rect(0, 0, 1, 1)}
	d.Throughout(10*time.Second, func() error {
		if got := layers(d, d.Outputs()[0].Name); !slices.Equal(got, pulse) {
			return fmt.Errorf("under fullscreen slides its surfaces are %v, want %v", got, pulse)
		}
		return nil
	})
	slides.Close()
	film.Stop()

	pet.Until("back", func(s rig.Status) bool { return !s.Paused })
	d.WriteFile(rig.ConfigFile, quiet)
	pet.SeenAlone()
}
