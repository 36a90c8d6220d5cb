package xcursor

import "image"

var arrowRows = [...]string{
	"o           ",
	"oo          ",
	"o#o         ",
	"o##o        ",
	"o###o       ",
	"o####o      ",
	"o#####o     ",
	"o######o    ",
	"o#######o   ",
	"o########o  ",
	"o#########o ",
	"o######ooooo",
	"o###o##o    ",
	"o##oo##o    ",
	"o#o  o##o   ",
	"oo   o##o   ",
	"o     o##o  ",
	"      o##o  ",
	"       oo   ",
}

// arrow is the cursor for a system with no theme.
func arrow(scale int) Cursor {
	c := Cursor{Size: image.Pt(len(arrowRows[0]), len(arrowRows)).Mul(scale), Scale: scale}
	for y := range c.Size.Y {
		for x := range c.Size.X {
			switch arrowRows[y/scale][x/scale] {
			case 'o':
				c.Pix = append(c.Pix, 0xff, 0xff, 0xff, 0xff)
			case '#':
				c.Pix = append(c.Pix, 0, 0, 0, 0xff)
			default:
				c.Pix = append(c.Pix, 0, 0, 0, 0)
			}
		}
	}
	return c
}
