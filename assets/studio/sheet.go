package studio

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"time"

	"mochi/assets"
	"mochi/assets/internal/folder"
	"mochi/render"
)

const (
	sheetWidth     = 1800
	sheetSize      = 128
	maxSheetPixels = 64 << 20
	margin, gutter = 16, 4
)

// block is where one clip lies on a contact sheet.
type block struct {
	clip    folder.Clip
	at      image.Point
	columns int
}

// WriteSheet writes a PNG of every frame, labelled with its clip, cell and time.
func WriteSheet(w io.Writer, pack assets.Entry, clips []string) error {
	p, err := newPreviewer(pack, clips, sheetSize)
	if err != nil {
		return err
	}
	line := render.TextHeight(1)
	pitch := image.Pt(max(p.tile.X, render.TextWidth("00: 0000 ms", 1))+gutter, p.tile.Y+line+2*gutter)
	heading := fmt.Sprintf("%s, %dx%d", p.title, p.Manifest.Canvas.X, p.Manifest.Canvas.Y)
	blocks, size := arrange(p.clips, pitch, margin+render.TextHeight(2)+margin/2)
	size.X = max(size.X, render.TextWidth(heading, 2)+2*margin)
	if size.X*size.Y > maxSheetPixels {
		return fmt.Errorf("pack %s has too many frames for one sheet; choose some with --clip", pack.ID)
	}

	sheet := image.NewNRGBA(image.Rectangle{Max: size})
	fill(sheet, sheet.Rect, page)
	render.DrawText(sheet, image.Pt(margin, margin), heading, ink, 2)
	for _, b := range blocks {
		render.DrawText(sheet, b.at, label(b.clip), ink, 1)
		for i, frame := range b.clip.Frames {
			at := b.at.Add(image.Pt(i%b.columns*pitch.X, line+gutter+i/b.columns*pitch.Y))
			if err := p.drawCell(sheet, at, b.clip, frame.Cell); err != nil {
				return err
			}
			caption := fmt.Sprintf("%d: %d ms", frame.Cell, frame.Hold.Milliseconds())
			render.DrawText(sheet, at.Add(image.Pt(0, p.tile.Y+gutter)), caption, faintInk, 1)
		}
	}
	return png.Encode(w, sheet)
}

func label(clip folder.Clip) string {
	if clip.Poses > 1 {
		return fmt.Sprintf("%s, %d poses", clip.Name, clip.Poses)
	}
	return fmt.Sprintf("%s, %.1f s", clip.Name, length(clip).Seconds())
}

// arrange sets the clips like words on a page, and returns the page's size.
func arrange(clips []folder.Clip, pitch image.Point, top int) (blocks []block, size image.Point) {
	at := image.Pt(margin, top)
	for _, clip := range clips {
		columns := min(len(clip.Frames), max((sheetWidth-2*margin)/pitch.X, 1))
		rows := (len(clip.Frames) + columns - 1) / columns
		width := max(columns*pitch.X, render.TextWidth(label(clip), 1))
		if at.X > margin && at.X+width > sheetWidth-margin {
			at = image.Pt(margin, size.Y-margin/2)
		}
		blocks = append(blocks, block{clip, at, columns})
		size.X = max(size.X, at.X+width+margin)
		size.Y = max(size.Y, at.Y+render.TextHeight(1)+gutter+rows*pitch.Y+margin)
		at.X += width + 2*margin
	}
	return blocks, size
}

func length(clip folder.Clip) (total time.Duration) {
	for _, frame := range clip.Frames {
		total += frame.Hold
	}
	return total
}
