// Package frames reads animated images and numbered stills, which only their names explain.
package frames

import (
	"image"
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

// those gives the reels of a folder that count, beside the first few others.
func (folders Folders) those(dir string, counts func(r reel, all []reel) bool) []reel {
	return lists.Filter(folders[dir], func(r reel) bool { return counts(r, lists.First(folders[dir], naming.MaxCharacters)) })
}

func (folders Folders) findByNames(src *source.Source, counts func(r reel, all []reel) bool) (found []draft.Candidate) {
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		reels := folders.those(dir, counts)
		creatures, strays := naming.SortCreatures(lists.Map(reels, func(r reel) naming.Phrase { return r.name }))
		for _, i := range strays {
			src.Warn("skipped %s: no idle animation has a name that starts the same way", reels[i].files[0])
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
		func(r reel, all []reel) bool { return r.Frames > 1 || isFrameOf(all, r) },
	} {
		for _, dir := range slices.Sorted(maps.Keys(folders)) {
			if reels := folders.those(dir, counts); len(reels) > 0 && src.Single {
				found = append(found, reelCandidate(dir, source.Stem(reels[0].files[0]), reels))
			} else if len(reels) > 0 {
				found = append(found, reelCandidate(dir, src.NameOf(dir), reels))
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
			d.Skip("%s: its name suggests a preview, not a clip", r.from())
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

// reel is the files of one clip: an animated image, or numbered stills.
type reel struct {
	name  naming.Phrase
	files []string
	source.Footage
	animated bool
}

func (r reel) from() string {
	if len(r.files) > 1 {
		return path.Base(r.files[0]) + " to " + path.Base(r.files[len(r.files)-1])
	}
	return path.Base(r.files[0])
}

// reelsIn measures the images of one folder, and puts numbered stills together.
func reelsIn(src *source.Source, dir string) (reels []reel) {
	sequences := map[string]int{}
	for _, file := range lists.Filter(src.ByDir[dir], source.IsImage) {
		f, err := src.Measure(file)
		r := reel{naming.PhraseOf(source.Stem(file)), []string{file}, f, f.Frames > 1 || source.HasExt(file, ".gif", ".apng")}
		if rest, _, ok := naming.Numbered(source.Stem(file)); ok && r.Frames == 1 && err == nil {
			key := naming.PhraseOf(rest).String() + strings.ToLower(path.Ext(file))
			if i, begun := sequences[key]; begun {
				all := &reels[i]
				all.files, all.Frames = append(all.files, file), all.Frames+1
				all.name, all.Size = naming.PhraseOf(rest), image.Pt(max(all.Size.X, r.Size.X), max(all.Size.Y, r.Size.Y))
				continue
			}
			if sequences[key] = len(reels); !r.animated {
				r.name = naming.PhraseOf(rest)
			}
		}
		reels = append(reels, r)
	}
	for _, r := range reels {
		slices.SortStableFunc(r.files, source.ByNumber)
	}
	return reels
}

// Folders holds the reels of a source, by their folder.
type Folders map[string][]reel

// Reels gives the reels of each folder that may be a creature. Where folders
// are named for clips, as in walk/0.png or walk/left/0.png, theirs count as their parent's.
func Reels(src *source.Source) Folders {
	reels, children := map[string][]reel{}, map[string][]string{}
	for _, dir := range slices.Sorted(maps.Keys(src.ByDir)) {
		if reels[dir] = reelsIn(src, dir); reels[dir] == nil {
			continue
		}
		for ; dir != "." && !slices.Contains(children[path.Dir(dir)], dir); dir = path.Dir(dir) {
			children[path.Dir(dir)] = append(children[path.Dir(dir)], dir)
		}
	}
	var gather func(dir string)
	gather = func(dir string) {
		var clips []string
		named := false
		for _, child := range children[dir] {
			gather(child)
			name := naming.PhraseOf(path.Base(child))
			if reels[child] != nil && !holdsCreature(name, reels[child]) {
				clips = append(clips, child)
				named = named || name.NamesState() || len(name.Without(naming.OneOf(naming.LeftWords, naming.RightWords, naming.FrontWords, naming.AwayWords))) == 0
			}
		}
		for _, child := range clips {
			if named {
				reels[dir] = append(reels[dir], prefixed(naming.PhraseOf(path.Base(child)), reels[child])...)
				delete(reels, child)
			}
		}
	}
	gather(".")
	return reels
}

// holdsCreature reports whether the reels in a folder name states that the folder does not.
func holdsCreature(folder naming.Phrase, reels []reel) bool {
	states := map[string]bool{}
	for _, r := range reels {
		if own := r.name.Without(func(word string) bool { return !naming.StateWords()[word] || slices.Contains(folder, word) }); len(own) > 0 {
			states[own.String()] = true
		}
	}
	onlySide := len(folder.Without(naming.OneOf(naming.LeftWords, naming.RightWords))) == 0
	return !onlySide && (len(states) > 1 || len(states) == 1 && !folder.NamesState())
}

// prefixed names reels after their folder. What tells them apart there stays in the name.
func prefixed(folder naming.Phrase, reels []reel) []reel {
	for i, r := range reels {
		own := r.name.Without(func(word string) bool {
			return slices.Contains(folder, word) || naming.Among(word, naming.FillerWords) ||
				len(reels) == 1 && !naming.StateWords()[word] && !naming.OneOf(naming.LeftWords, naming.RightWords, naming.FrontWords, naming.AwayWords)(word)
		})
		reels[i].name = slices.Concat(folder, own)
	}
	return reels
}
