package main

import (
	"fmt"
	"image"
)

// icons draws the application icon. Each size is a whole multiple of one of
// two drawings, so every pixel stays square.
func icons() []file {
	full, little := mochiIdle.ms(0).picture, littleMochi()
	var files []file
	for _, icon := range []struct {
		side int
		art  *picture
	}{{32, little}, {48, full}, {64, little}, {128, full}, {256, full}} {
		box := icon.art.silhouette().bounds()
		zoom := icon.side / max(box.Dx(), box.Dy())
		img := image.NewPaletted(image.Rect(0, 0, icon.side, icon.side), mochiPalette.colours())
		corner := img.Rect.Max.Sub(box.Size().Mul(zoom)).Div(2)
		mochiPalette.paint(img, corner.Sub(box.Min.Mul(zoom)), icon.art, zoom)
		files = append(files, pngFile(fmt.Sprintf("assets/desktop/icons/%d.png", icon.side), img))
	}
	return files
}

// littleMochi is 30 pixels wide, with parts of its own in proportion.
func littleMochi() *picture {
	const cheek glyph = "pppp pppp"
	eye, foot := mochiEyes[smallRound], littleFoot
	d := dumpling(21, .51)
	d.lift = 1
	f := d.figure()
	f.drawBody()
	return f.stamp(
		cheek.at(21, 54), cheek.at(39, 54), eye.at(24, 49), eye.at(36, 49), mochiMouths[smile].centred(middle, 53),
		foot.at(22, 61), foot.at(36, 61), littleLeaves[3].art.at(37, 35), littleBlossom.at(33, 38))
}
