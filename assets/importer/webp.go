package importer

import (
	"image"
	"image/color"
)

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
