// Package shimeji reads the characters of Shimeji and Shimeji-ee: their poses become
// clips, and their behaviours routines.
package shimeji

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

const (
	// A still action lasts as long as a script says; as an emote it needs an end.
	longestEmoteMS = 1500
	// A picture is left out if it is larger than both of these.
	giantSize, giantPixels = 3, 512 // the first in times the standing creature
	knownKinds             = "stay animate move jump fall turn dragged regist breed breedmove breedjump fallwithie walkwithie " +
		"throwie scanmove scanjump scaninteract interact transform selfdestruct"
	maxOwnEmotes  = 32
	missingImages = "poses without their image were left out"
)

// shimeji is one character in the middle of its conversion.
type shimeji struct {
	*draft.Draft
	dir     string
	actions []*action
	byKey   map[string]*action
	used    map[*action]bool
	files   map[string]string // by the name in the XML; "" if unusable
	cels    map[placement]pixel.Cel
	sounds  sounds
	notes   map[string][]string // what the report lists, by the words before the list
	// hover is how far above its anchor the standing creature's feet are drawn.
	hover  int
	height int // of the standing creature
	span   int // its height or its width, whichever is more
	stand  *action
	emotes map[string]*action // its own acts, by clip
	taken  map[string]bool    // the names that a new clip cannot have
}

type placement struct {
	file      string
	anchor    image.Point
	anchored  bool
	standard  bool // the anchor scales with the image
	hanging   bool // the anchor may be at the hands
	rightward bool
}

func fill(d *draft.Draft, dir string, config, behaviors *xmlFile) error {
	s := &shimeji{
		Draft: d, dir: dir,
		byKey: map[string]*action{}, used: map[*action]bool{}, files: map[string]string{},
		cels: map[placement]pixel.Cel{}, notes: map[string][]string{},
		sounds: sounds{names: map[sound]string{}, read: map[string]soundFile{}, files: map[string][]byte{}},
	}
	s.Gravity = true
	if source.IsLimit(errors.Join(config.err, behaviors.err)) {
		return errors.Join(config.err, behaviors.err)
	} else if config.err != nil {
		s.Warn("%v; the standard actions replace the rest", config.err)
	}
	fits := config.firstPicture(s.Src, dir) != ""
	if fits {
		s.actions = slices.Clone(config.actions)
	} else if config.name != "" && config.err == nil {
		s.Warn("%s names none of these images; the standard actions are used instead", config.name)
	}
	if !fits || config.err != nil {
		_, usual := standard(standardActions)
		s.actions = append(s.actions, usual...)
	}
	life := behaviors.document
	isStandard := !fits || life.all("behavior") == nil
	if behaviors.err != nil {
		s.Warn("%v; any behaviours after that are left out", behaviors.err)
	}
	if isStandard {
		var sequences []*action
		life, sequences = standard(standardBehaviors)
		s.actions = append(s.actions, sequences...)
	}
	s.actions = slices.DeleteFunc(s.actions, func(a *action) bool {
		s.byKey[a.key] = cmp.Or(s.byKey[a.key], a)
		return s.byKey[a.key] != a
	})
	if !s.survey() {
		return nil // the draft holds the limit that was passed
	}
	s.inferCeilings(life)
	s.mapActions(life)
	s.mapEdges()
	s.mapTheRest()
	s.compile(config.document, life, isStandard)
	s.writeSounds()
	for _, heading := range slices.Sorted(maps.Keys(s.notes)) {
		report := s.Skip
		if heading == missingImages {
			report = s.Warn
		}
		report("%s: %s", heading, strings.Join(slices.Sorted(slices.Values(s.notes[heading])), ", "))
	}
	return nil
}

// note adds a name to a list of the report.
func (s *shimeji) note(heading, name string) {
	if len(s.notes[heading]) < 100 && !slices.Contains(s.notes[heading], name) {
		s.notes[heading] = append(s.notes[heading], name)
	}
}

// survey finds every image and checks the limits, before any is decoded.
func (s *shimeji) survey() bool {
	pixels, areas, counted := 0, map[string]int{}, map[placement]bool{}
	for _, a := range s.actions {
		for _, p := range slices.Concat(lists.Map(a.variants, func(v variant) []pose { return v.poses })...) {
			for _, name := range []string{p.image, p.imageRight} {
				if _, seen := s.files[name]; !seen && name != "" {
					s.files[name], areas[name] = s.measure(name)
				}
				if at := s.place(name, p); !counted[at] {
					counted[at], pixels = true, pixels+areas[name]
				}
			}
		}
	}
	return s.Admits(0, pixels)
}

// measure gives a picture's file and its area, or nothing if it is unusable.
func (s *shimeji) measure(name string) (string, int) {
	if file, err := resolvePose(s.Src, s.dir, name); err == nil {
		if f, err := s.Src.Measure(file); s.Sound(err) {
			return file, f.Size.X * f.Size.Y
		}
	}
	return "", 0
}

func (s *shimeji) place(name string, p pose) placement {
	return placement{file: s.files[name], anchor: *cmp.Or(p.anchor, &image.Point{}), anchored: p.anchor != nil, standard: p.standard}
}

// load returns an image placed by its anchor, or nil.
func (s *shimeji) load(at placement) pixel.Cel {
	c, done := s.cels[at]
	if done {
		return c
	}
	if decoded, err := s.Src.Image(at.file); s.Sound(err) {
		img := pixel.Cut(decoded, decoded.Bounds())
		anchor := pixel.BottomCentre(img.Rect)
		switch size := img.Rect.Size(); {
		case at.standard:
			anchor = image.Pt(at.anchor.X*size.X/standardSide, at.anchor.Y*size.Y/standardSide)
		// An anchor far off the image was written for art of another size.
		case at.anchored && at.anchor.In(img.Rect.Inset(-size.Y/4-1)) && (at.hanging || at.anchor.Y*2 > size.Y):
			anchor = at.anchor
		}
		if at.rightward {
			anchor.X = img.Rect.Dx() - anchor.X
		}
		c = s.Cel(img, anchor)
	}
	s.cels[at] = c
	return c
}

// frames is like anchored, for a clip that has nothing below its feet: legs that dangle there are lifted.
func (s *shimeji) frames(poses []pose, turned bool) []pixel.Frame {
	return pixel.MapCels(s.anchored(poses, turned, false), pixel.Once(func(c pixel.Cel) pixel.Cel { return pixel.Moved(c, image.Pt(0, min(s.hover, -c.Rect.Max.Y))) }))
}

// anchored draws poses as they are, or turned the other way.
func (s *shimeji) anchored(poses []pose, turned, hanging bool) []pixel.Frame {
	var frames []pixel.Frame
	flip := pixel.Once(pixel.Mirrored)
	for _, p := range poses {
		at := s.place(p.image, p)
		at.hanging = hanging
		if right := s.files[p.imageRight]; turned && right != "" {
			at.file, at.rightward = right, true
		}
		if p.image == "" { // a moment of invisibility
			frames = append(frames, pixel.Frame{Cel: &image.NRGBA{}, MS: p.ticks * tickMS, Sound: s.soundOf(p)})
			continue
		} else if at.file == "" {
			s.note(missingImages, strings.TrimLeft(p.image, `/\`))
			continue
		}
		c := s.load(at)
		if c == nil && at.rightward { // so that both sides have the same frames
			at.file, at.rightward = s.files[p.image], false
			c = s.load(at)
		}
		if c == nil {
			continue
		}
		// Every picture is kept on one canvas, so a few that fill the screen would shrink and blur all the others.
		if s.span > 0 && max(c.Rect.Dx(), c.Rect.Dy()) > max(giantSize*s.span, giantPixels) {
			s.note(fmt.Sprintf("pictures over %d pixels and %d times its size", giantPixels, giantSize), path.Base(at.file))
			continue
		}
		if turned && !at.rightward {
			c = flip(c)
		}
		frames = append(frames, pixel.Frame{Cel: c, MS: p.ticks * tickMS, Sound: s.soundOf(p)})
	}
	return frames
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
			if references := a.all("actionreference"); a.variants == nil && references != nil {
				a = cmp.Or(s.byKey[english(references[0].attributes["name"])], a)
			}
			if s.used[a] = true; drawn(a) || len(a.variants) > 1 {
				return a
			}
			s.frames(a.usual(), false) // notes what is missing
		}
	}
	return &action{}
}

// brief returns an action's frames with no pose held for long.
func (s *shimeji) brief(a *action) []pixel.Frame {
	return shortened(s.frames(lists.First(a.usual(), manifest.MaxFrames/4), false), longestEmoteMS)
}

func (s *shimeji) mapActions(life *element) {
	stand := s.pick("stand", "idle", "standing", "kind:stay")
	s.hover = -pixel.Extent(s.frames(stand.usual(), false)).Max.Y
	idle := s.frames(stand.usual(), false)
	s.Add(species.ClipIdle, stand.name, idle)
	s.stand, s.height = stand, pixel.Extent(idle).Dy()
	s.span = max(s.height, pixel.Extent(idle).Dx())
	upright := pixel.Timed(lists.First(idle, 1), 80)

	s.mapWalk(s.pick("walk", "run", "dash", "kind:move"))
	s.mapHeld(s.pick("pinched", "class:dragged"), s.pick("resisting", "class:regist"))
	fall := s.pick("falling", "class:fall")
	s.Add(species.ClipFall, fall.name, s.frames(fall.usual(), false))
	s.lower(species.ClipHeld, species.ClipHeldLeft, species.ClipHeldRight)
	s.lower(species.ClipFall)

	sit := pixel.Timed(lists.First(s.brief(s.pick("sit", "sitting")), 1), 250)
	// between adds a clip with a way in and a way out, if the action exists.
	between := func(name string, a *action, in, out []pixel.Frame, plays int) *draft.Clip {
		frames := s.brief(a)
		if len(frames) == 0 {
			return &draft.Clip{}
		}
		return s.Add(name, a.name, in, slices.Repeat(frames, plays), out)
	}
	down, up := slices.Concat(upright, sit), slices.Concat(sit, upright)
	between(species.ClipLand, s.landing(life), nil, upright, 1)
	between("squish", s.pick("bouncing"), upright, upright, 1)
	jump := s.pick("jumping", "class:jump")
	s.Add("happy", jump.name, shortened(s.brief(jump), 500))
	between("trip", s.pick("tripping"), upright, upright, 1)
	between("sit", s.pick("sit", "sitting"), upright, upright, 1)
	between("swing_legs", s.pick("sitanddanglelegs"), down, up, 2)
	if dance := s.pick("dance", "dancing"); dance.name != "" {
		between(species.ClipDance, dance, nil, nil, 1)
	} else {
		between(species.ClipDance, s.pick("sitandspinheadaction"), down, upright, 2)
	}
	lookUp := s.pick("sitandlookup")
	between(species.ClipLookAround, lookUp, down, up, 1)
	if stroke := between(species.ClipStroke, lookUp, down, up, 1); stroke.Frames != nil {
		stroke.Frames = shortened(stroke.Frames, 400)
		stroke.Loop = []int{len(down), len(stroke.Frames) - len(up) - 1}
	}

	sleep := s.pick("sleep", "sleeping", "sprawl", "liedown", "lying", "lie", "lay", "sit", "sitting")
	if asleep := s.frames(sleep.usual(), false); len(asleep) > 0 {
		s.Add(species.ClipSleep, sleep.name, asleep)
		lying := pixel.Timed(lists.First(asleep, 1), 200)
		s.Add(species.ClipDoze, cmp.Or(stand.name, "standing")+", then "+sleep.name, upright, pixel.Timed(sit, 600), lying)
		s.Add(species.ClipWake, sleep.name+", then "+cmp.Or(stand.name, "standing"), lying, up)
	}
}

func shortened(frames []pixel.Frame, ms int) []pixel.Frame {
	return lists.Map(frames, func(f pixel.Frame) pixel.Frame { return pixel.Frame{Cel: f.Cel, MS: min(f.MS, ms), Sound: f.Sound} })
}

// mapWalk turns the art, which faces left, unless it is seen to travel right.
func (s *shimeji) mapWalk(a *action) {
	poses := a.usual()
	way, ticks := stride(poses)
	distance := way.X
	if s.Faces = species.FacesLeft; distance > 0 {
		s.Faces = species.FacesRight
	}
	for _, name := range []string{species.ClipWalk, species.ClipWalkLeft} {
		turned := (name == species.ClipWalk) == (distance <= 0)
		c := s.Add(name, a.name, pixel.Grounded(s.frames(poses, turned)))
		c.Speed, c.Contact = math.Abs(distance)/max(ticks, 1)*1000/tickMS, pixel.Halves(c.Frames)
		if turned {
			c.From += ", mirrored"
		}
	}
}

// mapTheRest keeps a character's own acts as emotes. Its other actions are for routines alone.
func (s *shimeji) mapTheRest() {
	s.taken, s.emotes = naming.SetOf(slices.Concat(species.KnownClips(manifest.Format), slices.Collect(maps.Keys(s.Clips)))), map[string]*action{}
	for _, a := range s.actions {
		switch {
		case s.used[a] || len(a.usual()) == 0:
		case !naming.Among(a.does(), knownKinds):
			s.note("unknown kinds of action", a.name)
		case a.isEmote() && len(s.emotes) < maxOwnEmotes:
			if frames := s.brief(a); len(frames) > 0 {
				name := naming.Unique(a.clipName(), s.taken)
				s.Add(name, a.name, frames)
				s.emotes[name] = a
			}
		}
	}
}

func (a *action) clipName() string {
	if a.key != strings.ToLower(a.name) { // the name is Japanese
		return naming.ClipName(a.key)
	}
	return naming.ClipName(a.name)
}

// isEmote is true of an act on the spot that is not merely a side or a way to sit.
func (a *action) isEmote() bool {
	return slices.Contains([]string{"stay", "animate"}, a.does()) &&
		a.onFloor() && !a.hasWord("left right") && !strings.HasPrefix(a.key, "pullup") &&
		!slices.Contains([]string{"sitandlookatmouse", "sitwithlegsup", "thrown"}, a.key)
}
