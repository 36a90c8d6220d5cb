package soak

import (
	"image"
	"slices"
	"strings"
	"time"

	"mochi/tests/internal/rig"
)

// setup is a situation that chance alone would seldom bring about. The next events run into it.
type setup struct {
	name    string
	arrange func()
	begin   func() // is repeated, since a creature that is still landing refuses much
	shows   func(rig.Status) bool
}

func (u *user) setups() []setup {
	act := oneOf(u, actsForTwo...)
	return []setup{
		{"mark", u.clearWork, u.awaitAnswer, func(s rig.Status) bool { return s.Mark == "waiting" }},
		{"fetch", u.bringBall, u.throwBall, func(s rig.Status) bool { return strings.HasPrefix(s.Clip, "ball_") }},
		{"pair", u.bringFriend, func() { u.call("Play", act, "mochi") }, func(s rig.Status) bool { return strings.HasSuffix(s.Routine, "_join") }},
		{"small", u.coverWindow, func() { u.d.Keyboard.Type(rig.KeyEscape) }, func(s rig.Status) bool { return s.ID == blob && s.Tucked }},
	}
}

// rehearse requires each setup to work while no random event is in its way.
func (u *user) rehearse() {
	for _, s := range u.setups() {
		if !u.try(s, rig.Timeout()) {
			u.t.Fatalf("the setup %s does not work: %+v", s.name, u.m.Report())
		}
	}
}

// setUp waits only briefly, since earlier events may have ruled the situation out.
func (u *user) setUp() {
	if s := oneOf(u, u.setups()...); u.try(s, 1500*time.Millisecond) {
		u.played["setup "+s.name]++
	}
}

func (u *user) try(s setup, patience time.Duration) bool {
	u.button(rig.Left, false)
	u.closeMenu()
	u.call("Show")
	s.arrange()
	for began := time.Now(); time.Since(began) < patience; {
		s.begin()
		time.Sleep(80 * time.Millisecond)
		if slices.ContainsFunc(u.m.Report().Companions, s.shows) {
			return true
		}
	}
	return false
}

// standFree puts a companion on the first output's floor, with nothing else to do.
func (u *user) standFree(pet string, x int32) {
	u.clearWork()
	u.call("Summon", pet)
	u.call("Do", "wake", pet)
	u.call("Set", "stay-put", "off", pet)
	u.call("Move", x, int32(u.d.Outputs()[0].Bounds.Max.Y), pet)
}

func (u *user) clearWork() {
	for _, key := range workKeys {
		u.call("Work", "clear", key, int32(0))
	}
}

func (u *user) awaitAnswer() { u.call("Work", "waiting", oneOf(u, workKeys...), int32(0)) }

func (u *user) bringBall() {
	u.standFree("mochi", 700)
	u.call("Ball", "on")
}

func (u *user) bringFriend() {
	u.call("Ball", "off")
	u.standFree("mochi", 700)
	u.standFree("ember", 580)
}

// coverWindow puts a pack without art for peeking over the focused window, where it ducks by becoming small.
func (u *user) coverWindow() {
	u.d.WriteFile(rig.ConfigFile, plainConfig+"manners = true\n")
	u.closeWindow()
	u.d.Sway("focus output %s", u.d.Outputs()[0].Name)
	u.toggleWindow()
	u.call("Dismiss", blob) // a newcomer has not just been played with
	u.standFree(blob, 300)
}

// grabBall catches it in the air too, unless it is too quick.
func (u *user) grabBall() {
	u.button(rig.Left, false)
	u.closeMenu()
	if ball := u.m.Report().Ball; ball != nil {
		u.pointAt(ball.Sub(image.Pt(0, 12)))
		u.button(rig.Left, true)
	}
}

func (u *user) throwBall() {
	u.grabBall()
	dx, dy := u.random.IntN(61)-30, -5-u.random.IntN(25)
	for range 4 {
		u.stray(rig.By(dx, dy))
		time.Sleep(8 * time.Millisecond)
	}
	u.button(rig.Left, false)
}

// clickMark aims at where the mark is beside a creature that stands.
func (u *user) clickMark() {
	u.button(rig.Left, false)
	u.closeMenu()
	for _, s := range u.m.Report().Companions {
		if s.Mark != "" {
			u.pointAt(s.Feet().Add(image.Pt(60, -76).Mul(s.Size).Div(128)))
			u.button(rig.Left, true)
			u.button(rig.Left, false)
			return
		}
	}
}

func (u *user) work() {
	if word := oneOf(u, "busy", "waiting", "waiting", "done", "failed", "clear", "go"); word == "go" {
		u.call("GoToWork")
	} else {
		u.call("Work", word, oneOf(u, workKeys...), int32(0))
	}
}
