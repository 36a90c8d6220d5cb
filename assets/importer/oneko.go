package importer

import (
	"image"
	"slices"
	"strings"

	"mochi/behavior/species"
)

const onekoColumns, onekoRows, onekoCell = 8, 4, 32

// isOnekoSheet asks more of the name, the less usual the size is.
func isOnekoSheet(size image.Point, name string) bool {
	name = strings.ToLower(name)
	side := size.X / onekoColumns
	switch {
	case size.X%(onekoColumns*onekoCell) != 0 || size.Y%side != 0 || size.Y < onekoRows*side:
		return false
	case size.Y > onekoRows*side: // some forks add rows of their own
		return strings.Contains(name, "oneko")
	}
	return side == onekoCell || strings.Contains(name, "neko")
}

func convertOneko(src *source, file, name string) (*Character, error) {
	sheet, err := src.image(file)
	if err != nil {
		return nil, err
	}
	size, err := src.imageSize(file) // a GIF's one frame may be smaller than its screen
	if err != nil {
		return nil, err
	}
	side := size.X / onekoColumns
	d := src.newDraft("oneko sheet", name)
	// poses takes a column and a row for each frame.
	poses := func(ms int, cells ...int) []frame {
		var frames []frame
		for at := range slices.Chunk(cells, 2) {
			img := cut(sheet, image.Rect(0, 0, side, side).Add(image.Pt(at[0], at[1]).Mul(side)))
			if c := d.cel(img, bottomCentre(img.Rect)); !blank(c) {
				frames = append(frames, frame{c, ms})
			}
		}
		return grounded(frames)
	}
	sit, tired, alert := poses(100, 3, 3), poses(800, 3, 2), poses(500, 7, 3)
	sleep := poses(400, 2, 0, 2, 1)
	d.add(species.ClipIdle, "idle", timed(sit, 1000))
	// oneko runs 100 screen pixels a second, and is shown here four times as large.
	speed := float64(side) * 25 / onekoCell
	d.add(species.ClipWalk, "run E", poses(100, 3, 0, 3, 1)).speed = speed
	d.add(species.ClipWalkLeft, "run W", poses(100, 4, 2, 4, 3)).speed = speed
	d.add(species.ClipHeld, "scratch N", poses(200, 0, 0, 0, 1))
	d.add(species.ClipHeldLeft, "run NE", poses(200, 0, 2))
	d.add(species.ClipHeldRight, "run NW", poses(200, 1, 0))
	d.add(species.ClipFall, "run S", poses(100, 6, 3))
	d.add(species.ClipLand, "run S", poses(160, 7, 2), sit)
	d.add(species.ClipYawn, "tired", sit, tired, sit)
	d.add(species.ClipDoze, "tired", sit, tired, first(sleep, 1))
	d.add(species.ClipSleep, "sleep", sleep)
	d.add(species.ClipWake, "alert", timed(first(sleep, 1), 100), alert, sit)
	d.add(species.ClipStroke, "groom", poses(400, 5, 0))
	d.add("happy", "alert", alert, sit)
	d.add("groom", "groom", slices.Repeat(poses(100, 5, 0, 6, 0, 7, 0), 3))
	d.add("scratch", "scratch E", slices.Repeat(poses(100, 2, 2, 2, 3), 5))
	d.add("scratch_left", "scratch W", slices.Repeat(poses(100, 4, 0, 4, 1), 5))
	d.add("dig", "scratch S", slices.Repeat(poses(100, 7, 1, 6, 2), 5))
	d.skip("run N, SE and SW: Mochi walks only sideways")
	if size.Y > onekoRows*side {
		d.skip("the rows after the first %d: oneko has no such poses", onekoRows)
	}
	return d.build()
}
