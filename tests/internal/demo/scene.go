package main

import (
	"image"
	"time"

	"mochi/tests/internal/rig"
)

// Nothing unplanned may happen, and nobody is there to see a tray or a notification.
const config = `ambient = "off"
manners = true
away = false
tray = false
notifications = false
`

var (
	wings = image.Pt(300, 470) // where the pointer waits

	// From the feet to where the pointer touches, clear of the face.
	mochiFlank = image.Pt(30, -16)
	mochiCrown = image.Pt(7, -62)
	emberCrown = image.Pt(0, -70)
)

// scene is the README's animation. Each act waits for what the program does, so
// a busy machine costs frames but does not change the story.
type scene struct {
	*set
	bar   bar
	tiles *rig.Tiles
	hand  hand

	program      *rig.Mochi
	mochi, ember *rig.Pet
}

func newScene(set *set) *scene {
	set.hang(dusk)
	set.WriteFile(rig.ConfigFile, config)
	s := &scene{set: set, hand: hand{Pointer: set.Pointer}, bar: set.openBar()}
	s.bar.say("Mochi, a pet for your tiled desktop")
	s.tiles = set.openTerminals()
	s.tiles.Focus(rig.BottomLeft)
	s.hand.Do(rig.To(wings))
	s.program = s.StartMochi()
	s.mochi, s.ember = s.program.Pet("mochi"), s.program.Pet("ember")
	return s
}

func (s *scene) record() *reel {
	var r reel
	s.hand.began = time.Now()
	film := s.Stream(s.Outputs()[0], func(picture *image.RGBA) { r.add(picture, time.Since(s.hand.began)) })
	for _, act := range []func(){s.peek, s.build, s.squish, s.ask, s.carry, s.climb, s.throw, s.moveIn} {
		act()
		film.Shots() // fails if the filming has
	}
	film.Stop()
	r.end = time.Since(s.hand.began)
	return &r
}

func (s *scene) peek() {
	pause(1300)
	s.tiles.Focus(rig.BottomRight)
	s.bar.say("It keeps out of the way while you type")
	s.enter("grep -c ring ring.c check.c")
	s.mochi.Until("tucked", func(m rig.Status) bool { return m.Tucked })
	pause(400)
}

func (s *scene) build() {
	s.enter("mochi run -- make test")
	s.mochi.Await("working")
	s.bar.say("It works through your build…")
	s.mochi.Await("reacting/cheer")
	s.bar.say("…and cheers when it passes")
	pause(1000)
}

// squish also keeps it up, so that the next act shows all of it at work.
func (s *scene) squish() {
	s.bar.say("Squish it")
	s.hand.arc(s.mochi.Status().Feet().Add(mochiFlank), 40, 550)
	s.hand.click(rig.Left)
	s.mochi.Await("reacting/squish", "idle")
	s.hand.arc(wings, 30, 450)
}

func (s *scene) ask() {
	s.tiles.Focus(rig.BottomLeft)
	s.bar.say("It follows your coding agent…")
	s.enter("./agent")
	s.mochi.Await("working")
	pause(500)
	s.tiles.Focus(rig.TopLeft)
	feet := s.mochi.Await("waiting").Feet()
	s.bar.say("…and waves when the agent needs you")
	pause(1200)
	s.hand.arc(feet.Add(mochiFlank), 40, 700)
	s.bar.say("A click takes you there")
	pause(250)
	s.hand.click(rig.Left)
	s.mochi.Await("reacting")
	pause(1000)
	s.enter("y")
	s.WaitFor("the agent's end", func() bool { return s.program.Report().Work == "none" })
	pause(300)
	s.mochi.Settle()
}

// carry sets it on the wall of the gap between the lower tiles.
func (s *scene) carry() {
	s.bar.say("Carry it")
	s.hand.arc(s.mochi.Status().Feet().Add(mochiCrown), 6, 250)
	s.hand.grab()
	s.hand.arc(image.Pt(620, 200), 20, 650)
	s.hand.arc(image.Pt(210, 260), 70, 850)
	wall := s.tiles.Frame(rig.BottomRight).Min.X
	s.hand.arc(image.Pt(wall-44, 450).Add(mochiCrown), -20, 650)
	pause(350)
	s.hand.release()
	s.mochi.Await("put_down")
	s.tiles.Focus(rig.BottomRight)
	s.hand.arc(image.Pt(560, 480), 0, 450)
}

func (s *scene) climb() {
	s.bar.say("It climbs the gaps…")
	s.enter("mochi go ceiling")
	s.mochi.Until("on the ceiling", func(m rig.Status) bool { return m.On == "ceiling" })
	s.bar.say("…and hangs under the bar")
	s.mochi.Settle()
	pause(600)
}

func (s *scene) throw() {
	s.tiles.Focus(rig.BottomLeft)
	s.enter("mochi summon ember")
	s.bar.say("Ember has gravity: throw it")
	feet := s.ember.Await("idle").Feet()
	s.hand.arc(feet.Add(emberCrown), 20, 450)
	s.hand.grab()
	s.hand.arc(image.Pt(690, 290).Add(emberCrown), 0, 550)
	s.hand.throw(image.Pt(-140, -70), 220)
	s.hand.arc(s.hand.At().Add(image.Pt(-40, 10)), 6, 250)
	s.ember.Await("put_down", "idle")
}

func (s *scene) moveIn() {
	s.bar.say("Or let it live in the bar")
	s.enter("mochi go bar --pet mochi")
	s.mochi.Until("in the bar", func(m rig.Status) bool { return m.On == "bar" && m.Is("idle") })
	pause(1800)
}
