package render

// The menu's measures.
const (
	menuWidth     Logical = 228
	headerHeight  Logical = 34
	rowHeight     Logical = 28
	ruleHeight    Logical = 8
	cardPadding   Logical = 8
	rowPadding    Logical = 6
	labelGap      Logical = 8
	segmentWidth  Logical = 29 // at least
	pagerWidth    Logical = 18
	pageTextWidth Logical = 38
	tileGap       Logical = 4
	captionHeight Logical = 20
	scrollHeight  Logical = 18

	symbolIndent = 3 // art pixels

	// portraitHeight is in art pixels: the built-in creatures fit unshrunk.
	portraitHeight = 52
	maxTileRows    = 2
	maxTileColumns = 3

	// GalleryPage is how many children a Gallery shows at once, if the menu has room.
	GalleryPage = maxTileRows * maxTileColumns
)

// role is what a part of the menu is.
type role int

const (
	entry    role = iota // a Button, a Check or a Submenu
	heading              // the label of a Choice or a Gallery
	rule                 // a Separator
	segment              // a child of a Choice
	tile                 // a child of a Gallery
	pager                // turns a Gallery's page
	scroller             // scrolls the body, and is not part of it
	wayBack              // leaves a Submenu, and is not part of the body either
)

// part is one rectangle of the menu.
type part struct {
	role        role
	area        Rect[Device] // before scrolling
	item, child int          // child is a direction for an arrow
	labelEnd    Device       // of a heading
}

// fixed reports a part that does not scroll.
func (p part) fixed() bool { return p.role == scroller || p.role == wayBack }

// layout is where everything is.
type layout struct {
	size     Point[Device]
	header   Rect[Device] // empty without a title or marks
	window   Rect[Device] // shows the body
	overflow Device       // how far the body can scroll
	tileRows int
	parts    []part
}

// arrange fits the menu into maxHeight: with fewer tiles to a page, and
// failing that by scrolling.
func (v *MenuView[A]) arrange(maxHeight Logical) {
	px := v.scale.ToDevice
	step := v.scale.Step()
	var height Logical
	for v.tileRows = maxTileRows; ; v.tileRows-- {
		height = v.scale.Pad(v.scale.Cover(v.placeParts() + px(cardPadding)))
		if maxHeight <= 0 || height <= maxHeight {
			break
		}
		if v.tileRows == 1 {
			least := v.scale.Pad(v.scale.Cover(v.window.Min.Y) + rowHeight + scrollHeight + cardPadding)
			if limit := max(maxHeight/step*step, least); limit < height {
				height = limit
				v.addScrollers(px(height) - px(cardPadding))
			}
			break
		}
	}
	v.logicalSize = Point[Logical]{v.scale.Pad(menuWidth), height}
	v.size = v.scale.PointToDevice(v.logicalSize)
}

// arrangeSubmenu keeps the popup's size, and scrolls if that is too low.
func (v *MenuView[A]) arrangeSubmenu() {
	px := v.scale.ToDevice
	v.layout = layout{size: v.size, tileRows: 1}
	if bottom := v.size.Y - px(cardPadding); v.placeParts() > bottom {
		v.addScrollers(bottom)
	}
	area := box(v.window.Min.X, 3*v.pixel, v.window.Max.X, v.header.Max.Y-v.pixel)
	v.parts = append(v.parts, part{role: wayBack, area: area, child: -1})
}

// placeParts lays out the header and the whole body, and gives the body's bottom.
func (v *MenuView[A]) placeParts() Device {
	px := v.scale.ToDevice
	width := px(v.scale.Pad(menuWidth))
	top := px(cardPadding)
	if v.menu.Title != "" || v.menu.MaxMarks > 0 || v.above != nil {
		v.header = box(0, 0, width, px(headerHeight))
		top = v.header.Max.Y + 4*v.pixel
	}
	v.parts = v.parts[:0]
	row := box(px(cardPadding), top, width-px(cardPadding), top)
	for i, item := range v.menu.Items {
		row.Min.Y, row.Max.Y = row.Max.Y, row.Max.Y+px(rowHeight)
		switch item.Kind {
		case Button, Check, Submenu:
			v.parts = append(v.parts, part{role: entry, area: row, item: i})
		case Separator:
			row.Max.Y = row.Min.Y + px(ruleHeight)
			v.parts = append(v.parts, part{role: rule, area: row, item: i})
		case Choice:
			v.placeChoice(i, row)
		case Gallery:
			row.Max.Y = v.placeGallery(i, row)
		}
	}
	v.window = box(row.Min.X, top, row.Max.X, row.Max.Y)
	return row.Max.Y
}

func (v *MenuView[A]) placeChoice(item int, row Rect[Device]) {
	px := v.scale.ToDevice
	room := row.Size().X * 3 / 5
	edges, total := []Device{0}, Device(0)
	for _, child := range v.menu.Items[item].Children {
		label := Device(v.body.Render(child.Label, child.Font, int(room)).Rect.Max.X)
		total += max(px(segmentWidth), label+2*px(rowPadding))
		edges = append(edges, total)
	}
	width := min(total, room)
	left := row.Max.X - px(rowPadding) - width
	v.parts = append(v.parts, part{role: heading, area: row, item: item, labelEnd: left})
	for i := range len(edges) - 1 {
		area := box(left+edges[i]*width/total, row.Min.Y+px(2), left+edges[i+1]*width/total, row.Max.Y-px(2))
		v.parts = append(v.parts, part{role: segment, area: area, item: item, child: i})
	}
}

// grid gives the shape of each of a Gallery's pages, and their number.
func (v *MenuView[A]) grid(item int) (columns, rows, pages int) {
	count := len(v.menu.Items[item].Children)
	columns = maxTileColumns
	if count <= 2 || count == 4 {
		columns = 2
	}
	rows = min(ceilDiv(count, columns), v.tileRows)
	return columns, rows, ceilDiv(count, max(columns*rows, 1))
}

// placeGallery places the tiles of every page, each page on top of the others,
// and gives their bottom.
func (v *MenuView[A]) placeGallery(item int, row Rect[Device]) Device {
	px := v.scale.ToDevice
	columns, rows, pages := v.grid(item)
	label := part{role: heading, area: row, item: item, labelEnd: row.Max.X}
	if pages > 1 {
		label.labelEnd -= 2*px(pagerWidth) + px(pageTextWidth)
	}
	v.parts = append(v.parts, label)
	if pages > 1 {
		back := RectAt(Point[Device]{label.labelEnd, row.Min.Y + px(2)}, Point[Device]{px(pagerWidth), row.Size().Y - 2*px(2)})
		forth := back.Add(Point[Device]{X: px(pagerWidth) + px(pageTextWidth)})
		v.parts = append(v.parts, part{role: pager, area: back, item: item, child: -1}, part{role: pager, area: forth, item: item, child: 1})
	}
	gap := px(tileGap)
	size := Point[Device]{(row.Size().X+gap)/Device(columns) - gap, 3*v.pixel + v.portraitRoom() + px(captionHeight)}
	left := row.Min.X + (row.Size().X+gap-Device(columns)*(size.X+gap))/2
	for i := range v.menu.Items[item].Children {
		at := Point[Device]{left + Device(i%columns)*(size.X+gap), row.Max.Y + px(1) + Device(i/columns%rows)*(size.Y+gap)}
		v.parts = append(v.parts, part{role: tile, area: RectAt(at, size), item: item, child: i})
	}
	return row.Max.Y + Device(rows)*(size.Y+gap)
}

// portraitRoom grows by whole factors, as the pixel art in it does.
func (v *MenuView[A]) portraitRoom() Device {
	if v.scale < Unscaled {
		return v.scale.ToDevice(portraitHeight)
	}
	return portraitHeight * v.scale.ToDevice(1)
}

// addScrollers ends the window early, with arrows for those who have no wheel.
func (v *MenuView[A]) addScrollers(bottom Device) {
	top := bottom - v.scale.ToDevice(scrollHeight)
	v.overflow, v.window.Max.Y = v.window.Max.Y-top, top
	middle := (v.window.Min.X + v.window.Max.X) / 2
	v.parts = append(v.parts,
		part{role: scroller, area: box(v.window.Min.X, top+v.pixel, middle-v.pixel, bottom), child: -1},
		part{role: scroller, area: box(middle+v.pixel, top+v.pixel, v.window.Max.X, bottom), child: 1})
}

// page gives the page that a tile is on.
func (v *MenuView[A]) page(p part) int {
	columns, rows, _ := v.grid(p.item)
	return p.child / (columns * rows)
}

func (v *MenuView[A]) onAnotherPage(p part) bool {
	return p.role == tile && v.page(p) != v.pages[p.item]
}

// place gives where p is drawn now, and the part of that which shows.
func (v *MenuView[A]) place(p part) (area, visible Rect[Device]) {
	switch {
	case p.fixed():
		return p.area, p.area
	case v.onAnotherPage(p):
		return p.area, Rect[Device]{}
	}
	area = p.area.sub(Point[Device]{Y: v.scrolled})
	return area, area.Intersect(v.window)
}
