package e2e

import (
	"image"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

// restingBall waits until the ball lies on the floor, and is drawn there.
func restingBall(d *rig.Desktop, m *rig.Mochi) (feet image.Point) {
	d.WaitFor("the ball to lie still", func() bool {
		before, ball := feet, m.Report().Ball
		if ball != nil {
			feet = *ball
		}
		if feet != before || feet.Y != screen(d).Max.Y {
			return false
		}
		_, shows := d.Spot(rig.Sight{Pack: "props", Clips: []string{"ball"}, Feet: feet, Size: 32})
		return shows
	})
	return feet
}

func TestItBringsTheBallBack(t *testing.T) {
	d := desktop(t, rig.Options{})
	window := d.OpenWindow()
	m := d.StartMochi()
	pet := m.Pet("mochi")
	pet.Settle()
	m.Run("ball")
	ball := restingBall(d, m)
	clickThrough(d, window, ball.Sub(image.Pt(15, 30))) // a corner of its canvas

	from := image.Pt(screen(d).Max.X-350, screen(d).Max.Y-200)
	d.Pointer.Do(rig.To(ball.Sub(image.Pt(0, 12))), rig.Down(rig.Left))
	d.Pointer.Glide(from.Add(image.Pt(120, 40)), 200*time.Millisecond)
	d.Pointer.Glide(from, 120*time.Millisecond)
	d.Pointer.Do(rig.Up(rig.Left))
	pet.Await("walking/ball_run", "jumping/ball_pounce", "reacting/ball_toss")
	if back := restingBall(d, m); max(back.X-from.X, from.X-back.X) > 150 {
		t.Errorf("the ball was thrown from %v, and lies at %v", from, back)
	}
	d.Keep("back")

	m.Run("ball", "toggle")
	if m.Report().Ball != nil {
		t.Error("the ball is still out")
	}
	pet.UntilAt("idle", screen(d).Max.Sub(image.Pt(130, 0)))
}
