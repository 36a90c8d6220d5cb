// Package clawd reads the themes of clawd-on-desk, as its guide for version 0.5.10 describes them.
package clawd

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/behavior/species"
)

type theme struct {
	Name, Description, Author, License source.Texts
	States, Reactions                  map[string]source.Texts
	IdleAnimations, WorkingTiers       source.Texts
	ObjectScale                        struct{ FileScales map[string]float64 }
}

// Find passes over the files of other programs that are called theme.json.
func Find(src *source.Source) []draft.Candidate {
	return draft.FindNamed(src, "clawd theme", "theme.json", fill, func(file string) bool {
		data := src.Head(file)
		return bytes.Contains(data, []byte(`"states"`)) && bytes.Contains(data, []byte(`"idle"`))
	})
}

func fill(d *draft.Draft, file string) error {
	var t theme
	if err := source.ReadJSON(d.Src, file, &t); err != nil {
		return err
	}
	d.Name, d.Description, d.Author, d.License = cmp.Or(t.Name.String(), d.Name), t.Description.String(), t.Author.String(), t.License.String()
	d.ID, d.Faces = d.Name, cmp.Or(d.Src.Options.Faces, species.FacesFront)
	dir, used, unit := path.Join(path.Dir(file), "assets"), map[string]bool{}, 0.0
	// add makes a clip of the first of the files that can be read.
	add := func(clip string, files ...source.Texts) {
		for _, name := range slices.Concat(files...) {
			file, err := d.Src.Resolve(dir, name)
			if used[name] = true; source.HasExt(name, ".svg") {
				d.Skip("%s: %s", name, source.NoSVG)
			} else if d.Sound(err) && d.AddDescribed(clip, name, d.Play(t.resizer(name, &unit), file)) {
				return
			}
		}
	}
	// An idle that follows the pointer with its eyes is an SVG, often with a plain picture beside it.
	beside := lists.Filter(lists.Map(d.Src.InFolder(dir), path.Base), func(file string) bool {
		name := naming.PhraseOf(source.Stem(file))
		return strings.HasSuffix(name.String(), "idle") && !name.Has("mini")
	})
	add(species.ClipIdle, t.States["idle"], beside, t.IdleAnimations)
	add(species.ClipWork, t.States["working"], t.WorkingTiers, t.States["thinking"])
	add(species.ClipDoze, t.States["collapsing"], t.States["dozing"])
	add(species.ClipHeld, t.Reactions["drag"])
	for pair := range slices.Chunk(strings.Fields("notification wait attention cheer error sad sleeping sleep waking wake yawning yawn"), 2) {
		add(pair[1], t.States[pair[0]])
	}
	taken := naming.SetOf(naming.NamedClips())
	for _, name := range slices.Concat(t.IdleAnimations, t.Reactions["clickLeft"], t.Reactions["clickRight"], t.Reactions["double"], t.Reactions["annoyed"]) {
		if !used[name] {
			add(naming.Unique(naming.ClipName(source.Stem(name)), taken), source.Texts{name})
		}
	}
	for _, state := range slices.Sorted(maps.Keys(t.States)) {
		if len(t.States[state]) > 0 && !used[t.States[state][0]] && !strings.HasPrefix(state, "_") { // that is a comment
			d.Skip("the state %s: Mochi has no such state", state)
		}
	}
	if len(d.Clips) == 0 && source.HasExt(t.States["idle"].String(), ".svg") {
		return errors.New("the theme is drawn in SVG; " + source.NoSVG)
	}
	return nil
}

// resizer evens out files that were exported at different sizes. The first picture sets the unit.
func (t *theme) resizer(name string, unit *float64) func(*pixel.Picture) {
	return func(p *pixel.Picture) {
		shown := cmp.Or(t.ObjectScale.FileScales[name], 1) / float64(p.Img.Rect.Dx())
		if *unit = cmp.Or(*unit, shown); len(t.ObjectScale.FileScales) > 0 && shown != *unit {
			p.Img = pixel.Resampled(p.Img, min(max(shown / *unit, 0.5), 1.5))
			p.Anchor = pixel.BottomCentre(p.Img.Rect)
		}
	}
}
