// Package assets finds and opens character packs: the built-in ones and those
// installed under the XDG data folders. docs/packs.md describes the format.
package assets

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mochi/assets/internal/folder"
	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
	"mochi/render"
)

// cacheBytes bounds the pictures kept beside those of the resting clips.
// All of a pixel-art pack fits; of an illustrated one, a clip or two.
const cacheBytes = 1 << 20

// Pack is an open pack. It belongs to one goroutine.
type Pack struct {
	Name    string
	Smooth  bool
	Species *species.Species
	// Warn, if set, hears once of each image that fails after the pack was opened.
	Warn func(error)

	files  *folder.Pack
	strips map[string]*strip // by clip
	idle   *render.Picture
	cached []*strip // those that may be dropped, least recently used first
	last   *strip
}

// strip holds the decoded cells of one image.
type strip struct {
	clip     folder.Clip       // the first clip that shows it
	pictures []*render.Picture // parallel to clip.Strip.Cells; nil unless decoded
	bytes    int
	resting  bool // shown all day, so never dropped
	dragged  bool // alternates with its like in a drag, so they never drop each other
	failure  error
}

func openPack(id string, source folder.Source) (*Pack, error) {
	files, faults := folder.Read(source)
	if err := manifest.FirstError(faults); err != nil {
		return nil, err
	}
	m := files.Manifest
	p := &Pack{
		Name:   cmp.Or(m.Name, id),
		Smooth: m.Smooth,
		Species: &species.Species{
			ID: id, Canvas: m.Canvas, Stature: m.Stature, Faces: m.Faces, Gravity: m.Gravity, Bond: m.Bond, Moves: m.Moves, Routines: files.Routines,
			Clips: make(map[string]*species.Clip, len(files.Clips)),
		},
		files:  files,
		strips: make(map[string]*strip, len(files.Clips)),
	}
	shared := map[*folder.Strip]*strip{}
	for _, clip := range files.Clips {
		s := cmp.Or(shared[clip.Strip], &strip{clip: clip})
		switch clip.Name {
		case species.ClipIdle, species.ClipBlink, species.ClipGaze, species.ClipPress:
			s.resting = true
		}
		s.dragged = s.dragged || strings.HasPrefix(clip.Name, species.ClipHeld) || clip.Name == species.ClipCry
		shared[clip.Strip], p.strips[clip.Name], p.Species.Clips[clip.Name] = s, s, clip.Clip
	}

	idle := p.strips[species.ClipIdle]
	if err := p.decode(idle); err != nil {
		return nil, idle.clip.Fault(err.Error())
	}
	p.idle = p.Picture(species.ClipIdle, idle.clip.Frames[0].Cell)
	if p.idle.Bounds().Empty() {
		return nil, idle.clip.Fault(folder.EmptyIdle)
	}
	p.Species.Silhouettes = map[string]species.Silhouette{}
	for _, name := range species.MeasuredClips() {
		if clip := p.Species.Clips[name]; clip != nil {
			picture := p.Picture(name, clip.Frames[0].Cell)
			pixels := picture.Image()
			p.Species.Silhouettes[name] = species.Measure(picture.Bounds(), func(x, y int) bool { return pixels.NRGBAAt(x, y).A != 0 })
		}
	}
	return p, nil
}

// Picture returns one cell of a clip, or the idle pose if that cannot be had.
// It decodes the clip's image on first use, and after that allocates nothing.
func (p *Pack) Picture(clip string, cell int) *render.Picture {
	s := p.strips[clip]
	if s == nil {
		return p.idle
	}
	if s != p.last {
		p.last = s
		p.use(s)
	}
	i, found := slices.BinarySearch(s.clip.Strip.Cells, cell)
	if !found || s.pictures == nil {
		return p.idle
	}
	return s.pictures[i]
}

// Close drops the decoded pictures. Picture then returns the idle pose.
func (p *Pack) Close() {
	p.strips, p.cached, p.last = nil, nil, nil
}

// use makes s the most recent strip. A file that was gone is tried again each
// time its clip comes round, since it may be back.
func (p *Pack) use(s *strip) {
	if s.pictures != nil {
		if i := slices.Index(p.cached, s); i >= 0 {
			p.cached = append(slices.Delete(p.cached, i, i+1), s)
		}
		return
	}
	if errors.Is(s.failure, folder.ErrDamaged) {
		return
	}
	err := p.decode(s)
	if err != nil && s.failure == nil && p.Warn != nil {
		p.Warn(fmt.Errorf("pack %s: %w; summon it again once it is mended", p.Species.ID, s.clip.Fault(err.Error())))
	}
	s.failure = err
}

func (p *Pack) decode(s *strip) error {
	img, err := p.files.Decode(s.clip)
	if err != nil {
		return err
	}
	cells := s.clip.Strip.Cells
	s.pictures, s.bytes = make([]*render.Picture, len(cells)), 0
	for i, cell := range cells {
		s.pictures[i] = render.NewPicture(img, p.files.Cell(s.clip, cell), p.Smooth)
		s.bytes += s.pictures[i].Bytes()
	}
	if !s.resting {
		p.admit(s)
	}
	return nil
}

// admit adds s to the cache, and drops the oldest strips that no longer fit.
func (p *Pack) admit(s *strip) {
	total := s.bytes
	for _, old := range p.cached {
		total += old.bytes
	}
	p.cached = slices.DeleteFunc(p.cached, func(old *strip) bool {
		if total <= cacheBytes || s.dragged && old.dragged {
			return false
		}
		total -= old.bytes
		old.pictures = nil
		return true
	})
	p.cached = append(p.cached, s)
}
