package behavior_test

import (
	"image"
	"testing"

	. "mochi/behavior"
	"mochi/behavior/graph"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
)

func TestFirstPlacesAreOnTheFocusedOutputAndApart(t *testing.T) {
	d := newDesk(t, quiet, 1, screen, beside)
	d.SetLayout(terrain.Layout{FocusedOutput: beside.Name})
	first, second := d.summon(mochi, Memory{}), d.summon(ember, Memory{})
	first.wantAt(3070, 720)
	if first.Canvas().Overlaps(second.Canvas()) || second.feet().Y != 720 {
		t.Fatalf("the second is at %v", second.feet())
	}
}

func TestItMayRestAcrossASeamButNotInAGap(t *testing.T) {
	_, p := with(t, mochi, screen, beside)
	p.putAt(1930, 400)
	p.wantAt(1930, 400)

	apart := terrain.Output{Name: "far", Bounds: image.Rect(-1500, -200, -500, 600), Scale: 2}
	_, p = with(t, mochi, screen, apart)
	p.dropAt(-400, 300)
	p.wantAt(-564, 300)
	if p.Status().Output != apart.Name {
		t.Fatalf("is on %q", p.Status().Output)
	}
}

func TestSentElsewhereItIsSetDownOnlyOnArrival(t *testing.T) {
	d, p := with(t, mochi)
	p.run(Command{Verb: MoveTo, X: 300, Y: 300})
	for first := p.view(); p.view().Feet != p.feet(); d.pass(lowFrame) {
		if now := p.view(); now.Clip != ClipPutDown || now.Cell != first.Cell {
			t.Fatalf("it skids along as %s %d", now.Clip, now.Cell)
		}
	}
}

func TestItReturnsWithItsOutput(t *testing.T) {
	d, p := with(t, mochi, screen, beside)
	p.putAt(2500, 333)
	saved := *p.Memory().Place
	d.SetOutputs([]terrain.Output{screen})
	if p.Status().Output != screen.Name || *p.Memory().Place != saved {
		t.Fatalf("%+v, saved %+v", p.Status(), p.Memory().Place)
	}
	d.SetOutputs(nil)
	p.until(graph.Idle)
	if _, wakes := d.Deadline(); wakes || len(d.Views(nil)) != 0 {
		t.Fatal("with no output it should wait unseen")
	}
	d.SetOutputs([]terrain.Output{screen})
	d.SetOutputs([]terrain.Output{screen, beside})
	p.wantAt(2500, 333)

	moved := beside
	moved.Bounds = beside.Bounds.Add(image.Pt(-3200, 100))
	d.SetOutputs([]terrain.Output{screen, moved})
	p.wantAt(-700, 433)
}

func TestBeingPutElsewhereEndsItsExile(t *testing.T) {
	d, p := with(t, mochi, screen, beside)
	p.putAt(2500, 333)
	d.SetOutputs([]terrain.Output{screen})
	p.dropAt(700, 700)
	d.SetOutputs([]terrain.Output{screen, beside})
	p.wantAt(700, 700)
}

func TestItsPlaceSurvivesARestart(t *testing.T) {
	for _, at := range []image.Point{{2500, 333}, {1930, 400}} {
		_, p := with(t, mochi, screen, beside)
		p.putAt(at.X, at.Y)
		newDesk(t, quiet, 2, beside, screen).summon(mochi, p.Memory()).wantAt(at.X, at.Y)
	}
}

func TestAChosenOutputKeepsIt(t *testing.T) {
	_, p := with(t, mochi, screen, beside)
	p.choose(func(c *Choices) { c.Output = "dp-2" })
	p.dropAt(300, 300)
	p.wantAt(1984, 300)
}

func TestFreedFromAChosenOutputItStays(t *testing.T) {
	_, p := with(t, mochi, screen, beside)
	p.choose(func(c *Choices) { c.Output = beside.Name })
	at := p.feet()
	p.choose(func(c *Choices) { c.Output = "" })
	p.wantAt(at.X, at.Y)
}

func TestFollowingTheCursorIsNotBeingPutThere(t *testing.T) {
	d, p := with(t, variant(mochi, []Move{{ID: "follow", Trigger: CursorNearby, Action: Walk}}), screen, beside)
	p.putAt(2500, 400)
	d.SetOutputs([]terrain.Output{screen})
	d.Motion(p.id, p.belly().Add(image.Pt(20, 0)))
	p.until(graph.Walking)
	p.until(graph.Idle)
	d.SetOutputs([]terrain.Output{screen, beside})
	p.wantAt(2500, 400)
}

func TestItReturnsThoughItsOutputWentWhileItWasOnItsWay(t *testing.T) {
	for name, send := range map[string]func(*pet){
		"thrown":      func(p *pet) { p.throw(image.Pt(2400, 400), image.Pt(3, -5)) },
		"held":        func(p *pet) { p.carry(2400, 400) },
		"sent":        func(p *pet) { p.run(Command{Verb: MoveTo, X: 2400, Y: 300}) },
		"on its walk": func(p *pet) { p.do(ActWalk) },
	} {
		t.Run(name, func(t *testing.T) {
			d, p := with(t, ember, screen, beside)
			p.putAt(2500, 720)
			send(p)
			d.pass(100 * ms)
			d.SetOutputs([]terrain.Output{screen})
			p.until(graph.Idle)
			d.SetOutputs([]terrain.Output{screen, beside})
			if s := p.Status(); s.Output != beside.Name || s.Y != 720 {
				t.Fatalf("%+v", s)
			}
		})
	}
}

func TestBeingSentOnAWalkEndsItsExile(t *testing.T) {
	d, p := with(t, mochi, screen, beside)
	p.putAt(2500, 333)
	d.SetOutputs([]terrain.Output{screen})
	p.until(graph.Idle)
	p.do(ActWalk)
	p.until(graph.Idle)
	at := p.feet()
	d.SetOutputs([]terrain.Output{screen, beside})
	p.wantAt(at.X, at.Y)
}
