package e2e

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

func TestACompanionWhosePackHasGoneCanBeDismissed(t *testing.T) {
	d := desktop(t, rig.Options{})
	m := d.StartMochi()
	m.Run("pack", "import", d.WriteFile("blob.gif", blobGIF(t, color.RGBA{G: 0xc0, A: 0xff})))
	m.Run("summon", "blob")
	m.Run("pack", "remove", "blob")
	m.Stop(syscall.SIGTERM)

	m = d.StartMochi()
	m.Run("dismiss", "blob")
	wantOneLine(t, d.CLI("dismiss", "blob"), 1, "not out")
	wantOneLine(t, m.Stop(syscall.SIGTERM), 0, "mochi dismiss blob")

	m = d.StartMochi()
	m.WaitOut("mochi")
	wantCleanExit(t, m.Stop(syscall.SIGTERM))
}

func TestAnEditOfPetsAlwaysWins(t *testing.T) {
	d := desktop(t, rig.Options{})
	m := d.StartMochi()
	m.Run("dismiss", "mochi")
	d.WriteFile(rig.ConfigFile, quiet+"pets = [\"mochi\"]\n")
	m.WaitOut("mochi")
}

func TestTheTrayHasAnIconWithNobodyOut(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, quiet+"pets = []\n")
	d.StartMochi()
	item := d.DialBus().Object(busName, "/StatusNotifierItem")
	d.WaitFor("an icon", func() bool {
		var pixmaps []struct {
			Width, Height int32
			Pixels        []byte
		}
		check(t, item.StoreProperty("org.kde.StatusNotifierItem.IconPixmap", &pixmaps))
		return len(pixmaps) > 0
	})
}

func TestTheTrayOffersSleepHoweverASleepEnded(t *testing.T) {
	d, m, pet := session(t)
	menu := d.DialBus().Object(busName, "/MenuBar")
	offers := func(label string) func() bool {
		return func() bool {
			call := menu.Call("com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{"label"})
			check(t, call.Err)
			return strings.Contains(fmt.Sprint(call.Body), label)
		}
	}
	m.Run("do", "sleep")
	pet.Await("sleeping")
	d.WaitFor("Wake in the menu", offers("Wake"))
	pet.Click()
	pet.Await("idle")
	d.WaitFor("Sleep in the menu", offers("Sleep"))
}

func TestSwaySummonedAgainItIsBackOnItsWindow(t *testing.T) {
	d, m, _, _ := perchSession(t, "")
	m.Stop(syscall.SIGTERM)
	m = d.StartMochi("--pet", "mochi") // who needs no windows
	m.Pet("mochi").Settle()
	m.Run("summon", "ember")
	waitPerched(d, m.Pet("ember"), image.Pt(450, 350))
}

func TestAMenuLeftOpenDoesNotKeepItAwake(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.Setenv("MOCHI_AWAY_AFTER", "6s")
	_, pet := startInMiddle(d)
	d.Pointer.Click(pet.Status().Body(), rig.Right)
	d.WaitMenu()
	d.WaitNoMenu()
	pet.Until("asleep", func(s rig.Status) bool { return s.Is("sleeping") })
}
