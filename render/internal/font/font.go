// Package font is a small rounded typeface for Latin and Cyrillic. Its glyphs
// are pen strokes that are fitted to the pixel grid for each size, so it is
// crisp at fractional scales, where a bitmap font would be the wrong size and
// an unhinted outline font blurred.
package font

import (
	"image"
	"math"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Face is the typeface at one size. It keeps what it has drawn, and
// is for one goroutine.
type Face struct {
	unit           float64 // pixels per unit of the glyph table
	capital, small int     // heights of H and x
	pen, stem      int     // thickness of level and upright strokes
	glyphs         map[rune]*image.Alpha
	lines          map[request]*image.Alpha
}

type request struct {
	text  string
	limit int
}

// keptLines is more than a menu shows at once, so that repainting makes no garbage.
const keptLines = 32

// Weight is how heavy the strokes are.
type Weight int

// The weights.
const (
	Regular Weight = iota
	Medium
	Bold
)

// New gives the face whose capitals are that many pixels tall.
func New(capital int, weight Weight) *Face {
	f := &Face{capital: capital, small: (capital*3 + 2) / 4, glyphs: map[rune]*image.Alpha{}, lines: map[request]*image.Alpha{}}
	switch weight {
	case Regular:
		f.pen = max(1, (capital+5)/9)
		f.stem = f.pen
	case Medium:
		f.pen = max(1, (capital+2)/7)
		f.stem = max(2, f.pen)
	case Bold:
		f.pen = max(1, (capital+2)/6)
		f.stem = f.pen + 1
	}
	f.unit = float64(capital-f.pen) / capHeight
	return f
}

// CapHeight gives the height of a capital.
func (f *Face) CapHeight() int { return f.capital }

// Has reports whether text shows something, and every character of it can be drawn.
func Has(text string) bool {
	visible := false
	for _, r := range norm.NFKD.String(text) {
		if unicode.IsSpace(r) {
			continue
		}
		if _, ok := definition(r); !ok {
			return false
		}
		visible = visible || !isMark(r)
	}
	return visible
}

// Render gives the coverage of one line of text that starts at x = 0 and stands
// on y = 0. Text wider than limit ends in an ellipsis. Characters that cannot
// be drawn are left out. The caller must not change the result.
func (f *Face) Render(text string, limit int) *image.Alpha {
	key := request{text, limit}
	if f.lines[key] == nil {
		if len(f.lines) == keptLines {
			clear(f.lines)
		}
		f.lines[key] = f.draw(text, limit)
	}
	return f.lines[key]
}

func (f *Face) draw(text string, limit int) *image.Alpha {
	var line []placed
	for _, l := range f.letters(text, limit) {
		line = f.place(line, l)
	}
	if lineWidth(line) > limit {
		line = f.shorten(line, limit)
	}
	var box image.Rectangle
	for _, p := range line {
		box = box.Union(p.shape.Rect.Add(p.origin))
	}
	coverage := image.NewAlpha(box)
	for _, p := range line {
		stamp(coverage, p.shape, p.origin)
	}
	return coverage
}

// letter is a glyph with its marks.
type letter struct {
	shape      *image.Alpha
	startsWord bool
}

type placed struct {
	letter
	origin image.Point
}

// letters stops once there are more than would fit in limit.
func (f *Face) letters(text string, limit int) (letters []letter) {
	const maxMarks = 2 // as in Vietnamese; more would climb into the line above
	var base rune
	marks, spaced := 0, false
	for _, r := range norm.NFKD.String(text) {
		shape := f.glyph(r)
		switch {
		case isMark(r):
			if shape == nil || base == 0 || marks == maxMarks {
				continue
			}
			last := &letters[len(letters)-1]
			if r == caron && strings.ContainsRune("dltL", base) {
				last.shape, marks = f.attachTick(last.shape), maxMarks
				continue
			}
			if marks == 0 && isAbove(r) {
				last.shape = f.glyph(dotless(base))
			}
			last.shape = f.attach(last.shape, r)
			marks++
		case shape == nil:
			base, spaced = 0, spaced || unicode.IsSpace(r)
		case len(letters) > limit:
			return letters
		default:
			letters = append(letters, letter{shape, spaced})
			base, marks, spaced = r, 0, false
		}
	}
	return letters
}

func dotless(r rune) rune {
	switch {
	case strings.ContainsRune("iі", r): // Latin and Cyrillic
		return 'ı'
	case r == 'j':
		return 'ȷ'
	}
	return r
}

// glyph gives nil for a character that the table lacks.
func (f *Face) glyph(r rune) *image.Alpha {
	shape, known := f.glyphs[r]
	if !known {
		if text, ok := definition(r); ok {
			if strokes, err := parseOutline(text); err == nil {
				shape = f.rasterize(strokes)
			}
		}
		f.glyphs[r] = shape
	}
	return shape
}

func (f *Face) place(line []placed, l letter) []placed {
	x := lineWidth(line)
	if len(line) > 0 {
		x += f.gap(line[len(line)-1].shape, l.shape)
		if l.startsWord {
			x += int(math.Round(5 * f.unit))
		}
	}
	return append(line, placed{l, image.Pt(x-l.shape.Rect.Min.X, 0)})
}

func lineWidth(line []placed) int {
	if len(line) == 0 {
		return 0
	}
	last := line[len(line)-1]
	return last.origin.X + last.shape.Rect.Max.X
}

func (f *Face) shorten(line []placed, limit int) []placed {
	dot := f.glyph('.')
	pitch := f.stem + f.pen
	for len(line) > 0 && lineWidth(line)+3*pitch > limit {
		line = line[:len(line)-1]
	}
	if 3*pitch > limit {
		return nil
	}
	for range 3 {
		line = append(line, placed{letter{shape: dot}, image.Pt(lineWidth(line)+f.pen, 0)})
	}
	return line
}
