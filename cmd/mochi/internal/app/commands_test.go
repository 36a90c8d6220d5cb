package app

import (
	"testing"

	"mochi/behavior"
)

func TestChoicesReachWhoIsAddressedAndAreSaved(t *testing.T) {
	h := newHome(t, "pets = ['block', 'brick']")
	r := h.start(Options{})
	stayPut := func(id string, value behavior.Switch) behavior.Command {
		return behavior.Command{Verb: behavior.Set, ID: id, Name: behavior.OptionStayPut, Switch: value}
	}
	r.do(stayPut("brick", behavior.On), stayPut("", behavior.Flip))
	if r.status("block").StayPut || r.status("brick").StayPut {
		t.Error("a toggle of several did not bring them into step")
	}
	r.do(stayPut("Block", behavior.Flip), behavior.Command{Verb: behavior.Resize, ID: "brick", Size: 192})
	r.stop()
	r = h.start(Options{})
	if block, brick := r.status("block"), r.status("brick"); !block.StayPut || block.Size != 128 || brick.StayPut || brick.Size != 192 {
		t.Errorf("after a restart: %+v, %+v", block, brick)
	}
}

func TestACommandFailsOnlyIfNobodyCanFollowIt(t *testing.T) {
	h := newHome(t, "pets = ['block', 'brick']")
	h.write("packs/brick/pack.toml", blockManifest+"[clips.wave]\nimage = 'idle.png'\nms = 60000")
	r := h.start(Options{})
	r.do(behavior.Command{Verb: behavior.Play, Name: "wave"})
	r.until("brick to wave", func(a *app) bool { return a.world.Companion("brick").Status().Clip == "wave" })
	r.refuses(behavior.Command{Verb: behavior.Play, ID: "block", Name: "wave"}, "wave")
	r.refuses(behavior.Command{Verb: behavior.Resize, Size: 1}, "out of range")
	r.refuses(dismiss("block:2"), "use one of: block, brick")
	r.do(dismiss("block"), dismiss("brick"))
	r.refuses(behavior.Command{Verb: behavior.Do, Name: behavior.ActWalk}, "nobody is out")
}

func TestHidingAndShowing(t *testing.T) {
	r := newHome(t, "pets = ['block']").start(Options{})
	for _, step := range []struct {
		verb   behavior.Verb
		hidden bool
	}{{behavior.Toggle, true}, {behavior.Hide, true}, {behavior.Toggle, false}, {behavior.Show, false}} {
		if r.do(behavior.Command{Verb: step.verb}); r.status("block").Paused != step.hidden {
			t.Errorf("after %s it is not as hidden as %v", step.verb, step.hidden)
		}
	}
}

func TestNobodyIsSummonedAfterQuit(t *testing.T) {
	r := newHome(t, "pets = ['block']").start(Options{})
	r.do(behavior.Command{Verb: behavior.Quit})
	r.refuses(summon("brick"), "quitting")
	r.refuses(behavior.Command{Verb: behavior.Hide}, "quitting")
}
