package shimeji

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"strings"

	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/manifest"
	"mochi/assets/wave"
)

// A pack keeps this much sound, and this many frames with one. Its everyday clips come first.
const maxSoundBytes, maxSoundFrames = 32 << 20, 1024

// sound is what a pose plays.
type sound struct {
	name     string
	decibels float64
}

// sounds are those that have been converted.
type sounds struct {
	names map[sound]string     // in the pack; "" if it is unusable
	read  map[string]soundFile // by the source's file
	files map[string][]byte
	bytes int
}

// soundFile is a file with its channels mixed, or why it is unusable.
type soundFile struct {
	data []byte
	err  error
}

// soundOf gives the pack's file for a pose's sound, or "".
func (s *shimeji) soundOf(p pose) string {
	name, seen := s.sounds.names[p.sound]
	if seen || p.sound.name == "" {
		return name
	}
	if data, err := s.convert(p.sound); err != nil {
		s.note(fmt.Sprintf("sounds (%v)", err), path.Base(p.sound.name))
	} else {
		name = fmt.Sprintf("sounds/%d-%s.wav", len(s.sounds.files)+1, naming.Slug(source.Stem(p.sound.name)))
		s.sounds.files[name] = data
		s.sounds.bytes += len(data)
	}
	s.sounds.names[p.sound] = name
	return name
}

// convert looks where Shimeji-ee does, and gives a file that has the pose's volume in it.
func (s *shimeji) convert(wanted sound) ([]byte, error) {
	if s.sounds.bytes > maxSoundBytes-wave.MaxBytes {
		return nil, fmt.Errorf("over %d MiB in all", maxSoundBytes>>20)
	}
	for _, above := range source.Ancestors(s.dir) {
		for _, dir := range []string{path.Join(above, "sound", path.Base(s.dir)), path.Join(above, "sound")} {
			if file, err := resolvePose(s.Src, dir, wanted.name); err == nil {
				mixed := s.readSound(file)
				converted, err := wave.Decode(mixed.data, math.Pow(10, min(wanted.decibels, 6)/20))
				return converted.Encode(), cmp.Or(mixed.err, err)
			}
		}
	}
	return nil, errors.New("missing")
}

// readSound reads each file once, since every pose may want it at another volume.
func (s *shimeji) readSound(file string) soundFile {
	if _, seen := s.sounds.read[file]; !seen {
		data, unread := s.Src.Read(file, wave.MaxBytes)
		mixed, err := wave.Decode(data, 1)
		s.sounds.read[file] = soundFile{mixed.Encode(), cmp.Or(errors.Unwrap(unread), err)} // without the file's name
	}
	return s.sounds.read[file]
}

func newSound(e *element) sound {
	name, _, _ := strings.Cut(e.attributes["sound"], ";") // one fork draws from such a list
	decibels, _ := parseNumber(e.attributes["volume"])
	return sound{name, decibels}
}

// writeSounds has the pack get the sounds that its clips kept.
func (s *shimeji) writeSounds() {
	finish := s.Finish
	s.Finish = func(m *manifest.Manifest) {
		if finish != nil {
			finish(m)
		}
		frames := 0
		for i, clip := range m.Clips {
			if frames += len(clip.Sounds); frames > maxSoundFrames && clip.Sounds != nil {
				m.Clips[i].Sounds = nil
				s.Skip("the sounds of some clips: a pack keeps %d frames with a sound", maxSoundFrames)
			}
		}
		for _, name := range m.Sounds() {
			s.Files[name] = s.sounds.files[name]
		}
	}
}
