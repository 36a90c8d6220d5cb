package tray

import (
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"

	"github.com/godbus/dbus/v5"

	"mochi/render"
)

// pixmap is one size of an icon: rows of A, R, G, B with straight alpha.
type pixmap struct {
	Width, Height int32
	// Pixels is sent as an array of bytes, which looks the same on the wire. godbus 5.2 encodes
	// each element by reflection, twice; with bytes that took a third of the CPU of a start.
	Pixels []uint32
}

func iconOf(sizes []pixmap) dbus.Variant {
	return dbus.MakeVariantWithSignature(sizes, dbus.ParseSignatureMust("a(iiay)"))
}

// pixmaps draws the sizes that bars use. They are square, as swaybar takes no others.
func pixmaps(p *render.Picture) []pixmap {
	if p == nil {
		return nil
	}
	var all []pixmap
	for _, side := range []int{16, 22, 32, 48, 64} {
		drawn, pixels := render.Icon(p, side).Pix, make([]uint32, side*side)
		for i := range pixels {
			// A transparent pixel stays 0, since swaybar takes the colours as premultiplied.
			if rgba := drawn[4*i:]; rgba[3] != 0 {
				pixels[i] = binary.NativeEndian.Uint32([]byte{rgba[3], rgba[0], rgba[1], rgba[2]})
			}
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
