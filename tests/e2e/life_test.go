package e2e

import (
	"image"
	"slices"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

func TestGazeFollowsThePointer(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"mochi", "ember"} {
		t.Run(id, func(t *testing.T) {
			d := desktop(t, rig.Options{})
			pet := d.StartMochi("--pet", id).Pet(id)
			body := pet.Seen().Body().Sub(image.Pt(0, 6))
			lookAt := func(dx int) (cell int) {
				d.WaitFor("a gaze", func() (seen bool) {
					// A gaze fades, so the pointer keeps stirring, too little for a stroke.
					d.Pointer.Do(rig.To(body.Add(image.Pt(dx, 1))), rig.To(body.Add(image.Pt(dx, 0))))
					cell, seen = pet.Direction("gaze")
					return seen && (cell < 4) == (dx > 0)
				})
				return cell
			}
			if right, left := lookAt(24), lookAt(-24); right != 2 || left != 6 {
				t.Errorf("it looks in directions %d and %d of 8, want right and left", right, left)
			}
			d.Pointer.Do(rig.To(image.Pt(2, 100)))
			pet.SeenAlone("idle")
		})
	}
}

func TestRubbingIsAStrokeAndCrossingIsNot(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"mochi", "ember"} {
		t.Run(id, func(t *testing.T) {
			d := desktop(t, rig.Options{})
			pet := d.StartMochi("--pet", id).Pet(id)
			body := pet.Seen().Body()
			d.Pointer.Do(rig.To(body.Sub(image.Pt(90, 0))))
			d.Pointer.Glide(body.Add(image.Pt(90, 0)), 150*time.Millisecond)
			pet.Settle()
			if slices.ContainsFunc(pet.History(), func(s rig.Status) bool { return s.Clip == "stroke" }) {
				t.Fatal("a crossing pointer stroked it")
			}

			rub := func() {
				for range 3 {
					d.Pointer.Do(rig.To(body.Sub(image.Pt(15, 0))), rig.To(body.Add(image.Pt(15, 0))))
					time.Sleep(30 * time.Millisecond) // a hand's pace
				}
			}
			pet.Glimpse("stroke", image.Point{}, rub)
			d.Pointer.Do(rig.To(image.Pt(2, 100)))
			pet.Settle()

			rub()
			pet.Await("reacting/stroke")
			pet.Grab() // direct input wins at once
		})
	}
}

func TestCompanionsNoticeEachOtherOnce(t *testing.T) {
	d := desktop(t, rig.Options{})
	m := d.StartMochi("--pet", "mochi", "--pet", "ember")
	mochi, ember := m.Pet("mochi"), m.Pet("ember")
	ember.Place(onFloor(d, 150))
	dropFrom(d, mochi, onFloor(d, 290))
	mochi.Await("reacting/toast|reacting/toast_left")
	ember.Await("reacting/warm|reacting/warm_left")
	d.Keep("friends")
	mochi.Expect("idle")
	ember.Expect("idle")
	events := len(m.Events())
	d.Throughout(3*time.Second, staysIn(mochi, "idle"))
	if more := m.Events()[events:]; len(more) > 0 {
		t.Errorf("they set each other off again: %+v", more)
	}
}

func TestArrivalAndGoodbye(t *testing.T) {
	d, m, mochi := session(t)
	seenDuring := func(clip string, command string, until func() bool) bool {
		m.Run(command, "ember")
		for {
			if _, seen := d.Spot(rig.Sight{Pack: "ember", Clips: []string{clip}, Feet: onFloor(d, 130), Passing: true}); seen {
				return true
			}
			if until() {
				return false
			}
		}
	}
	m.Run("summon", "ember")
	ember := m.Pet("ember")
	ember.Expect("reacting/arrive", "idle")
	ember.Place(onFloor(d, 130))

	var left, came bool
	d.WaitFor("both on screen", func() bool {
		left = seenDuring("goodbye", "dismiss", func() bool { return !d.Shot().Drawn().Overlaps(image.Rect(60, 0, 200, 9999)) }) || left
		ember.Expect("reacting/goodbye")
		mochi.SeenAlone()
		came = seenDuring("arrive", "summon", func() bool { return ember.Status().Is("idle") }) || came
		ember.Expect("reacting/arrive", "idle")
		return left && came
	})
}

func TestGreetingAndYawn(t *testing.T) {
	_, m, pet := session(t)
	m.Run("trigger", "return")
	pet.Expect("reacting/greet", "idle")
	pet.Glimpse("greet", image.Point{}, func() { m.Run("trigger", "return") })
	pet.Glimpse("yawn", image.Point{}, func() { m.Run("play", "yawn") })
}
