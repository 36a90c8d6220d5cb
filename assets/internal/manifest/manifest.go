// Package manifest reads and writes pack.toml.
package manifest

import (
	"cmp"
	"image"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"mochi/assets/plain"
	"mochi/behavior/species"
)

const (
	// FileName is the manifest's name in a pack's folder.
	FileName = "pack.toml"
	// Format is the newest version that this program reads, and the one it writes.
	Format = 3
)

// The limits of a pack, as docs/packs.md states them.
const (
	MaxBytes       = 256 << 10
	MaxCanvas      = 1024
	MaxClips       = 256
	MaxFrames      = 1024
	maxMoves       = 256
	MaxMS          = 600_000
	MaxSpeed       = 4096
	MaxName        = 64
	maxDescription = 400
	MaxImageBytes  = 64 << 20
	MaxImageSide   = 16384
	maxImagePixels = 16 << 20
	MaxPackPixels  = 256 << 20

	// maxMarks bounds the keys and tables, in whose number go-toml v2.4 takes quadratic time.
	maxMarks    = 10_000
	maxCooldown = 24 * 60 * 60
	defaultMS   = 120
)

// Manifest is the content of pack.toml.
type Manifest struct {
	Format                             int // as the file says; Encode writes the newest
	Name, Description, Author, License string
	Canvas                             image.Point
	Stature                            int
	Faces                              species.Facing
	Smooth, Gravity, Bond              bool
	Clips                              []Clip // in the order of CompareClips
	Moves                              []species.Move
}

// Clip is one [clips.NAME] table. What the file leaves out is zero, but for Image and Emote.
type Clip struct {
	Name, Image                     string
	Frames, MS, Loop, Step, Contact []int
	Shift                           []image.Point
	Sounds                          map[int]string // files, by position
	Poses                           int
	Emote                           bool
	Speed                           float64
}

// Fault is one thing wrong with a pack.
type Fault struct {
	File    string
	Subject string // such as "clip walk"; may be empty
	Cause   string
	Warning bool // the pack works all the same
}

func (f Fault) Error() string {
	parts := slices.DeleteFunc([]string{f.File, f.Subject, f.Cause}, func(s string) bool { return s == "" })
	return plain.Line(strings.Join(parts, ": "), 500)
}

// FirstError returns the first fault that is not a warning, or nil.
func FirstError(faults []Fault) error {
	for _, fault := range faults {
		if !fault.Warning {
			return fault
		}
	}
	return nil
}

// CompareClips orders clip names: the known ones first, the rest by alphabet.
func CompareClips(a, b string) int {
	known := species.KnownClips(Format)
	rank := func(name string) int {
		if i := slices.Index(known, name); i >= 0 {
			return i
		}
		return len(known)
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
}

// ValidName reports whether s can name a clip, a move or a new pack.
func ValidName(s string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789_-"
	return s != "" && len(s) <= MaxName && s[0] != '-' && strings.Trim(s, allowed) == ""
}

// HasClip reports whether the manifest declares that clip.
func (m *Manifest) HasClip(name string) bool { return m.clip(name) != nil }

// Sounds lists each file that some frame plays.
func (m *Manifest) Sounds() (files []string) {
	for _, clip := range m.Clips {
		files = slices.AppendSeq(files, maps.Values(clip.Sounds))
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (m *Manifest) clip(name string) *Clip {
	if i := slices.IndexFunc(m.Clips, func(c Clip) bool { return c.Name == name }); i >= 0 {
		return &m.Clips[i]
	}
	return nil
}

// EmoteCooldown keeps an imported emote from coming round by itself too often.
const EmoteCooldown = 5 * time.Minute

// AddMove adds a move that is named after its clip, if there is room for it.
func (m *Manifest) AddMove(move species.Move) {
	move.ID = move.Clip
	if len(m.Moves) < maxMoves && !slices.ContainsFunc(m.Moves, func(other species.Move) bool { return other.ID == move.ID }) {
		m.Moves = append(m.Moves, move)
	}
}

// IsLicence reports whether a file's name says that it holds terms or credits.
func IsLicence(file string) bool {
	name := strings.ToLower(path.Base(file))
	if slices.Contains(strings.Fields(".png .gif .webp .jpg .svg .js .ts .py .sh .exe .dll .class .json"), path.Ext(name)) {
		return false
	}
	return strings.EqualFold(path.Base(path.Dir(file)), "licenses") ||
		slices.ContainsFunc(strings.Fields("licen copying copyright credit authors notice attribution"),
			func(word string) bool { return strings.Contains(name, word) })
}
