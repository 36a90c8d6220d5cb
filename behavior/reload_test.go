package behavior_test

import (
	"image"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	. "mochi/behavior/species"
)

func TestBondBelongsToTheSpecies(t *testing.T) {
	d, first := with(t, ember)
	d.Summon("ember:2", ember, first.Choices(), Memory{})
	second, began := &pet{d.Companion("ember:2"), d, "ember:2"}, first.Memory().OnScreen
	d.pass(2 * time.Minute)
	if got := first.Memory().OnScreen - began; got != 2*time.Minute {
		t.Errorf("two minutes count as %v", got)
	}
	for _, p := range []*pet{first, second} {
		for range 3 {
			p.click()
			d.pass(10 * time.Second)
			p.doubleClick()
			d.pass(10 * time.Second)
		}
	}
	if a, b := first.Memory(), second.Memory(); a.BondPoints != 96 || b.BondPoints != 96 || first.Status().Bond != second.Status().Bond {
		t.Errorf("they have %+v and %+v", a, b)
	}
}

// edited gives Mochi's pack with nothing left in it but what blob has.
func edited() *Species {
	kind := *blob
	kind.ID = mochi.ID
	return &kind
}

func TestAReloadLeavesSleepADragAndThePlaceAlone(t *testing.T) {
	d, p := with(t, mochi)
	p.putAt(700, 500)
	p.do(ActSleep)
	p.until(graph.Sleeping)
	before := *p.Memory().Home
	d.Reload(edited())
	d.pass(time.Minute)
	p.want(graph.Sleeping, ClipSleep)
	p.wantAt(700, 500)
	if *p.Memory().Home != before || p.view().Clip != ClipIdle {
		t.Errorf("its home is %+v, and it shows %s", p.Memory().Home, p.view().Clip)
	}

	p.carry(300, 300)
	d.Reload(mochi)
	p.want(graph.Held, ClipHeld)
	d.Motion(p.id, image.Pt(400, 300-24))
	p.wantAt(400, 300)
}

func TestAPackThatLosesItsWallArtComesDown(t *testing.T) {
	d, p := with(t, mochi)
	p.goAndRest(GoLeft)
	d.Reload(edited())
	d.pass(5 * time.Second)
	if p.Status().On != "floor" {
		t.Errorf("%+v", p.Status())
	}
}
