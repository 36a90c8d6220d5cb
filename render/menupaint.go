package render

import (
	"strconv"

	"mochi/render/internal/font"
)

const (
	greyed   = 0x60 // the opacity of a disabled item's art
	maxMarks = 10   // more would leave no room for the title
)

// look is what a menu is painted with.
type look struct {
	colors                   scheme
	titleFont, body, caption *font.Face
	portraits                map[*Picture]Target
}

func newLook(theme Theme, scale Scale) look {
	face := func(capital float64, weight font.Weight) *font.Face {
		const leastReadable = 7
		return font.New(max(int(capital*scale.Float()), leastReadable), weight)
	}
	return look{
		colors:    theme.scheme(),
		titleFont: face(12, font.Bold), body: face(10, font.Medium), caption: face(9, font.Medium),
		portraits: map[*Picture]Target{},
	}
}

// Paint replaces all of dst, whose size is Size at the view's scale.
func (v *MenuView[A]) Paint(dst Target) {
	dst.clear()
	p := painter{dst: dst, clip: dst.bounds(), pixel: v.pixel}
	v.paintCard(p)
	if !v.header.Empty() {
		v.paintHeader(p)
	}
	for i, part := range v.parts {
		if area, visible := v.place(part); !visible.Empty() {
			v.paintPart(p.within(visible), part, area, i == v.highlight)
		}
	}
	if v.highlight != none && v.parts[v.highlight].role == tile {
		v.paintWholeName(p.within(v.window), v.parts[v.highlight])
	}
}

func (v *MenuView[A]) paintCard(p painter) {
	card := Rect[Device]{Max: v.size}
	p.rounded(card, cardCorner, v.colors.edgeShaded)
	p.within(box(0, 0, card.Max.X-6*p.pixel, card.Max.Y-6*p.pixel)).rounded(card, cardCorner, v.colors.edgeLit)
	v.paintFace(p, v.colors.cardLit, v.colors.card, v.colors.cardDim)
}

// paintFace fills the inside of the card, lit from the upper left.
func (v *MenuView[A]) paintFace(p painter, lit, base, dim argb) {
	face := Rect[Device]{Max: v.size}.inset(p.pixel)
	p.rounded(face, faceCorner, dim)
	face.Max = face.Max.Sub(Point[Device]{p.pixel, p.pixel})
	p.rounded(face, faceCorner, lit)
	face.Min = face.Min.Add(Point[Device]{p.pixel, p.pixel})
	p.rounded(face, faceCorner, base)
}

func (v *MenuView[A]) paintHeader(p painter) {
	c, band := &v.colors, v.header
	v.paintFace(p.within(band), c.bandLit, c.band, c.bandDim)

	// An awning's hem, with a scallop in the middle so that both ends match.
	size := scallop.size()
	size = Point[Device]{size.X * p.pixel, size.Y * p.pixel}
	hem := p.within(box(p.pixel, band.Max.Y-p.pixel, band.Max.X-p.pixel, v.window.Min.Y))
	for x := (band.Max.X-size.X)/2%size.X - size.X; x < band.Max.X; x += size.X {
		hem.stencil(RectAt(Point[Device]{x, band.Max.Y}, size), scallop, c.bandDim, opaque)
		hem.within(box(2*p.pixel, 0, band.Max.X-2*p.pixel, v.size.Y)).
			stencil(RectAt(Point[Device]{x, band.Max.Y - p.pixel}, size), scallop, c.band, opaque)
	}

	margin := v.scale.ToDevice(cardPadding) + symbolIndent*p.pixel
	line := box(margin, 2*p.pixel, band.Max.X-margin, band.Max.Y)
	width := fullMark.size().X * p.pixel
	for i := min(v.menu.MaxMarks, maxMarks) - 1; i >= 0; i-- {
		mark := emptyMark
		if i < v.menu.Marks {
			mark = fullMark
		}
		p.stencil(box(line.Max.X-width, line.Min.Y, line.Max.X, line.Max.Y), mark, c.emptyMark, opaque)
		line.Max.X -= width + p.pixel
	}
	line.Max.X -= p.pixel
	if v.above != nil {
		line.Min.X += symbolWidth*p.pixel + v.scale.ToDevice(labelGap)
	}
	p.text(line, v.titleFont, v.menu.Title, v.menu.TitleFont, c.title, alignLeft)
}

func (v *MenuView[A]) paintPart(p painter, part part, area Rect[Device], highlighted bool) {
	c := &v.colors
	switch part.role {
	case entry:
		if highlighted {
			p.outlined(area, rowCorner, c.hoverEdge, c.hover)
		}
		item := v.itemOf(part)
		area.Max.X -= v.scale.ToDevice(rowPadding)
		if item.Kind == Check {
			area.Max.X = v.paintSwitch(p, area, item) - 2*p.pixel
		}
		if item.Kind == Submenu {
			area.Max.X -= 5 * p.pixel
			p.stencil(box(area.Max.X, area.Min.Y, area.Max.X+5*p.pixel, area.Max.Y), arrowRight, c.chosen, opaque)
		}
		v.paintLabel(p, area, item)
	case heading:
		v.paintHeading(p, part, area)
	case rule:
		dots := area.Size().X/(2*p.pixel) - 3
		line := centred(area, Point[Device]{(2*dots - 1) * p.pixel, p.pixel})
		for x := line.Min.X; x < line.Max.X; x += 2 * p.pixel {
			p.fill(box(x, line.Min.Y, x+p.pixel, line.Max.Y), c.rule)
		}
	case segment:
		v.paintSegment(p, part, area, highlighted)
	case tile:
		v.paintTile(p, part, area, highlighted)
	case pager, scroller, wayBack:
		v.paintArrow(p, part, area, highlighted)
	}
}

// inks gives the colour of text and the opacity of art.
func (v *MenuView[A]) inks(enabled bool) (text argb, opacity uint8) {
	if enabled {
		return v.colors.text, opaque
	}
	return v.colors.faintText, greyed
}

func (v *MenuView[A]) paintLabel(p painter, row Rect[Device], item *Item[A]) {
	text, opacity := v.inks(!item.Disabled)
	symbol := box(row.Min.X+symbolIndent*p.pixel, row.Min.Y, row.Min.X+(symbolIndent+symbolWidth)*p.pixel, row.Max.Y)
	p.stencil(symbol, item.Symbol.stencil(), 0, opacity)
	if row.Min.X = symbol.Min.X; item.Symbol != NoSymbol {
		row.Min.X = symbol.Max.X + v.scale.ToDevice(labelGap)
	}
	p.text(row, v.body, item.Label, item.Font, text, alignLeft)
}

// paintSwitch draws a switch at the right end of row, and gives its left edge.
func (v *MenuView[A]) paintSwitch(p painter, row Rect[Device], item *Item[A]) Device {
	c := &v.colors
	size := Point[Device]{15 * p.pixel, 8 * p.pixel}
	row.Min.X = row.Max.X - size.X
	track := centred(row, size)
	knob := RectAt(track.Min, Point[Device]{size.Y, size.Y})
	edge, inner, knobEdge, knobFace := c.offEdge, c.well, rosewood, c.knob
	if item.Checked {
		knob = knob.Add(Point[Device]{X: size.X - size.Y})
		edge, inner, knobEdge, knobFace = leafShade, leafLight, leafEdge, sheen
	}
	if item.Disabled {
		edge, inner, knobEdge, knobFace = c.rule, c.well, c.rule, c.card
	}
	p.outlined(track, rowCorner, edge, inner)
	p.outlined(knob, rowCorner, knobEdge, knobFace)
	return track.Min.X
}

func (v *MenuView[A]) paintHeading(p painter, part part, row Rect[Device]) {
	px := v.scale.ToDevice
	item := v.itemOf(part)
	v.paintLabel(p, box(row.Min.X, row.Min.Y, part.labelEnd-p.pixel, row.Max.Y), item)
	if item.Kind == Choice {
		p.rounded(box(part.labelEnd, row.Min.Y+px(2), row.Max.X-px(rowPadding), row.Max.Y-px(2)), rowCorner, v.colors.well)
	} else if _, _, pages := v.grid(part.item); pages > 1 {
		text, _ := v.inks(!item.Disabled)
		count := strconv.Itoa(v.pages[part.item]+1) + "/" + strconv.Itoa(pages)
		p.text(box(part.labelEnd, row.Min.Y, row.Max.X, row.Max.Y), v.caption, count, nil, text, alignCentre)
	}
}

func (v *MenuView[A]) paintSegment(p painter, part part, area Rect[Device], highlighted bool) {
	c, item := &v.colors, v.itemOf(part)
	text, _ := v.inks(v.enabled(part))
	switch {
	case item.Checked && !v.enabled(part):
		p.rounded(area, rowCorner, c.rule)
	case item.Checked && highlighted:
		p.outlined(area, rowCorner, c.chosenEdge, c.chosen)
		text = c.chosenText
	case item.Checked:
		p.rounded(area, rowCorner, c.chosen)
		text = c.chosenText
	case highlighted:
		p.outlined(area, rowCorner, c.hoverEdge, c.hover)
	}
	p.text(area, v.body, item.Label, item.Font, text, alignCentre)
}

func (v *MenuView[A]) paintTile(p painter, part part, area Rect[Device], highlighted bool) {
	c, item := &v.colors, v.itemOf(part)
	text, opacity := v.inks(v.enabled(part))
	switch {
	case highlighted:
		p.outlined(area, tileCorner, c.hoverEdge, c.hover)
	case item.Checked:
		p.outlined(area, tileCorner, c.tileEdge, c.tile)
	default:
		p.rounded(area, tileCorner, c.well)
	}
	inside := area.inset(2 * p.pixel)
	ground := area.Max.Y - v.scale.ToDevice(captionHeight)
	stage := box(area.Min.X+p.pixel, ground-v.portraitRoom(), area.Max.X-p.pixel, ground)
	if (Sprite{Picture: item.Picture}).blank() {
		p.stencil(stage.Add(Point[Device]{Y: stage.Size().Y / 6}), noPortrait, c.offEdge, opacity)
	} else {
		portrait := v.portrait(item.Picture, stage.Size())
		p.picture(Point[Device]{centred(stage, portrait.Size).Min.X, ground - portrait.Size.Y}, portrait, opacity)
	}
	p.text(v.captionBox(area), v.caption, item.Label, item.Font, text, alignCentre)
	if item.Checked {
		side := outBadge.size().X * p.pixel
		p.stencil(box(inside.Max.X-side, inside.Min.Y, inside.Max.X, inside.Min.Y+side), outBadge, 0, opacity)
	}
}

func (v *MenuView[A]) captionBox(tile Rect[Device]) Rect[Device] {
	return box(tile.Min.X+2*v.pixel, tile.Max.Y-v.scale.ToDevice(captionHeight), tile.Max.X-2*v.pixel, tile.Max.Y-v.pixel)
}

// paintWholeName lets a caption that its tile cuts short run over its neighbours'.
// Packs from one source often differ only in the end of their names.
func (v *MenuView[A]) paintWholeName(p painter, part part) {
	area, _ := v.place(part)
	item, caption, margin := v.itemOf(part), v.captionBox(area), 3*p.pixel
	width := Device(v.caption.Render(item.Label, item.Font, int(v.window.Size().X-2*margin)).Rect.Max.X)
	if width <= caption.Size().X {
		return
	}
	plate := centred(caption, Point[Device]{max(width+2*margin, area.Size().X), caption.Size().Y})
	plate.Max.Y = area.Max.Y
	plate = plate.Add(Point[Device]{X: max(v.window.Min.X-plate.Min.X, 0) + min(v.window.Max.X-plate.Max.X, 0)})
	p.outlined(plate, rowCorner, v.colors.hoverEdge, v.colors.hover)
	text, _ := v.inks(true)
	p.text(box(plate.Min.X+margin, caption.Min.Y, plate.Max.X-margin, caption.Max.Y), v.caption, item.Label, item.Font, text, alignCentre)
}

// portrait keeps about a page of fitted pictures, since every hover repaints.
func (l *look) portrait(picture *Picture, room Point[Device]) Target {
	const kept = 12
	fitted, ok := l.portraits[picture]
	if !ok || fitted.Size.X > room.X {
		if len(l.portraits) >= kept {
			clear(l.portraits)
		}
		fitted = fit(picture, room)
		l.portraits[picture] = fitted
	}
	return fitted
}

func (v *MenuView[A]) paintArrow(p painter, part part, area Rect[Device], highlighted bool) {
	c := &v.colors
	if part.role == wayBack { // all of the header can be clicked, but only the arrow shows it
		area.Max.X = area.Min.X + (symbolWidth+2*symbolIndent)*p.pixel
	}
	if highlighted {
		p.outlined(area, rowCorner, c.hoverEdge, c.hover)
	} else if part.role == scroller {
		p.rounded(area, rowCorner, c.well)
	}
	back, forth := arrowLeft, arrowRight
	if part.role == scroller {
		back, forth = arrowUp, arrowDown
	}
	arrow, tint := forth, c.chosen
	if part.child < 0 {
		arrow = back
	}
	if !v.enabled(part) {
		tint = c.rule
	}
	p.stencil(area, arrow, tint, opaque)
}
