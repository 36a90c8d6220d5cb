package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"mochi/render/internal/font"
)

// A line of DrawText at zoom 1.
const (
	textCapHeight = 9
	textBaseline  = 11
	textHeight    = 14
)

// CanDraw reports whether text shows something and the built-in font has all of
// it: European Latin, Greek and Cyrillic. Any other character is drawn as a box.
func CanDraw(text string) bool { return font.Has(text) }

// Font holds characters that the built-in font lacks. It never changes.
type Font = font.Glyphs

// FontFor gives what it takes to draw text, or nil if the system's fonts cannot.
// Unless CanDraw, it runs fc-match and reads files, so it is not for the loop.
func FontFor(text string) *Font { return font.Find(text) }

// DrawText draws one line, TextWidth by TextHeight, with its top left corner at at.
func DrawText(dst *image.NRGBA, at image.Point, text string, c color.NRGBA, zoom int) {
	line := plainLine(text, zoom)
	area := line.Rect.Add(at).Add(image.Pt(0, textBaseline*zoom))
	draw.DrawMask(dst, area, image.NewUniform(c), image.Point{}, line, line.Rect.Min, draw.Over)
}

// TextWidth gives the width of what DrawText draws.
func TextWidth(text string, zoom int) int { return plainLine(text, zoom).Rect.Max.X }

// TextHeight gives the height of a line of DrawText.
func TextHeight(zoom int) int { return textHeight * zoom }

func plainLine(text string, zoom int) *image.Alpha {
	return font.New(textCapHeight*max(zoom, 1), font.Medium).Render(text, nil, math.MaxInt)
}
