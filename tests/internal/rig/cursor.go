package rig

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"path/filepath"
	"slices"
)

const (
	cursorTheme = "rig"
	cursorSide  = 24
)

// SetCursorTheme makes every cursor a square of one colour, for programs started
// from now on. Start makes it transparent, since a headless compositor draws the
// cursor into screenshots.
func (d *Desktop) SetCursorTheme(c color.RGBA) {
	d.t.Helper()
	square := image.NewRGBA(image.Rect(0, 0, cursorSide, cursorSide))
	draw.Draw(square, square.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	d.SetCursor("default", square)
	d.SetCursor(cursorTheme, square)
}

// SetCursor writes a theme in which every cursor is one picture, with its hotspot at
// the top left, and has the programs started from now on use it.
func (d *Desktop) SetCursor(theme string, picture *image.RGBA) {
	d.t.Helper()
	const imageChunk = 0xfffd0002
	words := []uint32{
		0x72756358, 16, 0x10000, 1, // "Xcur", header size, version, entries
		imageChunk, cursorSide, 28, // the one entry: type, nominal size, offset
		36, imageChunk, cursorSide, 1, // the chunk: header size, type, nominal size, version
		uint32(picture.Rect.Dx()), uint32(picture.Rect.Dy()), 0, 0, 0, // width, height, hotspot, delay
	}
	file, err := binary.Append(nil, binary.LittleEndian, words)
	d.must(err)
	for rgba := range slices.Chunk(picture.Pix, 4) {
		file = append(file, rgba[2], rgba[1], rgba[0], rgba[3])
	}

	icons := filepath.Join(d.dir, "icons")
	for _, name := range []string{"left_ptr", "default", "pointer", "hand1", "hand2", "grab", "grabbing", "text", "xterm"} {
		d.WriteFile(filepath.Join(icons, theme, "cursors", name), string(file))
	}
	d.env["XCURSOR_PATH"], d.env["XCURSOR_THEME"] = icons, theme
}
