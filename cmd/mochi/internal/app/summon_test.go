package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mochi/assets"
	"mochi/behavior"
	"mochi/cmd/mochi/internal/config"
)

func TestSeveralOfAKindShareAPackAndComeBack(t *testing.T) {
	h := newHome(t, "pets = ['block']")
	r := h.start(Options{})
	r.do(summon("Block"), another("block"), another("BLOCK"), another("brick"))
	r.wantOut("block", "block:2", "block:3", "brick")
	if !ask(r, func(a *app) bool {
		return len(a.packs) == 2 && a.companions["block:3"].pack == a.companions["block"].pack
	}) {
		t.Error("they do not share their pack")
	}
	r.do(dismiss("block:2"))
	r.stop()

	r = h.start(Options{})
	r.wantOut("block", "block:3", "brick")
	r.do(another("block"), dismiss("block"))
	r.wantOut("block:3", "brick", "block:2")
	r.do(dismiss("block:all"))
	r.wantOut("brick")
	r.until("the pack to close", func(a *app) bool { return len(a.packs) == 1 && len(a.companions) == 1 })
}

func TestAnotherOfAKindKeepsThePicturesThatAreDecoded(t *testing.T) {
	r := newHome(t, "pets = ['block']").start(Options{})
	r.until("a picture", func(a *app) bool { return len(a.shown) == 1 })
	pictures := func(a *app) *assets.Pictures { return a.packs["block"].pictures }
	before := ask(r, pictures)
	if r.do(another("block")); ask(r, pictures) != before {
		t.Error("the pack is decoded again")
	}
}

func TestAFolderMayBeNamedLikeASecondOfAKind(t *testing.T) {
	h := newHome(t, "pets = ['block']")
	h.install("take:2", blue)
	r := h.start(Options{})
	if r.do(summon("take:2")); r.status("take:2").Pack != "take:2" {
		t.Errorf("got %+v", r.status("take:2"))
	}
}

func TestTheLimitIsRefusedAndAllBelowItComeBack(t *testing.T) {
	h := newHome(t, "pets = ['block']\n[pet.block]\ncount = 63")
	r := h.start(Options{})
	r.do(summon("brick"), summon("brick"))
	r.refuses(another("block"), "64 companions are out")
	r.refuses(summon("mochi"), "64 companions are out")
	r.stop()
	r = h.start(Options{})
	if out := ask(r, func(a *app) []string { return a.world.Out() }); len(out) != behavior.MaxCompanions || !slices.Contains(out, "brick") {
		t.Errorf("%d came back: %q", len(out), out)
	}
}

func TestMissingPacksCountTowardTheLimit(t *testing.T) {
	r := newHome(t, "pets = ['gone', 'block']\n[pet.block]\ncount = 63").start(Options{})
	r.refuses(summon("brick"), "mochi dismiss gone")
	r.do(dismiss("gone"), summon("brick"))
}

func TestAMissingPackStaysWantedUntilItIsDismissed(t *testing.T) {
	h := newHome(t, "pets = ['gone']")
	r := h.start(Options{})
	r.wantOut("mochi")
	r.refuses(summon("nobody"), `no pack "nobody"`)
	r.do(summon("block"), dismiss("mochi"))
	wanted := func(a *app) []string { return a.wanted() }
	if got := ask(r, wanted); !slices.Equal(got, []string{"gone", "block"}) {
		t.Errorf("wanted are %q", got)
	}
	if r.do(dismiss("gone")); !slices.Equal(ask(r, wanted), []string{"block"}) {
		t.Errorf("wanted are %q", ask(r, wanted))
	}
}

func TestPetFlagHoldsForOneRun(t *testing.T) {
	h := newHome(t, "pets = ['block']\n[pet.brick]\ncount = 2")
	r := h.start(Options{Pets: []string{"brick"}})
	r.wantOut("brick", "brick:2")
	r.do(another("brick"))
	r.stop()
	h.start(Options{}).wantOut("block")
}

func TestAnEditOfTheConfigChangesWhoIsOut(t *testing.T) {
	h := newHome(t, "pets = ['block']")
	r := h.start(Options{})
	h.configure("pets = ['brick']\n[pet.brick]\ncount = 2")
	r.until("two bricks", func(a *app) bool { return slices.Equal(a.world.Out(), []string{"brick", "brick:2"}) })
}

func TestOffspringStopAtTheirLimitAndAreNotSaved(t *testing.T) {
	h := newHome(t, "pets = ['block', 'brick']\n[pet.block]\nmultiply = 2")
	r := h.start(Options{})
	for _, parent := range []string{"brick", "block", "block:2", "block"} {
		r.app.host().Multiply(parent, behavior.Memory{})
	}
	r.wantOut("block", "brick", "block:2", "block:3")
	r.do(dismiss("brick"))
	r.stop()
	h.start(Options{}).wantOut("block")
}

func TestOffspringLeaveWhatIsSavedAlone(t *testing.T) {
	h := newHome(t, "pets = ['block']\n[pet.block]\ncount = 2\nmultiply = 2")
	r := h.start(Options{})
	r.do(behavior.Command{Verb: behavior.MoveTo, ID: "block:2", X: 300, Y: 300})
	r.until("the move", func(a *app) bool { return a.world.Companion("block:2").Status().X == 300 })
	r.do(dismiss("block:2"))
	r.until("it to be gone", func(a *app) bool { return len(a.companions) == 1 })
	r.app.host().Multiply("block", behavior.Memory{})
	r.wantOut("block", "block:3")
	r.do(behavior.Command{Verb: behavior.Resize, ID: "block:3", Size: 200})
	r.stop()

	r = h.start(Options{})
	r.do(another("block"), another("block"))
	if second, third := r.status("block:2"), r.status("block:3"); second.X != 300 || second.Y != 300 || third.Size != behavior.DefaultSize {
		t.Errorf("the second is %+v, and the third %+v", second, third)
	}
}

func TestAnIdWithAnOddNumberIsRefused(t *testing.T) {
	h := newHome(t, "pets = ['block', 'block:0']")
	h.write("state.json", `{"format": 2, "config": {"pets": ["block", "block:0"]}, "out": ["block", "block:02"]}`)
	r := h.start(Options{})
	for _, id := range []string{"block:0", "Block:02", "block:1", "block:00"} {
		r.refuses(summon(id), `the second is "block:2"`)
	}
	r.wantOut("block")
	r.do(dismiss("block:02"), summon("block:10"))
	r.stop()
	h.start(Options{Pets: []string{"brick", "block:0"}}).wantOut("brick")
	if mistakes, _ := config.Check(config.File()); len(mistakes) != 1 || !strings.Contains(mistakes[0].Error(), "not a companion's id") {
		t.Errorf("config check says %v", mistakes)
	}
}

func TestAnEmptiedConfigLeavesTheChoiceOfWhoIsOut(t *testing.T) {
	for _, options := range []Options{{}, {Pets: []string{"brick"}}} {
		h := newHome(t, "pets = ['block']\ntray = false")
		r := h.start(options)
		r.do(summon("brick"), summon("block"), dismiss("block"))
		h.configure("")
		r.until("the empty config", func(a *app) bool { return a.config.Tray })
		h.configure("pets = ['block']\ntray = false")
		r.until("the restored config", func(a *app) bool { return !a.config.Tray })
		r.wantOut("brick")
		r.stop()
	}
}

func TestAPackReloadsWhenItIsSavedWhole(t *testing.T) {
	h := newHome(t, "pets = ['block']\n[pet.block]\ncount = 2")
	r := h.start(Options{})
	shows := func(coat [4]uint8) func(*app) bool {
		return func(a *app) bool {
			return len(a.shown) == 2 && !slices.ContainsFunc(a.shown, func(view shownView) bool {
				return [4]uint8(view.Sprite.Picture.Image().Pix) != coat
			})
		}
	}
	watched := func() {
		done := make(chan struct{})
		r.app.reader.Do(func() func() { return func() { close(done) } })
		<-done
	}
	r.until("red", shows([4]uint8{0xff, 0, 0, 0xff}))
	first := ask(r, func(a *app) *behavior.Companion { return a.world.Companion("block") })
	watched()
	h.write("packs/block/idle.png", square(16, blue))
	r.until("blue", shows([4]uint8{0, 0, 0xff, 0xff}))
	if ask(r, func(a *app) bool { return a.world.Companion("block") != first }) {
		t.Error("new pictures alone made it start afresh")
	}

	// An import moves the old folder away, and a new one into its place.
	packs := filepath.Join(h.dir, "mochi", "packs")
	h.write("packs/brick/pack.toml", blockManifest+"[clips.wave]\nimage = 'idle.png'")
	check(t, os.Rename(filepath.Join(packs, "block"), filepath.Join(h.dir, "old")))
	check(t, os.Rename(filepath.Join(packs, "brick"), filepath.Join(packs, "block")))
	r.until("red again", shows([4]uint8{0xff, 0, 0, 0xff}))
	r.do(behavior.Command{Verb: behavior.Play, ID: "block:2", Name: "wave"})
	watched()
	h.write("packs/block/idle.png", square(16, blue))
	r.until("blue in the new folder", shows([4]uint8{0, 0, 0xff, 0xff}))
}

func TestASaveBetweenReadingAndWatchingIsNotLost(t *testing.T) {
	h := newHome(t, "")
	r := h.start(Options{})
	arrived := r.app.readPacks("block")[0]
	h.write("packs/block/pack.toml", blockManifest+"[clips.wave]\nimage = 'idle.png'")
	check(t, ask(r, func(a *app) error { return a.admit(arrived) }))
	r.until("the saved clip", func(a *app) bool { return a.packs["block"].Species.Clips["wave"] != nil })
}
