// Package font draws single lines of text: in the Go fonts by Bigelow & Holmes,
// and in other scripts with glyphs from the system's fonts.
package font

import (
	"image"
	"image/draw"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"
)

// Weight is how heavy the strokes are.
type Weight int

// The weights. Each adds 150 kB to the binary.
const (
	Medium Weight = iota
	Bold
)

func (w Weight) font() *opentype.Font {
	font, err := opentype.Parse([][]byte{gomedium.TTF, gobold.TTF}[w])
	if err != nil {
		panic(err) // the tests parse each
	}
	return font
}

// Face is the built-in font at one size. It keeps what it has drawn, and is for one goroutine.
type Face struct {
	font    *opentype.Font
	buffer  sfnt.Buffer
	capital int
	grid    grid
	glyphs  map[rune]glyph
	lines   map[request]*image.Alpha
}

type request struct {
	text  string
	extra *Glyphs
	limit int
}

// keptLines is more than a menu shows at once, so that repainting makes no garbage.
const keptLines = 32

// New gives the face whose capitals are that many pixels tall.
func New(capital int, weight Weight) *Face {
	f := &Face{font: weight.font(), capital: capital, glyphs: map[rune]glyph{}, lines: map[request]*image.Alpha{}}
	f.grid = newGrid(f.font, &f.buffer, capital)
	return f
}

// CapHeight gives the height of a capital.
func (f *Face) CapHeight() int { return f.capital }

// Has reports whether text shows something, and the built-in font has all of it.
func Has(text string) bool {
	return strings.TrimSpace(string(letters(text))) != "" && len(lacking(text)) == 0
}

// letters gives the characters that take a glyph, composed where they can be.
func letters(text string) []rune {
	return slices.DeleteFunc([]rune(norm.NFC.String(text)), func(r rune) bool {
		return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector)
	})
}

// lacking gives, once each, the characters that the built-in font does not have.
func lacking(text string) []rune {
	beyondASCII := slices.DeleteFunc(letters(text), func(r rune) bool { return r <= unicode.MaxASCII })
	if len(beyondASCII) == 0 {
		return nil
	}
	slices.Sort(beyondASCII)
	font := Medium.font()
	return slices.DeleteFunc(slices.Compact(beyondASCII), func(r rune) bool {
		index, _ := font.GlyphIndex(nil, r)
		return index != 0
	})
}

// Render gives the coverage of one line of text that starts at x = 0 and stands
// on y = 0. Text wider than limit ends in an ellipsis. A character that neither
// the font nor extra has is a box. The caller must not change the result.
func (f *Face) Render(text string, extra *Glyphs, limit int) *image.Alpha {
	key := request{text, extra, max(limit, 0)}
	if f.lines[key] == nil {
		if len(f.lines) == keptLines {
			clear(f.lines)
		}
		f.lines[key] = f.draw(key)
	}
	return f.lines[key]
}

func (f *Face) draw(r request) *image.Alpha {
	var line []glyph
	var ink image.Rectangle
	for _, letter := range letters(r.text) {
		line = append(line, f.glyph(letter, r.extra))
		if ink = stamp(line, nil); ink.Max.X > r.limit {
			break
		}
	}
	for n := len(line) - 1; ink.Max.X > r.limit; n-- {
		if line = line[:max(n, 0)]; n >= 0 {
			line = append(line, f.glyph('…', nil))
		}
		ink = stamp(line, nil)
	}
	coverage := image.NewAlpha(ink)
	stamp(line, coverage)
	return coverage
}

// stamp gives the box of a line's ink, and draws the line if there is somewhere to.
func stamp(line []glyph, onto *image.Alpha) (ink image.Rectangle) {
	var pen image.Point
	for i, g := range line {
		if i == 0 {
			pen.X = max(0, -g.mask.Rect.Min.X)
		}
		area := g.mask.Rect.Add(pen)
		if onto != nil {
			draw.Draw(onto, area, g.mask, g.mask.Rect.Min, draw.Over)
		}
		ink = ink.Union(area)
		pen.X += g.advance
	}
	return ink
}

func (f *Face) glyph(r rune, extra *Glyphs) glyph {
	if extra != nil {
		if shape, there := extra.outlines[r]; there {
			return grid{em: f.grid.em}.rasterize(shape)
		}
	}
	g, known := f.glyphs[r]
	if !known {
		shape, _ := loadOutline(f.font, &f.buffer, r)
		g = f.grid.rasterize(shape)
		f.glyphs[r] = g
	}
	return g
}
