package importer

import (
	"cmp"
	"maps"
	"slices"

	"mochi/behavior/species"
)

// animation is a run of frames that only its name explains: a file, a row or a tag.
type animation struct {
	name    phrase
	from    string
	frames  []frame
	plays   int  // how often it runs as an emote; 0 is once
	untimed bool // the source does not say how long its frames last
}

// addAnimations gives each animation the clip that its name suggests. The rest
// become gaits and emotes.
func (d *draft) addAnimations(all []animation) {
	all = slices.DeleteFunc(all, func(a animation) bool { return len(a.frames) == 0 })
	if len(all) == 0 {
		return
	}
	dropSharedWords(all)
	c := casting{free: pairSides(all), roles: map[string]*act{}}
	for name := range d.clips {
		c.roles[name] = nil
	}
	c.cast()
	if d.faces = cmp.Or(d.faces, d.src.options.Faces); d.faces == "" {
		d.faces = d.facing(c.roles[species.ClipIdle], c.roles[species.ClipWalk])
	}
	for _, name := range namedClips() {
		if a := c.roles[name]; a != nil {
			d.addAct(name, a)
		}
	}
	if work := c.roles[species.ClipWork]; work != nil && d.clips[species.ClipTyping] == nil {
		d.addAct(species.ClipTyping, work)
	}
	taken := setOf(append(namedClips(), slices.Collect(maps.Keys(d.clips))...))
	for _, a := range c.free {
		if why := d.useless(a); why != "" {
			d.skip("%s: %s", a.from(), why)
			continue
		}
		a.travels, a.shy = a.name.has(gaitWords), a.name.has(harmWords)
		d.addAct(unique(clipName(a.name.String()), taken), a)
	}
	d.centre()
}

// dropSharedWords takes the creature's name out of those such as cat_walk and nap_cat_left.
func dropSharedWords(all []animation) {
	for _, word := range all[0].name {
		isWord := func(other string) bool { return other == word }
		shared, statesLeft := len(all) > 1 && !among(word, leftWords+" "+rightWords), false
		for _, a := range all {
			rest := a.name.without(isWord)
			shared = shared && len(rest) < len(a.name) && len(rest.without(isNumber)) > 0
			statesLeft = statesLeft || rest.namesState()
		}
		for i := range all {
			if shared && (statesLeft || !stateWords()[word]) {
				all[i].name = all[i].name.without(isWord)
			}
		}
	}
}

// pairSides joins the animations whose names differ only in their side.
func pairSides(all []animation) (acts []*act) {
	for i := range all {
		name, side := all[i].name.side()
		if bare := name.without(oneOf(fillerWords)); len(bare.without(isNumber)) > 0 {
			name = bare
		}
		if len(name) == 0 && side != "" {
			name = phrase{species.ClipWalk}
		}
		at := slices.IndexFunc(acts, func(a *act) bool { return slices.Equal(a.name, name) && *a.slot(side) == nil })
		if at < 0 {
			at, acts = len(acts), append(acts, &act{name: name})
		}
		*acts[at].slot(side) = &all[i]
	}
	// Down is a direction in walk_down, or beside attack_left, but not in lie_down.
	for _, a := range acts {
		bare := a.name.without(oneOf(frontWords, awayWords))
		sided := func(other *act) bool { return slices.Equal(other.name, bare) && other.plain == nil }
		a.turned = len(bare) < len(a.name) && a.name.String() != "stand_up" &&
			(len(bare) == 0 || bare.has(gaitWords, idleWords) || !bare.namesState() && slices.ContainsFunc(acts, sided))
	}
	return acts
}

// casting hands out the clips that have a meaning.
type casting struct {
	free  []*act
	roles map[string]*act
}

func (c *casting) claim(clip string, suits func(*act) bool) {
	if _, taken := c.roles[clip]; taken {
		return
	}
	if i := slices.IndexFunc(c.free, suits); i >= 0 {
		c.roles[clip] = c.free[i]
		c.free = slices.Delete(c.free, i, i+1)
	}
}

func (c *casting) cast() {
	called := func(names ...string) func(*act) bool {
		return func(a *act) bool { return slices.Contains(names, a.name.String()) }
	}
	if len(c.free) == 1 {
		c.claim(species.ClipIdle, func(a *act) bool { return !a.name.has(gaitWords) })
	}
	for _, word := range synonyms(species.ClipIdle) {
		c.claim(species.ClipIdle, func(a *act) bool { return called(word)(a) && a.plain != nil })
		c.claim(species.ClipIdle, func(a *act) bool { return a.name.without(oneOf(frontWords)).String() == word && a.turned })
		c.claim(species.ClipIdle, called(word))
	}
	named := namedClips()
	for _, clip := range named {
		c.claim(clip, called(clip))
	}
	for _, clip := range named {
		for _, word := range synonyms(clip) {
			c.claim(clip, called(word))
		}
		c.claim(clip, func(a *act) bool { return a.name.offFloor() == clip })
	}
	if sleep := c.roles[species.ClipSleep]; sleep != nil { // else idle_sleep is the sleep itself
		if called("zzz")(sleep) {
			c.claim(species.ClipDoze, called("sleeping"))
		}
		for _, word := range synonyms(species.ClipIdle) {
			c.claim(species.ClipDoze, called(word+"_sleep", word+"_to_sleep"))
			c.claim(species.ClipWake, called("sleep_"+word, "sleep_to_"+word))
		}
	}
	// The clips that matter most may hide in longer names, such as idle_2.
	for _, turned := range []bool{false, true} {
		for _, clip := range []string{species.ClipIdle, species.ClipWalk, species.ClipSleep, species.ClipFall, species.ClipHeld, species.ClipTyping, species.ClipWork} {
			for _, word := range synonyms(clip) {
				c.claim(clip, func(a *act) bool {
					return a.name.has(word) && a.turned == turned && a.name.offFloor() == "" && !a.name.has(changeWords)
				})
			}
		}
	}
	c.claim(species.ClipIdle, called("sit", "sitting", "front", "loop"))
	// A still of the walk does better than an emote for ever.
	if c.roles[species.ClipWalk] == nil {
		c.claim(species.ClipIdle, func(a *act) bool { return a.name.offFloor() == "" && !a.name.has(effectWords) })
	}
}

// facing says which way the art without a side is drawn.
func (d *draft) facing(idle, walk *act) species.Facing {
	if idle != nil && idle.turned {
		return ""
	}
	if idle != nil && (idle.plain == nil || idle.left != nil && idle.right == nil) {
		walk, idle = idle, nil
	}
	switch {
	case walk == nil:
		d.guess("it faces the viewer; if it is drawn from the side, import it with --faces left or right")
		return ""
	case walk.plain == nil && walk.right == nil:
		return species.FacesLeft
	case walk.left != nil && idle != nil:
		return ""
	case walk.left == nil && walk.right == nil:
		d.guess("it faces right; if it walks backwards, import it with --faces left")
	}
	return species.FacesRight // one walk serves both ways, so the art is meant to be mirrored
}

// useless says why an animation without a role is no emote or gait either, if it is not.
func (d *draft) useless(a *act) string {
	switch {
	case a.turned:
		return "seen from another direction than the side"
	case a.name.offFloor() != "":
		return "another pose for a wall or a ceiling"
	case a.name.has(gaitWords) && a.name.has(changeWords):
		return "it only leads into a gait or out of one"
	case a.name.has(effectWords):
		return "named as an effect, not as the creature"
	}
	idle := cmp.Or(d.clips[species.ClipIdle], d.clips[species.ClipWalk])
	if idle != nil {
		body, all := typicalSize(idle.frames), extent(distinct(a.any().frames))
		if 2*max(all.Dx(), all.Dy()) <= min(body.X, body.Y) {
			return "so small that it is a prop, not the creature"
		}
	}
	return ""
}
