// Package studio holds the artist's tools: a starter pack, a checker and previews.
package studio

import (
	"fmt"
	"image"
	"image/draw"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"mochi/assets"
	"mochi/assets/internal/folder"
	"mochi/assets/internal/manifest"
	"mochi/assets/packs"
)

func sourceOf(pack assets.Entry) folder.Source {
	if !pack.BuiltIn {
		return folder.Source{Path: pack.Path}
	}
	sub, _ := fs.Sub(packs.FS, pack.ID) // fails only for an id that is no file name
	return folder.Source{FS: sub}
}

// read refuses a pack with any fault that is more than a warning.
func read(pack assets.Entry) (*folder.Pack, error) {
	files, faults := folder.Read(sourceOf(pack))
	if err := manifest.FirstError(faults); err != nil {
		return nil, fmt.Errorf("pack %s: %w", pack.ID, err)
	}
	return files, nil
}

// Uses reports whether the file at path is one of a pack's images.
func Uses(pack assets.Entry, path string) bool {
	target, err := os.Stat(path)
	if err != nil || pack.BuiltIn {
		return false
	}
	files, _ := folder.Read(sourceOf(pack))
	return files != nil && slices.ContainsFunc(files.Clips, func(clip folder.Clip) bool {
		info, err := os.Stat(filepath.Join(pack.Path, clip.Strip.File))
		return err == nil && os.SameFile(info, target)
	})
}

// decoder keeps the last image, since neighbouring clips often share one.
type decoder struct {
	*folder.Pack
	strip *folder.Strip
	img   image.Image
}

// cell copies one cell of a clip to the origin.
func (d *decoder) cell(clip folder.Clip, cell int) (*image.NRGBA, error) {
	if d.strip != clip.Strip {
		img, err := d.Decode(clip)
		if err != nil {
			return nil, clip.Fault(err.Error())
		}
		d.strip, d.img = clip.Strip, img
	}
	copied := image.NewNRGBA(image.Rectangle{Max: d.Manifest.Canvas})
	draw.Draw(copied, copied.Rect, d.img, d.Cell(clip, cell).Min, draw.Src)
	return copied, nil
}
