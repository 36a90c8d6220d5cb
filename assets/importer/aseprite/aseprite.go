// Package aseprite reads the sheets that Aseprite exports with their JSON data.
package aseprite

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
)

// maxSheetFrames counts every layer of every sprite.
const maxSheetFrames = 4096

type aseSheet struct {
	Frames json.RawMessage
	Meta   struct {
		Image     string
		FrameTags []aseTag
		Layers    []aseLayer
		Slices    []struct {
			Keys []struct {
				Bounds aseRect
				Pivot  *aseRect
			}
		}
	}
}

type aseLayer struct {
	Name, Group, BlendMode string
	Cels                   []struct{ Frame, ZIndex source.LooseInt }
}

type aseFrame struct {
	Filename                            string
	layer                               string
	Frame, SpriteSourceSize, SourceSize aseRect
	Rotated                             bool
	Duration                            source.LooseInt
}

type aseTag struct {
	Name, Direction  string
	From, To, Repeat source.LooseInt
}

type aseRect struct{ X, Y, W, H source.LooseInt }

func (r aseRect) at() image.Point   { return image.Pt(int(r.X), int(r.Y)) }
func (r aseRect) size() image.Point { return image.Pt(int(r.W), int(r.H)) }

// IsAseprite also knows a broken file, so that its fault can be told.
func IsAseprite(data []byte) bool {
	var top struct{ Frames json.RawMessage }
	if source.UnmarshalLoosely(data, &top) == nil {
		data = append([]byte(`"frames"`), top.Frames...)
	}
	data = bytes.ToLower(plain.UTF8(data))
	return bytes.Contains(data, []byte(`"frames"`)) && bytes.Contains(data, []byte(`"frame"`)) && bytes.Contains(data, []byte(`"w"`))
}

func Find(src *source.Source) (found []draft.Candidate) {
	for _, file := range src.WithExt(".json") {
		data, err := src.Read(file, source.MaxTextBytes)
		if !IsAseprite(data) {
			if fault := source.ReadJSON(src, file, &struct{}{}); err != nil || fault != nil && len(src.Files) == 1 {
				src.Warn("%v", fault)
			}
			continue
		}
		// The sheet is parsed again for each character, so that none stays in memory.
		_, casts, err := readAseprite(src, file)
		if err != nil { // its conversion tells the fault
			casts = []aseCast{{name: source.Stem(file)}}
		}
		for i := range casts {
			found = append(found, draft.Candidate{Format: "Aseprite", Name: casts[i].name, Dir: path.Dir(file), Fill: func(d *draft.Draft) error { return fill(d, file, i) }})
		}
	}
	return found
}

// Description gives the data file beside a single sheet, or nothing.
func Description(src *source.Source) string {
	file, _ := src.Lookup(source.Stem(src.Files[0]) + ".json")
	if data, _ := src.Read(file, source.MaxTextBytes); !source.HasExt(src.Files[0], ".png", ".webp") || !IsAseprite(data) {
		return ""
	}
	return file
}

// aseCast is the animations of one character.
type aseCast struct {
	name  string
	takes []aseTake
}

func readAseprite(src *source.Source, file string) (*aseSheet, []aseCast, error) {
	var sheet aseSheet
	if err := source.ReadJSON(src, file, &sheet); err != nil {
		return nil, nil, err
	}
	frames, err := sheet.frames()
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file, err)
	}
	sprites := sheet.sprites(frames)
	if len(sprites) > 1 {
		sheet.Meta.Slices = nil // nothing says whose they are
	}
	return &sheet, slices.Concat(lists.Map(castSprites(sprites, source.Stem(file)), aseCast.byCreature)...), nil
}

// byCreature parts a sprite whose tags name several, as cat_idle and dog_idle do.
func (whole aseCast) byCreature() (casts []aseCast) {
	creatures, strays := naming.SortCreatures(lists.Map(whole.takes, func(take aseTake) naming.Phrase { return take.name }))
	if len(creatures) < 2 || len(creatures) > naming.MaxCharacters || strays != nil {
		return []aseCast{whole}
	}
	for _, c := range creatures {
		cast := aseCast{name: cmp.Or(strings.Join(c.Prefix, " "), whole.name)}
		for n, i := range c.Members {
			cast.takes = append(cast.takes, whole.takes[i])
			cast.takes[n].name = c.Names[n]
		}
		casts = append(casts, cast)
	}
	return casts
}

// castSprites makes a character of each sprite, unless they are named as the
// clips of one, as idle.aseprite and walk.aseprite are.
func castSprites(sprites []aseSprite, sheet string) (casts []aseCast) {
	creatures, strays := naming.SortCreatures(lists.Map(sprites, func(sprite aseSprite) naming.Phrase {
		if len(naming.PhraseOf(sprite.title)) == 0 && len(sprite.tags) == 1 {
			return naming.PhraseOf(sprite.tags[0].Name)
		}
		return naming.PhraseOf(sprite.title)
	}))
	if creatures == nil || len(sprites) == 1 {
		creatures, strays = nil, lists.Span(0, len(sprites))
	}
	for _, c := range creatures {
		cast := aseCast{name: sheet}
		if len(creatures) > 1 || strays != nil {
			cast.name = cmp.Or(strings.Join(c.Prefix, " "), sheet)
		}
		for n, i := range c.Members {
			takes := sprites[i].takes()
			for _, take := range takes {
				if len(takes) == 1 && !take.name.NamesState() || take.name == nil {
					take.name = c.Names[n]
				} else if !take.name.NamesState() {
					take.name = slices.Concat(c.Names[n], take.name)
				}
				cast.takes = append(cast.takes, take)
			}
		}
		casts = append(casts, cast)
	}
	for _, i := range strays {
		cast := aseCast{sheet, sprites[i].takes()}
		if len(sprites) > 1 {
			cast.name = cmp.Or(sprites[i].title, sheet)
		}
		casts = append(casts, cast)
	}
	return casts
}

func fill(d *draft.Draft, file string, index int) error {
	sheet, casts, err := readAseprite(d.Src, file)
	if err != nil || index >= len(casts) {
		return cmp.Or(err, fmt.Errorf("%s changed while it was read", file))
	}
	img, err := sheet.image(d.Src, file)
	if err != nil {
		return err
	}
	var animations []draft.Animation
	img = pixel.AsNRGBA(img)
	for _, take := range casts[index].takes {
		if take.stills == nil {
			d.Warn("the tag %s names frames %d to %d, which the sheet does not have", take.Name, take.From, take.To)
		}
		for _, still := range take.stills {
			size := still.area().Size()
			if err := manifest.CheckImageSize(size); err != nil || !d.Admits(1, size.X*size.Y) {
				return err
			}
		}
		frames := d.Frames(func(show func(pixel.Picture)) error {
			for _, still := range take.stills {
				show(compose(d, sheet, img, still))
			}
			return nil
		})
		animations = append(animations, take.animation(frames))
	}
	d.AddAnimations(animations)
	return nil
}

// frames reads an array, or an object in the order of the file, and checks the limits.
func (s *aseSheet) frames() ([]aseFrame, error) {
	if len(s.Meta.FrameTags) > manifest.MaxClips {
		return nil, plain.OverLimit("more than the limit of %d tags", manifest.MaxClips)
	}
	decoder := json.NewDecoder(bytes.NewReader(s.Frames))
	opening, _ := decoder.Token()
	var frames []aseFrame
	pixels := 0
	for decoder.More() {
		var f aseFrame
		if opening == json.Delim('{') {
			name, _ := decoder.Token() // the JSON is known to be valid
			f.Filename, _ = name.(string)
		}
		err := decoder.Decode(&f)
		if err = cmp.Or(err, manifest.CheckImageSize(f.Frame.size()), source.CheckPixels(pixels)); err != nil {
			return nil, fmt.Errorf("frame %d: %w", len(frames), err)
		}
		frames, pixels = append(frames, f), pixels+int(f.Frame.W)*int(f.Frame.H)
		if len(frames) > maxSheetFrames {
			return nil, plain.OverLimit("more than the limit of %d frames in a sheet", maxSheetFrames)
		}
	}
	if frames == nil {
		return nil, errors.New("it lists no frames; export the sheet again with JSON Data on")
	}
	// Tools that sort the keys of an object put frame 10 before frame 2.
	if opening == json.Delim('{') && slices.IsSortedFunc(frames, func(a, b aseFrame) int { return cmp.Compare(a.Filename, b.Filename) }) {
		slices.SortStableFunc(frames, func(a, b aseFrame) int { return compareNumbered(a.Filename, b.Filename) })
	}
	return frames, nil
}

// compareNumbered orders names by the alphabet, but a frame's number by its value.
func compareNumbered(a, b string) int {
	restA, m, _ := naming.Numbered(withoutExtension(a))
	restB, n, _ := naming.Numbered(withoutExtension(b))
	return cmp.Or(cmp.Compare(restA, restB), cmp.Compare(m, n))
}

// image finds the sheet. Aseprite may record a path on the artist's machine,
// so the bare name and the data file's name are tried as well.
func (s *aseSheet) image(src *source.Source, file string) (image.Image, error) {
	named := cmp.Or(s.Meta.Image, source.Stem(file)+".png")
	var failure error
	for _, reference := range []string{named, path.Base(strings.ReplaceAll(named, `\`, "/")), source.Stem(file) + ".png"} {
		sheet, err := src.Resolve(path.Dir(file), reference)
		if err == nil {
			return src.Image(sheet)
		}
		failure = cmp.Or(failure, err)
	}
	return nil, fmt.Errorf("%s: meta.image: %w", file, failure)
}

// anchor is the first slice's pivot, or else the bottom centre of the sprite.
func (s *aseSheet) anchor(f aseFrame) image.Point {
	for _, slice := range s.Meta.Slices {
		if len(slice.Keys) > 0 && slice.Keys[0].Pivot != nil {
			return slice.Keys[0].Bounds.at().Add(slice.Keys[0].Pivot.at())
		}
	}
	return pixel.BottomCentre(image.Rectangle{Max: cmp.Or(f.SourceSize, f.Frame).size()})
}

// area is the part of its sprite that a still is composed on. A trimmed frame is
// given a margin, lest an opaque drawing be taken for a box with a background.
func (s aseStill) area() (all image.Rectangle) {
	for _, f := range s.layers {
		own := image.Rectangle{Max: f.Frame.size()}.Add(f.SpriteSourceSize.at())
		all = all.Union(own).Union(own.Inset(-max(own.Dx(), own.Dy())/16 - 1).Intersect(image.Rectangle{Max: f.SourceSize.size()}))
	}
	return all
}

// compose draws a still's layers, which are exported from the bottom up.
func compose(d *draft.Draft, sheet *aseSheet, img image.Image, still aseStill) pixel.Picture {
	type layered struct {
		aseFrame
		order, z int
	}
	// The list is surer than the order of the frames, unless it has a name twice or not at all.
	listed := !slices.ContainsFunc(still.layers, func(f aseFrame) bool {
		isOwn := func(layer aseLayer) bool { return layer.Name == f.layer }
		at := slices.IndexFunc(sheet.Meta.Layers, isOwn)
		return at < 0 || slices.ContainsFunc(sheet.Meta.Layers[at+1:], isOwn)
	})
	var parts []layered
	for i, f := range still.layers {
		part := layered{f, i, 0}
		for place, layer := range sheet.Meta.Layers {
			if layer.Name != f.layer || f.layer == "" {
				continue
			}
			if listed {
				part.order = place
			}
			if layer.BlendMode != "" && layer.BlendMode != "normal" {
				d.Warn("the layer %s loses its blend mode %s; export without Split Layers to keep it", layer.Name, layer.BlendMode)
			}
			for _, cel := range layer.Cels {
				if int(cel.Frame) == still.number {
					part.z = int(cel.ZIndex)
				}
			}
		}
		parts = append(parts, part)
	}
	slices.SortStableFunc(parts, func(a, b layered) int { return cmp.Or(a.order+a.z-b.order-b.z, a.z-b.z) })
	whole := image.NewNRGBA(still.area())
	for _, f := range parts {
		drawFrame(d, whole, img, f.aseFrame)
	}
	return pixel.Picture{Img: whole, Anchor: sheet.anchor(still.layers[0]), MS: int(cmp.Or(still.layers[0].Duration, 100))}
}

func drawFrame(d *draft.Draft, dst *image.NRGBA, sheet image.Image, f aseFrame) {
	size := f.Frame.size()
	stored := image.Rectangle{Max: size}
	if f.Rotated { // a quarter turn clockwise
		stored.Max = image.Pt(size.Y, size.X)
	}
	if stored = stored.Add(f.Frame.at()); !stored.In(sheet.Bounds()) {
		d.Warn("some frames lie outside the image; export the sheet and its data together")
	}
	place := dst.SubImage(image.Rectangle{Max: size}.Add(f.SpriteSourceSize.at())).(*image.NRGBA)
	if !f.Rotated {
		pixel.Overlay(place, place.Rect.Min.Sub(stored.Min), sheet)
		return
	}
	pixel.Overlay(place, place.Rect.Min, pixel.Remap(pixel.Cut(sheet, stored), image.Rectangle{Max: size}, func(x, y int) (int, int) { return size.Y - 1 - y, x }))
}

func (t aseTake) animation(frames []pixel.Frame) draft.Animation {
	a, direction := draft.Animation{Name: t.name, From: t.from, Frames: frames, Plays: int(t.Repeat)}, strings.ToLower(t.Direction)
	if strings.HasSuffix(direction, "reverse") {
		slices.Reverse(frames)
	}
	if strings.HasPrefix(direction, "ping") && len(frames) > 2 {
		a.Frames, a.Plays = slices.Concat(frames, frames[1:len(frames)-1]), (a.Plays+1)/2 // Aseprite counts each way as one
		slices.Reverse(a.Frames[len(frames):])
	}
	return a
}
