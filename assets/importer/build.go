package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"image"
	"image/png"
	"maps"
	"math"
	"slices"
	"strings"

	"mochi/assets"
	"mochi/assets/internal/look"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/behavior/species"
)

const (
	// Beyond tallestPixelArt a creature is mostly shown scaled down, so it is filtered.
	tallestPixelArt = 192
	// Up to this height it is pixel art, whatever its colours.
	tinyArt = 64
	// An illustrated creature is kept no taller than the largest size it can be shown at.
	tallestArt = 384
	// stripPixels bounds what playing one clip costs in memory. Pixel art is allowed
	// three times as much, since shrinking would blur it.
	stripPixels = 4 << 20
	// packPixels leaves room under the limit for rounding and for unfilled rows.
	packPixels = manifest.MaxPackPixels * 3 / 4
	// strollSpeed is in statures a second.
	strollSpeed = 0.55
)

// build gives the draft a canvas and encodes it as a pack.
func (d *draft) build() (*Character, error) {
	if err := cmp.Or(d.src.interrupted(), d.checkTreatment()); err != nil {
		return nil, err
	}
	if err := d.settleIdle(); err != nil {
		return nil, err
	}
	d.join()
	smooth := d.fit()
	name := cmp.Or(plain.Line(d.name, manifest.MaxName), "Pet")
	character := &Character{
		Bundle: assets.Bundle{ID: slug(plain.Line(d.id, 200)), Files: map[string][]byte{}},
		Name:   name, Format: d.format, Smooth: smooth, Skipped: d.skipped, Warnings: d.warnings, Guessed: d.guessed,
	}
	m := &manifest.Manifest{
		Name: name, Description: d.description, Author: d.author, License: d.license,
		Canvas: d.canvas(), Stature: min(d.stature(), manifest.MaxCanvas), Faces: d.faces, Smooth: smooth, Gravity: d.gravity, Moves: d.moves,
	}
	strips := map[string][]byte{}
	for _, name := range slices.SortedFunc(maps.Keys(d.clips), manifest.CompareClips) {
		c := d.clips[name]
		declared, strip, err := c.encode(name, m, d.scale)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.from, err)
		}
		m.Clips, strips[declared.Image] = append(m.Clips, declared), strip
	}
	if d.finish != nil {
		if err := d.finish(m, character.Files); err != nil {
			return nil, err
		}
	}
	if m.Moves == nil && character.Files[manifest.RoutinesFile] == nil {
		d.addHabits(m)
	}
	notes := map[string]string{}
	for _, declared := range m.Clips { // finish may have let one clip show another's strip
		from := d.clips[strings.TrimSuffix(declared.Image, ".png")].from
		character.Files[declared.Image], notes[declared.Name] = strips[declared.Image], "From "+from
		character.Mapped = append(character.Mapped, Mapping{declared.Name, plain.Line(from, 100), len(declared.MS)})
	}
	character.Files[manifest.FileName] = m.Encode(notes)
	character.Fallbacks, character.Routines = fallbacks(m), d.routines
	return character, nil
}

// fallbacks lists the missing clips that one would notice in everyday use.
func fallbacks(m *manifest.Manifest) []string {
	return slices.DeleteFunc([]string{
		species.ClipBlink, species.ClipGaze, species.ClipWalk, species.ClipPickup, species.ClipHeld,
		species.ClipPutDown, species.ClipFall, species.ClipLand, species.ClipDoze, species.ClipSleep,
		species.ClipWake, species.ClipTyping, species.ClipStroke,
	}, m.HasClip)
}

// settleIdle starts idle on a visible frame, and drops the clips that have none.
func (d *draft) settleIdle() error {
	visible := func(f frame) bool { return !blank(f.cel) }
	for _, name := range slices.Sorted(maps.Keys(d.clips)) {
		if c := d.clips[name]; !slices.ContainsFunc(c.frames, visible) {
			d.skip("%s: wholly transparent", c.from)
			delete(d.clips, name)
		}
	}
	if len(d.clips) == 0 {
		return errors.New(cmp.Or(append(d.warnings, "every frame is transparent")...))
	}
	if d.clips[species.ClipIdle] == nil {
		other := d.clips[slices.MinFunc(slices.Collect(maps.Keys(d.clips)), manifest.CompareClips)]
		pose := other.frames[slices.IndexFunc(other.frames, visible)].cel
		d.clips[species.ClipIdle] = &clip{from: "the first frame of " + other.from, frames: []frame{{standing(pose), 1000}}}
	}
	idle := d.clips[species.ClipIdle]
	start := slices.IndexFunc(idle.frames, visible)
	idle.frames = slices.Concat(idle.frames[start:], idle.frames[:start])
	return nil
}

// stature is the creature's everyday height. One that lies low is measured by
// half its length, or by its walk if it gets up for that.
func (d *draft) stature() int {
	body := typicalSize(d.clips[species.ClipIdle].frames)
	stature := max(body.Y, body.X/2, 1)
	if walk := d.clips[species.ClipWalk]; walk != nil && body.X > body.Y {
		stature = max(stature, min(typicalSize(walk.frames).Y, body.X))
	}
	return stature
}

// join makes each clip start and end on the poses that the format asks for.
func (d *draft) join() {
	bridge := func(name string, edge frame, neighbour string) []frame {
		if d.clips[neighbour] == nil {
			return nil
		}
		pose, on := d.poseFacing(neighbour, d.sideOf(name))
		// The margin allows for the rounding of a later resize.
		if on != d.clips[name].edge || look.Distance(edge.cel, pose) < look.Jump(name)*0.8 {
			return nil
		}
		return []frame{{pose, manifest.JoinMS}}
	}
	for name, c := range d.clips {
		if c.exact || len(c.frames) > manifest.MaxFrames-2 || c.travels || c.steps != nil || c.speed > 0 || c.emote != nil && !*c.emote && species.IsEmote(name, manifest.Format) {
			continue
		}
		if c.loop == nil && (name == species.ClipTyping || name == species.ClipStroke) {
			c.loop = []int{0, len(c.frames) - 1} // so that the bridges are not repeated
		}
		from, to := look.Joins(name)
		if c.emote != nil && *c.emote {
			from, to = species.ClipIdle, species.ClipIdle
		}
		before, after := bridge(name, c.frames[0], from), bridge(name, c.frames[len(c.frames)-1], to)
		c.frames = slices.Concat(before, c.frames, after)
		for i := range c.loop {
			c.loop[i] += len(before)
		}
	}
}

// sideOf says which way a clip is drawn.
func (d *draft) sideOf(name string) species.Facing {
	switch {
	case strings.HasSuffix(name, species.LeftSuffix):
		return species.FacesLeft
	case d.clips[name+species.LeftSuffix] != nil && name != species.ClipHeld: // held_left is a lean, and no twin
		return species.FacesRight
	}
	return d.faces
}

// poseFacing gives a clip's first frame as it is shown while the creature faces that way.
func (d *draft) poseFacing(name string, side species.Facing) (cel, edge) {
	c, drawn := d.clips[name], d.sideOf(name)
	if twin := d.clips[name+species.LeftSuffix]; twin != nil && name != species.ClipHeld && side == species.FacesLeft {
		c, drawn = twin, side
	}
	if d.faces.SideOn() && drawn != side && c.edge == floor {
		return mirrored(c.frames[0].cel), c.edge
	}
	return c.frames[0].cel, c.edge
}

// canvas is the smallest that holds every cel with the feet at its bottom centre.
func (d *draft) canvas() image.Point {
	half, height := 1, 1
	for _, c := range d.clips {
		if all := extent(distinct(c.frames)); c.edge == floor {
			half, height = max(half, -all.Min.X, all.Max.X), max(height, -all.Min.Y)
		} else {
			half, height = max(half, (all.Dx()+1)/2), max(height, all.Dy())
		}
	}
	// Without a margin, a square creature would look like an unerased background to pack check.
	if slices.ContainsFunc(d.cels(), func(c cel) bool { return c.Rect.Size() == image.Pt(2*half, height) && c.Opaque() }) {
		half++
	}
	return image.Pt(2*half, height)
}

// place says where on the canvas the clip's origin is drawn, and the shift that
// takes it from there to its edge.
func (c *clip) place(canvas image.Point) (origin, shift image.Point) {
	onEdge := bottomCentre(image.Rectangle{Max: canvas})
	switch c.edge {
	case floor:
		return onEdge, shift
	case ledge:
	case wall:
		onEdge.X = canvas.X
	case leftWall:
		onEdge.X = 0
	case ceiling:
		onEdge.Y = 0
	}
	all := extent(distinct(c.frames))
	origin = image.Pt(min(max(onEdge.X, -all.Min.X), canvas.X-all.Max.X), min(max(onEdge.Y, -all.Min.Y), canvas.Y-all.Max.Y))
	return origin, onEdge.Sub(origin)
}

// fit brings oversized art down, and reports whether it is an illustration.
func (d *draft) fit() (smooth bool) {
	const leastHeight = 16
	smooth = d.illustrated || d.treatment.factor > 0 && d.treatment.block == 0
	whole := 0
	for _, c := range d.cels() {
		whole = blockSize(c, whole)
	}
	for block := min(whole, d.stature()/leastHeight); block > 1 && !smooth; block-- {
		if whole%block == 0 {
			d.rescale(1/float64(block), func(c cel) cel { return unblocked(c, block) })
			break
		}
	}
	canvas, stature, longest, all := d.canvas(), d.stature(), 1, 0
	smooth = smooth || stature > tallestPixelArt || stature > tinyArt && painterly(d.clips[species.ClipIdle].frames[0].cel)
	for _, c := range d.clips {
		_, cells := number(c.frames)
		longest, all = max(longest, len(cells)), all+len(cells)
	}
	area := float64(canvas.X) * float64(canvas.Y)
	fitting := func(stripPixels float64) float64 {
		return min(tallestArt/float64(stature), (manifest.MaxCanvas-2)/float64(max(canvas.X, canvas.Y)),
			math.Sqrt(stripPixels/(area*float64(longest))), math.Sqrt(packPixels/(area*float64(all))))
	}
	factor, crisp := fitting(stripPixels), fitting(3*stripPixels)
	if factor >= 1 || !smooth && crisp >= 1 {
		return smooth
	}
	var left load
	for _, c := range d.cels() {
		left.add(c)
	}
	if block := left.block(func(block int) bool { return crisp*float64(block) >= 1 }); block > 0 && !smooth {
		d.rescale(1/float64(block), func(c cel) cel { return unblocked(c, block) })
		return false
	}
	d.rescale(factor, func(c cel) cel { return resampled(c, factor) })
	return true
}

func (d *draft) rescale(factor float64, change func(cel) cel) {
	d.transform(change)
	d.scale *= factor
}

func (c *clip) encode(name string, m *manifest.Manifest, scale float64) (manifest.Clip, []byte, error) {
	canvas := m.Canvas
	declared := manifest.Clip{Name: name, Image: name + ".png", Loop: c.loop, Poses: c.poses, Contact: c.contact}
	if declared.Emote = species.IsEmote(name, manifest.Format); c.emote != nil {
		declared.Emote = *c.emote
	}
	if err := checkFrames(len(c.frames)); err != nil {
		return declared, nil, err
	}
	// Rounding the way so far, not each step, keeps the clip's speed.
	way, rounded := 0, 0
	for _, step := range c.steps {
		way += step
		next := int(math.Round(float64(way) * scale))
		declared.Step, rounded = append(declared.Step, min(next-rounded, manifest.MaxCanvas)), next
	}
	if way == 0 && (c.speed > 0 || c.travels || name == species.ClipWalk || name == species.ClipWalkLeft) {
		speed := cmp.Or(c.speed*scale, cmp.Or(c.pace, 1)*strollSpeed*float64(m.Stature))
		declared.Speed = min(max(math.Round(speed), 1), manifest.MaxSpeed)
	}
	var cells []cel
	declared.Frames, cells = number(c.frames)
	if len(cells) == len(c.frames) {
		declared.Frames = nil
	}
	for _, f := range c.frames {
		declared.MS = append(declared.MS, min(max(f.ms, 10), manifest.MaxMS))
	}

	columns := min(len(cells), manifest.MaxImageSide/canvas.X)
	rows := (len(cells) + columns - 1) / columns
	if rows > 1 && declared.Frames == nil { // the last row may not be full
		declared.Frames, _ = number(c.frames)
	}
	strip := image.NewNRGBA(image.Rect(0, 0, columns*canvas.X, rows*canvas.Y))
	origin, shift := c.place(canvas)
	declared.Shift = []image.Point{shift}
	for i, cell := range cells {
		place := manifest.CellRect(i, strip.Rect.Dx(), canvas)
		paste(strip.SubImage(place).(*image.NRGBA), place.Min.Add(origin), cell)
	}
	var encoded bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, strip)
	return declared, encoded.Bytes(), err
}

// number gives each frame a cell, and the same cell to the same picture.
func number(frames []frame) (numbers []int, cells []cel) {
	type picture struct {
		bounds image.Rectangle
		pixels uint64
	}
	seed, known := maphash.MakeSeed(), map[picture]int{}
	for _, f := range frames {
		key := picture{f.cel.Rect, maphash.Bytes(seed, f.cel.Pix)}
		if _, ok := known[key]; !ok {
			known[key], cells = len(cells), append(cells, f.cel)
		}
		numbers = append(numbers, known[key])
	}
	return numbers, cells
}
