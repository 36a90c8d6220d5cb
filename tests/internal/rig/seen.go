package rig

import (
	"cmp"
	"fmt"
	"image"
	"slices"
)

// Seen waits until the screen shows, pixel for pixel and where its status says, a
// frame of one of the clips: by default of the pose in its status.
func (p *Pet) Seen(clips ...string) (s Status) {
	p.d.t.Helper()
	p.d.Eventually(func() error {
		s = p.Status()
		return p.eraseFrom(p.d.Shots(), s, clips)
	})
	return s
}

// SeenAlone is Seen with nothing else on any output: no menu, ghost or stale pixel.
func (p *Pet) SeenAlone(clips ...string) (s Status) {
	p.d.t.Helper()
	p.d.Eventually(func() error {
		s = p.Status()
		shots := p.d.Shots()
		if err := p.eraseFrom(shots, s, clips); err != nil {
			return err
		}
		for _, shot := range shots {
			if box := shot.Drawn(); !box.Empty() {
				return fmt.Errorf("besides %s, something is drawn at %v", p.id, box)
			}
		}
		return nil
	})
	return s
}

// eraseFrom finds it on each output that its body lies on, and paints it over.
func (p *Pet) eraseFrom(shots []*Shot, s Status, clips []string) error {
	if len(clips) == 0 {
		clips = []string{s.Pose}
	}
	core := image.Rect(-s.Size/8, -s.Size/8, s.Size/8, s.Size/8).Add(s.Body())
	shown := false
	for _, shot := range shots {
		if !s.Canvas().Overlaps(shot.Output.Bounds) {
			continue
		}
		found, err := p.d.art(p.id).sightings(shot, clips, s.Size, s.Feet(), image.Point{})
		p.d.must(err)
		if len(found) == 0 && core.Overlaps(shot.Output.Bounds) {
			return fmt.Errorf("%s shows no frame of %q for %+v; drawn there: %v", shot.Output.Name, clips, s, shot.Drawn())
		}
		erase(shot, found)
		shown = shown || len(found) > 0
	}
	if !shown {
		return fmt.Errorf("no output shows %+v", s)
	}
	return nil
}

// Sight is a look for a creature that is moving, or that has no status to ask for.
type Sight struct {
	Pack  string
	Clips []string
	Size  int         // default 128
	Feet  image.Point // give or take Reach
	Reach image.Point
	// Passing takes only a frame that is not also one of idle, as the ends of most clips are.
	Passing bool
}

// Spot takes one look, and gives where the feet are.
func (d *Desktop) Spot(want Sight) (feet image.Point, found bool) {
	d.t.Helper()
	a, size := d.art(want.Pack), cmp.Or(want.Size, 128)
	for _, shot := range d.Shots() {
		sightings, err := a.sightings(shot, want.Clips, size, want.Feet, want.Reach)
		d.must(err)
		var resting []sighting
		if want.Passing {
			resting, err = a.sightings(shot, []string{"idle"}, size, want.Feet, want.Reach)
			d.must(err)
		}
		for _, s := range sightings {
			canvas := image.Rect(0, 0, a.Canvas[0]*s.zoom, a.Canvas[1]*s.zoom).Add(s.corner)
			// A sliver at an edge would match by chance; and idle with a prop also matches idle.
			asFull := func(r sighting) bool { return len(r.cell.dots) >= len(s.cell.dots) }
			if canvas.In(shot.Image.Rect) && !slices.ContainsFunc(resting, asFull) {
				box := shot.logical(canvas)
				return image.Pt(box.Min.X+box.Dx()/2, box.Max.Y), true
			}
		}
	}
	return image.Point{}, false
}

// WaitSight looks until Spot succeeds.
func (d *Desktop) WaitSight(want Sight) (feet image.Point) {
	d.t.Helper()
	d.WaitFor(fmt.Sprintf("the screen to show %+v", want), func() (found bool) {
		feet, found = d.Spot(want)
		return found
	})
	return feet
}

// Glimpse shows that a passing act reaches the screen, within reach of where it
// stood. A loaded machine may miss it, so it is provoked again until it is seen.
func (p *Pet) Glimpse(clip string, reach image.Point, provoke func()) {
	p.d.t.Helper()
	p.d.WaitFor("the screen to show "+clip, func() bool {
		s := p.Settle()
		provoke()
		strips := []string{clip}
		if next := p.Next(); next.Clip == clip {
			strips = append(strips, next.Pose) // which may be a variant
		}
		for {
			if _, seen := p.d.Spot(Sight{p.id, strips, s.Size, s.Feet(), reach, true}); seen {
				return true
			}
			if p.Status().Is("idle") {
				return false
			}
		}
	})
}

// Direction takes one look for a clip with poses, such as gaze, and gives the pose shown.
func (p *Pet) Direction(name string) (pose int, seen bool) {
	p.d.t.Helper()
	s, a := p.Status(), p.d.art(p.id)
	for _, shot := range p.d.Shots() {
		sightings, err := a.sightings(shot, []string{name}, s.Size, s.Feet(), image.Point{})
		p.d.must(err)
		for _, sighting := range sightings {
			if sighting.cell.mirrored {
				continue
			}
			at, frames := sighting.cell.number, len(a.cells[name])/2
			if order := a.Clips[name].Frames; order != nil {
				at, frames = slices.Index(order, at), len(order)
			}
			return at * a.Clips[name].Poses / frames, true
		}
	}
	return 0, false
}
