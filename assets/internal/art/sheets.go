package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"regexp"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

const (
	sheetZoom    = 3
	sheetColumns = 10
	sheetRows    = 7
)

type labelled struct {
	label   string
	picture *picture
	pack    *pack
}

// contactSheets shows every cell of the chosen clips, in pages, on both grounds.
func contactSheets(packs []*pack, chosen *regexp.Regexp) []file {
	dark, light := color.RGBA{0x15, 0x14, 0x1c, 0xff}, color.RGBA{0xf8, 0xf6, 0xf2, 0xff}
	var all []labelled
	for _, p := range packs {
		for _, c := range p.clips {
			if !chosen.MatchString(p.id + "/" + c.name) {
				continue
			}
			cells, _ := c.cells()
			for i, f := range cells {
				all = append(all, labelled{fmt.Sprintf("%s %d", c.name, i), f, p})
			}
		}
	}
	var files []file
	for i, page := range slices.Collect(slices.Chunk(all, sheetColumns*sheetRows)) {
		files = append(files,
			pngFile(fmt.Sprintf("%d-dark.png", i+1), sheet(page, dark)),
			pngFile(fmt.Sprintf("%d-light.png", i+1), sheet(page, light)))
	}
	return files
}

func sheet(page []labelled, ground color.RGBA) image.Image {
	const side = cell * sheetZoom
	rows := (len(page) + sheetColumns - 1) / sheetColumns
	img := image.NewRGBA(image.Rect(0, 0, sheetColumns*side, rows*side))
	draw.Draw(img, img.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	pen := font.Drawer{Dst: img, Src: image.NewUniform(color.Gray{0x80}), Face: basicfont.Face7x13}
	for i, entry := range page {
		corner := image.Pt(i%sheetColumns, i/sheetColumns).Mul(side)
		pen.Dot = fixed.P(corner.X+2, corner.Y+10)
		pen.DrawString(entry.label)
		one := entry.pack.palette.strip([]*picture{entry.picture}, entry.pack.canvas, sheetZoom)
		draw.Draw(img, one.Rect.Add(corner).Add(image.Pt(1, 1).Mul(side-one.Rect.Dx()).Div(2)), one, image.Point{}, draw.Over)
	}
	return img
}
