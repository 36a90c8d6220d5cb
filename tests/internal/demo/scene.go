package main

import (
	"image"
	"os"
	"time"

	"mochi/tests/internal/rig"
)

// Nothing unplanned may happen, and nobody is there to see a tray or a notification.
const config = `ambient = "off"
away = false
tray = false
notifications = false
`

var (
	floor = screen.Y - barHeight
	bed   = image.Pt(470, floor) // where Mochi is carried to
	wings = image.Pt(600, 250)   // where the pointer waits

	// From the feet to where the pointer touches, clear of the face.
	mochiFlank = image.Pt(36, -18)
	mochiCrown = image.Pt(-2, -60)
	emberCrown = image.Pt(0, -74)
)

// scene is the README's animation. It ends as it begins, so that it loops.
type scene struct {
	*set
	bar      bar
	terminal terminal
	hand     hand

	program      *rig.Mochi
	mochi, ember *rig.Pet
}

func newScene(set *set) *scene {
	set.hang(dusk)
	set.WriteFile(rig.ConfigFile, config)
	s := &scene{set: set, hand: hand{set.Pointer}}
	s.hand.Do(rig.To(wings))
	s.bar = set.openBar()
	s.terminal = set.openTerminal(image.Pt(48, 250), image.Pt(310, 98))
	s.start()
	return s
}

func (s *scene) record() *reel {
	var r reel
	began := time.Now()
	film := s.Stream(s.Outputs()[0], func(picture *image.RGBA) { r.add(picture, time.Since(began)) })
	for _, act := range []func(){s.poke, s.carry, s.stroke, s.putToBed, s.throw, s.ride, s.drop, s.meet, s.quit, s.start} {
		act()
		film.Shots() // fails if the filming has
	}
	film.Stop()
	r.end = time.Since(began)
	return &r
}

func (s *scene) start() {
	s.bar.say("Mochi, a pet for your Wayland desktop")
	s.terminal.clear()
	s.terminal.enter("mochi &")
	s.program = s.StartMochi()
	s.mochi, s.ember = s.program.Pet("mochi"), s.program.Pet("ember")
	pause(200)
}

func (s *scene) poke() {
	flank := s.mochi.Status().Feet().Add(mochiFlank)
	pause(300)
	s.hand.arc(flank, 30, 600)
	s.bar.say("Click")
	pause(150)
	s.hand.click(rig.Left)
	s.mochi.Await("reacting/squish", "idle")
	s.bar.say("Double-click")
	pause(150)
	s.hand.click(rig.Left)
	s.hand.click(rig.Left)
	s.mochi.Await("reacting/heart", "idle")
}

func (s *scene) carry() {
	s.bar.say("Drag")
	grip := image.Pt(7, -66)
	s.hand.arc(s.mochi.Status().Feet().Add(grip), 6, 250)
	s.hand.grab()
	s.hand.arc(image.Pt(440, 170), 50, 750)
	s.hand.arc(image.Pt(660, 220), -30, 520)
	s.hand.arc(bed.Add(grip), 20, 650)
	pause(280)
	s.hand.release()
	s.mochi.Await("put_down", "idle")
}

func (s *scene) stroke() {
	s.bar.say("Stroke")
	s.hand.arc(bed.Add(mochiCrown), 0, 120)
	s.hand.rub(5)
	s.mochi.Await("reacting/stroke")
}

func (s *scene) putToBed() {
	s.hand.arc(bed.Add(mochiFlank), 0, 300)
	s.bar.say("Right-click")
	pause(200)
	before := s.Shot()
	s.hand.click(rig.Right)
	menu := s.waitMenu(before, image.Rect(bed.X+64, 0, screen.X, floor))
	s.hand.arc(image.Pt(s.hand.At().X+90, menu.Min.Y+sleepRow), 0, 1100)
	pause(350)
	s.hand.click(rig.Left)
	s.mochi.Await("falling_asleep")
	s.bar.say("Sleep")
	s.hand.arc(wings, 0, 500)
	pause(700)
}

func (s *scene) throw() {
	s.terminal.enter("mochi summon ember")
	s.program.Run("summon", "ember")
	s.bar.say("Ember has gravity")
	feet := s.ember.Await("idle").Feet()
	s.hand.arc(feet.Add(emberCrown), 20, 450)
	s.hand.grab()
	s.hand.arc(image.Pt(670, 335).Add(emberCrown), 0, 450)
	s.hand.throw(image.Pt(-120, -95), 260)
	s.hand.arc(s.hand.At().Add(image.Pt(-40, -10)), 6, 250)
	if landed := s.ember.Await("falling", "put_down"); !landed.Perched {
		s.t.Fatalf("the throw missed the window and ended at %v; try again when the machine is less busy", landed.Feet())
	}
}

func (s *scene) ride() {
	s.bar.say("It rides your windows")
	title := image.Pt(s.terminal.frame.Max.X-40, s.terminal.frame.Min.Y+13)
	s.hand.arc(title, 0, 500)
	s.hand.grab()
	s.hand.arc(title.Add(image.Pt(200, 0)), 0, 1000)
	s.hand.arc(title, 60, 1100)
	s.hand.release()
	pause(150)
}

func (s *scene) drop() {
	s.hand.arc(s.ember.Status().Feet().Add(emberCrown), 10, 450)
	s.hand.grab()
	s.bar.say("Not too high…")
	s.hand.arc(image.Pt(bed.X+112, 128).Add(emberCrown), -30, 850)
	s.ember.Await("held/cry")
	pause(900)
	s.hand.release()
	s.ember.Await("puffed")
	s.bar.say("It always comes back")
}

// meet wakes Mochi in time to see Ember rekindle.
func (s *scene) meet() {
	s.hand.arc(bed.Add(image.Pt(-34, -20)), 0, 700)
	s.hand.click(rig.Left)
	s.hand.arc(image.Pt(380, 440), 0, 450)
	s.mochi.Await("reacting/toast")
	s.bar.say("Friends")
	s.mochi.Await("idle")
}

func (s *scene) quit() {
	s.terminal.enter("mochi quit")
	quitting := s.Spawn(s.Binary(), "quit")
	s.hand.arc(wings, 20, 800)
	s.program.Wait()
	quitting.Wait()
	s.must(os.Remove(s.Path(rig.StateFile)))
}
