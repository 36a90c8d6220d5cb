package source

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"image/gif"
	"io"
	"slices"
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
