package importer

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

const (
	// A still action lasts as long as a script says; as an emote it needs an end.
	longestEmoteMS = 1500
	maxOwnEmotes   = 32
)

// shimeji is one character in the middle of its conversion.
type shimeji struct {
	*draft
	src     *source
	dir     string
	actions []*action
	byKey   map[string]*action
	used    map[*action]bool
	files   map[string]string // by the name in the XML; "" if unusable
	cels    map[placement]cel
	missing map[string]bool
	// hover is how far above its anchor the standing creature's feet are drawn.
	hover int
}

type placement struct {
	file      string
	anchor    image.Point
	anchored  bool
	rightward bool
}

func convertShimeji(src *source, dir, name string, config *actionsFile) (*Character, error) {
	s := &shimeji{
		draft: src.newDraft("Shimeji", name), src: src, dir: dir,
		byKey: map[string]*action{}, used: map[*action]bool{}, files: map[string]string{},
		cels: map[placement]cel{}, missing: map[string]bool{},
	}
	s.gravity = true
	if isLimit(config.err) {
		return nil, config.err
	} else if config.err != nil {
		s.warn("%v; the standard actions stand in for the rest", config.err)
	}
	fits := config.drawsFrom(src, dir)
	if fits {
		s.actions = slices.Clone(config.actions)
	} else if config.name != "" && config.err == nil {
		s.warn("%s names none of these images; the standard actions stand in", config.name)
	}
	if !fits || config.err != nil {
		s.actions = append(s.actions, standardActions()...)
	}
	s.actions = slices.DeleteFunc(s.actions, func(a *action) bool {
		s.byKey[a.key] = cmp.Or(s.byKey[a.key], a)
		return s.byKey[a.key] != a
	})
	if err := s.survey(); err != nil {
		return nil, err
	}
	s.mapActions()
	s.mapTheRest()
	if len(s.missing) > 0 {
		s.warn("poses without their image were left out: %s", strings.Join(slices.Sorted(maps.Keys(s.missing)), ", "))
	}
	return s.build()
}

// survey finds every image and checks the limits, before any is decoded.
func (s *shimeji) survey() error {
	pixels, areas, counted := 0, map[string]int{}, map[placement]bool{}
	for _, a := range s.actions {
		for _, v := range a.variants {
			for _, p := range v.poses {
				for _, name := range []string{p.image, p.imageRight} {
					if _, seen := s.files[name]; !seen && name != "" {
						file, size, err := s.measure(name)
						if err != nil {
							return err
						}
						s.files[name], areas[name] = file, size.X*size.Y
					}
					if at := s.place(name, p); !counted[at] {
						counted[at], pixels = true, pixels+areas[name]
					}
				}
			}
		}
	}
	return checkPixels(pixels)
}

// measure fails only for an image over the limits; other faults are warnings.
func (s *shimeji) measure(name string) (string, image.Point, error) {
	file, err := resolvePose(s.src, s.dir, name)
	if err != nil {
		return "", image.Point{}, nil
	}
	size, err := s.src.imageSize(file)
	if err == nil || isLimit(err) {
		return file, size, err
	}
	s.warn("%v", err)
	return "", image.Point{}, nil
}

func (s *shimeji) place(name string, p pose) placement {
	at := placement{file: s.files[name], anchored: p.anchor != nil}
	if at.anchored {
		at.anchor = *p.anchor
	}
	return at
}

// load returns an image placed by its anchor, or nil.
func (s *shimeji) load(at placement) cel {
	c, done := s.cels[at]
	if done {
		return c
	}
	if decoded, err := s.src.image(at.file); err != nil {
		s.warn("%v", err)
	} else {
		img := cut(decoded, decoded.Bounds())
		anchor := bottomCentre(img.Rect)
		// An anchor far off the image was written for art of another size.
		if at.anchored && at.anchor.In(img.Rect.Inset(-img.Rect.Dy()/4-1)) && at.anchor.Y*2 > img.Rect.Dy() {
			anchor = at.anchor
		}
		if at.rightward {
			anchor.X = img.Rect.Dx() - anchor.X
		}
		c = s.cel(img, anchor)
	}
	s.cels[at] = c
	return c
}

// frames draws poses as they are, or turned the other way.
func (s *shimeji) frames(poses []pose, turned bool) []frame {
	var frames []frame
	flip := once(mirrored)
	for _, p := range poses {
		at := s.place(p.image, p)
		if right := s.files[p.imageRight]; turned && right != "" {
			at.file, at.rightward = right, true
		}
		if at.file == "" {
			if p.image != "" {
				s.missing[strings.TrimLeft(p.image, `/\`)] = true
			}
			continue
		}
		c := s.load(at)
		if c == nil {
			continue
		}
		if turned && !at.rightward {
			c = flip(c)
		}
		frames = append(frames, frame{c, p.ticks * shimejiTickMS})
	}
	// Nothing is drawn below a pack's feet, so legs that dangle there are lifted.
	return mapCels(frames, once(func(c cel) cel { return moved(c, image.Pt(0, min(s.hover, -c.Rect.Max.Y))) }))
}

// pick returns the first action that has an image: by name, by "class:" or by
// "kind:". A sequence stands for the first action that it runs.
func (s *shimeji) pick(wanted ...string) *action {
	drawn := func(a *action) bool {
		return slices.ContainsFunc(a.usual(), func(p pose) bool { return s.files[p.image] != "" })
	}
	for _, want := range wanted {
		for _, a := range s.actions {
			if want != a.key && want != "class:"+a.class && (want != "kind:"+a.kind || !a.onFloor()) {
				continue
			}
			if a.variants == nil && a.references != nil {
				a = cmp.Or(s.byKey[a.references[0]], a)
			}
			if s.used[a] = true; drawn(a) || len(a.variants) > 1 {
				return a
			}
			s.frames(a.usual(), false) // notes what is missing
		}
	}
	return &action{}
}

func (a *action) onFloor() bool { return a.border != "wall" && a.border != "ceiling" }

// brief returns an action's frames with no pose held for long.
func (s *shimeji) brief(a *action) []frame {
	frames := s.frames(first(a.usual(), manifest.MaxFrames/4), false)
	for i := range frames {
		frames[i].ms = min(frames[i].ms, longestEmoteMS)
	}
	return frames
}

func (s *shimeji) mapActions() {
	stand := s.pick("stand", "idle", "standing", "kind:stay")
	s.hover = -extent(distinct(s.frames(stand.usual(), false))).Max.Y
	idle := s.frames(stand.usual(), false)
	s.add(species.ClipIdle, stand.name, idle)
	upright := timed(first(idle, 1), 80)

	s.mapWalk(s.pick("walk", "run", "dash", "kind:move"))
	s.mapHeld(s.pick("pinched", "class:dragged"), s.pick("resisting", "class:regist"))
	fall := s.pick("falling", "class:fall")
	s.add(species.ClipFall, fall.name, s.frames(fall.usual(), false))
	s.lower(species.ClipHeld, species.ClipHeldLeft, species.ClipHeldRight)
	s.lower(species.ClipFall)

	sit := timed(first(s.brief(s.pick("sit", "sitting")), 1), 250)
	// between adds a clip with a way in and a way out, if the action exists.
	between := func(name string, a *action, in, out []frame, plays int) *clip {
		frames := s.brief(a)
		if len(frames) == 0 {
			return &clip{}
		}
		return s.add(name, a.name, in, slices.Repeat(frames, plays), out)
	}
	down, up := slices.Concat(upright, sit), slices.Concat(sit, upright)
	between(species.ClipLand, s.pick("bouncing"), nil, upright, 1)
	between("squish", s.pick("bouncing"), upright, upright, 1)
	between("happy", s.pick("jumping", "class:jump"), nil, nil, 1).shorten(500)
	between("trip", s.pick("tripping"), upright, upright, 1)
	between("sit", s.pick("sit", "sitting"), upright, upright, 1)
	between("dangle", s.pick("sitanddanglelegs"), down, up, 2)
	if dance := s.pick("dance", "dancing"); dance.name != "" {
		between(species.ClipDance, dance, nil, nil, 1)
	} else {
		between(species.ClipDance, s.pick("sitandspinheadaction"), down, upright, 2)
	}
	lookUp := s.pick("sitandlookup")
	between(species.ClipLookAround, lookUp, down, up, 1)
	if stroke := between(species.ClipStroke, lookUp, down, up, 1); stroke.frames != nil {
		stroke.shorten(400)
		stroke.loop = []int{len(down), len(stroke.frames) - len(up) - 1}
	}

	sleep := s.pick("sleep", "sleeping", "sprawl", "liedown", "lying", "lie", "lay", "sit", "sitting")
	if asleep := s.frames(sleep.usual(), false); len(asleep) > 0 {
		s.add(species.ClipSleep, sleep.name, asleep)
		lying := timed(first(asleep, 1), 200)
		s.add(species.ClipDoze, "the way from "+cmp.Or(stand.name, "standing")+" to "+sleep.name, upright, timed(sit, 600), lying)
		s.add(species.ClipWake, "the way back", lying, up)
	}
}

func (c *clip) shorten(ms int) {
	for i := range c.frames {
		c.frames[i].ms = min(c.frames[i].ms, ms)
	}
}

// mapWalk turns the art, which faces left, unless it is seen to travel right.
func (s *shimeji) mapWalk(a *action) {
	poses := a.usual()
	var distance, ticks float64
	for _, p := range poses {
		distance, ticks = distance+p.velocity*float64(p.ticks), ticks+float64(p.ticks)
	}
	if s.faces = species.FacesLeft; distance > 0 {
		s.faces = species.FacesRight
	}
	for _, name := range []string{species.ClipWalk, species.ClipWalkLeft} {
		turned := (name == species.ClipWalk) == (distance <= 0)
		c := s.add(name, a.name, grounded(s.frames(poses, turned)))
		c.speed, c.contact = math.Abs(distance)/max(ticks, 1)*1000/shimejiTickMS, halves(c.frames)
		if turned {
			c.from += ", turned"
		}
	}
}

// mapTheRest keeps a character's own acts as emotes, and says why others are left.
func (s *shimeji) mapTheRest() {
	taken := map[string]bool{}
	for _, name := range slices.Concat(species.KnownClips(manifest.Format), slices.Collect(maps.Keys(s.clips))) {
		taken[name] = true
	}
	skipped, emotes := map[string][]string{}, 0
	for _, a := range s.actions {
		if s.used[a] || len(a.usual()) == 0 {
			continue
		}
		reason := a.unusable()
		if reason == "" && emotes == maxOwnEmotes {
			reason = "too many emotes"
		}
		if reason != "" {
			skipped[reason] = append(skipped[reason], a.name)
			continue
		}
		name := clipName(a.name)
		if a.key != strings.ToLower(a.name) {
			name = clipName(a.key)
		}
		s.add(unique(name, taken), a.name, s.brief(a)).extra = true
		emotes++
	}
	for _, reason := range slices.Sorted(maps.Keys(skipped)) {
		s.skip("%s: %s", reason, strings.Join(skipped[reason], ", "))
	}
}

// unusable says why an action cannot be an emote, or nothing if it can.
func (a *action) unusable() string {
	switch {
	case !a.onFloor():
		return "on walls and ceilings"
	case strings.HasSuffix(a.class, "ie"):
		return "with a window in hand"
	case strings.HasPrefix(a.class, "breed") || strings.HasPrefix(a.key, "pullup"):
		return "making a copy of itself"
	case a.kind == "move":
		return "other gaits"
	case slices.Contains([]string{"sitandlookatmouse", "sitwithlegsup", "sitwithlegsdown"}, a.key):
		return "other ways to sit"
	case a.kind != "stay" && a.kind != "animate" && a.class != "animate" && a.class != "stay":
		return "unknown kinds of action"
	}
	return ""
}
