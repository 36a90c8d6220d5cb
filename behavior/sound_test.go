package behavior_test

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	. "mochi/behavior/species"
	"mochi/behavior/work"
)

func (d *desk) wantSounds(after, want string) {
	d.t.Helper()
	d.pass(12 * time.Second)
	if got := strings.Join(d.sounds, " "); got != want {
		d.t.Fatalf("after %s it played %q, want %q", after, got, want)
	}
	d.sounds = nil
}

// noisy gives every frame a sound, named after its clip.
func noisy(base *Species) *Species {
	kind := variant(base, base.Moves)
	for name, clip := range base.Clips {
		loud := *clip
		loud.Sounds = map[int]string{}
		for i := range clip.Frames {
			loud.Sounds[i] = name
		}
		kind.Clips[name] = &loud
	}
	return kind
}

func TestTouchHasItsSoundsInAnyPack(t *testing.T) {
	for _, kind := range []*Species{mochi, ember, blob, acrobat()} {
		d, p := with(t, kind)
		p.click()
		d.wantSounds("a click", "squish")
		p.doubleClick()
		d.wantSounds("a double-click", "heart")
		p.dropAt(900, 1080)
		d.wantSounds("a carry", "pickup land")
		p.choose(func(c *Choices) { c.Gravity = true })
		p.dropAt(500, 600)
		d.wantSounds("a fall", "pickup land")
		p.putAt(700, 600)
		d.wantSounds("a script's move", "")
	}
}

func TestAClipsOwnSoundsPlayOnTheirFrames(t *testing.T) {
	frames := slices.Repeat([]Frame{{Hold: 100 * ms}}, 4)
	d, p := with(t, variant(blob, nil, &Clip{Name: "squish", Frames: frames, Sounds: map[int]string{1: "a.wav", 3: "b.wav"}}))
	p.play("squish")
	d.pass(99 * ms)
	if d.sounds != nil {
		t.Errorf("on the first frame it played %v", d.sounds)
	}
	d.wantSounds("an order", "a.wav b.wav")
	p.click()
	d.wantSounds("a click", "a.wav b.wav")
}

func TestNothingOfItsOwnAccordSounds(t *testing.T) {
	for _, base := range []*Species{mochi, ember, acrobat()} {
		d, kind := newDesk(t, lively, 1), noisy(base)
		choices := Choices{Size: DefaultSize, Gravity: true, Multiply: 1}
		d.Summon("a", kind, choices, atRank(5))
		d.Summon("b", kind, choices, Memory{})
		for minute := range 120 {
			d.SetLayout(windows(image.Rect(200, 500, 1700, 900+minute%7)))
			d.SetMusic(minute%9 == 0)
			d.SetAway(minute%20 == 19)
			d.WorkspaceSwitched(screen.Name)
			if minute%15 < 5 {
				d.tell(work.News{Key: "make", Status: work.Statuses()[minute%15]})
			}
			d.pass(50 * time.Second)
			d.SetLayout(windows())
			d.pass(10 * time.Second)
			for _, memory := range d.births {
				d.Summon("c", kind, choices, memory)
			}
			d.births = nil
		}
		if len(d.changes) < 200 {
			t.Errorf("%s did only %d things", kind.ID, len(d.changes))
		}
		d.wantSounds("two hours alone", "")
	}
}

func TestItFallsSilentOnceItHasAnswered(t *testing.T) {
	naps := variant(mochi, []Move{{ID: "nap", Trigger: Click, Action: Sleep}})
	for _, base := range []*Species{mochi, ember, acrobat(), naps} {
		d := newDesk(t, lively, 1)
		d.Summon(base.ID, noisy(base), Choices{Size: DefaultSize, Gravity: true}, Memory{})
		p := &pet{d.Companion(base.ID), d, base.ID}
		for _, touch := range []func(){p.click, p.doubleClick, func() { p.dropAt(500, 600) }} {
			touch()
			d.pass(12 * time.Second)
			if d.sounds == nil && base != naps {
				t.Errorf("%s played none of its sounds", base.ID)
			}
			d.sounds = nil
			d.pass(5 * time.Minute)
			d.wantSounds("the answer", "")
		}
	}
}

func TestOnlyTheUsersThrowBouncesAloud(t *testing.T) {
	d, _ := with(t, mochi)
	d.summon(ember, Memory{})
	d.bringBall()
	d.sounds = nil
	d.throwBall(image.Pt(1500, 700), image.Pt(-9, -4))
	for !slices.Contains(d.clips(), ClipBallPounce) && d.HasBall() {
		d.pass(100 * ms)
	}
	d.pass(time.Second)
	if len(d.sounds) < 2 || d.sounds[0] != "bounce" {
		t.Errorf("the throw played %v", d.sounds)
	}
	d.sounds = nil
	d.pass(time.Minute)
	d.wantSounds("their passes", "")
}

func TestHideAndSleepSilenceIt(t *testing.T) {
	d, p := with(t, noisy(mochi))
	d.SetHidden(true)
	p.play(ClipHeart)
	d.wantSounds("Hide", "")
	if !d.Hushed() {
		t.Error("hidden, it is not hushed")
	}
	d.SetHidden(false)
	p.do(ActSleep)
	p.until(graph.Sleeping)
	p.play(ClipHeart)
	d.wantSounds("Sleep", "")
	if !d.Hushed() {
		t.Error("asleep, it is not hushed")
	}
	p.do(ActWake)
	d.SetUnseen(screen.Name, true)
	d.SetAway(true)
	if d.Hushed() {
		t.Error("neither a nap nor a fullscreen window may silence the chimes")
	}
}
