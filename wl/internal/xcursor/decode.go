package xcursor

import (
	"encoding/binary"
	"image"
	"io"
)

const (
	magic      = 0x72756358 // "Xcur"
	imageChunk = 0xfffd0002
	maxChunks  = 4096
	maxSide    = 512
)

// words fills dst from the file at offset.
func words(r io.ReaderAt, offset int64, dst []uint32) bool {
	data := make([]byte, 4*len(dst))
	if n, _ := r.ReadAt(data, offset); n < len(data) {
		return false
	}
	for i := range dst {
		dst[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return true
}

// decode reads only the first frame of the best size: the files of an animated
// theme run to megabytes.
func decode(r io.ReaderAt, size, scale int) (_ Cursor, ok bool) {
	var header [4]uint32 // magic, length, version, chunks
	if !words(r, 0, header[:]) || header[0] != magic || header[3] > maxChunks {
		return Cursor{}, false
	}
	table := make([]uint32, 3*header[3]) // type, nominal size, offset
	if !words(r, int64(header[1]), table) {
		return Cursor{}, false
	}
	nominal, offset := 0, int64(0)
	miss := func(n int) int { return max(n-size*scale, size*scale-n) }
	for ; len(table) > 0; table = table[3:] {
		if n := int(table[1]); table[0] == imageChunk && n > 0 && n <= maxSide && (nominal == 0 || miss(n) < miss(nominal)) {
			nominal, offset = n, int64(table[2])
		}
	}
	var chunk [9]uint32 // length, type, nominal size, version, width, height, hotspot x and y, delay
	if nominal == 0 || !words(r, offset, chunk[:]) {
		return Cursor{}, false
	}
	width, height := chunk[4], chunk[5]
	if width < 1 || height < 1 || width > maxSide || height > maxSide {
		return Cursor{}, false
	}
	c := Cursor{
		Pix:     make([]byte, 4*width*height),
		Size:    image.Pt(int(width), int(height)),
		Hotspot: image.Pt(int(min(chunk[6], width-1)), int(min(chunk[7], height-1))),
		Scale:   min(max((nominal+size/2)/size, 1), scale),
	}
	n, _ := r.ReadAt(c.Pix, offset+int64(4*len(chunk)))
	return c, n == len(c.Pix)
}
