package shimeji

import (
	"cmp"
	"image"
	"math"
	"slices"

	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/pixel"
	"mochi/behavior/routine"
	"mochi/behavior/species"
)

func edgeOf(side routine.Side) draft.Edge {
	switch side {
	case routine.Wall:
		return draft.Wall
	case routine.Ceiling:
		return draft.Ceiling
	default:
		return draft.Ledge
	}
}

// forward is 1 if the art faces right, and -1 if left, as nearly all does.
func (s *shimeji) forward() float64 {
	if s.Faces == species.FacesRight {
		return 1
	}
	return -1
}

// drawn lists the poses that have a picture.
func (s *shimeji) drawn(poses []pose) []pose {
	return slices.DeleteFunc(slices.Clone(poses), func(p pose) bool { return len(s.frames([]pose{p}, false)) == 0 })
}

// addSided adds a clip with every anchor where the Shimeji has it. It gets a
// twin if the poses have pictures for the other side, and then faces right.
func (s *shimeji) addSided(name, from string, poses []pose, on draft.Edge, right bool) (added []*draft.Clip) {
	add := func(name string, right bool, on draft.Edge) {
		frames := s.anchored(poses, right != (s.forward() > 0), on == draft.Ceiling)
		c := s.Add(name, from, s.touching(frames, on))
		c.Edge, c.Exact, added = on, true, append(added, c)
	}
	if !slices.ContainsFunc(poses, func(p pose) bool { return s.files[p.imageRight] != "" }) {
		add(name, right || s.forward() > 0, on)
		return added
	}
	if add(name, true, on); on == draft.Wall {
		on = draft.LeftWall
	}
	add(name+species.LeftSuffix, false, on)
	return added
}

// touching closes any gap between the frames and their edge. Art that was
// painted over a template often falls short of the template's anchors.
func (s *shimeji) touching(frames []pixel.Frame, on draft.Edge) []pixel.Frame {
	switch all := pixel.Extent(frames); on {
	case draft.Wall:
		return pixel.Shifted(frames, image.Pt(max(-all.Max.X, 0), 0))
	case draft.LeftWall:
		return pixel.Shifted(frames, image.Pt(min(-all.Min.X, 0), 0))
	case draft.Ceiling:
		return pixel.Shifted(frames, image.Pt(0, min(-all.Min.Y, 0)))
	}
	// It goes down as far as idle did, but legs that dangle stay as they are.
	return pixel.MapCels(frames, pixel.Once(func(c pixel.Cel) pixel.Cel {
		return pixel.Moved(c, image.Pt(0, min(s.hover, max(-c.Rect.Max.Y, min(s.hover, 0)))))
	}))
}

// mapEdges adds the known clips for walls, ceilings and window tops.
func (s *shimeji) mapEdges() {
	s.mapPosture(species.ClipCling, routine.Wall, "grabwall", species.ClipClimb, "climbwall")
	s.mapPosture(species.ClipHang, routine.Ceiling, "grabceiling", species.ClipHangWalk, "climbceiling")
	if a := s.pick("sitwithlegsdown"); len(s.drawn(a.usual())) > 0 {
		s.addSided(species.ClipDangle, a.name, s.drawn(a.usual()), draft.Ledge, false)
	}
}

// onSide finds the action of that key, or else the first that does that on the side.
func (s *shimeji) onSide(side routine.Side, key, does string) *action {
	for _, a := range slices.Concat([]*action{s.byKey[key]}, s.actions) {
		if a != nil && a.side() == side && a.does() == does && len(s.drawn(a.usual())) > 0 {
			s.used[a] = true
			return a
		}
	}
	return &action{}
}

func (s *shimeji) mapPosture(posture string, side routine.Side, restKey, gait, gaitKey string) {
	rest, move := s.onSide(side, restKey, "stay"), s.onSide(side, gaitKey, "move")
	resting := s.drawn(rest.usual())
	if len(resting) == 0 {
		resting = lists.First(s.drawn(move.usual()), 1)
	}
	if len(resting) == 0 {
		return
	}
	s.addSided(posture, cmp.Or(rest.name, move.name), resting, edgeOf(side), side == routine.Wall)
	forth := move.usual()
	for _, v := range slices.Backward(move.variants) {
		if way, _ := stride(v.poses); side == routine.Wall && way.Y < 0 {
			forth = v.poses
		}
	}
	s.addGait(gait, move.name, s.drawn(forth), resting[0], edgeOf(side))
}

// addGait adds a way to travel along an edge. At home it is a crawl with long
// pauses, which suits a routine but not an errand: here it keeps its strides, and hurries.
func (s *shimeji) addGait(name, from string, poses []pose, rest pose, on draft.Edge) {
	const briskSpeed = 0.65 // in body heights a second
	length := func(p pose) float64 { return math.Hypot(p.velocity.X, p.velocity.Y) * float64(p.ticks) }
	if moving := slices.DeleteFunc(slices.Clone(poses), func(p pose) bool { return length(p) == 0 }); len(moving) > 0 {
		poses = moving
	}
	if len(poses) == 0 {
		return
	}
	way, ticks := stride(poses)
	far, height := math.Hypot(way.X, way.Y), float64(s.height)
	hurry := 1.0
	if far > 0 {
		hurry = max(briskSpeed*height/(far/ticks*ticksPerSecond), 1)
	}
	for _, c := range s.addSided(name, from, poses, on, true) {
		c.Speed = briskSpeed * height
		for i, p := range poses {
			c.Frames[i].MS = max(int(float64(c.Frames[i].MS)/hurry), 2*tickMS)
			if far > 0 { // where a frame could not be made briefer, its stride grows
				least := briskSpeed * height * float64(c.Frames[i].MS) / 1000
				c.Steps = append(c.Steps, int(math.Ceil(max(length(p), least))))
			}
			if p.image == rest.image {
				c.Contact = append(c.Contact, i)
			}
		}
	}
}
