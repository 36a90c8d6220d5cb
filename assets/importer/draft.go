package importer

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"

	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/behavior/species"
)

// draft is a character as an importer describes it, before it has a canvas.
type draft struct {
	src                           *source
	id, name, description, format string
	author, license               string
	illustrated                   bool // known to be; else the art is examined
	gravity                       bool
	faces                         species.Facing
	clips                         map[string]*clip
	moves                         []species.Move
	skipped, warnings, guessed    []string
	load                          load
	treatment                     treatment
	shared                        backdropVote  // of the pictures that belong to no one clip
	removed                       []color.NRGBA // the background that each of those lost, if any
	// scale is the pack's pixels for each of the source's, once the art is fitted.
	scale    float64
	routines int // how many finish has written
	// finish, if set, may add files and change the manifest before it is written.
	finish func(m *manifest.Manifest, files map[string][]byte) error
}

type clip struct {
	from    string // what the source calls it
	frames  []frame
	loop    []int
	poses   int
	speed   float64 // 0 for a stroll that suits the creature's size
	steps   []int   // in the source's pixels, one for each frame; instead of speed
	contact []int
	edge    edge
	exact   bool  // a routine times itself by its frames, so none may be added
	emote   *bool // nil leaves it to the name
	habit
}

// edge says what the origin of a clip's cels touches.
type edge int

const (
	floor    edge = iota // what lies below the origin is cut off
	ledge                // a floor, but what lies below hangs over it
	wall                 // runs through the origin, to the right of the creature
	leftWall             // likewise, to its left: for the twin of a wall clip
	ceiling              // runs through the origin, above the creature
)

type frame struct {
	cel cel
	ms  int
}

func (s *source) newDraft(format, name string) *draft {
	return &draft{
		src: s, id: name, name: name, format: format, clips: map[string]*clip{},
		treatment: s.treatment, scale: cmp.Or(s.treatment.factor, 1),
	}
}

// add joins parts into a clip. Without frames there is no clip, but the caller
// may still set the fields of the result.
func (d *draft) add(name, from string, parts ...[]frame) *clip {
	c := &clip{from: from, frames: slices.Concat(parts...)}
	switch {
	case len(c.frames) == 0:
	case len(d.clips) >= manifest.MaxClips-1: // the last is kept for a walk's twin
		d.skip("%s: a pack has at most %d clips", from, manifest.MaxClips)
	default:
		d.clips[name] = c
	}
	return c
}

func (d *draft) skip(format string, args ...any) { note(&d.skipped, format, args...) }
func (d *draft) warn(format string, args ...any) { note(&d.warnings, format, args...) }

func (d *draft) guess(format string, args ...any) { note(&d.guessed, format, args...) }

// transform replaces every cel, working out each only once.
func (d *draft) transform(change func(cel) cel) {
	change = once(change)
	for _, c := range d.clips {
		c.frames = mapCels(c.frames, change)
	}
}

func (d *draft) cels() []cel {
	var all []frame
	for _, c := range d.clips {
		all = append(all, c.frames...)
	}
	return distinct(all)
}

func distinct(frames []frame) []cel {
	var cels []cel
	seen := map[cel]bool{}
	for _, f := range frames {
		if !seen[f.cel] {
			cels, seen[f.cel] = append(cels, f.cel), true
		}
	}
	return cels
}

func once(change func(cel) cel) func(cel) cel {
	done := map[cel]cel{}
	return func(c cel) cel {
		if done[c] == nil {
			done[c] = change(c)
		}
		return done[c]
	}
}

func mapCels(frames []frame, change func(cel) cel) []frame {
	changed := make([]frame, len(frames))
	for i, f := range frames {
		changed[i] = frame{change(f.cel), f.ms}
	}
	return changed
}

func extent(cels []cel) image.Rectangle {
	var all image.Rectangle
	for _, c := range cels {
		all = all.Union(c.Rect)
	}
	return all
}

// typicalSize is the median width and height, which a leap or a stretch does not sway.
func typicalSize(frames []frame) image.Point {
	var widths, heights []int
	for _, f := range frames {
		if !blank(f.cel) {
			widths, heights = append(widths, f.cel.Rect.Dx()), append(heights, f.cel.Rect.Dy())
		}
	}
	if widths == nil {
		return image.Point{}
	}
	slices.Sort(widths)
	slices.Sort(heights)
	return image.Pt(widths[(len(widths)-1)/2], heights[(len(heights)-1)/2])
}

// grounded moves frames together until the lowest touches the ground, so that
// a hop among them stays a hop.
func grounded(frames []frame) []frame {
	drop := image.Pt(0, -extent(distinct(frames)).Max.Y)
	return mapCels(frames, once(func(c cel) cel { return moved(c, drop) }))
}

// timed shows each of the frames for ms.
func timed(frames []frame, ms int) []frame {
	frames = slices.Clone(frames)
	for i := range frames {
		frames[i].ms = ms
	}
	return frames
}

func first[T any](list []T, n int) []T { return list[:min(n, len(list))] }

func last(frames []frame) []frame { return frames[max(len(frames)-1, 0):] }

func reversed(frames []frame) []frame {
	frames = slices.Clone(frames)
	slices.Reverse(frames)
	return frames
}

// halves lets a walk stop after either foot's stride.
func halves(frames []frame) []int { return slices.Compact([]int{0, len(frames) / 2}) }

// note adds a line to a report, unless it is there already or the report is full.
func note(list *[]string, format string, args ...any) {
	const maxLines = 100
	line := plain.Line(fmt.Sprintf(format, args...), 400)
	if len(*list) >= maxLines {
		line = "and more"
	}
	if !slices.Contains(*list, line) {
		*list = append(*list, line)
	}
}
