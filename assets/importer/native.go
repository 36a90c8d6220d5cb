package importer

import (
	"cmp"
	"fmt"
	"path"

	"mochi/assets"
	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/assets/wave"
)

const nativeFormat = "Mochi pack"

// findPacks finds Mochi's own packs, which are copied as they are.
func findPacks(src *source.Source) []draft.Candidate {
	return draft.FindNamed(src, nativeFormat, manifest.FileName, nil, nil)
}

func copyPack(found draft.Candidate, src *source.Source) (*draft.Character, error) {
	dir, id := found.Dir, naming.Slug(found.Name)
	file, _ := src.Lookup(path.Join(dir, manifest.FileName))
	data, err := src.Read(file, manifest.MaxBytes)
	if err != nil {
		return nil, err
	}
	m, faults := manifest.Parse(data)
	if err := manifest.FirstError(faults); err != nil {
		return nil, err
	}
	c := &draft.Character{
		Bundle: assets.Bundle{ID: id, Files: map[string][]byte{manifest.FileName: data}},
		Name:   cmp.Or(m.Name, id), Format: nativeFormat, Smooth: m.Smooth, Fallbacks: draft.Fallbacks(m),
	}
	for _, fault := range faults {
		lists.Note(&c.Warnings, "%v", fault)
	}
	if routines, found := src.Lookup(path.Join(dir, manifest.RoutinesFile)); found {
		if c.Files[manifest.RoutinesFile], err = src.Read(routines, manifest.MaxRoutinesBytes); err != nil {
			return nil, err
		}
	}
	total := 0
	for _, declared := range m.Clips {
		image, err := src.Resolve(dir, declared.Image)
		if err != nil {
			return nil, fmt.Errorf("clip %s: %w", declared.Name, err)
		}
		strip, err := src.Measure(image)
		if err == nil && c.Files[declared.Image] == nil {
			c.Files[declared.Image], err = src.Read(image, manifest.MaxImageBytes)
			total += len(c.Files[declared.Image])
		}
		if err != nil || total > manifest.MaxImageBytes {
			return nil, cmp.Or(err, fmt.Errorf("the images together are %w", plain.TooLarge(manifest.MaxImageBytes)))
		}
		cells, _ := manifest.CountCells(strip.Size, m.Canvas) // installing reports a misfit
		c.Mapped = append(c.Mapped, draft.Mapping{Clip: declared.Name, From: plain.Line(declared.Image, 100), Frames: cmp.Or(len(declared.Frames), cells)})
	}
	for _, sound := range m.Sounds() {
		file, err := src.Resolve(dir, sound)
		if err == nil {
			c.Files[sound], err = src.Read(file, wave.MaxBytes)
		}
		if total += len(c.Files[sound]); err != nil || total > manifest.MaxImageBytes {
			return nil, cmp.Or(err, fmt.Errorf("the images and sounds together are %w", plain.TooLarge(manifest.MaxImageBytes)))
		}
	}
	return c, nil
}
