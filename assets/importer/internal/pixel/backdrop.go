package pixel

import (
	"image"
	"image/color"
	"slices"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/internal/look"
)

func Alike(a, b color.NRGBA) bool {
	const tolerance = 12
	return a.A == 255 && look.Contrast(a, b) <= tolerance
}

func countAlike(all []color.NRGBA, colour color.NRGBA) int {
	return len(lists.Filter(all, func(c color.NRGBA) bool { return Alike(c, colour) }))
}

// BackdropVote decides whether a clip was saved on a plain background. No single
// frame can tell: encoders leave holes in it, and the creature may cover its edge.
type BackdropVote struct {
	candidates []color.NRGBA // of the frames that are boxed from edge to edge, around a drawing
	borders    []color.NRGBA
	frames     int
}

// Add counts the visible part of a frame whose whole area is screen.
func (v *BackdropVote) Add(view *image.NRGBA, screen image.Rectangle) {
	if Blank(view) {
		return
	}
	v.frames++
	colour, boxed := plainBorder(view)
	if !boxed {
		return
	}
	v.borders = append(v.borders, colour)
	area := view.Rect.Dx() * view.Rect.Dy()
	if countAlike(v.candidates, colour) > 0 || area*10 < screen.Dx()*screen.Dy()*9 {
		return
	}
	others := 0
	for y := view.Rect.Min.Y; y < view.Rect.Max.Y; y++ {
		for x := view.Rect.Min.X; x < view.Rect.Max.X; x++ {
			if p := view.NRGBAAt(x, y); p.A != 0 && !Alike(p, colour) {
				others++
			}
		}
		if others*20 >= area || others >= 256 {
			v.candidates = append(v.candidates, colour)
			return
		}
	}
}

// Result gives the colour that boxes at least half of the frames, or a transparent one.
func (v *BackdropVote) Result() (color.NRGBA, bool) {
	for _, colour := range v.candidates {
		if 2*countAlike(v.borders, colour) >= v.frames {
			return colour, true
		}
	}
	return color.NRGBA{}, false
}

func eachBorderPixel(r image.Rectangle, visit func(x, y int)) {
	for x := r.Min.X; x < r.Max.X; x++ {
		visit(x, r.Min.Y)
		visit(x, r.Max.Y-1)
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		visit(r.Min.X, y)
		visit(r.Max.X-1, y)
	}
}

// plainBorder gives the colour of a box: one that has most of the border, and
// whose corners are filled, unlike those of an outline.
func plainBorder(img *image.NRGBA) (color.NRGBA, bool) {
	r, at := img.Rect, img.NRGBAAt
	corners := []color.NRGBA{at(r.Min.X, r.Min.Y), at(r.Max.X-1, r.Min.Y), at(r.Min.X, r.Max.Y-1), at(r.Max.X-1, r.Max.Y-1)}
	if filled := lists.Filter(corners, func(c color.NRGBA) bool { return c.A == 255 }); len(filled) >= 3 {
		var border []color.NRGBA
		eachBorderPixel(r, func(x, y int) { border = append(border, at(x, y)) })
		if i := slices.IndexFunc(filled, func(c color.NRGBA) bool { return countAlike(border, c) > r.Dx()+r.Dy() }); i >= 0 {
			return filled[i], true
		}
	}
	return color.NRGBA{}, false
}

// ClearBackdrop makes the background transparent, from the border inward and
// across any holes in it.
func ClearBackdrop(img *image.NRGBA, backdrop color.NRGBA) {
	cleared := color.NRGBA{R: 1} // crop turns it into plain transparency
	var edge, next []image.Point
	visit := func(x, y int) {
		if p := img.NRGBAAt(x, y); p != cleared && (p.A == 0 || Alike(p, backdrop)) && image.Pt(x, y).In(img.Rect) {
			img.SetNRGBA(x, y, cleared)
			next = append(next, image.Pt(x, y))
		}
	}
	for eachBorderPixel(img.Rect, visit); len(next) > 0; {
		edge, next = next, edge[:0]
		for _, p := range edge {
			visit(p.X-1, p.Y)
			visit(p.X+1, p.Y)
			visit(p.X, p.Y-1)
			visit(p.X, p.Y+1)
		}
	}
}
