package e2e

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

func TestTwoOfAKindEarnOneBond(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, quiet+"pets = ['ember']\npet.ember.count = 2\n")
	d.WriteFile(rig.StateFile, `{"format": 2, "pets": {"ember": {"bond_points": 24, "seconds_on_screen": 600}}}`)
	m := d.StartMochi()
	for id, trigger := range map[string]string{"ember": "click", "ember:2": "double_click"} {
		m.Pet(id).Settle()
		m.Run("trigger", trigger, "--pet", id)
	}
	for _, id := range m.Out() {
		m.Pet(id).Until("of the second rank", func(s rig.Status) bool { return s.Bond == 2 })
	}
	wantCleanExit(t, m.Stop(syscall.SIGTERM))
	if state := d.ReadFile(rig.StateFile); !strings.Contains(state, `"bond_points": 40`) {
		t.Errorf("the state is %s", state)
	}
}

func TestAConfigThatIsSpoiltAndMendedClearsNothing(t *testing.T) {
	d := desktop(t, rig.Options{})
	config := sized(192) + "pets = ['mochi']\nhome = 'bottom-left'\n"
	d.WriteFile(rig.ConfigFile, config+"pet.mochi.stay_put = true")
	m, pet := startInMiddle(d)
	m.Run("size", "64")
	m.Run("summon", "ember")
	for _, spoilt := range []string{"", strings.Replace(config, "home", "hmoe", 1)} {
		d.WriteFile(rig.ConfigFile, spoilt)
		pet.Until("under the spoilt config", func(s rig.Status) bool { return !s.StayPut })
		d.WriteFile(rig.ConfigFile, config+"pet.mochi.stay_put = true")
		pet.Until("under the mended config", func(s rig.Status) bool { return s.StayPut })
	}
	m.Stop(syscall.SIGTERM)
	m = d.StartMochi()
	m.WaitOut("ember", "mochi")
	if s := m.Pet("mochi").Status(); s.Size != 64 || s.Feet() != middle {
		t.Errorf("it is %+v", s)
	}
}

func TestAReloadLeavesSleepAndADragAlone(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.CLI("pack", "import", d.WriteFile("blob.gif", blobGIF(t, color.RGBA{G: 0xc0, A: 0xff})))
	m := d.StartMochi("--pet", "blob")
	blob := m.Pet("blob")
	m.Run("set", "stay-put", "on")
	blob.Place(middle)
	manifest := d.Path(rig.PacksDir + "/blob/pack.toml")
	text := d.ReadFile(manifest)
	// The pack's gravity shows when a save has been taken up.
	saveGravity := func(on bool) rig.Status {
		d.WriteFile(manifest, strings.Replace(text, "gravity = false", fmt.Sprint("gravity = ", on), 1))
		return blob.Until("reloaded", func(s rig.Status) bool { return s.Gravity == on })
	}

	hand, aside := blob.Grab(), middle.Add(image.Pt(150, 0))
	held := hand.Carry(aside)
	if s := saveGravity(true); !s.Is("held") || s.Feet() != held.Feet() {
		t.Errorf("after a save in a drag it is %+v", s)
	}
	hand.Drop()
	blob.Until("on the floor", func(s rig.Status) bool { return s.Is("idle") && s.On == "floor" })

	m.Run("do", "sleep")
	asleep := blob.Await("sleeping")
	packs := d.Path(rig.PacksDir)
	check(t, exec.Command("cp", "-a", packs, packs+".new").Run())
	check(t, os.Rename(packs, packs+".old"))
	check(t, os.Rename(packs+".new", packs))
	for _, on := range []bool{false, true} {
		if s := saveGravity(on); !s.Is("sleeping") || s.Feet() != asleep.Feet() {
			t.Errorf("after a save in its sleep it is %+v", s)
		}
	}
}
