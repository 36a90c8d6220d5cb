package studio

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"mochi/assets"
	"mochi/assets/internal/manifest"
	"mochi/assets/internal/plain"
	"mochi/behavior/species"
)

// starterNotes names the clips that a starter keeps, and tells the artist what each is.
func starterNotes() map[string]string {
	return map[string]string{
		species.ClipIdle:    "Loops at rest. Its first frame is the idle pose. Any other clip may be deleted.",
		species.ClipBlink:   "Plays every few seconds.",
		species.ClipWalk:    "Faces right; it is mirrored to go left.",
		species.ClipPickup:  "From the idle pose to the held pose.",
		species.ClipHeld:    "Loops while it is carried.",
		species.ClipPutDown: "From the held pose to the idle pose.",
		species.ClipDoze:    "From the idle pose to the sleeping pose.",
		species.ClipSleep:   "Loops while it sleeps.",
		species.ClipWake:    "From the sleeping pose to the idle pose.",
		"squish":            "Answers a click.",
		"heart":             "Answers a double-click.",
	}
}

// Starter makes a pack to paint over from the main clips of another, or if
// whole is set from all its clips and moves.
func Starter(id string, model assets.Entry, whole bool) (assets.Bundle, error) {
	bundle := assets.Bundle{ID: id, Files: map[string][]byte{}}
	if err := assets.CheckID(id); err != nil {
		return bundle, err
	}
	files, err := read(model)
	if err != nil {
		return bundle, err
	}
	m, notes := *files.Manifest, starterNotes()
	m.Name, m.Description = strings.ToUpper(id[:1])+strings.NewReplacer("-", " ", "_", " ").Replace(id[1:]), ""
	if !whole {
		m.Clips = slices.DeleteFunc(m.Clips, func(c manifest.Clip) bool { return notes[c.Name] == "" })
		m.Moves, m.Bond, m.Author, m.License = nil, false, "", ""
	}
	header := fmt.Sprintf("# Each image holds its frames side by side, %dx%d pixels each, with the feet at the\n"+
		"# bottom centre. After a change: mochi pack check %s && mochi summon %[3]s\n\n", m.Canvas.X, m.Canvas.Y, id)
	bundle.Files[manifest.FileName] = append([]byte(header), m.Encode(notes)...)
	err = files.Source.With(func(fsys fs.FS) (err error) {
		for _, clip := range m.Clips {
			if bundle.Files[clip.Image], err = plain.Read(fsys, plain.Find(fsys, clip.Image), manifest.MaxImageBytes); err != nil {
				return fmt.Errorf("%s: %w", clip.Image, err)
			}
		}
		return nil
	})
	return bundle, err
}
