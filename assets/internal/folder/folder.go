// Package folder reads a pack's folder: the manifest at once, pixels on demand.
package folder

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"slices"

	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/behavior/routine"
	"mochi/behavior/species"
)

// Source is where a pack's files are: in FS if that is set, else at Path.
type Source struct {
	Path string
	FS   fs.FS
}

// With calls use on the files. No link leads out of them, and no descriptor
// stays open between calls.
func (s Source) With(use func(fs.FS) error) error {
	if s.FS != nil {
		return use(s.FS)
	}
	root, err := os.OpenRoot(s.Path)
	if err != nil {
		return plain.Cause(err)
	}
	defer root.Close()
	return use(root.FS())
}

// Pack is a pack whose manifest and image headers were read.
type Pack struct {
	Source   Source
	Manifest *manifest.Manifest
	Clips    []Clip       // those without a fault, in the manifest's order
	Routines *routine.Set // linked to Clips; nil if there are none, or any fault
}

// Clip is a clip and the image that it draws on.
type Clip struct {
	*species.Clip
	Strip *Strip
}

// Strip is one image, which several clips may share.
type Strip struct {
	File  string
	Size  image.Point
	Cells []int // those that some clip shows
}

// Read finds every fault that shows without decoding pixels. The pack is nil
// if the manifest cannot be used.
func Read(source Source) (*Pack, []manifest.Fault) {
	return read(source, func(p *Pack, fsys fs.FS) []manifest.Fault { return append(p.readClips(fsys), p.readRoutines(fsys)...) })
}

// ReadIdle is Read for the manifest and the idle clip alone.
func ReadIdle(source Source) (*Pack, []manifest.Fault) {
	return read(source, func(p *Pack, fsys fs.FS) []manifest.Fault {
		p.Manifest.Clips = slices.DeleteFunc(p.Manifest.Clips, func(clip manifest.Clip) bool { return clip.Name != species.ClipIdle })
		return p.readClips(fsys)
	})
}

func read(source Source, readRest func(*Pack, fs.FS) []manifest.Fault) (pack *Pack, faults []manifest.Fault) {
	err := source.With(func(fsys fs.FS) error {
		data, err := plain.Read(fsys, plain.Find(fsys, manifest.FileName), manifest.MaxBytes)
		if err != nil {
			return err
		}
		var m *manifest.Manifest
		if m, faults = manifest.Parse(data); m != nil && m.Canvas.X > 0 {
			pack = &Pack{Source: source, Manifest: m}
			faults = append(faults, readRest(pack, fsys)...)
		}
		return nil
	})
	if err != nil {
		return nil, []manifest.Fault{{File: manifest.FileName, Cause: err.Error()}}
	}
	return pack, faults
}

func (p *Pack) readClips(fsys fs.FS) (faults []manifest.Fault) {
	strips := make(map[string]*Strip, len(p.Manifest.Clips))
	p.Clips = make([]Clip, 0, len(p.Manifest.Clips))
	pixels := 0
	for _, declared := range p.Manifest.Clips {
		if declared.Image == "" {
			continue // Parse has refused the path
		}
		strip, err := strips[declared.Image], error(nil)
		if strip == nil {
			if strip, err = readStrip(fsys, plain.Find(fsys, declared.Image)); err == nil {
				strips[declared.Image] = strip
				pixels += strip.Size.X * strip.Size.Y
			}
		}
		cells := 0
		if err == nil {
			cells, err = manifest.CountCells(strip.Size, p.Manifest.Canvas)
		}
		if err != nil {
			faults = append(faults, manifest.Fault{File: declared.Image, Subject: "clip " + declared.Name, Cause: err.Error()})
			continue
		}
		clip, more := declared.Resolve(cells)
		if faults = append(faults, more...); clip == nil {
			continue
		}
		strip.Cells = slices.Grow(strip.Cells, len(clip.Frames))
		for _, frame := range clip.Frames {
			strip.Cells = append(strip.Cells, frame.Cell)
		}
		slices.Sort(strip.Cells)
		strip.Cells = slices.Compact(strip.Cells)
		p.Clips = append(p.Clips, Clip{clip, strip})
	}
	if pixels > manifest.MaxPackPixels {
		p.Clips = nil
		cause := fmt.Sprintf("the images together are over the limit of %d megapixels", manifest.MaxPackPixels>>20)
		faults = append(faults, manifest.Fault{File: manifest.FileName, Cause: cause})
	}
	return faults
}

func readStrip(fsys fs.FS, name string) (*Strip, error) {
	f, length, err := plain.Open(fsys, name, manifest.MaxImageBytes)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	size, err := readSize(f)
	if err != nil {
		return nil, err
	}
	strip := &Strip{File: name, Size: size}
	if !endsAsPNG(f, length) {
		// Cut short, or merely followed by other data: only decoding tells.
		_, err = strip.decode(fsys)
	}
	return strip, err
}

// readSize reads only the start of a PNG. png.DecodeConfig would go on to build the
// palette, which takes a quarter of the time that the built-in pack needs to open.
func readSize(r io.Reader) (image.Point, error) {
	const start = "\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR"
	var header [len(start) + 8]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return image.Point{}, damaged(io.ErrUnexpectedEOF)
	}
	sides, isPNG := bytes.CutPrefix(header[:], []byte(start))
	if !isPNG {
		return image.Point{}, damaged(png.FormatError("not a PNG file"))
	}
	size := image.Pt(int(binary.BigEndian.Uint32(sides)), int(binary.BigEndian.Uint32(sides[4:])))
	return size, manifest.CheckImageSize(size)
}

func endsAsPNG(f fs.File, length int64) bool {
	var end [8]byte
	at, ok := f.(io.ReaderAt)
	if !ok {
		return false
	}
	n, _ := at.ReadAt(end[:], length-int64(len(end)))
	return bytes.HasPrefix(end[:n], []byte("IEND"))
}

// ErrDamaged marks an image that no second attempt would decode.
var ErrDamaged = errors.New("not a readable PNG image")

func damaged(err error) error { return fmt.Errorf("%w (%w); export it again", ErrDamaged, err) }

func (s *Strip) decode(fsys fs.FS) (image.Image, error) {
	f, _, err := plain.Open(fsys, s.File, manifest.MaxImageBytes)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var header bytes.Buffer
	size, err := readSize(io.TeeReader(f, &header))
	if err != nil {
		return nil, err
	}
	if size != s.Size {
		return nil, errors.New("changed its size since the pack was opened")
	}
	img, err := png.Decode(bufio.NewReader(io.MultiReader(&header, f)))
	if err != nil {
		return nil, damaged(err)
	}
	return img, nil
}

// Decode reads a clip's image. Its error gives the cause alone.
func (p *Pack) Decode(clip Clip) (img image.Image, err error) {
	err = p.Source.With(func(fsys fs.FS) (err error) {
		img, err = clip.Strip.decode(fsys)
		return err
	})
	return img, err
}

// Fault blames a cause on the clip and its image.
func (c Clip) Fault(cause string) manifest.Fault {
	return manifest.Fault{File: c.Strip.File, Subject: "clip " + c.Name, Cause: cause}
}

// Cell locates a cell in a clip's image.
func (p *Pack) Cell(clip Clip, cell int) image.Rectangle {
	return manifest.CellRect(cell, clip.Strip.Size.X, p.Manifest.Canvas)
}

// EmptyIdle is the cause when a creature could be neither seen nor clicked.
const EmptyIdle = "the first frame is wholly transparent; paint it"
