package importer

import (
	"cmp"
	"image"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// reel is the files of one clip: an animated image, or numbered stills.
type reel struct {
	name  phrase
	files []string
	footage
	animated bool
	err      error
}

func (r reel) from() string {
	if len(r.files) > 1 {
		return path.Base(r.files[0]) + " to " + path.Base(r.files[len(r.files)-1])
	}
	return path.Base(r.files[0])
}

func isImage(file string) bool { return hasExt(file, ".gif", ".png", ".apng", ".webp") }

// numbered splits the number of a frame off a name such as "Walk (12)" or "03-walk".
func numbered(name string) (rest string, number int, ok bool) {
	name = strings.TrimRight(name, ") ]")
	rest = strings.TrimRight(name, digits)
	spelled := name[len(rest):]
	if spelled == "" {
		rest = strings.TrimLeft(name, digits)
		spelled = name[:len(name)-len(rest)]
	}
	number, err := strconv.Atoi(spelled)
	return rest, number, err == nil
}

// reelsIn measures the images of one folder, and puts numbered stills together.
func reelsIn(src *source, dir string) (reels []reel) {
	sequences := map[string]int{}
	for _, file := range slices.Sorted(slices.Values(src.byDir[dir])) {
		if !isImage(file) {
			continue
		}
		r := reel{name: phraseOf(stem(file)), files: []string{file}}
		r.footage, r.err = src.measure(file)
		r.animated = r.frames > 1 || hasExt(file, ".gif", ".apng")
		if rest, _, ok := numbered(stem(file)); ok && r.frames == 1 && r.err == nil {
			key := phraseOf(rest).String() + strings.ToLower(path.Ext(file))
			if i, begun := sequences[key]; begun {
				all := &reels[i]
				all.files, all.frames = append(all.files, file), all.frames+1
				all.name, all.size = phraseOf(rest), image.Pt(max(all.size.X, r.size.X), max(all.size.Y, r.size.Y))
				continue
			}
			if sequences[key] = len(reels); !r.animated {
				r.name = phraseOf(rest)
			}
		}
		reels = append(reels, r)
	}
	for _, r := range reels {
		slices.SortStableFunc(r.files, func(a, b string) int {
			_, m, _ := numbered(stem(a))
			_, n, _ := numbered(stem(b))
			return cmp.Compare(m, n)
		})
	}
	return reels
}

// allReels gives the reels of each folder that may be a creature. Where folders
// are named for clips, as in walk/0.png or walk/left/0.png, theirs count as their parent's.
func allReels(src *source) map[string][]reel {
	reels, children := map[string][]reel{}, map[string][]string{}
	for _, dir := range slices.Sorted(maps.Keys(src.byDir)) {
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
			name := phraseOf(path.Base(child))
			if reels[child] != nil && !holdsCreature(name, reels[child]) {
				clips = append(clips, child)
				named = named || name.namesState() || len(name.without(oneOf(leftWords, rightWords, frontWords, awayWords))) == 0
			}
		}
		for _, child := range clips {
			if named {
				reels[dir] = append(reels[dir], prefixed(phraseOf(path.Base(child)), reels[child])...)
				delete(reels, child)
			}
		}
	}
	gather(".")
	return reels
}

// holdsCreature reports whether the reels in a folder name states that the folder does not.
func holdsCreature(folder phrase, reels []reel) bool {
	states := map[string]bool{}
	for _, r := range reels {
		if own := r.name.without(func(word string) bool { return !stateWords()[word] || slices.Contains(folder, word) }); len(own) > 0 {
			states[own.String()] = true
		}
	}
	onlySide := len(folder.without(oneOf(leftWords, rightWords))) == 0
	return !onlySide && (len(states) > 1 || len(states) == 1 && !folder.namesState())
}

// prefixed names reels after their folder. What tells them apart there stays in the name.
func prefixed(folder phrase, reels []reel) []reel {
	for i, r := range reels {
		own := r.name.without(func(word string) bool {
			return slices.Contains(folder, word) || among(word, fillerWords) ||
				len(reels) == 1 && !stateWords()[word] && !oneOf(leftWords, rightWords, frontWords, awayWords)(word)
		})
		reels[i].name = slices.Concat(folder, own)
	}
	return reels
}
