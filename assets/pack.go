// Package assets finds and opens character packs: the built-in ones and those
// installed under the XDG data folders. docs/packs.md describes the format.
package assets

import (
	"cmp"
	"image"
	"slices"

	"mochi/assets/internal/folder"
	"mochi/assets/internal/manifest"
	"mochi/assets/packs"
	"mochi/behavior/species"
	"mochi/render"
)

// maxPoseSide bounds the idle pose that an illustration keeps beside its clips.
const maxPoseSide = 384

// Pack is an open pack. Only Picture belongs to one goroutine; the rest never changes.
type Pack struct {
	Name     string
	Path     string // empty if built in
	Smooth   bool
	Species  *species.Species
	Portrait *render.Picture // small

	files *folder.Pack
	stamp string // of its texts and images
	idle  *render.Picture

	// The image that Picture read last.
	strip  *folder.Strip
	pixels image.Image
}

var texts = []string{manifest.FileName, manifest.RoutinesFile}

func openPack(id string, source folder.Source) (*Pack, error) {
	before := stampOf(source, texts)
	files, faults := folder.Read(source)
	if err := manifest.FirstError(faults); err != nil {
		return nil, err
	}
	m := files.Manifest
	p := &Pack{
		Name:   cmp.Or(m.Name, id),
		Path:   source.Path,
		Smooth: m.Smooth,
		Species: &species.Species{
			ID: id, Canvas: m.Canvas, Stature: m.Stature, Faces: m.Faces, Gravity: m.Gravity, Bond: m.Bond, Moves: m.Moves, Routines: files.Routines,
			Clips: make(map[string]*species.Clip, len(files.Clips)),
		},
		files: files,
	}
	for _, clip := range files.Clips {
		p.Species.Clips[clip.Name] = clip.Clip
	}
	p.stamp = before + stampOf(source, p.images())
	if err := p.measure(); err != nil {
		return nil, err
	}
	p.Portrait = portrait(p.idle)
	if side := max(m.Canvas.X, m.Canvas.Y); p.Smooth && side > maxPoseSide {
		p.idle = p.idle.Resampled(image.Pt(max(m.Canvas.X*maxPoseSide/side, 1), max(m.Canvas.Y*maxPoseSide/side, 1)))
	}
	p.strip, p.pixels, m.Clips = nil, nil, nil // files.Clips has all that is needed from now on
	return p, nil
}

// SameAs reports whether nothing has been saved in the pack between the two readings.
func (p *Pack) SameAs(other *Pack) bool { return p.Species == other.Species && p.stamp == other.stamp }

// Outdated reports whether an installed pack has been saved since it was read. It waits for the disk.
func (p *Pack) Outdated() bool {
	source := folder.Source{Path: p.Path}
	return p.stamp != stampOf(source, texts)+stampOf(source, p.images())
}

func (p *Pack) images() (names []string) {
	for _, clip := range p.files.Clips {
		names = append(names, clip.Strip.File)
	}
	return names
}

// PortraitIn is like Portrait, for a frame of a clip. It waits for the disk, and keeps nothing.
func (p *Pack) PortraitIn(name string, frame int) *render.Picture {
	if clip, found := p.clip(name); found {
		if pixels, err := p.files.Decode(clip); err == nil {
			return portrait(render.NewPicture(pixels, p.files.Cell(clip, clip.Frames[frame].Cell), p.Smooth))
		}
	}
	return p.Portrait
}

// measure finds the idle pose and the silhouettes. Those of a built-in pack were measured as it was drawn.
func (p *Pack) measure() (err error) {
	idle, _ := p.clip(species.ClipIdle)
	if p.idle, err = p.read(idle, idle.Frames[0].Cell); err != nil {
		return idle.Fault(err.Error())
	}
	if p.idle.Bounds().Empty() {
		return idle.Fault(folder.EmptyIdle)
	}
	if p.Path == "" {
		p.Species.Silhouettes = packs.Silhouettes(p.Species.ID)
	}
	if p.Species.Silhouettes == nil {
		p.Species.Silhouettes = p.readSilhouettes()
	}
	p.Species.Spare = p.Species.MeasureSpare()
	return nil
}

func (p *Pack) readSilhouettes() map[string]species.Silhouette {
	silhouettes := map[string]species.Silhouette{}
	for _, name := range species.MeasuredClips() {
		if clip := p.Species.Clips[name]; clip != nil {
			picture := p.Picture(name, clip.Frames[0].Cell)
			pixels := picture.Image()
			silhouettes[name] = species.Measure(picture.Bounds(), func(x, y int) bool { return pixels.NRGBAAt(x, y).A != 0 })
		}
	}
	return silhouettes
}

func (p *Pack) clip(name string) (folder.Clip, bool) {
	if i := slices.IndexFunc(p.files.Clips, func(clip folder.Clip) bool { return clip.Name == name }); i >= 0 {
		return p.files.Clips[i], true
	}
	return folder.Clip{}, false
}

// Picture reads one cell of a clip at its own size, or gives the idle pose if
// that cannot be had. It waits for the disk; Pictures does not.
func (p *Pack) Picture(name string, cell int) *render.Picture {
	if clip, found := p.clip(name); found && slices.Contains(clip.Strip.Cells, cell) {
		if picture, err := p.read(clip, cell); err == nil {
			return picture
		}
	}
	return p.idle
}

func (p *Pack) read(clip folder.Clip, cell int) (*render.Picture, error) {
	if clip.Strip != p.strip {
		pixels, err := p.files.Decode(clip)
		if err != nil {
			return nil, err
		}
		p.strip, p.pixels = clip.Strip, pixels
	}
	return render.NewPicture(p.pixels, p.files.Cell(clip, cell), p.Smooth), nil
}

// decode gives all the cells in use of a clip's image, on a canvas of that size.
func (p *Pack) decode(clip folder.Clip, size image.Point) ([]*render.Picture, error) {
	pixels, err := p.files.Decode(clip)
	if err != nil {
		return nil, err
	}
	pictures := make([]*render.Picture, len(clip.Strip.Cells))
	for i, cell := range clip.Strip.Cells {
		if pictures[i] = render.NewPicture(pixels, p.files.Cell(clip, cell), p.Smooth); size != p.Species.Canvas {
			pictures[i] = pictures[i].Resampled(size)
		}
	}
	return pictures, nil
}
