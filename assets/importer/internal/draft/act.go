package draft

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strings"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/look"
	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

// Act is one thing that a creature does, with the drawings that it has for each side.
type Act struct {
	name               naming.Phrase
	plain, Right, Left *Animation
	turned             bool // seen from the front or from behind
	Habit
}

func (a *Act) Slot(side species.Facing) **Animation {
	switch side {
	case species.FacesLeft:
		return &a.Left
	case species.FacesRight:
		return &a.Right
	}
	return &a.plain
}

func (a *Act) any() *Animation { return cmp.Or(a.Right, a.plain, a.Left) }
func (a *Act) from() string    { return a.any().From }

func (a *Animation) mirrored() *Animation {
	return &Animation{a.Name, a.From + ", mirrored", pixel.MapCels(a.Frames, pixel.Once(pixel.Mirrored)), a.Plays, a.Untimed}
}

// AddAct adds an act as the clip of that name and its left twin.
func (d *Draft) AddAct(name string, a *Act) {
	habit := a.Habit
	habit.Travels = habit.Travels || slices.Contains([]string{species.ClipWalk, species.ClipClimb, species.ClipClimbDown, species.ClipHangWalk}, name)
	if habit.Travels && name != species.ClipWalk {
		habit.pace = a.name.Pace()
	}
	plain, right, left := a.plain, a.Right, a.Left
	switch {
	case name == species.ClipHeld:
		d.addHeld(a)
		return
	case plain != nil && right != nil && name == species.ClipIdle:
		d.Skip("%s and its twin for the other side: %s is used as idle", right.From, plain.From)
		right, left = nil, nil
	case plain != nil && right != nil && left == nil:
		plain, left = nil, plain
	case plain != nil && right != nil:
		d.Skip("%s: the drawings for left and right are used instead", plain.From)
	case plain != nil && left == nil && d.Faces == species.FacesLeft && (habit.Travels || look.EdgeOf(name) != look.Floor):
		plain, left = nil, plain // these clips face right whatever the pack does
	case right != nil && left == nil && d.Faces == species.FacesLeft:
		left = right.mirrored()
	}
	if right = cmp.Or(right, plain); right == nil {
		right = left.mirrored()
	}
	if c := d.addAnimation(name, right, habit); left != nil && d.Clips[name] == c {
		d.addAnimation(name+species.LeftSuffix, left, habit)
	}
}

// AddDescribed adds a clip whose meaning the source states, and reports whether it has frames.
func (d *Draft) AddDescribed(name, from string, frames []pixel.Frame) bool {
	if len(frames) == 0 {
		return false
	}
	c := d.addAnimation(name, &Animation{From: from, Frames: frames}, Habit{})
	if c.Emote = nil; name == species.ClipWork || name == species.ClipWait || name == species.ClipSad {
		c.Loop = []int{0, len(c.Frames) - 1} // so that the poses that join it to idle are not repeated
	}
	return true
}

// addHeld is apart because held_left is no twin: it is a lean.
func (d *Draft) addHeld(a *Act) {
	held := cmp.Or(a.plain, a.Right, a.Left)
	if a.plain == nil && (held == a.Left) != (d.Faces == species.FacesLeft) {
		held = held.mirrored()
	}
	d.addAnimation(species.ClipHeld, held, Habit{})
	left, right := a.Left, a.Right
	if a.name.String() != species.ClipHeld {
		left, right = right, left // dragged to one side, it trails to the other
	}
	for name, lean := range map[string]*Animation{species.ClipHeldLeft: left, species.ClipHeldRight: right} {
		if lean != nil && a.plain != nil {
			d.addAnimation(name, lean, Habit{})
		}
	}
}

func (d *Draft) addAnimation(name string, a *Animation, habit Habit) *Clip {
	base := strings.TrimSuffix(name, species.LeftSuffix)
	frames, edge := onEdge(a.Frames, name)
	plays := a.Plays
	if a.Untimed {
		frames, plays = pixel.Timed(frames, usualMS(base, len(frames))), 8/len(frames)
	}
	if !habit.Travels && !slices.Contains(species.KnownClips(manifest.Format), base) {
		frames = slices.Repeat(frames, max(min(plays, manifest.MaxFrames/len(frames)), 1))
		if len(frames) == 1 {
			frames[0].MS = max(frames[0].MS, 800) // a still needs time to be seen
		}
	}
	c := d.Add(name, a.From, frames)
	c.Edge, c.Habit = edge, habit
	switch {
	case habit.Travels:
		c.Contact, c.Emote = pixel.Halves(frames), new(false)
	case base == species.ClipBar || strings.HasSuffix(base, species.ClipPeek) && edge == floor:
		c.Emote = new(name == base) // other pets' acts of these names are seldom the small postures
	case base == species.ClipGaze:
		c.Poses = len(frames)
	case base == species.ClipWork || base == species.ClipWait:
		c.Frames = calmed(c.Frames)
		fallthrough
	case base == species.ClipCheer || base == species.ClipSad:
		c.Emote = new(name == base) // nothing but its name ties it to work
	}
	return c
}

// calmed suits a loop to running for hours. A long one keeps its pace and loses
// frames, and a short one is slowed down.
func calmed(frames []pixel.Frame) []pixel.Frame {
	const fewest = 4
	var kept []pixel.Frame
	for _, f := range frames {
		if n := len(kept) - 1; n >= 0 && kept[n].MS < manifest.CalmMS {
			kept[n].MS += f.MS
		} else {
			kept = append(kept, f)
		}
	}
	if len(kept) < fewest {
		kept = frames
	}
	return lists.Map(kept, func(f pixel.Frame) pixel.Frame { return pixel.Frame{Cel: f.Cel, MS: max(f.MS, manifest.CalmMS)} })
}

// usualMS times the frames of a source that does not. A short loop at rest would
// flicker at the pace of a walk.
func usualMS(clip string, frames int) int {
	switch clip {
	case species.ClipIdle, species.ClipCling, species.ClipHang:
		return max(1000/frames, source.StillMS)
	case species.ClipSleep:
		return max(2000/frames, source.StillMS)
	}
	return source.StillMS
}

const GuessedTiming = "how long each frame lasts; to change that, edit ms in pack.toml"

// onEdge moves frames together until they touch the edge that their clip is for.
func onEdge(frames []pixel.Frame, name string) ([]pixel.Frame, Edge) {
	all := pixel.Extent(frames)
	touch, on := image.Pt(0, all.Max.Y), floor
	switch at := look.EdgeOf(name); {
	case at == look.Ceiling:
		touch.Y, on = all.Min.Y, Ceiling
	case at == look.Wall && strings.HasSuffix(name, species.LeftSuffix):
		touch.X, on = all.Min.X, LeftWall
	case at == look.Wall:
		touch.X, on = all.Max.X, Wall
	}
	return pixel.Shifted(frames, image.Point{}.Sub(touch)), on
}

// Centre moves a creature that stands to one side of its frames, as those with
// room for a weapon do. Mirrored, it would leap across.
func (d *Draft) Centre() {
	idle := cmp.Or(d.Clips[species.ClipIdle], d.Clips[species.ClipWalk])
	if idle == nil {
		return
	}
	middle := func(c *Clip) int { return pixel.BottomCentre(c.Frames[0].Cel.Rect).X }
	off := middle(idle)
	if 4*max(off, -off) <= idle.Frames[0].Cel.Rect.Dx() {
		return
	}
	for name, c := range d.Clips {
		by := -off
		// The drawings for the other side stand as far the other way.
		if twin := cmp.Or(d.Clips[strings.TrimSuffix(name, species.LeftSuffix)], c); (twin != c || d.Clips[name+species.LeftSuffix] != nil) && middle(c)*off < 0 {
			by = off
		}
		if c.Edge != Wall && c.Edge != LeftWall {
			c.Frames = pixel.Shifted(c.Frames, image.Pt(by, 0))
		}
	}
}

// Animation is a run of frames that only its name explains: a file, a row or a tag.
type Animation struct {
	Name    naming.Phrase
	From    string
	Frames  []pixel.Frame
	Plays   int  // how often it runs as an emote; 0 is once
	Untimed bool // the source does not say how long its frames last
}

// AddAnimations gives each animation the clip that its name suggests. The rest
// become gaits and emotes.
func (d *Draft) AddAnimations(all []Animation) {
	all = slices.DeleteFunc(all, func(a Animation) bool { return len(a.Frames) == 0 })
	if len(all) == 0 {
		return
	}
	dropSharedWords(all)
	c := casting{free: pairSides(all), roles: map[string]*Act{}}
	for name := range d.Clips {
		c.roles[name] = nil
	}
	c.cast()
	if d.Faces = cmp.Or(d.Faces, d.Src.Options.Faces); d.Faces == "" {
		d.Faces = d.facing(c.roles[species.ClipIdle], c.roles[species.ClipWalk])
	}
	for _, name := range naming.NamedClips() {
		if a := c.roles[name]; a != nil {
			d.AddAct(name, a)
		}
	}
	if work := c.roles[species.ClipWork]; work != nil && d.Clips[species.ClipTyping] == nil {
		d.AddAct(species.ClipTyping, work)
	}
	taken := naming.SetOf(append(naming.NamedClips(), slices.Collect(maps.Keys(d.Clips))...))
	for _, a := range c.free {
		if why := d.useless(a); why != "" {
			d.Skip("%s: %s", a.from(), why)
			continue
		}
		a.Travels, a.Shy = a.name.Has(naming.GaitWords), a.name.Has(naming.HarmWords)
		d.AddAct(naming.Unique(naming.ClipName(a.name.String()), taken), a)
	}
	d.Centre()
}

// dropSharedWords takes the creature's name out of those such as cat_walk and nap_cat_left.
func dropSharedWords(all []Animation) {
	for _, word := range all[0].Name {
		isWord := func(other string) bool { return other == word }
		shared, statesLeft := len(all) > 1 && !naming.Among(word, naming.LeftWords+" "+naming.RightWords), false
		for _, a := range all {
			rest := a.Name.Without(isWord)
			shared = shared && len(rest) < len(a.Name) && len(rest.Without(naming.IsNumber)) > 0
			statesLeft = statesLeft || rest.NamesState()
		}
		for i := range all {
			if shared && (statesLeft || !naming.StateWords()[word]) {
				all[i].Name = all[i].Name.Without(isWord)
			}
		}
	}
}

// pairSides joins the animations whose names differ only in their side.
func pairSides(all []Animation) (acts []*Act) {
	for i := range all {
		name, side := all[i].Name.Side()
		if bare := name.Without(naming.OneOf(naming.FillerWords)); len(bare.Without(naming.IsNumber)) > 0 {
			name = bare
		}
		if len(name) == 0 && side != "" {
			name = naming.Phrase{species.ClipWalk}
		}
		at := slices.IndexFunc(acts, func(a *Act) bool { return slices.Equal(a.name, name) && *a.Slot(side) == nil })
		if at < 0 {
			at, acts = len(acts), append(acts, &Act{name: name})
		}
		*acts[at].Slot(side) = &all[i]
	}
	// Down is a direction in walk_down, or beside attack_left, but not in lie_down.
	for _, a := range acts {
		bare := a.name.Without(naming.OneOf(naming.FrontWords, naming.AwayWords))
		sided := func(other *Act) bool { return slices.Equal(other.name, bare) && other.plain == nil }
		a.turned = len(bare) < len(a.name) && a.name.String() != "stand_up" &&
			(len(bare) == 0 || bare.Has(naming.GaitWords, naming.IdleWords) || !bare.NamesState() && slices.ContainsFunc(acts, sided))
	}
	return acts
}

// casting hands out the clips that have a meaning.
type casting struct {
	free  []*Act
	roles map[string]*Act
}

func (c *casting) claim(clip string, suits func(*Act) bool) {
	if _, taken := c.roles[clip]; taken {
		return
	}
	if i := slices.IndexFunc(c.free, suits); i >= 0 {
		c.roles[clip] = c.free[i]
		c.free = slices.Delete(c.free, i, i+1)
	}
}

func (c *casting) cast() {
	called := func(names ...string) func(*Act) bool {
		return func(a *Act) bool { return slices.Contains(names, a.name.String()) }
	}
	if len(c.free) == 1 {
		c.claim(species.ClipIdle, func(a *Act) bool { return !a.name.Has(naming.GaitWords) })
	}
	for _, word := range naming.Synonyms(species.ClipIdle) {
		c.claim(species.ClipIdle, func(a *Act) bool { return called(word)(a) && a.plain != nil })
		c.claim(species.ClipIdle, func(a *Act) bool { return a.name.Without(naming.OneOf(naming.FrontWords)).String() == word && a.turned })
		c.claim(species.ClipIdle, called(word))
	}
	named := naming.NamedClips()
	for _, clip := range named {
		c.claim(clip, called(clip))
	}
	for _, clip := range named {
		for _, word := range naming.Synonyms(clip) {
			c.claim(clip, called(word))
		}
		c.claim(clip, func(a *Act) bool { return a.name.OffFloor() == clip })
	}
	if sleep := c.roles[species.ClipSleep]; sleep != nil { // else idle_sleep is the sleep itself
		if called("zzz")(sleep) {
			c.claim(species.ClipDoze, called("sleeping"))
		}
		for _, word := range naming.Synonyms(species.ClipIdle) {
			c.claim(species.ClipDoze, called(word+"_sleep", word+"_to_sleep"))
			c.claim(species.ClipWake, called("sleep_"+word, "sleep_to_"+word))
		}
	}
	// The clips that matter most may hide in longer names, such as idle_2.
	for _, turned := range []bool{false, true} {
		for _, clip := range []string{species.ClipIdle, species.ClipWalk, species.ClipSleep, species.ClipFall, species.ClipHeld, species.ClipTyping, species.ClipWork} {
			for _, word := range naming.Synonyms(clip) {
				c.claim(clip, func(a *Act) bool {
					return a.name.Has(word) && a.turned == turned && a.name.OffFloor() == "" && !a.name.Has(naming.ChangeWords)
				})
			}
		}
	}
	c.claim(species.ClipIdle, called("sit", "sitting", "front", "loop"))
	// A still of the walk does better than an emote for ever.
	if c.roles[species.ClipWalk] == nil {
		c.claim(species.ClipIdle, func(a *Act) bool { return a.name.OffFloor() == "" && !a.name.Has(naming.EffectWords) })
	}
}

// facing says which way the art without a side is drawn.
func (d *Draft) facing(idle, walk *Act) species.Facing {
	if idle != nil && idle.turned {
		return ""
	}
	if idle != nil && (idle.plain == nil || idle.Left != nil && idle.Right == nil) {
		walk, idle = idle, nil
	}
	switch {
	case walk == nil:
		d.Guess("it faces the viewer; if it is drawn from the side, import it again with --force --faces left or right")
		return ""
	case walk.plain == nil && walk.Right == nil:
		return species.FacesLeft
	case walk.Left != nil && idle != nil:
		return ""
	case walk.Left == nil && walk.Right == nil:
		d.Guess("it faces right; if it walks backwards, import it again with --force --faces left")
	}
	return species.FacesRight // one walk serves both ways, so the art is meant to be mirrored
}

// useless says why an animation without a role is no emote or gait either, if it is not.
func (d *Draft) useless(a *Act) string {
	switch {
	case a.turned:
		return "seen from another direction than the side"
	case a.name.OffFloor() != "":
		return "another pose for a wall or a ceiling"
	case a.name.Has(naming.GaitWords) && a.name.Has(naming.ChangeWords):
		return "it only starts or ends a walk"
	case a.name.Has(naming.EffectWords):
		return "named as an effect, not as the creature"
	}
	if idle := cmp.Or(d.Clips[species.ClipIdle], d.Clips[species.ClipWalk]); idle != nil {
		body, all := pixel.TypicalSize(idle.Frames), pixel.Extent(a.any().Frames)
		if 2*max(all.Dx(), all.Dy()) <= min(body.X, body.Y) {
			return "so small that it is a prop, not the creature"
		}
	}
	return ""
}
