package source

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
)

// splitAPNG follows the third edition of the PNG specification.
func splitAPNG(r *bufio.Reader, use func(patch) error) error {
	number := func(b []byte) int { return int(binary.BigEndian.Uint32(b)) }
	signature, err := take(r, 8)
	var header, palette, control, pixels []byte
	animated := false
	flush := func() error {
		if control == nil {
			return nil
		}
		return use(patch{
			screen: image.Pt(number(header), number(header[4:])),
			area:   image.Rect(0, 0, number(control[4:]), number(control[8:])).Add(image.Pt(number(control[12:]), number(control[16:]))),
			ms:     1000 * int(binary.BigEndian.Uint16(control[20:])) / cmp.Or(int(binary.BigEndian.Uint16(control[22:])), 100),
			after:  min(disposal(control[24]), undone), replace: control[25] == 0,
			decode: func() (image.Image, error) {
				sized := pngChunk("IHDR", slices.Concat(control[4:12], header[8:]))
				return png.Decode(bytes.NewReader(slices.Concat(signature, sized, palette, pixels, pngChunk("IEND", nil))))
			},
		})
	}
	for err == nil {
		var head, data []byte
		if head, err = take(r, 8); err != nil {
			break
		}
		kind := string(head[4:])
		if kind == "IDAT" && !animated {
			break
		}
		if data, err = take(r, number(head)+4); err != nil {
			break
		}
		switch data = data[:len(data)-4]; {
		case kind == "IHDR" && len(data) == 13 && header == nil:
			header = data
		case kind == "acTL":
			animated = header != nil
		case kind == "PLTE" || kind == "tRNS":
			palette = append(palette, pngChunk(kind, data)...)
		case kind == "fcTL" && len(data) == 26 && animated:
			err = flush()
			control, pixels = data, nil // an IDAT before the first of these is no frame
		case kind == "IDAT":
			pixels = append(pixels, pngChunk(kind, data)...)
		case kind == "fdAT" && len(data) >= 4:
			pixels = append(pixels, pngChunk("IDAT", data[4:])...)
		case kind == "IEND":
			return flush()
		}
	}
	if !animated {
		return errStill
	}
	return err
}

func pngChunk(kind string, data []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(data))), []byte(kind), data)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}
