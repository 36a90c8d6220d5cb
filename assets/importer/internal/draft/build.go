package draft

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

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/look"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/behavior/species"
)

const (
	// Beyond tallestPixelArt a creature is mostly shown scaled down, so it is filtered.
	tallestPixelArt = 192
	// Up to this height it is pixel art, whatever its colours.
	TinyArt = 64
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
func (d *Draft) build() (*Character, error) {
	if err := d.settleIdle(); err != nil {
		return nil, err
	}
	d.join()
	d.Smooth, d.Files = d.fit(), map[string][]byte{}
	d.ID, d.Name = naming.Slug(plain.Line(d.ID, 200)), cmp.Or(plain.Line(d.Name, manifest.MaxName), "Pet")
	m := &manifest.Manifest{
		Name: d.Name, Description: d.Description, Author: d.Author, License: d.License,
		Canvas: d.canvas(), Stature: min(d.stature(), manifest.MaxCanvas), Faces: d.Faces, Smooth: d.Smooth, Gravity: d.Gravity,
	}
	strips := map[string][]byte{}
	for _, name := range slices.SortedFunc(maps.Keys(d.Clips), manifest.CompareClips) {
		c := d.Clips[name]
		declared, strip, err := c.encode(name, m, d.scale)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.From, err)
		}
		m.Clips, strips[declared.Image] = append(m.Clips, declared), strip
	}
	if d.Finish != nil {
		d.Finish(m)
	}
	if m.Moves == nil && d.Files[manifest.RoutinesFile] == nil {
		d.addHabits(m)
	}
	notes := map[string]string{}
	for _, declared := range m.Clips { // finish may have let one clip show another's strip
		from := d.Clips[strings.TrimSuffix(declared.Image, ".png")].From
		d.Files[declared.Image], notes[declared.Name] = strips[declared.Image], "From "+from
		if !strings.HasPrefix(declared.Name, RoutineClip) || d.Routines == 0 { // the report counts the routines instead
			d.Mapped = append(d.Mapped, Mapping{declared.Name, plain.Line(from, 100), len(declared.MS)})
		}
	}
	d.Files[manifest.FileName] = m.Encode(notes)
	d.Fallbacks = Fallbacks(m)
	return new(d.Character), nil // a copy, so that the cels can be freed
}

// Fallbacks lists the missing clips that one would notice in everyday use.
func Fallbacks(m *manifest.Manifest) []string {
	return slices.DeleteFunc([]string{
		species.ClipBlink, species.ClipGaze, species.ClipWalk, species.ClipPickup, species.ClipHeld,
		species.ClipPutDown, species.ClipFall, species.ClipLand, species.ClipDoze, species.ClipSleep,
		species.ClipWake, species.ClipTyping, species.ClipStroke,
	}, m.HasClip)
}

// settleIdle starts idle on a visible frame, and drops the clips that have none.
func (d *Draft) settleIdle() error {
	shows := func(c *Clip) bool { return c != nil && slices.ContainsFunc(c.Frames, pixel.Frame.Visible) }
	for _, name := range slices.Sorted(maps.Keys(d.Clips)) {
		mayVanish := strings.HasPrefix(name, RoutineClip) && d.Finish != nil && shows(d.Clips[species.ClipIdle])
		if c := d.Clips[name]; !shows(c) && !mayVanish {
			d.Skip("%s: wholly transparent", c.From)
			delete(d.Clips, name)
		}
	}
	if len(d.Clips) == 0 {
		return errors.New(cmp.Or(append(d.Warnings, "every frame is transparent")...))
	}
	if d.Clips[species.ClipIdle] == nil {
		other := d.Clips[slices.MinFunc(slices.Collect(maps.Keys(d.Clips)), manifest.CompareClips)]
		pose := other.Frames[slices.IndexFunc(other.Frames, pixel.Frame.Visible)].Cel
		d.Clips[species.ClipIdle] = &Clip{From: "the first frame of " + other.From, Frames: []pixel.Frame{{Cel: pixel.Standing(pose), MS: 1000}}}
	}
	idle := d.Clips[species.ClipIdle]
	start := slices.IndexFunc(idle.Frames, pixel.Frame.Visible)
	idle.Frames = slices.Concat(idle.Frames[start:], idle.Frames[:start])
	return nil
}

// stature is the creature's everyday height. One that lies low is measured by
// half its length, or by its walk if it gets up for that.
func (d *Draft) stature() int {
	body := pixel.TypicalSize(d.Clips[species.ClipIdle].Frames)
	stature := max(body.Y, body.X/2, 1)
	if walk := d.Clips[species.ClipWalk]; walk != nil && body.X > body.Y {
		stature = max(stature, min(pixel.TypicalSize(walk.Frames).Y, body.X))
	}
	return stature
}

// join makes each clip start and end on the poses that the format asks for.
func (d *Draft) join() {
	bridge := func(name string, edge pixel.Frame, neighbour string) []pixel.Frame {
		if d.Clips[neighbour] == nil {
			return nil
		}
		pose, on := d.poseFacing(neighbour, d.sideOf(name))
		// The margin allows for the rounding of a later resize.
		if on != d.Clips[name].Edge || look.Distance(edge.Cel, pose) < look.Jump(name)*0.8 {
			return nil
		}
		return []pixel.Frame{{Cel: pose, MS: manifest.JoinMS}}
	}
	for name, c := range d.Clips {
		if c.Exact || len(c.Frames) > manifest.MaxFrames-2 || c.Travels || c.Steps != nil || c.Speed > 0 || c.Emote != nil && !*c.Emote && species.IsEmote(name, manifest.Format) {
			continue
		}
		if c.Loop == nil && (name == species.ClipTyping || name == species.ClipStroke) {
			c.Loop = []int{0, len(c.Frames) - 1} // so that the bridges are not repeated
		}
		from, to := look.Joins(name)
		if c.Emote != nil && *c.Emote {
			from, to = species.ClipIdle, species.ClipIdle
		}
		before, after := bridge(name, c.Frames[0], from), bridge(name, c.Frames[len(c.Frames)-1], to)
		c.Frames = slices.Concat(before, c.Frames, after)
		for i := range c.Loop {
			c.Loop[i] += len(before)
		}
	}
}

// sideOf says which way a clip is drawn.
func (d *Draft) sideOf(name string) species.Facing {
	switch {
	case strings.HasSuffix(name, species.LeftSuffix):
		return species.FacesLeft
	case d.Clips[name+species.LeftSuffix] != nil && name != species.ClipHeld: // held_left is a lean, and no twin
		return species.FacesRight
	}
	return d.Faces
}

// poseFacing gives a clip's first frame as it is shown while the creature faces that way.
func (d *Draft) poseFacing(name string, side species.Facing) (pixel.Cel, Edge) {
	c, drawn := d.Clips[name], d.sideOf(name)
	if twin := d.Clips[name+species.LeftSuffix]; twin != nil && name != species.ClipHeld && side == species.FacesLeft {
		c, drawn = twin, side
	}
	if d.Faces.SideOn() && drawn != side && c.Edge == floor {
		return pixel.Mirrored(c.Frames[0].Cel), c.Edge
	}
	return c.Frames[0].Cel, c.Edge
}

// canvas is the smallest that holds every cel with the feet at its bottom centre.
func (d *Draft) canvas() image.Point {
	half, height := 1, 1
	for _, c := range d.Clips {
		if all := pixel.Extent(c.Frames); c.Edge == floor {
			half, height = max(half, -all.Min.X, all.Max.X), max(height, -all.Min.Y)
		} else {
			half, height = max(half, (all.Dx()+1)/2), max(height, all.Dy())
		}
	}
	// Without a margin, a square creature would look like an unerased background to pack check.
	if slices.ContainsFunc(d.cels(), func(c pixel.Cel) bool { return c.Rect.Size() == image.Pt(2*half, height) && c.Opaque() }) {
		half++
	}
	return image.Pt(2*half, height)
}

// place says where on the canvas the clip's origin is drawn, and the shift that
// takes it from there to its edge.
func (c *Clip) place(canvas image.Point) (origin, shift image.Point) {
	onEdge := pixel.BottomCentre(image.Rectangle{Max: canvas})
	switch c.Edge {
	case floor:
		return onEdge, shift
	case Ledge:
	case Wall:
		onEdge.X = canvas.X
	case LeftWall:
		onEdge.X = 0
	case Ceiling:
		onEdge.Y = 0
	}
	all := pixel.Extent(c.Frames)
	origin = image.Pt(min(max(onEdge.X, -all.Min.X), canvas.X-all.Max.X), min(max(onEdge.Y, -all.Min.Y), canvas.Y-all.Max.Y))
	return origin, onEdge.Sub(origin)
}

// fit brings oversized art down, and reports whether it is an illustration.
func (d *Draft) fit() (smooth bool) {
	const leastHeight = 16
	smooth = d.Smooth || d.treatment.factor > 0 && d.treatment.block == 0
	whole := 0
	for _, c := range d.cels() {
		whole = pixel.BlockSize(c, whole)
	}
	for block := min(whole, d.stature()/leastHeight); block > 1 && !smooth; block-- {
		if whole%block == 0 {
			d.reduce(reduction{block, 1 / float64(block)})
			break
		}
	}
	canvas, stature, longest, all := d.canvas(), d.stature(), 1, 0
	smooth = smooth || stature > tallestPixelArt || stature > TinyArt && pixel.Painterly(d.Clips[species.ClipIdle].Frames[0].Cel)
	for _, c := range d.Clips {
		_, cells := number(c.Frames)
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
	r := left.reduction(crisp)
	if smooth || r.block == 0 {
		r = reduction{factor: factor}
	}
	d.reduce(r)
	return r.block == 0
}

// reduce replaces every cel, working out each only once.
func (d *Draft) reduce(r reduction) {
	change := pixel.Once(r.apply)
	for _, c := range d.Clips {
		c.Frames = pixel.MapCels(c.Frames, change)
	}
	d.scale *= r.factor
}

func (c *Clip) encode(name string, m *manifest.Manifest, scale float64) (manifest.Clip, []byte, error) {
	canvas := m.Canvas
	declared := manifest.Clip{Name: name, Image: name + ".png", Loop: c.Loop, Poses: c.Poses, Contact: c.Contact}
	if declared.Emote = species.IsEmote(name, manifest.Format); c.Emote != nil {
		declared.Emote = *c.Emote
	}
	if err := source.CheckFrames(len(c.Frames)); err != nil {
		return declared, nil, err
	}
	// Rounding the way so far, not each step, keeps the clip's speed.
	way, rounded := 0, 0
	for _, step := range c.Steps {
		way += step
		next := int(math.Round(float64(way) * scale))
		declared.Step, rounded = append(declared.Step, min(next-rounded, manifest.MaxCanvas)), next
	}
	if way == 0 && (c.Speed > 0 || c.Travels || name == species.ClipWalk || name == species.ClipWalkLeft) {
		speed := cmp.Or(c.Speed*scale, cmp.Or(c.pace, 1)*strollSpeed*float64(m.Stature))
		declared.Speed = min(max(math.Round(speed), 1), manifest.MaxSpeed)
	}
	numbers, cells := number(c.Frames)
	declared.MS = lists.Map(c.Frames, func(f pixel.Frame) int { return min(max(f.MS, 10), manifest.MaxMS) })
	for i, f := range c.Frames {
		if f.Sound != "" && declared.Sounds == nil {
			declared.Sounds = map[int]string{}
		}
		if f.Sound != "" {
			declared.Sounds[i] = f.Sound
		}
	}

	columns := min(len(cells), manifest.MaxImageSide/canvas.X)
	rows := (len(cells) + columns - 1) / columns
	if rows > 1 || len(cells) < len(numbers) { // the last row may not be full
		declared.Frames = numbers
	}
	strip := image.NewNRGBA(image.Rect(0, 0, columns*canvas.X, rows*canvas.Y))
	origin, shift := c.place(canvas)
	declared.Shift = []image.Point{shift}
	for i, cell := range cells {
		place := manifest.CellRect(i, strip.Rect.Dx(), canvas)
		pixel.Paste(strip.SubImage(place).(*image.NRGBA), place.Min.Add(origin), cell)
	}
	var encoded bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, strip)
	return declared, encoded.Bytes(), err
}

// number gives each frame a cell, and the same cell to the same picture.
func number(frames []pixel.Frame) (numbers []int, cells []pixel.Cel) {
	type picture struct {
		bounds image.Rectangle
		pixels uint64
	}
	seed, known := maphash.MakeSeed(), map[picture]int{}
	for _, f := range frames {
		key := picture{f.Cel.Rect, maphash.Bytes(seed, f.Cel.Pix)}
		if _, ok := known[key]; !ok {
			known[key], cells = len(cells), append(cells, f.Cel)
		}
		numbers = append(numbers, known[key])
	}
	return numbers, cells
}
