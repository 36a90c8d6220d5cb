package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"mochi/tests/internal/rig"
)

// installWithoutActs installs a copy of a built-in pack that only breathes and
// blinks. Acts come at random, and no setting stops them but not the blinks.
func (s *session) installWithoutActs(builtIn, id string) {
	from, to := filepath.Join("assets", "packs", builtIn), filepath.Join(rig.PacksDir, id)
	text, err := os.ReadFile(filepath.Join(from, "pack.toml"))
	must(s.t, err)
	var pack map[string]any
	must(s.t, toml.Unmarshal(text, &pack))
	delete(pack, "moves")
	clips, _ := pack["clips"].(map[string]any)
	maps.DeleteFunc(clips, func(name string, _ any) bool {
		return !slices.Contains([]string{"idle", "blink", "arrive"}, name)
	})
	text, err = toml.Marshal(pack)
	must(s.t, err)
	s.WriteFile(filepath.Join(to, "pack.toml"), string(text))
	for name := range clips {
		strip, err := os.ReadFile(filepath.Join(from, name+".png"))
		must(s.t, err)
		s.WriteFile(filepath.Join(to, name+".png"), string(strip))
	}
}

// writeCodexPet gives the folder of a pet in Codex's larger format. Every cell is
// filled almost to its edges, in too many colours for a palette, as a dear one would be.
func (s *session) writeCodexPet() string {
	const width, height, columns, rows = 192, 208, 8, 11
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*width, rows*height))
	for y := range sheet.Rect.Dy() {
		for x := range sheet.Rect.Dx() {
			cell := x/width + columns*(y/height)
			dx, dy := float64(x%width-width/2), float64(y%height-height/2)
			inside := 88 + float64(cell%5) - math.Hypot(dx, dy*width/height)
			if inside > 0 {
				sheet.SetNRGBA(x, y, color.NRGBA{R: uint8(x%width + 40), G: uint8(y % height), B: uint8(2 * cell), A: uint8(255 * min(inside/2, 1))})
			}
		}
	}
	var file bytes.Buffer
	must(s.t, png.Encode(&file, sheet))
	s.WriteFile("codex/spritesheet.png", file.String())
	return filepath.Dir(s.WriteFile("codex/pet.json",
		`{"id": "codex", "displayName": "Codex", "spritesheetPath": "spritesheet.png", "spriteVersionNumber": 2}`))
}
