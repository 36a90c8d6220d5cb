package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"mochi/assets/internal/manifest"
	"mochi/assets/internal/plain"
	"mochi/behavior/species"
)

type aseSheet struct {
	Frames json.RawMessage
	Meta   struct {
		Image     string
		FrameTags []aseTag
		Slices    []struct {
			Keys []struct {
				Bounds aseRect
				Pivot  *aseRect
			}
		}
	}
}

type aseFrame struct {
	Frame, SpriteSourceSize, SourceSize aseRect
	Rotated                             bool
	Duration                            aseNumber
}

type aseTag struct {
	Name, Direction  string
	From, To, Repeat aseNumber
}

type aseRect struct{ X, Y, W, H aseNumber }

// aseNumber also reads 16.0 and "16", as other exporters write them. It is
// narrow so that no arithmetic on it can overflow.
type aseNumber int32

func (n *aseNumber) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 64)
	if string(data) != "null" && (err != nil || !(math.Abs(value) <= math.MaxInt32)) {
		return fmt.Errorf("%.20s is not a usable number", data)
	}
	*n = aseNumber(value)
	return nil
}

func (r aseRect) at() image.Point   { return image.Pt(int(r.X), int(r.Y)) }
func (r aseRect) size() image.Point { return image.Pt(int(r.W), int(r.H)) }

func isAseprite(data []byte) bool {
	data = bytes.ToLower(plain.UTF8(data))
	return bytes.Contains(data, []byte(`"frames"`)) && bytes.Contains(data, []byte(`"frame"`))
}

func findAseprite(src *source) []candidate {
	var found []candidate
	for _, file := range src.files {
		if !hasExt(file, ".json") {
			continue
		}
		data, err := src.read(file, maxTextBytes)
		if err != nil {
			src.warn("%v", err)
		} else if name := stem(file); isAseprite(data) {
			found = append(found, candidate{name, path.Dir(file), func() (*Character, error) { return convertAseprite(src, file, name) }})
		}
	}
	return found
}

func convertAseprite(src *source, file, name string) (*Character, error) {
	data, err := src.read(file, maxTextBytes)
	if err != nil {
		return nil, err
	}
	var sheet aseSheet
	var declared []aseFrame
	if err = unmarshalLoosely(data, &sheet); err == nil {
		declared, err = sheet.frames()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	img, err := sheet.image(src, file)
	if err != nil {
		return nil, err
	}
	d := src.newDraft("Aseprite", name)
	frames := make([]frame, len(declared))
	for i, f := range declared {
		frames[i] = frame{d.aseCel(img, f, sheet.anchor(f)), int(cmp.Or(f.Duration, 100))}
	}
	var animations []animation
	for _, tag := range sheet.Meta.FrameTags {
		from, to := int(tag.From), int(tag.To)
		if from < 0 || to < from || from >= len(frames) {
			d.warn("the tag %s names frames %d to %d, but the sheet has 0 to %d", tag.Name, from, to, len(frames)-1)
			continue
		}
		animations = append(animations, tag.animation(frames[from:min(to, len(frames)-1)+1]))
	}
	if animations == nil {
		animations = []animation{{state: species.ClipIdle, from: "all frames", frames: frames}}
	}
	d.addAnimations(animations)
	return d.build()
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
		if opening == json.Delim('{') {
			_, _ = decoder.Token() // the frame's name; the JSON is known to be valid
		}
		var f aseFrame
		if err := decoder.Decode(&f); err != nil {
			return nil, fmt.Errorf("frame %d: %w", len(frames), err)
		}
		if err := manifest.CheckImageSize(f.Frame.size()); err != nil {
			return nil, fmt.Errorf("frame %d: %w", len(frames), err)
		}
		frames, pixels = append(frames, f), pixels+int(f.Frame.W)*int(f.Frame.H)
		if err := cmp.Or(checkFrames(len(frames)), checkPixels(pixels)); err != nil {
			return nil, err
		}
	}
	if frames == nil {
		return nil, errors.New("it lists no frames; export the sheet again with JSON Data on")
	}
	return frames, nil
}

// image finds the sheet. Aseprite may record a path on the artist's machine,
// so the bare name and the data file's name are tried as well.
func (s *aseSheet) image(src *source, file string) (image.Image, error) {
	named := cmp.Or(s.Meta.Image, stem(file)+".png")
	var failure error
	for _, reference := range []string{named, path.Base(strings.ReplaceAll(named, `\`, "/")), stem(file) + ".png"} {
		sheet, err := src.resolve(path.Dir(file), reference)
		if err == nil {
			return src.image(sheet)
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
	return bottomCentre(image.Rectangle{Max: cmp.Or(f.SourceSize, f.Frame).size()})
}

func (d *draft) aseCel(sheet image.Image, f aseFrame, anchor image.Point) cel {
	size := f.Frame.size()
	stored := image.Rectangle{Max: size}
	if f.Rotated { // a quarter turn clockwise
		stored.Max = image.Pt(size.Y, size.X)
	}
	if stored = stored.Add(f.Frame.at()); !stored.In(sheet.Bounds()) {
		d.warn("some frames lie outside the image; export the sheet and its data together")
	}
	img := cut(sheet, stored)
	if f.Rotated {
		img = remap(img, image.Rectangle{Max: size}, func(x, y int) (int, int) { return size.Y - 1 - y, x })
	}
	anchor = anchor.Sub(f.SpriteSourceSize.at())
	if f.SourceSize.W > f.Frame.W || f.SourceSize.H > f.Frame.H { // trimmed: an opaque one is all drawing
		return newCel(img, anchor)
	}
	return d.cel(img, anchor)
}

func (t aseTag) animation(frames []frame) animation {
	a := animation{state: clipName(t.Name), from: "the tag " + t.Name, frames: frames, plays: int(t.Repeat)}
	direction := strings.ToLower(t.Direction)
	if strings.HasSuffix(direction, "reverse") {
		a.frames = reversed(frames)
	}
	if strings.HasPrefix(direction, "ping") && len(frames) > 2 {
		a.frames = slices.Concat(a.frames, reversed(a.frames[1:len(frames)-1]))
		a.plays = (a.plays + 1) / 2 // Aseprite counts each way as one
	}
	return a
}
