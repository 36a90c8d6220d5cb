package rig

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"path/filepath"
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
	const imageChunk = 0xfffd0002
	words := []uint32{
		0x72756358, 16, 0x10000, 1, // "Xcur", header size, version, entries
		imageChunk, cursorSide, 28, // the one entry: type, nominal size, offset
		36, imageChunk, cursorSide, 1, // the chunk: header size, type, nominal size, version
		cursorSide, cursorSide, 0, 0, 0, // width, height, hotspot, delay
	}
	file, err := binary.Append(nil, binary.LittleEndian, words)
	d.must(err)
	file = append(file, bytes.Repeat([]byte{c.B, c.G, c.R, c.A}, cursorSide*cursorSide)...)

	icons := filepath.Join(d.dir, "icons")
	for _, theme := range []string{cursorTheme, "default"} {
		for _, name := range []string{"left_ptr", "default", "pointer", "hand1", "hand2", "grab", "grabbing", "text", "xterm"} {
			d.WriteFile(filepath.Join(icons, theme, "cursors", name), string(file))
		}
	}
	d.env["XCURSOR_PATH"], d.env["XCURSOR_THEME"] = icons, cursorTheme
}
