package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"time"

	"mochi/tests/internal/rig"
)

// condition is a state of the desktop whose cost is steady.
type condition struct {
	name    string
	prepare func(*session)
	holds   func(rig.Status) bool // of every companion, afterwards
	shows   func(*session)        // checks the screen, afterwards
	hands   hands
	// These are set if it needs longer than the others to settle, or is measured for another time.
	settle, window time.Duration
}

// The rivals that goals name.
const (
	bongocat = "bongocat"
	shimeji  = "wl_shimeji"
)

const (
	crowd   = 10
	ofAKind = 20
)

func shown(c rig.Status) bool    { return !c.Paused && !c.Is("sleeping") }
func paused(c rig.Status) bool   { return c.Paused }
func sleeping(c rig.Status) bool { return c.Is("sleeping") }

var (
	bare = condition{name: "no pet", prepare: func(*session) {}}

	atRest = condition{name: "rest", holds: shown, prepare: func(s *session) {
		s.installWithoutActs("mochi", "mochi", nil)
		s.startMochi()
	}}

	// Stay put keeps it from outings, of which a window this short holds either none or far more than its share.
	withActs = condition{name: "with acts", holds: shown, prepare: func(s *session) {
		s.WriteFile(rig.ConfigFile, "[pet.mochi]\nstay_put = true")
		s.startMochi()
	}}

	// The first outing comes early, and the second only after the benchmark's end.
	withOuting = condition{name: "with an outing", window: 8 * time.Minute, prepare: func(s *session) { s.startMochi() }}

	afterUse = condition{name: "after use", holds: shown, prepare: func(s *session) {
		withActs.prepare(s)
		s.play("mochi", "squish", "heart", "bounce", "wave", "surprise", "dance", "look_around", "yawn", "greet", "stroke")
		s.grab()
		s.Pointer.Glide(image.Pt(400, 400), time.Second)
		s.Pointer.Glide(image.Pt(900, 500), time.Second)
		s.Pointer.Do(rig.Up(rig.Left))
		s.await("idle")
		s.Pointer.Click(s.companions()[0].Body(), rig.Right)
		s.WaitMenu()
		s.Keyboard.Type(rig.KeyDown, rig.KeyDown, rig.KeyEscape)
		s.WaitNoMenu()
		s.Pointer.Do(rig.To(image.Pt(5, 500)))
	}}

	largeScreen = condition{name: "rest at 3840x2160", holds: shown, prepare: func(s *session) {
		s.resize(3840, 2160)
		atRest.prepare(s)
	}}

	asleep = condition{name: "asleep", holds: sleeping, prepare: func(s *session) {
		s.startMochi()
		s.run("do", "sleep")
	}}

	hidden = condition{name: "hidden", holds: paused, prepare: func(s *session) {
		s.startMochi()
		s.run("hide")
	}}

	fullscreen = condition{name: "under fullscreen", holds: paused, prepare: func(s *session) {
		s.startMochi()
		s.OpenWindow().SetFullscreen(true)
	}}

	// Mochi stops breathing eight minutes after the compositor has reported the user as away.
	longAway = condition{name: "long away", holds: sleeping, settle: 8*time.Minute + 10*time.Second, window: time.Minute, prepare: func(s *session) {
		s.Setenv("MOCHI_AWAY_AFTER", "2s")
		s.startMochi()
		s.await("sleeping")
	}}

	perched = condition{
		name:  "Ember on a window",
		holds: func(c rig.Status) bool { return shown(c) && c.Perched },
		prepare: func(s *session) {
			s.OpenWindow()
			s.Sway("[app_id=probe] floating enable, border normal, resize set 800 400, move absolute position 500 500")
			s.startMochi("--pet", "ember")
			s.run("set", "stay-put", "on")
			s.move("ember", 900, 400)
			s.awaitAll("perched", func(c rig.Status) bool { return c.Perched })
		},
	}

	ten = condition{name: "ten at rest", holds: shown, prepare: func(s *session) {
		var args []string
		for i := range crowd {
			s.installWithoutActs("mochi", fmt.Sprint("mochi", i), nil)
			args = append(args, "--pet", fmt.Sprint("mochi", i))
		}
		s.startMochi(args...)
		for i := range crowd {
			time.Sleep(370 * time.Millisecond) // or they would breathe in step, and share their wake-ups
			s.move(fmt.Sprint("mochi", i), 200+i%5*380, 400+i/5*400)
		}
	}}

	withCodex = condition{name: "with a Codex pet", holds: shown, prepare: func(s *session) {
		s.run("pack", "import", s.writeCodexPet(), "--id", "codex")
		s.startMochi("--pet", "mochi", "--pet", "codex")
		s.run("set", "stay-put", "on")
		s.move("codex", 500, 600)
		s.play("codex", "wave", "happy", "sad", "look_around", "review")
	}}

	largeFrames = condition{name: "1024 px frames", holds: shown, prepare: func(s *session) {
		s.installLargest("giant", "smooth")
		s.WriteFile(rig.ConfigFile, `ambient = "off"`)
		s.startMochi("--pet", "giant")
		s.play("giant", "act1")
	}}

	working = atWork("working", "busy")
	waiting = atWork("waiting", "waiting")
)

func atWork(state, work string) condition {
	return condition{name: state, holds: func(c rig.Status) bool { return c.Is(state) }, prepare: func(s *session) {
		s.startMochi()
		s.run("work", work)
	}}
}

// The conditions that need -shimeji.
const (
	livelyShimeji = "Shimeji, lively"
	posingShimeji = "Shimeji, holding a pose"
	smallShimeji  = "Shimeji, holding a pose, small"
	twentyShimeji = "twenty Shimeji, lively"
)

func (b *bench) withShimeji(name, ambient string, count int) condition {
	return condition{name: name, holds: func(c rig.Status) bool { return !c.Paused }, prepare: func(s *session) {
		s.run("pack", "import", b.shimeji, "--id", "shimeji")
		id := "shimeji"
		if _, err := os.Stat(s.Path(filepath.Join(rig.PacksDir, id))); err != nil {
			id = "shimeji-shimeji" // Shimeji-ee comes with a second character
		}
		s.WriteFile(rig.ConfigFile, fmt.Sprintf("ambient = %q\nmanners = true\npets = [%q]\n[pet.%[2]s]\ncount = %d\n", ambient, id, count))
		s.pet = s.SpawnMochi()
		s.WaitFor("mochi to answer", func() bool { return s.CLI("status").Code == 0 })
		// Mochi itself comes out in place of a pack that is missing.
		if out := s.companions(); len(out) != count || out[0].ID != id {
			s.t.Fatalf("%d of %s should be out; -shimeji must give the stock character. Out are: %+v", count, id, out)
		}
	}}
}

// withSmallShimeji is the pose of posingShimeji, made small by a focused window beneath it.
func (b *bench) withSmallShimeji() condition {
	full := b.withShimeji(posingShimeji, "off", 1)
	small := func(c rig.Status) bool { return c.Tucked && c.Is("idle") }
	return condition{name: smallShimeji, holds: small, prepare: func(s *session) {
		s.tiles = s.OpenPlainTiles()
		full.prepare(s)
		s.awaitAll("small", func(c rig.Status) bool {
			s.Keyboard.Type(rig.KeyA)
			return small(c)
		})
	}}
}

// conditions are those that are measured together.
func (b *bench) conditions() []condition {
	conditions := []condition{
		bare, atRest, withActs, afterUse, largeScreen, asleep, hidden, fullscreen, perched, ten, withCodex, largeFrames, working, waiting, marked,
		tucked, tucked.whileTyping(), hanging, hanging.whileTyping(), inBar, inBar.whileTyping(), movingFocus, spinner,
	}
	if b.shimeji != "" {
		conditions = append(conditions, b.withShimeji(livelyShimeji, "lively", 1), b.withShimeji(posingShimeji, "off", 1), b.withSmallShimeji())
	}
	return append(conditions, b.rivalConditions()...)
}

// timedConditions have times of their own, and run beside the others.
var timedConditions = []condition{withOuting, longAway, withBall}

// lateConditions keep a processor busy, and so are measured one at a time.
func (b *bench) lateConditions() []condition {
	if b.shimeji == "" {
		return []condition{fetching}
	}
	twenty := b.withShimeji(twentyShimeji, "lively", ofAKind)
	twenty.settle, twenty.window = 5*time.Second, 15*time.Second
	return []condition{twenty, fetching}
}

func (b *bench) rivalConditions() (conditions []condition) {
	for _, r := range b.rivals {
		conditions = append(conditions, condition{name: r.name, prepare: func(s *session) {
			s.pet = s.Spawn("sh", "-c", "exec "+r.command)
		}})
	}
	return conditions
}

func (s *session) play(id string, clips ...string) {
	for _, clip := range clips {
		s.run("play", "--pet", id, clip)
		s.awaitAll("done with "+clip, func(c rig.Status) bool { return c.ID != id || c.Is("idle") })
	}
}
