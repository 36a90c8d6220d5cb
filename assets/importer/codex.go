package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"path"
	"slices"

	"mochi/assets/internal/plain"
	"mochi/behavior/species"
)

const (
	codexManifest = "pet.json"
	codexSheet    = "spritesheet"

	codexColumns                    = 8
	codexCellWidth, codexCellHeight = 192, 208
	codexRowsV1, codexRowsV2        = 9, 11
)

func findCodexPets(src *source) []candidate {
	return slices.DeleteFunc(findNamed(src, codexManifest, convertCodexPet), func(c candidate) bool {
		// Aseprite gives this name to the data of a sprite called "pet".
		file, _ := src.lookup(path.Join(c.dir, codexManifest))
		data, _ := src.read(file, maxTextBytes)
		return isAseprite(data)
	})
}

func convertCodexPet(src *source, file string) (*Character, error) {
	var pet struct {
		ID, DisplayName, Description, SpritesheetPath string
		SpriteVersionNumber                           json.Number
	}
	data, err := src.read(file, maxTextBytes)
	if err != nil {
		return nil, err
	}
	if err := unmarshalLoosely(data, &pet); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	dir := path.Dir(file)
	sheet, err := src.resolve(dir, cmp.Or(pet.SpritesheetPath, codexSheet+".webp"))
	if err != nil && !errors.Is(err, plain.ErrOutside) {
		// A sheet converted to the other format often keeps its old name in pet.json.
		for _, ext := range []string{".png", ".webp"} {
			if other, ok := src.lookup(path.Join(dir, stem(cmp.Or(pet.SpritesheetPath, codexSheet))+ext)); ok {
				sheet, err = other, nil
			}
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: spritesheetPath: %w", file, err)
	}
	d := src.newDraft("Codex pet", cmp.Or(pet.DisplayName, pet.ID, src.nameOf(dir)))
	d.id, d.description = cmp.Or(pet.ID, d.name), pet.Description
	if version, _ := pet.SpriteVersionNumber.Float64(); version > 2 {
		d.warn("sprite version %v is newer than 2; its rows are read as those of version 2", version)
	}
	return d.fromCodexSheet(src, sheet)
}

// codexRows says how many rows a sheet of that size has, or 0 if it is no such sheet.
func codexRows(size image.Point) int {
	rows := float64(size.Y) * codexColumns * codexCellWidth / (float64(size.X) * codexCellHeight)
	if math.Abs(rows-math.Round(rows)) > 0.05 || size.X < codexColumns {
		return 0
	}
	return int(math.Round(rows))
}

func (d *draft) fromCodexSheet(src *source, file string) (*Character, error) {
	sheet, err := src.image(file)
	if err != nil {
		return nil, err
	}
	size := sheet.Bounds().Size()
	rows := codexRows(size)
	if rows == 0 {
		return nil, fmt.Errorf("%s: %dx%d is not %d columns of %dx%d cells at any scale, such as 1536x1872 or 1536x2288",
			file, size.X, size.Y, codexColumns, codexCellWidth, codexCellHeight)
	}
	if rows > codexRowsV2 || rows == codexRowsV2-1 {
		d.skip("the last of the %d rows: no known version has them", rows)
	}
	// row reads the filled cells among a row's first count.
	row := func(index, count, ms, lastMS int) []frame {
		var frames []frame
		for column := 0; column < count && index < rows; column++ {
			part := image.Rect(column*size.X/codexColumns, index*size.Y/rows, (column+1)*size.X/codexColumns, (index+1)*size.Y/rows)
			img := cut(sheet, part.Add(sheet.Bounds().Min))
			if c := d.cel(img, bottomCentre(img.Rect)); !blank(c) {
				frames = append(frames, frame{c, ms})
			}
		}
		return slices.Concat(frames[:max(len(frames)-1, 0)], timed(last(frames), lastMS))
	}
	d.illustrated = true
	d.mapCodexRows(row)
	return d.build()
}

func (d *draft) mapCodexRows(row func(index, count, ms, lastMS int) []frame) {
	// Sheets centre each drawing in its cell, so a crouch floats unless it is set down.
	planted := func(frames []frame) []frame { return mapCels(frames, standing) }

	idle := planted(row(0, 6, 0, 320))
	for i := range len(idle) - 1 {
		idle[i].ms = [...]int{280, 110, 110, 140, 140}[i]
	}
	d.add(species.ClipIdle, "idle", idle)

	right, left := grounded(row(1, 8, 120, 220)), grounded(row(2, 8, 120, 220))
	if len(right) == 0 {
		right = mapCels(left, mirrored)
	}
	d.add(species.ClipWalk, "running-right", right).contact = halves(right)
	d.add(species.ClipWalkLeft, "running-left", left).contact = halves(left)
	d.add("wave", "waving", planted(row(3, 4, 140, 280)))

	jump := grounded(row(4, 5, 140, 280))
	d.add("happy", "jumping", jump)
	if len(jump) >= 3 {
		peak := len(jump) / 2
		d.add(species.ClipHeld, "jumping", planted(timed(jump[peak:peak+1], 1000)))
		d.add(species.ClipHeldLeft, "running-right", planted(first(right, 1)))
		d.add(species.ClipHeldRight, "running-left", planted(first(left, 1)))
		d.add(species.ClipFall, "jumping", planted(jump[peak+1:peak+2]))
		d.add(species.ClipLand, "jumping", planted(timed(last(jump), 160)), timed(first(idle, 1), 60))
	}

	failed := planted(row(5, 8, 140, 240))
	d.add("sad", "failed", failed)
	if end := last(failed); len(end) > 0 && len(idle) > 0 && end[0].cel.Rect.Dy()*10 < idle[0].cel.Rect.Dy()*7 {
		d.add(species.ClipSleep, "failed, which ends lying down", timed(end, 2000))
	}
	d.add(species.ClipLookAround, "waiting", planted(row(6, 6, 150, 260)))
	d.add(species.ClipTyping, "running", planted(row(7, 6, 120, 220)))
	d.add("review", "review", planted(row(8, 6, 150, 280)))

	const directions = 2 * codexColumns
	if gaze := slices.Concat(row(9, 8, 1000, 1000), row(10, 8, 1000, 1000)); len(gaze) == directions {
		d.add(species.ClipGaze, "the look directions", planted(gaze)).poses = directions
	} else if len(gaze) > 0 {
		d.skip("the look directions: %d of %d are drawn", len(gaze), directions)
	}
}
