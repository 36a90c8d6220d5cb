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

// CanDraw reports whether text shows something and the font has all of it:
// Latin with its accents, and Cyrillic. Drawing leaves other characters out.
func CanDraw(text string) bool { return font.Has(text) }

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
	return font.New(textCapHeight*max(zoom, 1), font.Regular).Render(text, math.MaxInt)
}
