package shimeji

import (
	"cmp"
	"image"
	"math"
	"regexp"
	"slices"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/pixel"
	"mochi/behavior/species"
)

// lean is one way to hang from the pointer.
type lean struct {
	trail  float64 // how far the feet lag to the right of the pointer
	frames []pixel.Frame
}

// mapHeld sorts the variants of Pinched into hanging straight and trailing to either side.
func (s *shimeji) mapHeld(pinched, resisting *action) {
	const mostVariants, kicks = 32, 8
	var leans []lean
	variants := lists.First(pinched.variants, mostVariants)
	for i, trail := range trails(variants) {
		if frames := s.frames(lists.First(variants[i].poses, mostVariants), false); len(frames) > 0 {
			leans = append(leans, lean{trail, frames})
		}
	}
	struggle := s.frames(lists.First(resisting.usual(), kicks), false)
	if len(leans) == 0 {
		s.Add(species.ClipHeld, resisting.name, struggle)
		return
	}
	slices.SortStableFunc(leans, func(a, b lean) int { return cmp.Compare(math.Abs(a.trail), math.Abs(b.trail)) })
	straight := leans[0]
	if len(straight.frames) == 1 && len(struggle) > 0 {
		s.Add(species.ClipHeld, pinched.name+" and "+resisting.name, pixel.Timed(straight.frames, 2000), struggle)
	} else {
		s.Add(species.ClipHeld, pinched.name, straight.frames)
	}
	var left, right []pixel.Frame
	for _, l := range leans[1:] {
		if l.trail < straight.trail {
			left = append(left, l.frames[0])
		} else if l.trail > straight.trail {
			right = append(right, l.frames[0])
		}
	}
	s.Add(species.ClipHeldLeft, pinched.name, left).Poses = len(left)
	s.Add(species.ClipHeldRight, pinched.name, right).Poses = len(right)
}

// lower moves clips down together, until the first is no higher than the standing
// creature. Shimeji holds the top of the image, so a small one is drawn up there,
// and would leap out of the hand that picks it up.
func (s *shimeji) lower(names ...string) {
	idle, lead := s.Clips[species.ClipIdle], s.Clips[names[0]]
	if idle == nil || lead == nil {
		return
	}
	pose := lead.Frames[0].Cel.Rect
	drop := max(min(idle.Frames[0].Cel.Rect.Min.Y-pose.Min.Y, -pose.Max.Y), 0)
	for _, name := range names {
		if c := s.Clips[name]; c != nil {
			c.Frames = pixel.MapCels(c.Frames, pixel.Once(func(c pixel.Cel) pixel.Cel { return pixel.Moved(c, image.Pt(0, min(drop, -c.Rect.Max.Y))) }))
		}
	}
}

// trails finds the middle of the range that each variant is shown in. It reads
// the bounds out of conditions such as "FootX < mascot.environment.cursor.x-50".
// The first that holds wins, so each range begins where earlier ones end.
func trails(variants []variant) []float64 {
	const beyond = 10 // how far into an open range its middle is taken to be
	comparison := regexp.MustCompile(`(?i)foot\.?x\s*([<>])=?[\s(]*[\w.]*cursor\.x\s*(?:([+-])\s*(\d+))?`)
	floor, ceiling := math.Inf(-1), math.Inf(1)
	middles := make([]float64, len(variants))
	for i, v := range variants {
		low, high := floor, ceiling
		bounds := comparison.FindAllStringSubmatch(v.condition, 2)
		if len(bounds) == 2 { // it names its whole range
			low, high = math.Inf(-1), math.Inf(1)
		}
		for _, bound := range bounds {
			offset, _ := parseNumber(bound[2] + bound[3])
			if bound[1] == "<" {
				high = min(high, offset)
			} else {
				low = max(low, offset)
			}
		}
		switch openLow, openHigh := math.IsInf(low, 0), math.IsInf(high, 0); {
		case openLow && openHigh:
		case openLow:
			middles[i] = high - beyond
		case openHigh:
			middles[i] = low + beyond
		default:
			middles[i] = (low + high) / 2
		}
		if len(bounds) == 1 && bounds[0][1] == "<" {
			floor = max(floor, high)
		} else if len(bounds) == 1 {
			ceiling = min(ceiling, low)
		}
	}
	return middles
}
