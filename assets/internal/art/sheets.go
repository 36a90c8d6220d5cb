package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

const (
	sheetZoom    = 3
	sheetColumns = 7
	sheetRows    = 5
)

type labelled struct {
	label   string
	picture *picture
}

// contactSheets shows every cell of every clip, in pages, on both grounds.
func contactSheets(packs []*pack) []file {
	dark, light := color.RGBA{0x15, 0x14, 0x1c, 0xff}, color.RGBA{0xf8, 0xf6, 0xf2, 0xff}
	var files []file
	for _, p := range packs {
		var all []labelled
		for _, c := range p.clips {
			cells, _ := c.cells()
			for i, f := range cells {
				all = append(all, labelled{fmt.Sprintf("%s %d", c.name, i), f})
			}
		}
		for i, page := range slices.Collect(slices.Chunk(all, sheetColumns*sheetRows)) {
			files = append(files,
				pngFile(fmt.Sprintf("%s-%d-dark.png", p.id, i+1), sheet(page, p.palette, dark)),
				pngFile(fmt.Sprintf("%s-%d-light.png", p.id, i+1), sheet(page, p.palette, light)))
		}
	}
	return files
}

func sheet(page []labelled, colours palette, ground color.Color) image.Image {
	const side = cell * sheetZoom
	img := image.NewRGBA(image.Rect(0, 0, sheetColumns*side, sheetRows*side))
	draw.Draw(img, img.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	pen := font.Drawer{Dst: img, Src: image.NewUniform(color.Gray{0x80}), Face: basicfont.Face7x13}
	for i, entry := range page {
		corner := image.Pt(i%sheetColumns, i/sheetColumns).Mul(side)
		pen.Dot = fixed.P(corner.X+2, corner.Y+14)
		pen.DrawString(entry.label)
		one := colours.grid([]*picture{entry.picture}, 1, sheetZoom)
		draw.Draw(img, one.Rect.Add(corner), one, image.Point{}, draw.Over)
	}
	return img
}
