package folder

import (
	"errors"
	"io/fs"

	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/behavior/species"
)

// readRoutines follows readClips. An older pack may hold anything under that name.
func (p *Pack) readRoutines(fsys fs.FS) []manifest.Fault {
	data, err := plain.Read(fsys, plain.Find(fsys, manifest.RoutinesFile), manifest.MaxRoutinesBytes)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case p.Manifest.Format < 2:
		return []manifest.Fault{{File: manifest.RoutinesFile, Cause: "ignored, since it needs format = 2 or later in " + manifest.FileName, Warning: true}}
	case err != nil:
		return []manifest.Fault{{File: manifest.RoutinesFile, Cause: err.Error()}}
	}
	clips := map[string]*species.Clip{}
	for _, clip := range p.Clips {
		clips[clip.Name] = clip.Clip
	}
	set, faults := manifest.ParseRoutines(data, p.Manifest, clips)
	if manifest.FirstError(faults) != nil || len(clips) < len(p.Manifest.Clips) || len(set.Routines) == 0 {
		return faults
	}
	set.Link()
	p.Routines = set
	return faults
}
