// Package frames reads animated images and numbered stills, which only their names explain.
package frames

import (
	"maps"
	"path"
	"slices"
	"strings"

	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/source"
)

// FindAnimations finds the folders in which an animated image is named as the idle one.
func (folders Folders) FindAnimations(src *source.Source) []draft.Candidate {
	isIdle := func(r reel) bool { return r.animated && r.name.Has(naming.IdleWords) }
	if !slices.ContainsFunc(slices.Collect(maps.Values(folders)), func(all []reel) bool { return slices.ContainsFunc(all, isIdle) }) {
		return nil
	}
	return folders.findByNames(src, func(r reel, all []reel) bool {
		// Beside an animated idle, a still may be a pose, but more often is an icon.
		isPose := !slices.ContainsFunc(all, isIdle) || !r.name.Has(naming.IdleWords) && (r.name.NamesState() || r.Frames > 1)
		return r.animated || isPose && isFrameOf(all, r) && !r.repeats(all)
	})
}

// FindFrames also looks at stills, and is content with a walk.
func (folders Folders) FindFrames(src *source.Source) []draft.Candidate {
	return folders.findByNames(src, func(r reel, all []reel) bool {
		if r.animated || r.Frames > 1 {
			return true
		}
		// A lone still may as well be an icon, or a strip that only --cell can cut.
		isStrip := func(other reel) bool { return !other.animated && other.Frames == 1 && other.Size.X >= 2*other.Size.Y }
		return isFrameOf(all, r) || r.name.NamesState() && len(all) > 1 && !slices.ContainsFunc(all, isStrip)
	})
}

// isFrameOf reports whether a still has the size of some animation beside it.
func isFrameOf(all []reel, still reel) bool {
	return slices.ContainsFunc(all, func(other reel) bool { return (other.animated || other.Frames > 1) && other.Size == still.Size })
}

// repeats reports whether an animated image has the name of these stills, which are then its source.
func (r reel) repeats(all []reel) bool {
	return slices.ContainsFunc(all, func(other reel) bool { return other.animated && slices.Equal(other.name, r.name) })
}

func (folders Folders) findByNames(src *source.Source, counts func(r reel, all []reel) bool) (found []draft.Candidate) {
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		var reels []reel
		var names []naming.Phrase
		for _, r := range folders[dir] {
			if counts(r, lists.First(folders[dir], naming.MaxCharacters)) {
				reels, names = append(reels, r), append(names, r.name)
			}
		}
		creatures, strays := naming.SortCreatures(names)
		for _, i := range strays {
			src.Warn("skipped %s: no idle begins as its name does", reels[i].files[0])
		}
		for _, c := range creatures {
			name := c.Title(src.NameOf(dir), len(creatures) > 1)
			if len(c.Prefix) > 0 && (src.Single || slices.ContainsFunc(naming.Words(path.Base(dir)+" "+src.NameOf(dir)), source.IsStoreName)) {
				name = strings.Join(c.Prefix, " ")
			}
			var own []reel
			for n, i := range c.Members {
				own = append(own, reels[i])
				own[n].name = c.Names[n]
			}
			found = append(found, reelCandidate(dir, name, own))
		}
	}
	return found
}

// FindLoose makes one creature of each folder's animated images, whatever they
// are called, or failing those of its numbered stills.
func (folders Folders) FindLoose(src *source.Source) (found []draft.Candidate) {
	for _, counts := range []func(reel, []reel) bool{
		func(r reel, _ []reel) bool { return r.animated },
		func(r reel, all []reel) bool {
			return r.Frames > 1 || isFrameOf(lists.First(all, naming.MaxCharacters), r)
		},
	} {
		for _, dir := range slices.Sorted(maps.Keys(folders)) {
			reels := slices.DeleteFunc(slices.Clone(folders[dir]), func(r reel) bool { return !counts(r, folders[dir]) })
			if name := src.NameOf(dir); len(reels) > 0 {
				if src.Single {
					name = source.Stem(reels[0].files[0])
				}
				found = append(found, reelCandidate(dir, name, reels))
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

func reelCandidate(dir, name string, reels []reel) draft.Candidate {
	return draft.Candidate{Format: formatOf(reels), Name: name, Dir: dir, Fill: func(d *draft.Draft) error {
		reels, pixels := withoutAdverts(d, reels), 0
		for _, r := range reels {
			pixels += r.Pixels()
		}
		d.Sound(source.CheckPixels(pixels)) // before any is decoded
		var animations []draft.Animation
		for _, r := range reels {
			if !r.animated && r.Frames > 1 {
				d.Guess(draft.GuessedTiming)
			}
			animations = append(animations, draft.Animation{Name: r.name, From: r.from(), Frames: d.Play(nil, r.files...), Untimed: !r.animated})
		}
		d.Guess("what each clip is, from the names of the files")
		d.AddAnimations(animations)
		return nil
	}}
}

// withoutAdverts leaves out the likes of demo.gif undecoded: a recording of a screen may be over the limits.
func withoutAdverts(d *draft.Draft, reels []reel) []reel {
	isAdvert := func(r reel) bool { return r.name.Has(naming.AdvertWords) && !r.name.NamesState() }
	if !slices.ContainsFunc(reels, func(r reel) bool { return !isAdvert(r) }) {
		return reels
	}
	return slices.DeleteFunc(slices.Clone(reels), func(r reel) bool {
		if isAdvert(r) {
			d.Skip("%s: named as a picture of the pack, not as a clip", r.from())
		}
		return isAdvert(r)
	})
}

func formatOf(reels []reel) string {
	switch i := slices.IndexFunc(reels, func(r reel) bool { return r.animated }); {
	case i < 0:
		return "numbered frames"
	case source.HasExt(reels[i].files[0], ".gif"):
		return "GIF"
	case source.HasExt(reels[i].files[0], ".webp"):
		return "animated WebP"
	}
	return "APNG"
}
