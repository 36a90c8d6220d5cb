package importer

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"path"
	"slices"

	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/behavior/species"
)

const (
	codexManifest = "pet.json"
	codexSheet    = "spritesheet"

	codexColumns                    = 8
	codexCellWidth, codexCellHeight = 192, 208
	codexRowsV1, codexRowsV2        = 9, 11
)

// codexData is pet.json, as tui/src/pets/model.rs of openai/codex reads it, and
// the credits that galleries add.
type codexData struct {
	ID, DisplayName, Description, SpritesheetPath string
	SpriteVersionNumber                           looseNumber
	Frame                                         struct{ Width, Height, Columns, Rows looseInt }
	Animations                                    map[string]codexAnimation

	Author, Authors, Artist, Creator, CreatedBy, Credit, Credits credit
	License, Licence                                             credit
}

type codexAnimation struct {
	Frames []looseInt // cells, in reading order
	FPS    looseNumber
}

// codexTrack is a row of the usual sheet. An animation of either name replaces it.
type codexTrack struct {
	name, alias       string
	count, ms, lastMS int
}

func codexTracks() []codexTrack {
	return []codexTrack{
		{"idle", "", 6, 140, 320}, {"running-right", "move_right", 8, 120, 220}, {"running-left", "move_left", 8, 120, 220},
		{"waving", "wave", 4, 140, 280}, {"jumping", "bounce", 5, 140, 280}, {"failed", "sad", 8, 140, 240},
		{"waiting", "", 6, 150, 260}, {"running", "", 6, 120, 220}, {"review", "", 6, 150, 280},
	}
}

func findCodexPets(src *source) []candidate {
	found := slices.DeleteFunc(findNamed(src, codexManifest, convertCodexPet), func(c candidate) bool {
		// Aseprite gives this name to the data of a sprite called "pet".
		file, _ := src.lookup(path.Join(c.dir, codexManifest))
		data, _ := src.read(file, maxTextBytes)
		return isAseprite(data)
	})
	// Codex once called them avatars. Other programs use that name too, but have no such sheet.
	return append(found, slices.DeleteFunc(findNamed(src, "avatar.json", convertCodexPet), func(c candidate) bool {
		_, newer := src.lookup(path.Join(c.dir, codexManifest))
		_, hasSheet := src.lookup(path.Join(c.dir, codexSheet+".webp"))
		return newer || !hasSheet
	})...)
}

func convertCodexPet(src *source, file string) (*Character, error) {
	var pet codexData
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
	d.author = string(cmp.Or(pet.Author, pet.Authors, pet.Artist, pet.Creator, pet.CreatedBy, pet.Credit, pet.Credits))
	d.license = string(cmp.Or(pet.License, pet.Licence))
	if version := pet.SpriteVersionNumber.value(); version > 2 {
		d.warn("sprite version %v is newer than 2; its rows are read as those of version 2", version)
	}
	return d.fromCodexSheet(sheet, &pet)
}

// codexRows says how many rows a sheet of that size has, or 0 if it is no such sheet.
func codexRows(size image.Point) int {
	rows := float64(size.Y) * codexColumns * codexCellWidth / (float64(size.X) * codexCellHeight)
	if math.Abs(rows-math.Round(rows)) > 0.05 || size.X < codexColumns {
		return 0
	}
	return int(math.Round(rows))
}

// grid cuts a sheet as the pet says, or else in the usual way. The sheet may be at any scale.
func (pet *codexData) grid(sheet image.Image) (grid, error) {
	size, own := sheet.Bounds().Size(), pet.Frame
	g := grid{sheet: sheet, size: size, columns: int(own.Columns), rows: int(own.Rows)}
	if own == (codexData{}).Frame {
		if g.columns, g.rows = codexColumns, codexRows(size); g.rows == 0 {
			return g, fmt.Errorf("%dx%d is not %d columns of %dx%d cells at any scale, such as 1536x1872; "+
				`give its width, height, columns and rows as "frame" in %s`, size.X, size.Y, codexColumns, codexCellWidth, codexCellHeight, codexManifest)
		}
		return g, nil
	}
	if own.Width > 0 && own.Height > 0 {
		g.columns, g.rows = cmp.Or(g.columns, size.X/int(own.Width)), cmp.Or(g.rows, size.Y/int(own.Height))
	}
	across, down := float64(own.Width)*float64(g.columns)/float64(size.X), float64(own.Height)*float64(g.rows)/float64(size.Y)
	if g.columns < 1 || g.rows < 1 || g.columns > size.X || g.rows > size.Y || math.Abs(across-down) > across/100 {
		return g, fmt.Errorf(`%dx%d is not %d columns and %d rows of %dx%d; correct "frame" in %s`,
			size.X, size.Y, own.Columns, own.Rows, own.Width, own.Height, codexManifest)
	}
	return g, nil
}

func (d *draft) fromCodexSheet(file string, pet *codexData) (*Character, error) {
	sheet, err := d.src.image(file)
	if err != nil {
		return nil, err
	}
	g, err := pet.grid(sheet)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	own, err := d.codexAnimations(g, pet.Animations)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", codexManifest, err)
	}
	tracks, others := map[string][]frame{}, maps.Clone(own)
	for row, track := range codexTracks() {
		if tracks[track.name] = own[track.name]; tracks[track.name] == nil {
			tracks[track.name] = own[track.alias]
		}
		if tracks[track.name] == nil {
			tracks[track.name] = d.codexRow(g, row, track, len(own) > 0)
		}
		delete(others, track.name)
		delete(others, track.alias)
	}
	d.illustrated, d.faces = pet.Frame.Height == 0 || g.size.Y/g.rows > tinyArt, species.FacesFront
	d.mapCodexTracks(tracks)
	d.mapCodexGaze(g)
	var rest []animation
	for _, name := range slices.Sorted(maps.Keys(others)) {
		rest = append(rest, animation{name: phraseOf(name), from: name, frames: grounded(others[name])})
	}
	d.addAnimations(rest)
	d.finish = func(m *manifest.Manifest, _ map[string][]byte) error {
		m.AddCodexMeanings()
		return nil
	}
	return d.build()
}

// codexAnimations reads the animations that pet.json spells out.
func (d *draft) codexAnimations(g grid, declared map[string]codexAnimation) (map[string][]frame, error) {
	const usualFPS, mostFPS = "8", 60
	if len(declared) > manifest.MaxClips {
		return nil, plain.OverLimit("more than the limit of %d animations", manifest.MaxClips)
	}
	all, pixels := map[string][]frame{}, 0
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		a := declared[name]
		fps := cmp.Or(a.FPS, usualFPS).value()
		if !(fps > 0 && fps <= mostFPS) {
			return nil, fmt.Errorf("the animation %s has fps %.20s; give a number above 0 and up to %d", name, a.FPS, mostFPS)
		}
		var cells []int
		for _, n := range a.Frames {
			if cells = append(cells, int(n)); n < 0 || int(n) >= g.columns*g.rows {
				return nil, fmt.Errorf("the animation %s names frame %d, but the sheet has 0 to %d", name, n, g.columns*g.rows-1)
			}
		}
		pixels += len(cells) * (g.size.X / g.columns) * (g.size.Y / g.rows)
		if err := cmp.Or(checkFrames(len(cells)), checkPixels(pixels)); err != nil {
			return nil, err
		}
		if frames := d.gridFrames(g, cells, int(math.Round(min(1000/fps, manifest.MaxMS)))); len(frames) > 0 && name != "" {
			all[name] = frames
		} else {
			d.skip("the animation %s: it lists no drawn frames", name)
		}
	}
	return all, nil
}

// codexRow reads the filled cells of a usual row. Codex counts them in eights on
// any grid, and refuses one that is too small for that.
func (d *draft) codexRow(g grid, row int, track codexTrack, hasOwn bool) []frame {
	cells := span(row*codexColumns, track.count)
	if g.columns != codexColumns && (g.columns*g.rows < codexColumns*codexRowsV1 || g.rows == codexRowsV1 || g.rows == codexRowsV2) {
		if hasOwn && g.rows < codexRowsV1 {
			return nil
		}
		d.guess("its rows are those of the usual sheet, since %s does not say", codexManifest)
		cells = span(row*g.columns, min(g.columns, manifest.MaxFrames/2))
	}
	if cells[len(cells)-1] >= g.columns*g.rows || hasOwn && g.columns == codexColumns && g.rows < codexRowsV1 {
		return nil
	}
	frames := d.gridFrames(g, cells, track.ms)
	if row == 0 {
		for i, ms := range first([]int{280, 110, 110}, len(frames)) {
			frames[i].ms = ms
		}
	}
	return slices.Concat(frames[:max(len(frames)-1, 0)], timed(last(frames), track.lastMS))
}

// planted sets each frame down. Sheets centre a drawing in its cell, so a crouch would float.
func planted(frames []frame) []frame { return mapCels(frames, standing) }

// mapCodexTracks leaves the clips of work and the run of a drag to AddCodexMeanings.
func (d *draft) mapCodexTracks(tracks map[string][]frame) {
	idle := planted(tracks["idle"])
	d.add(species.ClipIdle, "idle", idle)

	right, left := grounded(tracks["running-right"]), grounded(tracks["running-left"])
	if len(right) == 0 {
		right = mapCels(left, mirrored)
	}
	d.add(species.ClipWalk, "running-right", right).contact = halves(right)
	d.add(species.ClipWalkLeft, "running-left", left).contact = halves(left)
	d.add("wave", "waving", planted(tracks["waving"]))

	jump := grounded(tracks["jumping"])
	d.add("happy", "jumping", jump)
	d.add(species.ClipHeld, "idle", timed(first(idle, 1), 1000))
	d.add(species.ClipHeldLeft, "running-right", planted(first(right, 1)))
	d.add(species.ClipHeldRight, "running-left", planted(first(left, 1)))
	if len(jump) >= 3 {
		peak := len(jump) / 2
		d.add(species.ClipHeld, "jumping", planted(timed(jump[peak:peak+1], 1000)))
		d.add(species.ClipFall, "jumping", planted(jump[peak+1:peak+2]))
		d.add(species.ClipLand, "jumping", planted(timed(last(jump), 160)), timed(first(idle, 1), 60))
	}

	failed := planted(tracks["failed"])
	d.add(species.ClipSad, "failed", failed)
	if end := last(failed); len(end) > 0 && len(idle) > 0 && end[0].cel.Rect.Dy()*10 < idle[0].cel.Rect.Dy()*7 {
		d.add(species.ClipSleep, "failed, which ends lying down", timed(end, 2000))
	}
	// These mean work, so they do not play by themselves.
	d.add(species.ClipLookAround, "waiting", planted(tracks["waiting"])).shy = true
	d.add(species.ClipTyping, "running", planted(tracks["running"])).shy = true
	d.add(manifest.ClipReview, "review", planted(tracks["review"])).shy = true
}

func (d *draft) mapCodexGaze(g grid) {
	const directions = 2 * codexColumns
	if g.columns != codexColumns || g.rows <= codexRowsV1 {
		return
	}
	if g.rows != codexRowsV2 {
		d.skip("the last of the %d rows: no known version has them", g.rows)
	}
	if g.rows < codexRowsV2 {
		return
	}
	if gaze := d.gridFrames(g, span(codexRowsV1*codexColumns, directions), 1000); len(gaze) == directions {
		d.add(species.ClipGaze, "the look directions", planted(gaze)).poses = directions
	} else if len(gaze) > 0 {
		d.skip("the look directions: %d of %d are drawn", len(gaze), directions)
	}
}
