package source

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/webp"
)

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
