package behavior_test

import (
	"image"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
)

func shell(area image.Rectangle, panels ...image.Rectangle) terrain.Layout {
	return terrain.Layout{FocusedOutput: screen.Name, WorkAreas: map[string]image.Rectangle{screen.Name: area}, Panels: panels}
}

func (p *pet) goAndRest(goal string) {
	p.desk.t.Helper()
	p.run(Command{Verb: Go, Name: goal})
	p.desk.pass(90 * time.Second)
	p.want(graph.Idle, ClipIdle)
}

func TestAThinStripIsNoBar(t *testing.T) {
	d, p := with(t, mochi)
	d.SetLayout(shell(screen.Bounds.Inset(16)))
	if err := p.Execute(Command{Verb: Go, Name: GoBar}); err == nil {
		t.Error("it goes into a frame")
	}
}

func TestItLivesInASideBar(t *testing.T) {
	for _, bar := range []image.Rectangle{image.Rect(0, 0, 48, 1080), image.Rect(1872, 0, 1920, 1080)} {
		for _, kind := range []*Species{mochi, ember, blob} {
			d, p := with(t, kind)
			area := screen.Bounds.Inset(10)
			if bar.Min.X == 0 {
				area.Min.X = bar.Max.X
			} else {
				area.Max.X = bar.Min.X
			}
			d.SetLayout(shell(area))
			p.goAndRest(GoBar)
			if p.Status().On != "bar" || !p.Outline().In(bar) {
				t.Errorf("%s covers %v, and the bar %v", kind.ID, p.Outline(), bar)
			}
			at := p.feet()
			d.Summon(p.id, kind, p.Choices(), p.Memory())
			if s := d.Companion(p.id).Status(); image.Pt(s.X, s.Y) != at {
				t.Errorf("it was at %v, and comes back as %+v", at, s)
			}
		}
	}
}

func TestADockIsALedgeAndTheFloorGoesOnBesideIt(t *testing.T) {
	dock := image.Rect(760, 1016, 1160, 1080)
	d := newDesk(t, quiet, 1)
	d.SetLayout(shell(image.Rect(0, 0, 1920, 1016), dock))
	p := d.summon(ember, Memory{})
	p.wantAt(1790, 1080)
	p.putAt(960, 700)
	p.wantAt(960, 1016)
	p.putAt(300, 700)
	p.wantAt(300, 1080)
	p.goAndRest(GoBar)
	if !p.Outline().In(dock) {
		t.Errorf("in the dock it covers %v", p.Outline())
	}

	// A bar with margins still spans the screen.
	d.SetLayout(shell(image.Rect(0, 0, 1920, 1040), image.Rect(12, 1040, 1908, 1074)))
	p.putAt(300, 700)
	p.wantAt(300, 1040)
}
