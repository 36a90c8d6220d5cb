package folder

import (
	"io/fs"

	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/assets/wave"
)

// Sound reads a sound only when it is needed, so a bad one never keeps a pack from opening. Its error is a Fault.
func (s Source) Sound(file string, volume float64) (sound wave.Wave, err error) {
	err = s.With(func(fsys fs.FS) error {
		data, err := plain.Read(fsys, plain.Find(fsys, file), wave.MaxBytes)
		if err == nil {
			sound, err = wave.Decode(data, volume)
		}
		return err
	})
	if err != nil {
		return sound, manifest.Fault{File: file, Cause: err.Error()}
	}
	return sound, nil
}
