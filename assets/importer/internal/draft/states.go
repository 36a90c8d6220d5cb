package draft

import (
	"cmp"
	"maps"
	"slices"

	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/pixel"
	"mochi/behavior/species"
)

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
		d.Guess("it faces the viewer; if it is drawn from the side, import it with --faces left or right")
		return ""
	case walk.plain == nil && walk.Right == nil:
		return species.FacesLeft
	case walk.Left != nil && idle != nil:
		return ""
	case walk.Left == nil && walk.Right == nil:
		d.Guess("it faces right; if it walks backwards, import it with --faces left")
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
		return "it only leads into a gait or out of one"
	case a.name.Has(naming.EffectWords):
		return "named as an effect, not as the creature"
	}
	idle := cmp.Or(d.Clips[species.ClipIdle], d.Clips[species.ClipWalk])
	if idle != nil {
		body, all := pixel.TypicalSize(idle.Frames), pixel.Extent(a.any().Frames)
		if 2*max(all.Dx(), all.Dy()) <= min(body.X, body.Y) {
			return "so small that it is a prop, not the creature"
		}
	}
	return ""
}
