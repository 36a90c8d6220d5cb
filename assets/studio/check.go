package studio

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"mochi/assets"
	"mochi/assets/internal/folder"
	"mochi/assets/internal/look"
	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
	"mochi/render"
)

// Report is the verdict on a pack. Each line names a file, a clip and a cause.
type Report struct {
	Clips, Moves int
	Errors       []string // these stop the pack from working
	Warnings     []string
}

type checker struct {
	decoder
	faults []manifest.Fault
	// poses holds the first frame of idle, held, sleep and each posture.
	poses map[string]*image.NRGBA
	// stains are told once for each cause, since an export setting spoils every image alike.
	stains []*stain
}

// stain is a trace of a background, where it was first seen, and the images that have it.
type stain struct {
	cause string
	clip  folder.Clip
	cell  int
	files []string
}

// Check reads every file of a pack, and looks at every frame.
func Check(pack assets.Entry) Report {
	files, faults := folder.Read(sourceOf(pack))
	var report Report
	if files != nil {
		c := &checker{decoder: decoder{Pack: files}, poses: map[string]*image.NRGBA{}}
		c.run()
		faults = append(faults, c.faults...)
		report.Clips, report.Moves = len(files.Manifest.Clips), len(files.Manifest.Moves)
	}
	for _, fault := range faults {
		if fault.Warning {
			report.Warnings = append(report.Warnings, fault.Error())
		} else {
			report.Errors = append(report.Errors, fault.Error())
		}
	}
	return report
}

func (c *checker) run() {
	joined := append(species.Postures(), species.ClipIdle, species.ClipHeld, species.ClipSleep)
	for _, clip := range c.Clips {
		if slices.Contains(joined, strings.TrimSuffix(clip.Name, species.LeftSuffix)) {
			c.poses[clip.Name], _ = c.cell(clip, clip.Frames[0].Cell) // the next loop reports a failure
		}
	}
	for _, clip := range c.Clips {
		opening, err := c.cell(clip, clip.Frames[0].Cell)
		if fault := (manifest.Fault{}); errors.As(err, &fault) {
			c.faults = append(c.faults, fault)
			continue
		}
		if clip.Name == species.ClipIdle {
			c.checkStance(clip, opening)
		}
		c.checkPosture(clip, opening)
		c.checkJoins(clip)
		c.checkFrames(clip)
	}
	for _, file := range c.Manifest.Sounds() {
		var fault manifest.Fault
		if _, err := c.Source.Sound(file, 1); errors.As(err, &fault) {
			c.faults = append(c.faults, fault)
		}
	}
	for _, s := range c.stains {
		also := ""
		if len(s.files) > 1 {
			also = " (also in " + strings.Join(s.files[1:], ", ") + ")"
		}
		c.warn(s.clip, "cell %d %s%s", s.cell, s.cause, also)
	}
}

func (c *checker) warn(clip folder.Clip, format string, args ...any) {
	fault := clip.Fault(fmt.Sprintf(format, args...))
	fault.Warning = true
	c.faults = append(c.faults, fault)
}

func visible(img *image.NRGBA) image.Rectangle {
	return render.NewPicture(img, img.Rect, false).Bounds()
}

func (c *checker) checkStance(idle folder.Clip, pose *image.NRGBA) {
	body := visible(pose)
	if gap := pose.Rect.Max.Y - body.Max.Y; body.Empty() {
		c.faults = append(c.faults, idle.Fault(folder.EmptyIdle))
	} else if gap > max(pose.Rect.Dy()/16, 1) {
		c.warn(idle, "the feet are %d pixels above the bottom of the canvas, so it will hover", gap)
	}
}

// checkPosture tells why a posture that must be small would never be shown.
func (c *checker) checkPosture(clip folder.Clip, pose *image.NRGBA) {
	rule := map[string]string{species.ClipBar: fmt.Sprintf("reaches over %d pixels up", species.BarHeight)}
	for _, peek := range []string{species.ClipPeek, species.ClipClingPeek, species.ClipHangPeek} {
		rule[peek] = fmt.Sprintf("has over %.0f%% of the idle pose's pixels", 100*species.MaxPeek)
	}
	idle := c.poses[species.ClipIdle]
	if rule[clip.Name] == "" || clip.Emote || idle == nil {
		return
	}
	measure := func(img *image.NRGBA) species.Silhouette {
		return species.Measure(visible(img), func(x, y int) bool { return img.NRGBAAt(x, y).A != 0 })
	}
	kind := species.Species{
		Canvas: c.Manifest.Canvas, Clips: map[string]*species.Clip{clip.Name: clip.Clip},
		Silhouettes: map[string]species.Silhouette{species.ClipIdle: measure(idle), clip.Name: measure(pose)},
	}
	if !kind.Takes(clip.Name) {
		c.warn(clip, "its first frame %s, so it is not used; draw it smaller", rule[clip.Name])
	}
}

func (c *checker) checkJoins(clip folder.Clip) {
	from, to := look.Joins(clip.Name)
	gait := slices.ContainsFunc(clip.Frames, func(f species.Frame) bool { return f.Step > 0 })
	if gait && !clip.Emote {
		return
	}
	if c.entersState(clip.Name) || !clip.Emote && c.Routines.Uses(strings.TrimSuffix(clip.Name, species.LeftSuffix)) {
		return
	}
	if clip.Emote { // in an older pack, whatever its name means now
		from, to = species.ClipIdle, species.ClipIdle
	}
	for _, join := range []struct {
		which, pose string
		frame       species.Frame
	}{{"first", from, clip.Frames[0]}, {"last", to, clip.Frames[len(clip.Frames)-1]}} {
		pose := c.poses[join.pose]
		frame, err := c.cell(clip, join.frame.Cell)
		if pose == nil || err != nil {
			continue
		}
		distance := look.Distance(frame, pose)
		// A clip that faces the other way joins the pose's twin, or its mirror image.
		if twin := c.poses[join.pose+species.LeftSuffix]; twin != nil && join.pose != species.ClipHeld {
			distance = min(distance, look.Distance(frame, twin))
		} else if c.Manifest.Faces.SideOn() && (strings.HasSuffix(clip.Name, species.LeftSuffix) || c.Manifest.HasClip(clip.Name+species.LeftSuffix)) {
			distance = min(distance, look.Distance(frame, mirror(pose)))
		}
		if distance > look.Jump(clip.Name) {
			c.warn(clip, "jump: its %s frame (cell %d) differs from the %s pose by %.0f%%; use that pose, or add a frame between them",
				join.which, join.frame.Cell, join.pose, 100*distance)
		}
	}
}

func mirror(img *image.NRGBA) *image.NRGBA {
	r, out := img.Rect, image.NewNRGBA(img.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			out.SetNRGBA(x, y, img.NRGBAAt(r.Min.X+r.Max.X-1-x, y))
		}
	}
	return out
}

// entersState is true of a clip that a move puts in the place of another, or
// plays in a drag: it then joins other poses than its name implies.
func (c *checker) entersState(clip string) bool {
	clip = strings.TrimSuffix(clip, species.LeftSuffix)
	return slices.ContainsFunc(c.Manifest.Moves, func(m species.Move) bool {
		atRest := m.Trigger != species.DragStart && m.Trigger != species.Drop && !m.Asleep &&
			m.Action != species.Walk && m.Action != species.Sleep
		return m.Via == clip || m.Clip == clip && !atRest
	}) && !slices.Contains(species.KnownClips(manifest.Format), clip)
}

func (c *checker) checkFrames(clip folder.Clip) {
	mayVanish := slices.Contains([]string{
		species.ClipArrive, species.ClipGoodbye, species.ClipPuff, species.ClipRekindle,
	}, clip.Name)
	seen := map[int]bool{}
	for i, frame := range clip.Frames {
		if seen[frame.Cell] {
			continue
		}
		seen[frame.Cell] = true
		img, err := c.cell(clip, frame.Cell)
		if err != nil {
			return
		}
		if visible(img).Empty() && !mayVanish && (clip.Name != species.ClipIdle || i > 0) {
			c.warn(clip, "cell %d is empty, so the creature vanishes there; paint it, or leave it out of frames", frame.Cell)
			mayVanish = true
		}
		if cause := backgroundFault(img); cause != "" {
			c.noteStain(cause, clip, frame.Cell)
		}
	}
}

func (c *checker) noteStain(cause string, clip folder.Clip, cell int) {
	i := slices.IndexFunc(c.stains, func(s *stain) bool { return s.cause == cause })
	if i < 0 {
		c.stains = append(c.stains, &stain{cause, clip, cell, []string{clip.Strip.File}})
	} else if s := c.stains[i]; !slices.Contains(s.files, clip.Strip.File) {
		s.files = append(s.files, clip.Strip.File)
	}
}

func backgroundFault(img *image.NRGBA) string {
	if look.Checkerboard(img) {
		return "has a checkerboard painted in its background; export it with real transparency"
	}
	if img.Opaque() {
		return "has no transparent pixel, so it shows as a box; erase the background"
	}
	if matte := look.Halo(img); matte != "" {
		return fmt.Sprintf("has a %s matte halo around its edge; export it without a matte, or erase the fringe", matte)
	}
	return ""
}
