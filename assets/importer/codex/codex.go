// Package codex reads the pets of Codex, which petdex and Omarchy Pets share.
package codex

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"mochi/assets/importer/aseprite"
	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/behavior/species"
)

const (
	format  = "Codex pet"
	petFile = "pet.json"
	Sheet   = "spritesheet"

	columns               = 8
	cellWidth, cellHeight = 192, 208
	rowsV1, rowsV2        = 9, 11
)

// petData is pet.json, as tui/src/pets/model.rs of openai/codex reads it, and
// the credits that galleries add.
type petData struct {
	ID, DisplayName, Description, SpritesheetPath string
	SpriteVersionNumber                           source.Texts
	Frame                                         struct{ Width, Height, Columns, Rows source.LooseInt }
	Animations                                    map[string]animation

	Author, Authors, Artist, Creator, CreatedBy, Credit, Credits source.Texts
	License, Licence                                             source.Texts
}

type animation struct {
	Frames []source.LooseInt // cells, in reading order
	FPS    source.Texts
}

// track is a row of the usual sheet. An animation of either name replaces it.
type track struct {
	name, alias       string
	count, ms, lastMS int
}

var usualTracks = []track{
	{"idle", "", 6, 840, 1920}, {"running-right", "move_right", 8, 120, 220}, {"running-left", "move_left", 8, 120, 220},
	{"waving", "wave", 4, 140, 280}, {"jumping", "bounce", 5, 140, 280}, {"failed", "sad", 8, 140, 240},
	{"waiting", "", 6, 150, 260}, {"running", "", 6, 120, 220}, {"review", "", 6, 150, 280},
}

// Find finds each pet.json, and each avatar.json, as Codex once called it.
func Find(src *source.Source) []draft.Candidate {
	return slices.Concat(draft.FindNamed(src, format, petFile, fill, func(file string) bool {
		data, _ := src.Read(file, source.MaxTextBytes)
		return !aseprite.IsAseprite(data) // the data of a sprite called "pet"
	}), draft.FindNamed(src, format, "avatar.json", fill, func(file string) bool {
		_, newer := src.Lookup(path.Join(path.Dir(file), petFile))
		_, hasSheet := src.Lookup(path.Join(path.Dir(file), Sheet+".webp"))
		return hasSheet && !newer // other programs use that name too
	}))
}

// Description gives the pet.json beside a single sheet, or nothing.
func Description(src *source.Source) (file string) {
	if sheet := src.Files[0]; source.HasExt(sheet, ".png", ".webp") && naming.Among(strings.ToLower(source.Stem(sheet)), Sheet+" pet") {
		file, _ = src.Lookup(petFile)
	}
	return file
}

// BySize takes a still picture of the right size for a sheet without its pet.json.
func BySize(file, name string, size image.Point) []draft.Candidate {
	if rows := countRows(size); rows != rowsV1 && rows != rowsV2 || size.X%cellWidth != 0 {
		return nil
	}
	return []draft.Candidate{{Format: format, Name: name, Dir: path.Dir(file), Fill: func(d *draft.Draft) error { return fromSheet(d, file, &petData{}) }}}
}

func fill(d *draft.Draft, file string) error {
	var pet petData
	src := d.Src
	if err := source.ReadJSON(src, file, &pet); err != nil {
		return err
	}
	dir := path.Dir(file)
	sheet, err := src.Resolve(dir, cmp.Or(pet.SpritesheetPath, Sheet+".webp"))
	if err != nil && !errors.Is(err, plain.ErrOutside) {
		// A sheet converted to the other format often keeps its old name in pet.json.
		for _, ext := range []string{".png", ".webp"} {
			if other, ok := src.Lookup(path.Join(dir, source.Stem(cmp.Or(pet.SpritesheetPath, Sheet))+ext)); ok {
				sheet, err = other, nil
			}
		}
	}
	if err != nil {
		return fmt.Errorf("%s: spritesheetPath: %w", file, err)
	}
	d.Name = cmp.Or(pet.DisplayName, pet.ID, d.Name)
	d.ID, d.Description = cmp.Or(pet.ID, d.Name), pet.Description
	d.Author = source.FirstOf(pet.Author, pet.Authors, pet.Artist, pet.Creator, pet.CreatedBy, pet.Credit, pet.Credits).String()
	d.License = source.FirstOf(pet.License, pet.Licence).String()
	if version, _ := strconv.ParseFloat(pet.SpriteVersionNumber.String(), 64); version > 2 {
		d.Warn("sprite version %v is newer than 2; its rows are read as those of version 2", version)
	}
	return fromSheet(d, sheet, &pet)
}

// countRows says how many rows a sheet of that size has, or 0 if it is no such sheet.
func countRows(size image.Point) int {
	rows := float64(size.Y) * columns * cellWidth / (float64(size.X) * cellHeight)
	if math.Abs(rows-math.Round(rows)) > 0.05 || size.X < columns {
		return 0
	}
	return int(math.Round(rows))
}

// grid cuts a sheet as the pet says, or else in the usual way. The sheet may be at any scale.
func (pet *petData) grid(sheet image.Image) (draft.Grid, error) {
	size, own := sheet.Bounds().Size(), pet.Frame
	g := draft.Grid{Sheet: sheet, Size: size, Columns: int(own.Columns), Rows: int(own.Rows)}
	if own == (petData{}).Frame {
		if g.Columns, g.Rows = columns, countRows(size); g.Rows == 0 {
			return g, fmt.Errorf("%dx%d is not %d columns of %dx%d cells at any scale, such as 1536x1872; "+
				`give its width, height, columns and rows as "frame" in %s`, size.X, size.Y, columns, cellWidth, cellHeight, petFile)
		}
		return g, nil
	}
	if own.Width > 0 && own.Height > 0 {
		g.Columns, g.Rows = cmp.Or(g.Columns, size.X/int(own.Width)), cmp.Or(g.Rows, size.Y/int(own.Height))
	}
	across, down := float64(own.Width)*float64(g.Columns)/float64(size.X), float64(own.Height)*float64(g.Rows)/float64(size.Y)
	if g.Columns < 1 || g.Rows < 1 || g.Columns > size.X || g.Rows > size.Y || math.Abs(across-down) > across/100 {
		return g, fmt.Errorf(`%dx%d is not %d columns and %d rows of %dx%d; correct "frame" in %s`,
			size.X, size.Y, own.Columns, own.Rows, own.Width, own.Height, petFile)
	}
	return g, nil
}

func fromSheet(d *draft.Draft, file string, pet *petData) error {
	sheet, err := d.Src.Image(file)
	if err != nil {
		return err
	}
	g, err := pet.grid(sheet)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	own, err := ownAnimations(d, g, pet.Animations)
	if err != nil {
		return fmt.Errorf("%s: %w", petFile, err)
	}
	tracks, others := map[string][]pixel.Frame{}, maps.Clone(own)
	for row, track := range usualTracks {
		if tracks[track.name] = own[track.name]; tracks[track.name] == nil {
			tracks[track.name] = own[track.alias]
		}
		if tracks[track.name] == nil {
			tracks[track.name] = readRow(d, g, row, track, len(own) > 0)
		}
		delete(others, track.name)
		delete(others, track.alias)
	}
	d.Smooth, d.Faces = pet.Frame.Height == 0 || g.Size.Y/g.Rows > draft.TinyArt, species.FacesFront
	mapTracks(d, tracks)
	mapGaze(d, g)
	d.AddAnimations(lists.Map(slices.Sorted(maps.Keys(others)), func(name string) draft.Animation {
		return draft.Animation{Name: naming.PhraseOf(name), From: name, Frames: pixel.Grounded(others[name])}
	}))
	d.Finish = (*manifest.Manifest).AddCodexMeanings
	return nil
}

// ownAnimations reads the animations that pet.json spells out.
func ownAnimations(d *draft.Draft, g draft.Grid, declared map[string]animation) (map[string][]pixel.Frame, error) {
	const usualFPS, mostFPS = "8", 60
	if len(declared) > manifest.MaxClips {
		return nil, plain.OverLimit("more than the limit of %d animations", manifest.MaxClips)
	}
	all := map[string][]pixel.Frame{}
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		a := declared[name]
		fps, _ := strconv.ParseFloat(cmp.Or(a.FPS.String(), usualFPS), 64)
		if !(fps > 0 && fps <= mostFPS) {
			return nil, fmt.Errorf("the animation %s has fps %.20s; give a number above 0 and up to %d", name, a.FPS, mostFPS)
		}
		cells := lists.Map(a.Frames, func(n source.LooseInt) int { return int(n) })
		if i := slices.IndexFunc(cells, func(n int) bool { return n < 0 || n >= g.Columns*g.Rows }); i >= 0 {
			return nil, fmt.Errorf("the animation %s names frame %d, but the sheet has 0 to %d", name, cells[i], g.Columns*g.Rows-1)
		}
		if frames := d.GridFrames(g, cells, int(math.Round(min(1000/fps, manifest.MaxMS)))); len(frames) > 0 && name != "" {
			all[name] = frames
		} else {
			d.Skip("the animation %s: it lists no drawn frames", name)
		}
	}
	return all, nil
}

// readRow reads the filled cells of a usual row. Codex counts them in eights on
// any grid, and refuses one that is too small for that.
func readRow(d *draft.Draft, g draft.Grid, row int, track track, hasOwn bool) []pixel.Frame {
	cells := lists.Span(row*columns, track.count)
	if g.Columns != columns && (g.Columns*g.Rows < columns*rowsV1 || g.Rows == rowsV1 || g.Rows == rowsV2) {
		if hasOwn && g.Rows < rowsV1 {
			return nil
		}
		d.Guess("its rows are those of the usual sheet, since %s does not say", petFile)
		cells = lists.Span(row*g.Columns, min(g.Columns, manifest.MaxFrames/2))
	}
	if cells[len(cells)-1] >= g.Columns*g.Rows || hasOwn && g.Columns == columns && g.Rows < rowsV1 {
		return nil
	}
	frames := d.GridFrames(g, cells, track.ms)
	if row == 0 {
		for i, ms := range lists.First([]int{1680, 660, 660}, len(frames)) {
			frames[i].MS = ms
		}
	}
	return slices.Concat(frames[:max(len(frames)-1, 0)], pixel.Timed(pixel.Last(frames), track.lastMS))
}

// planted sets each frame down. Sheets centre a drawing in its cell, so a crouch would float.
func planted(frames []pixel.Frame) []pixel.Frame { return pixel.MapCels(frames, pixel.Standing) }

// mapTracks leaves the clips of work and the run of a drag to AddCodexMeanings.
func mapTracks(d *draft.Draft, tracks map[string][]pixel.Frame) {
	idle := planted(tracks["idle"])
	d.Add(species.ClipIdle, "idle", idle)

	right, left := pixel.Grounded(tracks["running-right"]), pixel.Grounded(tracks["running-left"])
	if len(right) == 0 {
		right = pixel.MapCels(left, pixel.Mirrored)
	}
	d.Add(species.ClipWalk, "running-right", right).Contact = pixel.Halves(right)
	d.Add(species.ClipWalkLeft, "running-left", left).Contact = pixel.Halves(left)
	d.Add("wave", "waving", planted(tracks["waving"]))

	jump := pixel.Grounded(tracks["jumping"])
	d.Add("happy", "jumping", jump)
	d.Add(species.ClipHeld, "idle", pixel.Timed(lists.First(idle, 1), 1000))
	d.Add(species.ClipHeldLeft, "running-right", planted(lists.First(right, 1)))
	d.Add(species.ClipHeldRight, "running-left", planted(lists.First(left, 1)))
	if len(jump) >= 3 {
		peak := len(jump) / 2
		d.Add(species.ClipHeld, "jumping", planted(pixel.Timed(jump[peak:peak+1], 1000)))
		d.Add(species.ClipFall, "jumping", planted(jump[peak+1:peak+2]))
		d.Add(species.ClipLand, "jumping", planted(pixel.Timed(pixel.Last(jump), 160)), pixel.Timed(lists.First(idle, 1), 60))
	}

	failed := planted(tracks["failed"])
	d.Add(species.ClipSad, "failed", failed)
	if end := pixel.Last(failed); len(end) > 0 && len(idle) > 0 && end[0].Cel.Rect.Dy()*10 < idle[0].Cel.Rect.Dy()*7 {
		d.Add(species.ClipSleep, "failed, which ends lying down", pixel.Timed(end, 2000))
	}
	// These mean work, so they do not play by themselves.
	d.Add(species.ClipLookAround, "waiting", planted(tracks["waiting"])).Shy = true
	d.Add(species.ClipTyping, "running", planted(tracks["running"])).Shy = true
	d.Add(manifest.ClipReview, "review", planted(tracks["review"])).Shy = true
}

func mapGaze(d *draft.Draft, g draft.Grid) {
	const directions = 2 * columns
	if g.Columns != columns || g.Rows <= rowsV1 {
		return
	}
	if g.Rows != rowsV2 {
		d.Skip("the last of the %d rows: no known version has them", g.Rows)
	}
	if g.Rows < rowsV2 {
		return
	}
	if gaze := d.GridFrames(g, lists.Span(rowsV1*columns, directions), 1000); len(gaze) == directions {
		d.Add(species.ClipGaze, "the look directions", planted(gaze)).Poses = directions
	} else if len(gaze) > 0 {
		d.Skip("the look directions: %d of %d are drawn", len(gaze), directions)
	}
}
