package studio

import (
	"bytes"
	_ "embed"
	"fmt"
	"image/png"
	"io/fs"
	"path"
	"strings"

	"mochi/assets"
	"mochi/assets/internal/manifest"
	"mochi/assets/packs"
	"mochi/assets/plain"
)

//go:embed starter.toml
var starterManifest string

// Starter makes a pack that has only Mochi's idle pose, so that once that is
// painted over nothing of Mochi shows.
func Starter(id string) (assets.Bundle, error) {
	if err := assets.CheckID(id); err != nil {
		return assets.Bundle{}, err
	}
	files, err := read(assets.Entry{ID: assets.DefaultPack, BuiltIn: true})
	if err != nil {
		return assets.Bundle{}, err
	}
	idle := files.Clips[0]
	pose, err := (&decoder{Pack: files}).cell(idle, idle.Frames[0].Cell)
	if err != nil {
		return assets.Bundle{}, err
	}
	var picture bytes.Buffer
	err = png.Encode(&picture, pose)
	text := strings.NewReplacer("{id}", id, "{name}", nameFor(id)).Replace(starterManifest)
	return assets.Bundle{ID: id, Files: map[string][]byte{manifest.FileName: []byte(text), "idle.png": picture.Bytes()}}, err
}

// Copy makes a pack to paint over from all the clips, moves and routines of
// another. The art stays under its terms, so those are copied too.
func Copy(id string, model assets.Entry) (assets.Bundle, error) {
	if err := assets.CheckID(id); err != nil {
		return assets.Bundle{}, err
	}
	files, err := read(model)
	if err != nil {
		return assets.Bundle{}, err
	}
	m := *files.Manifest
	m.Name, m.Description = nameFor(id), ""
	header := fmt.Sprintf("# Each image holds its frames side by side, %dx%d pixels each, with the feet at the\n"+
		"# bottom centre. mochi pack check %s names any fault.\n\n", m.Canvas.X, m.Canvas.Y, id)
	bundle := assets.Bundle{ID: id, Files: map[string][]byte{manifest.FileName: append([]byte(header), m.Encode(nil)...)}}
	if model.BuiltIn {
		bundle.Files["LICENSE"] = []byte(packs.Licence)
	}
	return bundle, files.Source.With(func(fsys fs.FS) error {
		names := append(papers(fsys), m.Sounds()...)
		for _, clip := range m.Clips {
			names = append(names, clip.Image)
		}
		for _, name := range names {
			if bundle.Files[name], err = plain.Read(fsys, plain.Find(fsys, name), manifest.MaxImageBytes); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		return nil
	})
}

// papers lists what belongs to a pack besides its manifest, images and sounds.
func papers(fsys fs.FS) (names []string) {
	for _, dir := range []string{".", plain.Find(fsys, "LICENSES")} {
		entries, _ := fs.ReadDir(fsys, dir) // most packs have no LICENSES
		for _, entry := range entries {
			if name := path.Join(dir, entry.Name()); !entry.IsDir() && (manifest.IsLicence(name) || strings.EqualFold(name, manifest.RoutinesFile)) {
				names = append(names, name)
			}
		}
	}
	return names
}

func nameFor(id string) string {
	return strings.ToUpper(id[:1]) + strings.NewReplacer("-", " ", "_", " ").Replace(id[1:])
}
