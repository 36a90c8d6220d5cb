package importer

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"mochi/behavior/routine"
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
	for _, run := range []struct {
		name, from string
		cells      []int
	}{
		{"run_up", "run N", []int{1, 2, 1, 3}}, {"run_down", "run S", []int{6, 3, 7, 2}},
		{"run_uphill", "run NE", []int{0, 2, 0, 3}}, {"run_uphill_left", "run NW", []int{1, 0, 1, 1}},
		{"run_downhill", "run SE", []int{5, 1, 5, 2}}, {"run_downhill_left", "run SW", []int{5, 3, 6, 1}},
		{"scratch_up", "scratch N", slices.Repeat([]int{0, 0, 0, 1}, 5)},
	} {
		c := d.add(run.name, run.from, poses(100, run.cells...))
		c.exact, c.emote = true, new(false)
	}
	d.finish = writeRoutines(d, onekoRoutines(float64(side)))
	if size.Y > onekoRows*side {
		d.skip("the rows after the first %d: oneko has no such poses", onekoRows)
	}
	return d.build()
}

// onekoRoutines is the life of a cat whose cells have that side: it runs after
// the pointer, sits, grooms, and scratches at whatever edge it ends up by.
func onekoRoutines(side float64) *routine.Set {
	type steps = []routine.Step
	within := func(cells float64, distance string) string { return fmt.Sprintf("%s < %g", distance, cells*side) }
	play := func(clip string) routine.Step { return routine.Step{Kind: routine.Play, Clip: clip} }
	sit := func(seconds string) routine.Step {
		still := within(1, "abs(pointer.x - once(pointer.x)) + abs(pointer.y - once(pointer.y))")
		return routine.Step{Kind: routine.Stay, Clip: species.ClipIdle, For: expr(seconds), While: expr(still)}
	}
	run := func(x, y string) routine.Step {
		const steep, sloped = "abs(target.y - y) > 2.4 * abs(target.x - x)", "2.4 * abs(target.y - y) > abs(target.x - x)"
		return routine.Step{
			Kind: routine.Move, Clip: species.ClipWalk, X: expr(x), Y: expr(y), Follow: true, Speed: routine.Number(1.5 * side),
			Instead: []routine.Variant{
				{Clip: "run_up", If: expr(steep + " && target.y < y")}, {Clip: "run_down", If: expr(steep)},
				{Clip: "run_uphill", If: expr(sloped + " && target.y < y")}, {Clip: "run_downhill", If: expr(sloped)},
			},
		}
	}
	const toSide, onLeft = "min(x - area.left, area.right - x)", "x < area.left + area.width / 2"
	return &routine.Set{Routines: []*routine.Routine{
		{
			Name: "Chase", Weight: 4000, AtCalm: true,
			If:    expr("!(" + within(2, "sqrt((pointer.x - x) * (pointer.x - x) + (pointer.y - y) * (pointer.y - y))") + ")"),
			Steps: steps{play("happy"), run("pointer.x", "pointer.y"), sit("1 + random() * 2")},
		},
		{Name: "Sit", Weight: 100, Hidden: true, Steps: steps{sit("3 + random() * 6")}},
		{Name: "Wash", Weight: 15, Steps: steps{play("groom")}},
		{
			Name: "ScratchWall", Weight: 15, AtCalm: true, If: expr(within(3, toSide)),
			Steps: steps{run(onLeft+" ? area.left : area.right", "y"), {Kind: routine.Turn, Right: expr("!(" + onLeft + ")")}, play("scratch")},
		},
		{
			Name: "ScratchCeiling", Weight: 15, AtCalm: true, Hidden: true, If: expr(within(3, "y - area.top")),
			Steps: steps{run("x", "area.top"), play("scratch_up")},
		},
		{Name: "ScratchFloor", Weight: 5, Hidden: true, If: expr("on.floor"), Steps: steps{play("dig")}},
	}}
}
