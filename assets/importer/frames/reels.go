package frames

import (
	"cmp"
	"image"
	"maps"
	"path"
	"slices"
	"strings"

	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/source"
)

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
	for _, file := range src.ByDir[dir] {
		if !source.IsImage(file) {
			continue
		}
		r := reel{name: naming.PhraseOf(source.Stem(file)), files: []string{file}}
		var err error
		r.Footage, err = src.Measure(file)
		r.animated = r.Frames > 1 || source.HasExt(file, ".gif", ".apng")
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
		slices.SortStableFunc(r.files, func(a, b string) int {
			_, m, _ := naming.Numbered(source.Stem(a))
			_, n, _ := naming.Numbered(source.Stem(b))
			return cmp.Compare(m, n)
		})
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
