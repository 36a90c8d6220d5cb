package importer

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

// gifSet is the GIFs of one creature: those of a folder whose names begin alike.
type gifSet struct {
	prefix []string
	files  []string
}

// findStateGIFs finds the folders in which a GIF is named as the idle one. A
// folder may hold several creatures, as in red_idle.gif and black_idle.gif.
func findStateGIFs(src *source) []candidate {
	var found []candidate
	for _, dir := range slices.Sorted(maps.Keys(src.byDir)) {
		files := gifsIn(src, dir)
		sets := setsOf(files)
		if len(sets) > maxCharacters {
			files = nil // too many to import, so there is no need to sort them
		}
		for _, file := range files {
			name := stateWords(file)
			i := slices.IndexFunc(sets, func(set gifSet) bool { return hasPrefix(name, set.prefix) })
			if i < 0 && len(sets) == 1 {
				i = 0
			}
			if i >= 0 {
				sets[i].files = append(sets[i].files, file)
			} else if len(sets) > 0 {
				src.warn("skipped %s: no idle GIF begins as its name does", file)
			}
		}
		for _, set := range sets {
			found = append(found, set.candidate(src, dir, len(sets) > 1))
		}
	}
	return found
}

// setsOf starts a set for each prefix of an idle GIF, the longest first.
func setsOf(files []string) []gifSet {
	for _, idle := range synonyms(species.ClipIdle) {
		prefixes := map[string]bool{}
		for _, file := range files {
			name := stateWords(file)
			at := slices.IndexFunc(name, func(word string) bool { return mentions(word, idle) })
			if at >= 0 && (at == 0 || name[at-1] != "to") { // sleep_to_idle is no idle
				prefixes[strings.Join(name[:at], " ")] = true
			}
		}
		var sets []gifSet
		for _, prefix := range slices.Sorted(maps.Keys(prefixes)) {
			name := strings.Fields(prefix)
			// Beside idle, sleep_idle is a state of the same creature.
			if n := len(name) - 1; n < 0 || !namesState(name[n]) || !prefixes[strings.Join(name[:n], " ")] {
				sets = append(sets, gifSet{prefix: name})
			}
		}
		if sets != nil {
			slices.SortStableFunc(sets, func(a, b gifSet) int { return len(b.prefix) - len(a.prefix) })
			return sets
		}
	}
	return nil
}

// findLooseGIFs makes one creature of each folder's GIFs, whatever they are called.
func findLooseGIFs(src *source) []candidate {
	var found []candidate
	for _, dir := range slices.Sorted(maps.Keys(src.byDir)) {
		if files := gifsIn(src, dir); len(files) > 0 {
			found = append(found, gifSet{files: files}.candidate(src, dir, false))
		}
	}
	return found
}

func gifsIn(src *source, dir string) []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(src.byDir[dir])), func(file string) bool { return !hasExt(file, ".gif") })
}

func stateWords(file string) []string {
	return slices.DeleteFunc(words(stem(file)), func(word string) bool { return strings.TrimLeft(word, "0123456789") == "fps" })
}

func hasPrefix(name, prefix []string) bool {
	return len(name) >= len(prefix) && slices.Equal(name[:len(prefix)], prefix)
}

func (set gifSet) candidate(src *source, dir string, several bool) candidate {
	name, prefix := src.nameOf(dir), strings.Join(set.prefix, " ")
	switch {
	case prefix != "" && (src.beside != nil || isStoreName(path.Base(dir))):
		name = prefix
	case several && !strings.Contains(prefix, strings.ToLower(name)):
		name += " " + prefix
	case several:
		name = prefix
	case src.beside != nil && !strings.EqualFold(stem(set.files[0]), species.ClipIdle):
		name = stem(set.files[0])
	}
	return candidate{name, dir, func() (*Character, error) { return set.convert(src, name) }}
}

func (set gifSet) convert(src *source, name string) (*Character, error) {
	d := src.newDraft("GIF", name)
	var readable []string
	pixels := 0
	for _, file := range set.files {
		scan, err := src.scanGIF(file)
		pixels += scan.frames * scan.size.X * scan.size.Y
		if err = cmp.Or(err, checkPixels(pixels)); isLimit(err) {
			return nil, err
		} else if err != nil {
			d.warn("%v", err)
			continue
		}
		readable = append(readable, file)
	}
	var animations []animation
	for _, file := range readable {
		frames, err := d.gifFrames(src, file)
		if err != nil {
			d.warn("%v", err)
		}
		state := stateWords(file)
		if len(state) > len(set.prefix) && hasPrefix(state, set.prefix) {
			state = state[len(set.prefix):]
		}
		animations = append(animations, animation{state: clipName(strings.Join(state, " ")), from: path.Base(file), frames: frames})
	}
	d.addAnimations(animations)
	return d.build()
}

// gifFrames plays a GIF onto its screen, since each frame holds only what changed.
func (d *draft) gifFrames(src *source, file string) (frames []frame, err error) {
	var decoded *gif.GIF
	err = src.with(file, manifest.MaxImageBytes, func(r io.Reader) (err error) {
		// Some encoders leave the trailer out.
		if decoded, err = gif.DecodeAll(io.MultiReader(r, strings.NewReader(";"))); err != nil {
			return unreadable(err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	screen := image.NewNRGBA(image.Rect(0, 0, decoded.Config.Width, decoded.Config.Height))
	var backdrop color.Color
	for i, patch := range decoded.Image {
		under := &image.NRGBA{}
		switch decoded.Disposal[i] {
		case gif.DisposalPrevious:
			under = cut(screen, patch.Rect)
		case gif.DisposalBackground:
			under = image.NewNRGBA(image.Rectangle{Max: patch.Rect.Size()})
		}
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
		ms := 10 * decoded.Delay[i]
		if ms <= 10 {
			ms = 100 // as browsers do
		}
		if i == 0 {
			backdrop = borderColour(screen)
		}
		frames = append(frames, frame{d.cel(over(backdrop, screen), bottomCentre(screen.Rect)), ms})
		paste(screen, patch.Rect.Min, under)
	}
	return frames, nil
}

// borderColour is the one opaque colour all around an image, or nil.
func borderColour(img *image.NRGBA) color.Color {
	r := img.Rect
	corner := img.NRGBAAt(r.Min.X, r.Min.Y)
	differs := func(x, y int) bool { return img.NRGBAAt(x, y) != corner }
	for i := range max(r.Dx(), r.Dy()) {
		x, y := r.Min.X+min(i, r.Dx()-1), r.Min.Y+min(i, r.Dy()-1)
		if corner.A != 255 || differs(x, r.Min.Y) || differs(x, r.Max.Y-1) || differs(r.Min.X, y) || differs(r.Max.X-1, y) {
			return nil
		}
	}
	return corner
}

// over copies the screen onto a backdrop, if there is one. Encoders leave holes
// in a plain background, which would otherwise be removed from only some frames.
func over(backdrop color.Color, screen *image.NRGBA) *image.NRGBA {
	img := cut(screen, screen.Rect)
	if backdrop != nil && !img.Opaque() {
		draw.Draw(img, img.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
		draw.Draw(img, img.Rect, screen, screen.Rect.Min, draw.Over)
	}
	return img
}

type gifScan struct {
	size   image.Point
	frames int
}

// scanGIF counts frames without decompressing them, which image/gif cannot do.
func (s *source) scanGIF(file string) (scan gifScan, err error) {
	err = s.with(file, manifest.MaxImageBytes, func(raw io.Reader) error {
		r := bufio.NewReader(raw)
		var header [13]byte
		if _, err := io.ReadFull(r, header[:]); err != nil || string(header[:3]) != "GIF" {
			return errors.New("not a GIF image")
		}
		scan.size = image.Pt(int(binary.LittleEndian.Uint16(header[6:])), int(binary.LittleEndian.Uint16(header[8:])))
		scan.frames = countGIFFrames(r, header[10])
		return cmp.Or(manifest.CheckImageSize(scan.size), checkFrames(scan.frames))
	})
	return scan, err
}

// countGIFFrames stops at anything unexpected, and leaves it to the decoder to report.
func countGIFFrames(r *bufio.Reader, screenFlags byte) (frames int) {
	const extension, descriptor, hasPalette = 0x21, 0x2c, 0x80
	next := func() byte {
		b, _ := r.ReadByte()
		return b
	}
	skip := func(n int) { _, _ = r.Discard(n) }
	skipPalette := func(flags byte) {
		if flags&hasPalette != 0 {
			skip(3 << (1 + flags&7))
		}
	}
	skipPalette(screenFlags)
	for frames <= manifest.MaxFrames {
		switch next() {
		case extension:
		case descriptor:
			frames++
			skip(8)
			skipPalette(next())
		default:
			return frames
		}
		skip(1) // the extension's label, or the image's code size
		for length := next(); length > 0; length = next() {
			skip(int(length))
		}
	}
	return frames
}
