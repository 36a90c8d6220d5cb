package importer

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

// animation is a run of frames that only its name explains: a GIF, or an Aseprite tag.
type animation struct {
	state  string // the name as clipName spells it
	from   string
	frames []frame
	plays  int // how often it runs as an emote; 0 is once
}

// synonyms lists what artists call the clips, the best match first.
func synonyms(clip string) []string {
	return strings.Fields(map[string]string{
		species.ClipIdle:       "idle idling stand standing default neutral normal breathe breathing rest",
		species.ClipWalk:       "walk walking move moving run running walk_fast fly flying swim crawl",
		species.ClipHeld:       "held drag dragged dragging grab grabbed hold carried pinched picked_up",
		species.ClipFall:       "fall falling",
		species.ClipLand:       "land landing",
		species.ClipSleep:      "sleep sleeping asleep nap lie lying lay",
		species.ClipDoze:       "doze fall_asleep falling_asleep idle_to_sleep to_sleep",
		species.ClipWake:       "wake wake_up wakeup waking sleep_to_idle",
		species.ClipTyping:     "typing type work working busy computer",
		species.ClipLookAround: "look_around look looking",
		species.ClipStroke:     "stroke petting petted pat",
		species.ClipBlink:      "blink blinking",
		species.ClipDance:      "dance dancing",
		species.ClipCry:        "cry crying",
		species.ClipArrive:     "arrive spawn appear intro",
		species.ClipGoodbye:    "goodbye despawn disappear outro",
		"wave":                 "wave waving hello",
		"heart":                "heart love",
		"happy":                "happy click clicked joy jump jumping swipe",
	}[clip])
}

// namedClips lists the clips that have a meaning, which an emote may not be called.
func namedClips() []string {
	return append(species.KnownClips(manifest.Format), "wave", "heart", "happy")
}

// namesState reports whether a word says what a creature does, and not who it is.
func namesState(word string) bool {
	return word == "sit" || slices.ContainsFunc(namedClips(), func(clip string) bool { return slices.Contains(synonyms(clip), word) })
}

func isGait(state string) bool {
	return slices.ContainsFunc(synonyms(species.ClipWalk), func(word string) bool { return mentions(state, word) })
}

// dropSharedPrefix takes the creature's name off states such as cat_walk and cat_nap.
func dropSharedPrefix(all []animation) {
	for len(all) > 1 {
		word, _, _ := strings.Cut(all[0].state, "_")
		if namesState(word) || slices.ContainsFunc(all, func(a animation) bool {
			rest, shared := strings.CutPrefix(a.state, word+"_")
			return !shared || strings.IndexFunc(rest, unicode.IsLetter) != 0
		}) {
			return
		}
		for i := range all {
			all[i].state = all[i].state[len(word)+1:]
		}
	}
}

// addAnimations gives each animation the clip that its name suggests. The rest become emotes.
func (d *draft) addAnimations(all []animation) {
	all = slices.DeleteFunc(all, func(a animation) bool { return len(a.frames) == 0 })
	if len(all) == 0 {
		return
	}
	dropSharedPrefix(all)
	if len(all) == 1 && !isGait(all[0].state) {
		all[0].state = species.ClipIdle
	}
	left := slices.Clone(all)
	claim := func(clip string, matches func(state string) bool) {
		i := slices.IndexFunc(left, func(a animation) bool { return matches(a.state) })
		if i >= 0 && d.clips[clip] == nil {
			d.addAnimation(clip, left[i])
			left = slices.Delete(left, i, i+1)
		}
	}
	named := namedClips()
	for _, clip := range named {
		claim(clip, func(state string) bool { return state == clip })
	}
	for _, word := range synonyms(species.ClipIdle) {
		claim(species.ClipIdle, func(state string) bool { return state == word || faces(state, word, "down", "front", "south") })
		claim(species.ClipIdle, func(state string) bool { return facesRight(state, word) })
	}
	for _, clip := range named {
		for _, word := range synonyms(clip) {
			claim(clip, func(state string) bool { return state == word || facesRight(state, word) })
		}
	}
	for _, word := range synonyms(species.ClipWalk) {
		claim(species.ClipWalkLeft, func(state string) bool { return facesLeft(state, word) })
	}
	claim(species.ClipWalk, func(state string) bool { return state == "right" })
	claim(species.ClipWalkLeft, func(state string) bool { return state == "left" })
	if twin := d.clips[species.ClipWalkLeft]; twin != nil && d.clips[species.ClipWalk] == nil {
		d.add(species.ClipWalk, twin.from+", mirrored", mapCels(twin.frames, once(mirrored)))
		d.faces = species.FacesLeft
	}
	if d.clips[species.ClipSleep] != nil { // else idle_sleep is the sleep itself
		for _, word := range synonyms(species.ClipIdle) {
			claim(species.ClipDoze, func(state string) bool { return leads(state, word, species.ClipSleep) })
			claim(species.ClipWake, func(state string) bool { return leads(state, species.ClipSleep, word) })
		}
	}
	// The clips that matter most may hide in longer names, such as cat_idle_2.
	for _, clip := range []string{species.ClipIdle, species.ClipWalk, species.ClipSleep, species.ClipHeld, species.ClipFall} {
		for _, word := range synonyms(clip) {
			claim(clip, func(state string) bool {
				return mentions(state, word) && (clip != species.ClipWalk || !mentions(state, "left"))
			})
		}
	}
	claim(species.ClipIdle, func(state string) bool { return state == "sit" || state == "loop" })
	// A still of the walk does better than a walk on the spot.
	claim(species.ClipIdle, func(state string) bool { return state == all[0].state && !isGait(state) })

	if d.clips[species.ClipWalk] != nil && d.clips[species.ClipWalkLeft] == nil {
		d.faces = species.FacesRight // one walk serves both ways, so the art is meant to be mirrored
	}

	taken := map[string]bool{}
	for _, clip := range named {
		taken[clip] = true
	}
	for _, a := range left {
		d.addAnimation(unique(a.state, taken), a)
	}
	d.centre()
}

func faces(state, word string, sides ...string) bool {
	return slices.ContainsFunc(sides, func(side string) bool {
		return state == word+"_"+side || state == side+"_"+word || state == word+side
	})
}

// The many pets made from one Tkinter tutorial call left positive, and right negative.
func facesLeft(state, word string) bool { return faces(state, word, "left", "l", "west", "positive") }

func facesRight(state, word string) bool {
	return faces(state, word, "right", "r", "east", "side", "negative")
}

func leads(state, from, to string) bool { return state == from+"_"+to || state == from+"_to_"+to }

func mentions(state, word string) bool {
	return slices.ContainsFunc(strings.Split(state, "_"), func(part string) bool {
		return strings.TrimRight(part, "0123456789") == word
	})
}

func (d *draft) addAnimation(name string, a animation) {
	frames := grounded(a.frames)
	if !slices.Contains(species.KnownClips(manifest.Format), name) {
		frames = slices.Repeat(frames, max(min(a.plays, manifest.MaxFrames/len(frames)), 1))
		if len(frames) == 1 {
			frames[0].ms = max(frames[0].ms, 800) // a still needs time to be seen
		}
	}
	switch c := d.add(name, a.from, frames); name {
	case species.ClipGaze:
		c.poses = len(frames)
	case species.ClipWalk, species.ClipWalkLeft:
		c.contact = halves(frames)
	}
}

// centre moves a creature that stands to one side of its frames, as those with
// room for a weapon do. Mirrored, it would leap across.
func (d *draft) centre() {
	idle := d.clips[species.ClipIdle]
	if idle == nil {
		return
	}
	body := extent(distinct(idle.frames))
	if off := bottomCentre(body).X; 4*max(off, -off) > body.Dx() {
		d.transform(func(c cel) cel { return moved(c, image.Pt(-off, 0)) })
	}
}
