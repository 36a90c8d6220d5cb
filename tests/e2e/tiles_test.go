package e2e

import (
	"fmt"
	"image"
	"testing"

	"mochi/tests/internal/rig"
)

// onTiles starts Mochi on a tiled desktop, with manners and nothing else unasked.
func onTiles(t *testing.T, config string) (*rig.Desktop, *rig.Tiles, *rig.Mochi, *rig.Pet) {
	t.Helper()
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, quiet+config)
	tiles := d.OpenPlainTiles()
	m := d.StartMochi()
	return d, tiles, m, m.Pet("mochi")
}

func restsOn(pet *rig.Pet, on, pose string) rig.Status {
	return pet.Until("at rest on the "+on, func(s rig.Status) bool { return s.On == on && s.Is("idle") && s.Pose == pose })
}

func TestSwayItDucksUnderTheFocusAndTakesInputOnlyWhereItShows(t *testing.T) {
	d, tiles, m, pet := onTiles(t, "manners = true\n")
	window := tiles.Windows[rig.BottomRight]
	home := pet.Until("tucked", func(s rig.Status) bool { d.Keyboard.Type(rig.KeyDown); return s.Tucked && s.Pose == "peek" })
	if want := screen(d).Max.Sub(image.Pt(130, 0)); home.Feet() != want || home.On != "floor" {
		t.Fatalf("it is not at home, on the floor at %v: %+v", want, home)
	}
	d.WaitSight(rig.Sight{Pack: "mochi", Clips: []string{"peek"}, Feet: home.Feet()})
	d.Keep("tucked")
	clickThrough(d, window, home.Feet().Sub(image.Pt(0, 56))) // where its head would be

	d.Pointer.Do(rig.To(home.Feet().Sub(image.Pt(2, 6))), rig.To(home.Feet().Sub(image.Pt(0, 6))))
	pet.Until("up", func(s rig.Status) bool { return !s.Tucked && s.Feet() == home.Feet() })
	d.Pointer.Do(rig.To(centre(tiles.Frame(rig.BottomRight))))
	pet.Until("tucked again", func(s rig.Status) bool { return s.Tucked })

	m.Run("work", "waiting")
	pet.Until("up to wait", func(s rig.Status) bool { return !s.Tucked && s.Is("waiting") })
}

func TestSwayItClimbsIntoTheBarAndIsThereAfterARestart(t *testing.T) {
	d, tiles, m, pet := onTiles(t, "home = \"right\"\nhome_at = 0.1\n")
	if s := restsOn(pet, "wall", "cling"); s.X != screen(d).Max.X-64 {
		t.Fatalf("it does not cling to the side: %+v", s)
	}
	m.Run("go", "ceiling")
	pet.Await("walking/climb", "walking/corner", "walking/hang_walk")
	if s := restsOn(pet, "ceiling", "hang"); s.Canvas().Min.Y != tiles.Bar.Box.Max.Y {
		t.Fatalf("it does not hang from the bar at %v: %+v", tiles.Bar.Box, s)
	}
	d.WaitSight(rig.Sight{Pack: "mochi", Clips: []string{"hang"}, Feet: pet.Status().Feet()})

	before := d.Shot()
	grip := pet.Status().Feet().Sub(image.Pt(0, 90))
	d.Pointer.Do(rig.To(grip), rig.Down(rig.Left), rig.To(grip.Add(image.Pt(-20, 20))))
	pet.Await("held")
	d.Pointer.Do(rig.To(centre(tiles.Bar.Box)), rig.Up(rig.Left))
	inBar := restsOn(pet, "bar", "bar")
	d.WaitFor("it to show in the bar, and nowhere else", func() bool {
		drawn := d.Shot().Changed(before, image.Rect(inBar.X-100, 0, inBar.X+100, 200))
		return drawn.Dy() > 12 && drawn.In(tiles.Bar.Box)
	})
	d.Keep("bar")

	m.Run("quit")
	m.Wait()
	pet = d.StartMochi().Pet("mochi")
	if s := restsOn(pet, "bar", "bar"); s.Feet() != inBar.Feet() {
		t.Fatalf("it was at %v, and is now %+v", inBar.Feet(), s)
	}
}

func TestSwayAPerchOutlastsAWorkspaceSwitch(t *testing.T) {
	d, tiles, _, pet := onTiles(t, "")
	frame := tiles.Frame(rig.BottomLeft)
	pet.Settle()
	hand := pet.Grab()
	hand.Carry(image.Pt(centre(frame).X, frame.Min.Y-15))
	hand.Drop()
	perch := restsOn(pet, "window", "idle")
	if perch.Y != frame.Min.Y {
		t.Fatalf("it is not on %v: %+v", frame, perch)
	}
	d.Pointer.Do(rig.To(image.Pt(5, 5)))
	d.Sway("workspace 2")
	restsOn(pet, "floor", "idle")
	d.Sway("workspace 1")
	pet.Until(fmt.Sprint("back at ", perch.Feet()), func(s rig.Status) bool { return s.Perched && s.Feet() == perch.Feet() })
}
