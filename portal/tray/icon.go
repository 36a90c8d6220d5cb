package tray

import (
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"

	"mochi/render"
)

// pixmap is one size of an icon: rows of A, R, G, B with straight alpha.
type pixmap struct {
	Width, Height int32
	Pixels        []byte
}

// pixmaps draws the sizes that bars use. They are square, as swaybar takes no others.
func pixmaps(p *render.Picture) []pixmap {
	if p == nil {
		return nil
	}
	var all []pixmap
	for _, side := range []int{16, 22, 32, 48, 64} {
		pixels := render.Icon(p, side).Pix
		for i := 0; i < len(pixels); i += 4 {
			rgba := binary.BigEndian.Uint32(pixels[i:])
			argb := rgba>>8 | rgba<<24
			if pixels[i+3] == 0 {
				argb = 0 // swaybar takes the colours as premultiplied
			}
			binary.BigEndian.PutUint32(pixels[i:], argb)
		}
		all = append(all, pixmap{int32(side), int32(side), pixels})
	}
	return all
}

// portraitSide keeps a portrait within one stored block of a zlib stream.
const portraitSide = 32

// portrait draws a menu entry's picture as an uncompressed PNG. image/png would
// set up a compressor of most of a megabyte for these four kilobytes.
func portrait(p *render.Picture) []byte {
	icon := render.Icon(p, portraitSide)
	var rows []byte
	for y := range portraitSide {
		const unfiltered = 0
		rows = append(append(rows, unfiltered), icon.Pix[y*icon.Stride:][:4*portraitSide]...)
	}
	stream := []byte{0x78, 0x01, 0x01} // the zlib header; a last block, stored
	stream = binary.LittleEndian.AppendUint16(stream, uint16(len(rows)))
	stream = binary.LittleEndian.AppendUint16(stream, ^uint16(len(rows)))
	stream = binary.BigEndian.AppendUint32(append(stream, rows...), adler32.Checksum(rows))

	const depth, rgba = 8, 6
	file := []byte("\x89PNG\r\n\x1a\n")
	file = appendChunk(file, "IHDR", []byte{0, 0, 0, portraitSide, 0, 0, 0, portraitSide, depth, rgba, 0, 0, 0})
	file = appendChunk(file, "IDAT", stream)
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
