package shimeji

import (
	"cmp"
	"image"
	"math"
	"regexp"
	"slices"
	"strings"

	"mochi/assets/importer/internal/draft"

	"mochi/assets/importer/internal/pixel"
	"mochi/behavior/species"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/behavior/routine"
)

// runs lists the actions with pictures that an element runs, in order. Of a Select
// it follows only the first choice that has something for a floor.
func (s *shimeji) runs(e *element, within map[*action]bool) (run []*action) {
	if name := cmp.Or(e.attributes["action"], e.attributes["name"]); e.name != "action" {
		a := s.byKey[english(name)]
		if a == nil || within[a] && a.variants == nil {
			return nil
		} else if within[a] = true; a.variants != nil {
			return []*action{a}
		}
		e = a.element
	} else if inline := newAction(e); inline.variants != nil {
		return []*action{inline}
	}
	for _, child := range e.children {
		part := s.runs(child, within)
		if english(e.attributes["type"]) == "select" && len(part) > 0 && part[0].onFloor() {
			return part
		}
		run = append(run, part...)
	}
	return run
}

// landing joins the acts that come between the fall and standing, whatever they are called.
func (s *shimeji) landing(life *element) *action {
	var run []*action
	for _, b := range life.all("behavior") {
		if english(b.attributes["name"]) == "fall" {
			run = s.runs(b, map[*action]bool{})
			for _, next := range lists.First(b.all("behaviorreference"), 1) {
				run = append(run, s.runs(next, map[*action]bool{})...)
			}
		}
	}
	if fall := s.byKey["fall"]; len(run) < 2 && fall != nil { // it has no file of behaviours
		run = s.runs(fall.element, map[*action]bool{})
	}
	var names []string
	var poses []pose
	for _, a := range run {
		if a.does() == "fall" && poses == nil {
			continue
		} else if a == s.stand || !a.onFloor() || a.does() != "animate" && (a.does() != "stay" || poses != nil) {
			break
		}
		s.used[a], names, poses = true, append(names, a.name), append(poses, a.usual()...)
	}
	if len(s.drawn(poses)) == 0 {
		return s.pick("bouncing")
	}
	return &action{name: strings.Join(names, " and "), variants: []variant{{poses: poses}}}
}

// inferCeilings finds the actions for a ceiling that state no border. Such an action hangs by the
// top of its picture, shows a picture of the ceiling alone, or goes sideways as a behaviour there begins.
func (s *shimeji) inferCeilings(life *element) {
	sides, begins := map[string]routine.Side{}, map[*action]bool{}
	for _, a := range s.actions {
		for _, p := range a.usual() {
			if (a.border != "" || a.key == "stand") && sides[p.image] != routine.Floor {
				sides[p.image] = cmp.Or(a.side(), routine.Floor)
			}
		}
	}
	for _, b := range behaviorsIn(life, "behavior", nil) {
		where := strings.ToLower(b.attributes["name"]) + scope{}.translate(strings.Join(b.conditions, " "), 0)
		if run := s.runs(b.element, map[*action]bool{}); run != nil && strings.Contains(where, "ceiling") && !strings.Contains(where, "on.floor") {
			way, _ := stride(run[0].usual())
			begins[run[0]] = way.X != 0 && way.Y == 0 && !naming.Among(run[0].key, "walk run dash")
		}
	}
	for _, a := range s.actions {
		if poses := a.usual(); poses != nil && a.border == "" && naming.Among(a.does(), "stay move") && a.key != "stand" {
			byTop := poses[0].anchor != nil && poses[0].anchor.Y < standardSide/8 && poses[0].anchor.X > poses[0].anchor.Y
			a.hangs = byTop || begins[a] || sides[poses[0].image] == routine.Ceiling
		}
	}
}

// lean is one way to hang from the pointer.
type lean struct {
	trail  float64 // how far the feet lag to the right of the pointer
	frames []pixel.Frame
}

// mapHeld sorts the variants of Pinched into hanging straight and trailing to either side.
func (s *shimeji) mapHeld(pinched, resisting *action) {
	const mostVariants, kicks = 32, 8
	var leans []lean
	variants := lists.First(pinched.variants, mostVariants)
	for i, trail := range trails(variants) {
		if frames := s.frames(lists.First(variants[i].poses, mostVariants), false); len(frames) > 0 {
			leans = append(leans, lean{trail, frames})
		}
	}
	struggle := s.frames(lists.First(resisting.usual(), kicks), false)
	if len(leans) == 0 {
		s.Add(species.ClipHeld, resisting.name, struggle)
		return
	}
	slices.SortStableFunc(leans, func(a, b lean) int { return cmp.Compare(math.Abs(a.trail), math.Abs(b.trail)) })
	straight := leans[0]
	if len(straight.frames) == 1 && len(struggle) > 0 {
		s.Add(species.ClipHeld, pinched.name+" and "+resisting.name, pixel.Timed(straight.frames, 2000), struggle)
	} else {
		s.Add(species.ClipHeld, pinched.name, straight.frames)
	}
	for name, side := range map[string]int{species.ClipHeldLeft: -1, species.ClipHeldRight: 1} {
		own := lists.Filter(leans, func(l lean) bool { return cmp.Compare(l.trail, straight.trail) == side })
		s.Add(name, pinched.name, lists.Map(own, func(l lean) pixel.Frame { return l.frames[0] })).Poses = len(own)
	}
}

// lower moves clips down together, until the first is no higher than the standing
// creature. Shimeji holds the top of the image, so a small one is drawn up there,
// and would leap out of the hand that picks it up.
func (s *shimeji) lower(names ...string) {
	idle, lead := s.Clips[species.ClipIdle], s.Clips[names[0]]
	if idle == nil || lead == nil {
		return
	}
	pose := lead.Frames[0].Cel.Rect
	drop := max(min(idle.Frames[0].Cel.Rect.Min.Y-pose.Min.Y, -pose.Max.Y), 0)
	for _, name := range names {
		if c := s.Clips[name]; c != nil {
			c.Frames = pixel.MapCels(c.Frames, pixel.Once(func(c pixel.Cel) pixel.Cel { return pixel.Moved(c, image.Pt(0, min(drop, -c.Rect.Max.Y))) }))
		}
	}
}

// trails finds the middle of the range that each variant is shown in, by trying each offset of the feet.
// It reads conditions such as "FootX < mascot.environment.cursor.x-50". The first that holds wins.
func trails(variants []variant) []float64 {
	const reach = 200
	comparison := regexp.MustCompile(`(?i)foot\.?x\s*([<>])=?[\s(]*[\w.]*cursor\.x\s*(?:([+-])\s*(\d+))?`)
	middles, taken := make([]float64, len(variants)), map[float64]bool{}
	for i, v := range variants {
		bounds, sum, count := comparison.FindAllStringSubmatch(v.condition, 2), 0.0, 0.0
		for x := 0.5 - reach; x < reach; x++ {
			fails := func(bound []string) bool {
				offset, _ := parseNumber(bound[2] + bound[3])
				return x < offset != (bound[1] == "<")
			}
			if (!taken[x] || len(bounds) == 2) && !slices.ContainsFunc(bounds, fails) { // two bounds name its whole range
				sum, count, taken[x] = sum+x, count+1, len(bounds) == 1 || taken[x]
			}
		}
		middles[i] = sum / max(count, 1)
	}
	return middles
}

var edges = map[routine.Side]draft.Edge{routine.Air: draft.Ledge, routine.Floor: draft.Ledge, routine.Wall: draft.Wall, routine.Ceiling: draft.Ceiling}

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
	s.addSided(posture, cmp.Or(rest.name, move.name), resting, edges[side], side == routine.Wall)
	forth := move.usual()
	for _, v := range slices.Backward(move.variants) {
		if way, _ := stride(v.poses); side == routine.Wall && way.Y < 0 {
			forth = v.poses
		}
	}
	s.addGait(gait, move.name, s.drawn(forth), resting[0], edges[side])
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
