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

// guest is Ember without its art for peeking, as most imported characters are.
const guest = "guest"

var (
	wings = image.Pt(300, 440) // where the pointer waits

	// From the feet to where the pointer touches.
	mochiCrown = image.Pt(7, -62)
	mochiMark  = image.Pt(62, -74)
	ballMiddle = image.Pt(0, -12)
)

// scene is the README's animation. Each act waits for what the program does, so
// a busy machine costs frames but does not change the story.
type scene struct {
	*set
	bar   bar
	tiles *rig.Tiles
	hand  hand

	program      *rig.Mochi
	mochi, guest *rig.Pet
}

func newScene(set *set) *scene {
	set.hang(dusk)
	set.WriteFile(rig.ConfigFile, config)
	set.installGuest()
	s := &scene{set: set, hand: hand{Pointer: set.Pointer}, bar: set.openBar()}
	s.bar.say("Mochi, a pet for your tiled desktop")
	s.tiles = set.openTerminals()
	set.openAgent()
	s.tiles.Focus(rig.BottomLeft)
	s.hand.Do(rig.To(wings))
	s.program = s.StartMochi("--pet", "mochi", "--pet", guest)
	s.mochi, s.guest = s.program.Pet("mochi"), s.program.Pet(guest)
	s.guest.Place(image.Pt(480, s.screen.Y))
	s.mochi.Place(image.Pt(680, s.screen.Y))
	s.mochi.Settle()
	s.guest.Settle()
	return s
}

func (s *scene) record() *reel {
	var r reel
	s.hand.began = time.Now()
	film := s.Stream(s.Outputs()[0], func(picture *image.RGBA) { r.add(picture, time.Since(s.hand.began)) })
	for _, act := range []func(){s.duck, s.build, s.ask, s.fetch, s.watchButterfly, s.moveIn} {
		act()
		film.Shots() // fails if the filming has
	}
	film.Stop()
	r.end = time.Since(s.hand.began)
	return &r
}

func (s *scene) duck() {
	pause(1300)
	s.tiles.Focus(rig.BottomRight)
	s.bar.say("While you type, they duck or become small")
	s.enter("grep -c ring ring.c check.c")
	for _, pet := range []*rig.Pet{s.mochi, s.guest} {
		pet.Until("tucked", func(m rig.Status) bool { return m.Tucked })
	}
	pause(300)
}

func (s *scene) build() {
	s.enter("mochi run -- make test")
	s.mochi.Await("working")
	s.bar.say("They work through your build…")
	s.mochi.Await("reacting/cheer")
	s.bar.say("…and cheer when it passes")
	s.WriteFile(agentsCue, "")
	pause(1200)
}

func (s *scene) ask() {
	feet := s.mochi.Await("waiting").Feet()
	s.bar.say("A mark: an agent on another workspace needs you")
	pause(1900)
	s.hand.arc(feet.Add(mochiMark), 60, 700)
	s.bar.say("A click takes you there")
	pause(500)
	s.hand.click(rig.Left)
	s.waitForAgentsWindow()
	s.hand.arc(wings, 30, 500)
	pause(1100)
	s.enter("y")
	s.WaitFor("the agent's end", func() bool { return s.program.Report().Work == "none" })
	pause(900)
}

// restingBall waits until the ball lies still.
func (s *scene) restingBall() (at image.Point) {
	s.WaitFor("the ball to lie still", func() bool {
		before := at
		pause(100)
		if ball := s.program.Report().Ball; ball != nil {
			at = *ball
		}
		return at == before && at != image.Point{}
	})
	return at
}

func (s *scene) fetch() {
	s.tiles.Focus(rig.BottomLeft)
	s.program.Run("dismiss", guest) // two would pass it to each other for too long
	s.bar.say("Throw the ball…")
	s.enter("mochi ball")
	s.hand.arc(s.restingBall().Add(ballMiddle), 30, 450)
	s.hand.grab()
	s.hand.arc(image.Pt(170, 440), 0, 600)
	s.hand.throw(image.Pt(65, -45), 200)
	s.bar.say("…and Mochi brings it back")
	s.mochi.Await("reacting/ball_toss", "idle")
	s.restingBall()
	pause(400)
	s.program.Run("ball", "off")
}

// watchButterfly asks for a scene that would otherwise take hours to come.
func (s *scene) watchButterfly() {
	s.mochi.Settle()
	s.program.Run("play", "butterfly")
	s.bar.say("A few times a day, something rare happens")
	s.mochi.Until("the scene", func(m rig.Status) bool { return m.Routine != "" })
	s.mochi.Until("the scene's end", func(m rig.Status) bool { return m.Routine == "" })
}

func (s *scene) moveIn() {
	s.bar.say("It can live on any edge, or in the bar")
	s.hand.arc(s.mochi.Status().Feet().Add(mochiCrown), 6, 350)
	s.hand.grab()
	s.hand.arc(image.Pt(560, rig.BarHeight/2), -30, 900)
	s.hand.release()
	s.hand.arc(image.Pt(470, 120), 0, 400)
	s.mochi.Until("in the bar", func(m rig.Status) bool { return m.On == "bar" && m.Is("idle") })
	pause(1300)
}
