// Package oneko reads the sprite sheet of oneko.js.
package oneko

import (
	_ "embed"
	"image"
	"path"
	"slices"
	"strings"

	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

const columns, rows, usualSide = 8, 4, 32

//go:embed routines.toml
var routines []byte

// BySize takes a still picture for a sheet. It asks more of the name, the less usual the size is.
func BySize(file, name string, size image.Point) []draft.Candidate {
	side, lower := size.X/columns, strings.ToLower(name)
	switch {
	case size.X%(columns*usualSide) != 0 || size.Y%side != 0 || size.Y < rows*side:
	case size.Y > rows*side && !strings.Contains(lower, "oneko"): // some forks add rows of their own
	case side == usualSide || strings.Contains(lower, "neko"):
		return []draft.Candidate{{Format: "oneko sheet", Name: name, Dir: path.Dir(file), Fill: func(d *draft.Draft) error { return fill(d, file, size) }}}
	}
	return nil
}

// fill is told the size, since a GIF's one frame may be smaller than its screen.
func fill(d *draft.Draft, file string, size image.Point) error {
	sheet, err := d.Src.Image(file)
	if err != nil {
		return err
	}
	side := size.X / columns
	// poses takes a column and a row for each frame.
	poses := func(ms int, cells ...int) []pixel.Frame {
		var frames []pixel.Frame
		for at := range slices.Chunk(cells, 2) {
			img := pixel.Cut(sheet, image.Rect(0, 0, side, side).Add(image.Pt(at[0], at[1]).Mul(side)))
			if c := d.Cel(img, pixel.BottomCentre(img.Rect)); !pixel.Blank(c) {
				frames = append(frames, pixel.Frame{Cel: c, MS: ms})
			}
		}
		return pixel.Grounded(frames)
	}
	sit, tired, alert := poses(100, 3, 3), poses(800, 3, 2), poses(500, 7, 3)
	sleep := poses(400, 2, 0, 2, 1)
	d.Add(species.ClipIdle, "idle", pixel.Timed(sit, 1000))
	// oneko runs 100 screen pixels a second, and is shown here four times as large.
	speed := float64(side) * 25 / usualSide
	d.Add(species.ClipWalk, "run E", poses(100, 3, 0, 3, 1)).Speed = speed
	d.Add(species.ClipWalkLeft, "run W", poses(100, 4, 2, 4, 3)).Speed = speed
	d.Add(species.ClipHeld, "scratch N", poses(200, 0, 0, 0, 1))
	d.Add(species.ClipHeldLeft, "run NE", poses(200, 0, 2))
	d.Add(species.ClipHeldRight, "run NW", poses(200, 1, 0))
	d.Add(species.ClipFall, "run S", poses(100, 6, 3))
	d.Add(species.ClipLand, "run S", poses(160, 7, 2), sit)
	d.Add(species.ClipYawn, "tired", sit, tired, sit)
	d.Add(species.ClipDoze, "tired", sit, tired, lists.First(sleep, 1))
	d.Add(species.ClipSleep, "sleep", sleep)
	d.Add(species.ClipWake, "alert", pixel.Timed(lists.First(sleep, 1), 100), alert, sit)
	d.Add(species.ClipStroke, "groom", poses(400, 5, 0))
	d.Add("happy", "alert", alert, sit)
	d.Add("groom", "groom", slices.Repeat(poses(100, 5, 0, 6, 0, 7, 0), 3))
	d.Add("scratch", "scratch E", slices.Repeat(poses(100, 2, 2, 2, 3), 5))
	d.Add("scratch_left", "scratch W", slices.Repeat(poses(100, 4, 0, 4, 1), 5))
	d.Add("dig", "scratch S", slices.Repeat(poses(100, 7, 1, 6, 2), 5))
	for _, run := range []struct {
		name, from string
		cells      []int
	}{
		{"run_up", "run N", []int{1, 2, 1, 3}}, {"run_down", "run S", []int{6, 3, 7, 2}},
		{"run_uphill", "run NE", []int{0, 2, 0, 3}}, {"run_uphill_left", "run NW", []int{1, 0, 1, 1}},
		{"run_downhill", "run SE", []int{5, 1, 5, 2}}, {"run_downhill_left", "run SW", []int{5, 3, 6, 1}},
		{"scratch_up", "scratch N", slices.Repeat([]int{0, 0, 0, 1}, 5)},
	} {
		c := d.Add(run.name, run.from, poses(100, run.cells...))
		c.Exact, c.Emote = true, new(false)
	}
	life, _ := manifest.ParseRoutines(routines, &manifest.Manifest{}, nil) // its only faults are the clips that are still to be written
	life.Scale = float64(side) / usualSide
	d.WriteRoutines(life)
	if size.Y > rows*side {
		d.Skip("the rows after the first %d: oneko has no such poses", rows)
	}
	return nil
}
