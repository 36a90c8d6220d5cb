package importer

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// findStateAnimations finds the folders in which an animated image is named as the idle one.
func findStateAnimations(src *source) []candidate {
	isIdle := func(r reel) bool { return r.animated && r.name.has(idleWords) }
	if !slices.ContainsFunc(slices.Collect(maps.Values(src.reels())), func(all []reel) bool { return slices.ContainsFunc(all, isIdle) }) {
		return nil
	}
	return findByNames(src, func(r reel, all []reel) bool {
		// Beside an animated idle, a still may be a pose, but more often is an icon.
		isPose := !slices.ContainsFunc(all, isIdle) || !r.name.has(idleWords) && (r.name.namesState() || r.frames > 1)
		return r.animated || isPose && isFrameOf(all, r) && !r.repeats(all)
	})
}

// findStateFrames also looks at stills, and is content with a walk.
func findStateFrames(src *source) []candidate {
	return findByNames(src, func(r reel, all []reel) bool {
		if r.animated || r.frames > 1 {
			return true
		}
		// A lone still may as well be an icon, or a strip that only --cell can cut.
		isStrip := func(other reel) bool { return !other.animated && other.frames == 1 && other.size.X >= 2*other.size.Y }
		return isFrameOf(all, r) || r.name.namesState() && len(all) > 1 && !slices.ContainsFunc(all, isStrip)
	})
}

// isFrameOf reports whether a still has the size of some animation beside it.
func isFrameOf(all []reel, still reel) bool {
	return slices.ContainsFunc(all, func(other reel) bool { return (other.animated || other.frames > 1) && other.size == still.size })
}

// repeats reports whether an animated image has the name of these stills, which are then its source.
func (r reel) repeats(all []reel) bool {
	return slices.ContainsFunc(all, func(other reel) bool { return other.animated && slices.Equal(other.name, r.name) })
}

func findByNames(src *source, counts func(r reel, all []reel) bool) (found []candidate) {
	for _, dir := range slices.Sorted(maps.Keys(src.reels())) {
		var reels []reel
		var names []phrase
		for _, r := range src.reels()[dir] {
			if counts(r, first(src.reels()[dir], maxCharacters)) {
				reels, names = append(reels, r), append(names, r.name)
			}
		}
		creatures, strays := sortCreatures(names)
		for _, i := range strays {
			src.warn("skipped %s: no idle begins as its name does", reels[i].files[0])
		}
		for _, c := range creatures {
			name := c.title(src.nameOf(dir), len(creatures) > 1)
			if len(c.prefix) > 0 && (src.beside != nil || slices.ContainsFunc(words(path.Base(dir)+" "+src.nameOf(dir)), isStoreName)) {
				name = strings.Join(c.prefix, " ")
			}
			var own []reel
			for n, i := range c.members {
				own = append(own, reels[i])
				own[n].name = c.names[n]
			}
			found = append(found, reelCandidate(src, dir, name, own))
		}
	}
	return found
}

// findLoose makes one creature of each folder's animated images, whatever they
// are called, or failing those of its numbered stills.
func findLoose(src *source) (found []candidate) {
	for _, counts := range []func(reel, []reel) bool{
		func(r reel, _ []reel) bool { return r.animated },
		func(r reel, all []reel) bool { return r.frames > 1 || isFrameOf(first(all, maxCharacters), r) },
	} {
		for _, dir := range slices.Sorted(maps.Keys(src.reels())) {
			reels := slices.DeleteFunc(slices.Clone(src.reels()[dir]), func(r reel) bool { return !counts(r, src.reels()[dir]) })
			if name := src.nameOf(dir); len(reels) > 0 {
				if src.beside != nil {
					name = stem(reels[0].files[0])
				}
				found = append(found, reelCandidate(src, dir, name, reels))
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

func reelCandidate(src *source, dir, name string, reels []reel) candidate {
	return candidate{name, dir, func() (*Character, error) {
		d := src.newDraft(formatOf(reels), name)
		reels, pixels := d.withoutAdverts(reels), 0
		for _, r := range reels {
			pixels += r.pixels()
			if err := cmp.Or(r.err, checkFrames(r.frames), checkPixels(pixels)); isLimit(err) {
				return nil, err
			}
		}
		var animations []animation
		for _, r := range reels {
			var frames []frame
			if r.err == nil {
				frames, r.err = d.frames(src.play(r.files...))
			}
			if r.err != nil {
				d.warn("%v", r.err)
			}
			if !r.animated && r.frames > 1 {
				d.guess(guessedTiming)
			}
			animations = append(animations, animation{name: r.name, from: r.from(), frames: frames, untimed: !r.animated})
		}
		d.guess("what each clip is, from the names of the files")
		d.addAnimations(animations)
		return d.build()
	}}
}

// withoutAdverts leaves out the likes of demo.gif undecoded: a recording of a screen may be over the limits.
func (d *draft) withoutAdverts(reels []reel) []reel {
	isAdvert := func(r reel) bool { return r.name.has(advertWords) && !r.name.namesState() }
	if !slices.ContainsFunc(reels, func(r reel) bool { return !isAdvert(r) }) {
		return reels
	}
	return slices.DeleteFunc(slices.Clone(reels), func(r reel) bool {
		if isAdvert(r) {
			d.skip("%s: named as a picture of the pack, not as a clip", r.from())
		}
		return isAdvert(r)
	})
}

func formatOf(reels []reel) string {
	switch i := slices.IndexFunc(reels, func(r reel) bool { return r.animated }); {
	case i < 0:
		return "numbered frames"
	case hasExt(reels[i].files[0], ".gif"):
		return "GIF"
	case hasExt(reels[i].files[0], ".webp"):
		return "animated WebP"
	}
	return "APNG"
}
