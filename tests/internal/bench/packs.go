package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"mochi/tests/internal/rig"
)

// edgeClip matches what it takes to reach an edge and rest there.
var edgeClip = regexp.MustCompile(`^((cling|hang|bar|(cling_|hang_)?peek)(_in|_blink)?|climb(_down)?|hang_walk|corner)(_left)?$`)

// installWithoutActs installs a copy of a built-in pack that only breathes and
// blinks. Acts come at random, and no setting stops them but not the blinks.
// It also keeps the clips that keep, if it is not nil, asks for.
func (s *session) installWithoutActs(builtIn, id string, keep *regexp.Regexp) {
	from, to := filepath.Join("assets", "packs", builtIn), filepath.Join(rig.PacksDir, id)
	text, err := os.ReadFile(filepath.Join(from, "pack.toml"))
	must(s.t, err)
	var pack map[string]any
	must(s.t, toml.Unmarshal(text, &pack))
	delete(pack, "moves")
	clips, _ := pack["clips"].(map[string]any)
	maps.DeleteFunc(clips, func(name string, _ any) bool {
		return !slices.Contains([]string{"idle", "blink", "arrive"}, name) && (keep == nil || !keep.MatchString(name))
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

// linkCopies gives a data folder that holds so many copies of an installed pack.
func (s *session) linkCopies(id string, copies int) string {
	home := s.Path(fmt.Sprint("data", copies))
	files, err := filepath.Glob(s.Path(filepath.Join(rig.PacksDir, id, "*")))
	must(s.t, err)
	for i := range copies {
		dir := filepath.Join(home, "mochi", "packs", fmt.Sprint(id, i))
		must(s.t, os.MkdirAll(dir, 0o755))
		for _, file := range files {
			must(s.t, os.Link(file, filepath.Join(dir, filepath.Base(file))))
		}
	}
	return home
}

// installLargest installs a pack at the format's limits: 1024 px frames, 16 images of 16 megapixels, and 256 clips.
func (s *session) installLargest(id, art string) {
	const images, clips, frames = 16, 256, 16
	dir := filepath.Join(rig.PacksDir, id)
	first := s.WriteFile(filepath.Join(dir, "0.png"), largestStrip())
	for i := 1; i < images; i++ {
		must(s.t, os.Link(first, filepath.Join(filepath.Dir(first), fmt.Sprint(i, ".png"))))
	}
	var manifest strings.Builder
	fmt.Fprintf(&manifest, "format = 2\nart = %q\ncanvas = [1024, 1024]\n", art)
	known := []string{"idle", "pickup", "held", "put_down"}
	for i := range clips {
		name := fmt.Sprint("act", i-len(known))
		if i < len(known) {
			name = known[i]
		}
		fmt.Fprintf(&manifest, "[clips.%s]\nimage = '%d.png'\nms = %d\n", name, i%images, 1000/frames)
	}
	s.WriteFile(filepath.Join(dir, "pack.toml"), manifest.String())
}

var largestStrip = sync.OnceValue(func() string {
	const side, frames = 1024, 16
	strip := image.NewNRGBA(image.Rect(0, 0, frames*side, side))
	for y := range side {
		for x := range frames * side {
			if dx, dy, radius := x%side-side/2, y-side/2, side/2-x/side; dx*dx+dy*dy < radius*radius {
				strip.SetNRGBA(x, y, color.NRGBA{R: uint8(x % side / 4), G: uint8(y / 4), B: uint8(16 * (x / side)), A: 0xff})
			}
		}
	}
	var file strings.Builder
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, strip) // a builder takes everything
	return file.String()
})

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
