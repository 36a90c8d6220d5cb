package render

import "image/color"

// argb is a colour as 0xAARRGGBB. Art keeps straight alpha, so that nothing is
// lost; a Target holds it premultiplied.
type argb uint32

const opaque = 0xff

func packColor(c color.NRGBA) argb {
	if c.A == 0 {
		return 0
	}
	return argb(c.A)<<24 | argb(c.R)<<16 | argb(c.G)<<8 | argb(c.B)
}

func (c argb) alpha() uint8 { return uint8(c >> 24) }

func (c argb) unpack() color.NRGBA {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: c.alpha()}
}

// times scales every channel by n/255, rounded.
func (c argb) times(n uint8) argb {
	lanes := (uint64(c)<<24|uint64(c))&0x00ff00ff00ff00ff*uint64(n) + 0x0080008000800080
	lanes = (lanes + lanes>>8&0x00ff00ff00ff00ff) >> 8 & 0x00ff00ff00ff00ff
	return argb(lanes>>24 | lanes)
}

func (c argb) premultiplied() argb {
	if c.alpha() == opaque || c == 0 {
		return c
	}
	return (c | 0xff000000).times(c.alpha())
}

// straight undoes premultiplied.
func (c argb) straight() color.NRGBA {
	n := c.unpack()
	if a := int(n.A); a != 0 {
		divide := func(v uint8) uint8 { return uint8((int(v)*0xff + a/2) / a) }
		n.R, n.G, n.B = divide(n.R), divide(n.G), divide(n.B)
	}
	return n
}

// over lays c on below; both are premultiplied.
func (c argb) over(below argb) argb { return c + below.times(0xff-c.alpha()) }
