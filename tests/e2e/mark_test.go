package e2e

import (
	"image"
	"testing"

	"mochi/tests/internal/rig"
)

func markBeside(s rig.Status) rig.Sight {
	return rig.Sight{Pack: "props", Clips: []string{s.Mark}, Size: 32, Feet: s.Feet().Add(image.Pt(60, -60)), Reach: image.Pt(20, 20)}
}

func TestAMarkStandsBesideOneWhoWaits(t *testing.T) {
	d, m, pet := session(t)
	m.Run("work", "waiting")
	waits := pet.Until("a mark", func(s rig.Status) bool { return s.Mark == "waiting" && s.Is("waiting") })
	d.WaitSight(markBeside(waits))
	d.Keep("waiting")

	d.WriteFile(rig.ConfigFile, quiet+"marks = false\n")
	pet.Until("no mark", func(s rig.Status) bool { return s.Mark == "" })
	d.WaitFor("the mark to go", func() bool { _, shows := d.Spot(markBeside(waits)); return !shows })
}

func TestSwayAResultStaysUntilItsMarkIsClicked(t *testing.T) {
	d := desktop(t, rig.Options{})
	m, pet := startInMiddle(d)
	build := openShell(d, "build", "foot", "--app-id", "build")
	waitSwayFocus(d, "build")
	build.run(d.Binary() + " work busy") // where a window's process cannot be told, the focus places the work
	pet.Await("working")
	d.Sway("workspace 2")
	build.run(d.Binary() + " work failed")
	pet.Await("reacting/sad", "idle")
	pet.Click()
	pet.Await("reacting", "idle")
	stands := pet.Status()
	if stands.Mark != "failed" || m.Report().Work != "failed" {
		t.Fatalf("the result has not stayed: %+v", stands)
	}
	d.Pointer.Click(d.WaitSight(markBeside(stands)).Sub(image.Pt(0, 16)), rig.Left)
	pet.Until("no mark", func(s rig.Status) bool { return s.Mark == "" })
	waitSwayFocus(d, "build")
}
