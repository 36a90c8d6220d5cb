package source

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"slices"

	"golang.org/x/image/webp"
)

// splitGIF follows the GIF89a specification.
func splitGIF(r *bufio.Reader, use func(patch) error) error {
	const extension, descriptor, trailer, graphicControl = 0x21, 0x2c, 0x3b, 0xf9
	header, err := takeWithPalette(r, 13, 10)
	if err != nil {
		return err
	}
	point := func(b []byte) image.Point {
		return image.Pt(int(binary.LittleEndian.Uint16(b)), int(binary.LittleEndian.Uint16(b[2:])))
	}
	var control, data []byte
	for {
		// Some encoders leave the trailer out, and some put rubbish in its place.
		kind, _ := r.ReadByte()
		if kind != extension && kind != descriptor {
			return nil
		}
		var head []byte
		if kind == descriptor {
			if head, err = takeWithPalette(r, 9, 8); err != nil {
				return err
			}
		}
		if data, err = appendBlocks(append(append(data[:0], kind), head...), r); err != nil {
			return err
		}
		if kind == extension {
			if data[1] == graphicControl && len(data) == 8 {
				control = slices.Clone(data)
			}
			continue
		}
		p := patch{screen: point(header[6:]), area: image.Rectangle{Max: point(head[4:])}.Add(point(head))}
		if control != nil {
			p.ms = 10 * int(binary.LittleEndian.Uint16(control[4:]))
			switch control[3] >> 2 & 7 {
			case gif.DisposalBackground:
				p.after = erased
			case gif.DisposalPrevious:
				p.after = undone
			}
		}
		p.decode = func() (image.Image, error) {
			return gif.Decode(io.MultiReader(bytes.NewReader(header), bytes.NewReader(control), bytes.NewReader(data), bytes.NewReader([]byte{trailer})))
		}
		if err := use(p); err != nil {
			return err
		}
		control = nil
	}
}

// takeWithPalette reads a header of n bytes, and the palette that its flags announce.
func takeWithPalette(r io.Reader, n, flags int) ([]byte, error) {
	header, err := take(r, n)
	if err != nil || header[flags]&0x80 == 0 {
		return header, err
	}
	palette, err := take(r, 3<<(1+header[flags]&7))
	return append(header, palette...), err
}

// appendBlocks reads an extension's label or an image's code size, and the blocks after it.
func appendBlocks(data []byte, r *bufio.Reader) ([]byte, error) {
	// Each read ends with the length of the next block.
	for length := 1; length > 0; length = int(data[len(data)-1]) {
		block, err := r.Peek(length + 1)
		if err != nil {
			return nil, unreadable(io.ErrUnexpectedEOF)
		}
		data = append(data, block...)
		_, _ = r.Discard(len(block)) // they are in the buffer
	}
	return data, nil
}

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

// splitWebP follows RFC 9649. x/image v0.49 reads only still images.
func splitWebP(r *bufio.Reader, use func(patch) error) error {
	const animated, hasAlpha, erases, replaces = 0x02, 0x10, 0x01, 0x02
	header, err := take(r, 30)
	if err != nil || string(header[8:16]) != "WEBPVP8X" || header[20]&animated == 0 {
		return errStill
	}
	number := func(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 }
	point := func(b []byte) image.Point { return image.Pt(number(b), number(b[3:])) }
	one := image.Pt(1, 1)
	screen := point(header[24:]).Add(one)
	for left := int(binary.LittleEndian.Uint32(header[4:])) - 22; left >= 8; {
		head, err := take(r, 8)
		if err != nil {
			return err
		}
		length := (int(binary.LittleEndian.Uint32(head[4:])) + 1) &^ 1
		data, err := take(r, length)
		if left -= 8 + length; err != nil {
			return err
		}
		if string(head[:4]) != "ANMF" || len(data) < 20 {
			continue
		}
		p := patch{screen: screen, area: image.Rectangle{Max: point(data[6:]).Add(one)}.Add(point(data).Mul(2)), ms: number(data[12:])}
		if p.replace = data[15]&replaces != 0; data[15]&erases != 0 {
			p.after = erased
		}
		p.decode = func() (image.Image, error) {
			body := data[16:]
			if bytes.HasPrefix(body, []byte("ALPH")) {
				body = slices.Concat(header[12:20], []byte{hasAlpha, 0, 0, 0}, data[6:12], body)
			}
			still := slices.Concat([]byte("RIFF"), binary.LittleEndian.AppendUint32(nil, uint32(4+len(body))), []byte("WEBP"), body)
			if config, err := webp.DecodeConfig(bytes.NewReader(still)); err != nil || image.Pt(config.Width, config.Height) != p.area.Size() {
				return nil, errors.New("a frame is not of the size that it declares")
			}
			img, err := webp.Decode(bytes.NewReader(still))
			return fromVP8(img), err
		}
		if err := use(p); err != nil {
			return err
		}
	}
	return nil
}

// fromVP8 mends the colours of a lossy WebP. They are in BT.601's video range,
// but x/image v0.49 hands them over as JPEG's full range, which dulls them.
func fromVP8(img image.Image) image.Image {
	var planes *image.YCbCr
	alpha := func(int, int) uint8 { return 255 }
	switch img := img.(type) {
	case *image.YCbCr:
		planes = img
	case *image.NYCbCrA:
		planes, alpha = &img.YCbCr, func(x, y int) uint8 { return img.A[img.AOffset(x, y)] }
	default:
		return img // lossless
	}
	level := func(thousandths int) uint8 { return uint8(min(max((thousandths+500)/1000, 0), 255)) }
	out := image.NewNRGBA(planes.Rect)
	for y := out.Rect.Min.Y; y < out.Rect.Max.Y; y++ {
		for x := out.Rect.Min.X; x < out.Rect.Max.X; x++ {
			c := planes.YCbCrAt(x, y)
			luma, cb, cr := 1164*(int(c.Y)-16), int(c.Cb)-128, int(c.Cr)-128
			out.SetNRGBA(x, y, color.NRGBA{level(luma + 1596*cr), level(luma - 392*cb - 813*cr), level(luma + 2017*cb), alpha(x, y)})
		}
	}
	return out
}
