package importer

import (
	"cmp"
	"fmt"
	"path"

	"mochi/assets"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
)

// findPacks finds Mochi's own packs, which are copied as they are.
func findPacks(src *source) []candidate {
	return findNamed(src, manifest.FileName, copyPack)
}

func copyPack(src *source, file string) (*Character, error) {
	data, err := src.read(file, manifest.MaxBytes)
	if err != nil {
		return nil, err
	}
	m, faults := manifest.Parse(data)
	if err := manifest.FirstError(faults); err != nil {
		return nil, err
	}
	dir := path.Dir(file)
	id := slug(src.nameOf(dir))
	c := &Character{
		Bundle: assets.Bundle{ID: id, Files: map[string][]byte{manifest.FileName: data}},
		Name:   cmp.Or(m.Name, id), Format: "Mochi pack", Smooth: m.Smooth, Fallbacks: fallbacks(m),
	}
	for _, fault := range faults {
		note(&c.Warnings, "%v", fault)
	}
	if routines, found := src.lookup(path.Join(dir, manifest.RoutinesFile)); found {
		if c.Files[manifest.RoutinesFile], err = src.read(routines, manifest.MaxRoutinesBytes); err != nil {
			return nil, err
		}
	}
	total := 0
	for _, declared := range m.Clips {
		image, err := src.resolve(dir, declared.Image)
		if err != nil {
			return nil, fmt.Errorf("clip %s: %w", declared.Name, err)
		}
		size, err := src.imageSize(image)
		if err != nil {
			return nil, err
		}
		if c.Files[declared.Image] == nil {
			if c.Files[declared.Image], err = src.read(image, manifest.MaxImageBytes); err != nil {
				return nil, err
			}
			if total += len(c.Files[declared.Image]); total > manifest.MaxImageBytes {
				return nil, fmt.Errorf("the images together are %w", plain.TooLarge(manifest.MaxImageBytes))
			}
		}
		cells, _ := manifest.CountCells(size, m.Canvas) // installing reports a misfit
		c.Mapped = append(c.Mapped, Mapping{declared.Name, plain.Line(declared.Image, 100), cmp.Or(len(declared.Frames), cells)})
	}
	return c, nil
}
