// Package config reads config.toml. It never writes it.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"mochi/assets"
	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/behavior/mind"
	"mochi/behavior/place"
)

// Config is the settings of config.toml, with the defaults filled in.
type Config struct {
	Ambient mind.Ambient
	Pets    []string // nil: not given
	Size    int
	// SizeGiven tells a written size of 128 from the default: writing it is an edit too.
	SizeGiven bool
	Output    string
	Home      place.HomeName
	HomeAt    *float64

	Marks, Bond, HideOnFullscreen, Tray, Notifications bool
	Away, Music, ScreenSharing, Follow                 bool

	Sound  behavior.Switch // empty: not given, and so off
	Volume float64

	Theme         Theme
	ReducedMotion *bool // nil: follow the portal
	Manners       *bool // nil: on, unless Ambient is off
	Pet           map[string]Pet

	// OtherFile is the absolute path of the file, if it is not the usual one.
	OtherFile string
}

// Theme is the choice of the menu's colours.
type Theme string

// The themes. ThemeAuto follows the portal.
const (
	ThemeAuto  Theme = "auto"
	ThemeLight Theme = "light"
	ThemeDark  Theme = "dark"
)

// Pet is a [pet.ID] table. A zero field was not given.
type Pet struct {
	Size                                   int
	Output                                 string
	Home                                   place.HomeName
	HomeAt                                 *float64
	Gravity, StayPut, ClickThrough, Follow *bool
	Count, Multiply                        int
}

// Table gives the table of a companion's kind.
func (c Config) Table(id string) Pet { return c.Pet[PackOf(strings.ToLower(id))] }

// HasManners tells whether the companions keep out of the focused window's way.
func (c Config) HasManners() bool { return *cmp.Or(c.Manners, new(c.Ambient != mind.AmbientOff)) }

// Out gives the companions who are out until the user chooses otherwise.
func (c Config) Out() []string {
	if c.Pets == nil {
		return c.Counted(assets.DefaultPack)
	}
	return c.Counted(c.Pets...)
}

// Counted gives the ids of as many companions of each pack as its count asks for.
func (c Config) Counted(packs ...string) []string {
	ids := []string{}
	for _, pack := range packs {
		ids = append(ids, pack)
		for n := 2; n <= c.Pet[strings.ToLower(pack)].Count; n++ {
			ids = append(ids, fmt.Sprint(pack, ":", n))
		}
	}
	return ids
}

// PackOf gives the pack's id for a companion's: "cat" for "cat" and "cat:2".
func PackOf(id string) string {
	if rest := strings.TrimRight(id, "0123456789"); rest != id && len(rest) > 1 && strings.HasSuffix(rest, ":") {
		return rest[:len(rest)-1]
	}
	return id
}

// FindPack gives the id of the pack that a companion's id names. It waits for the disk.
func FindPack(library *assets.Library, id string) (string, error) {
	pack := PackOf(id)
	if pack == id || library.Has(id) { // a folder's own name may end like a number
		return id, nil
	}
	if number := id[len(pack)+1:]; number == "1" || number[0] == '0' {
		return "", fmt.Errorf("%.80q is not a companion's id; the first of that pack is %.80q, and the second is %.80q", id, pack, pack+":2")
	}
	return pack, nil
}

// Default is the Config of a user without a file.
func Default() Config {
	return Config{
		Ambient: mind.Calm, Size: behavior.DefaultSize, Theme: ThemeAuto, Volume: 0.5,
		Marks: true, Bond: true, HideOnFullscreen: true, Tray: true, Notifications: true, Away: true, Music: true,
	}
}

const maxFileSize = 64 << 10

// File gives the usual path of the config.
func File() string { return filepath.Join(xdg.ConfigHome, "mochi", "config.toml") }

// Load reads the file at path; a missing one is Default. Each mistake is one
// line. The error is the first of them that keeps the file from applying: then
// Load gives Default, but a caller that has a good Config should keep that.
func Load(path string) (c Config, mistakes []error, err error) {
	c, mistakes, err = load(path)
	c.OtherFile = otherFile(path)
	return c, mistakes, err
}

// Check gives the mistakes of Load, and the pets that are not installed.
func Check(path string) (mistakes []error, usable bool) {
	c, mistakes, err := load(path)
	library := assets.NewLibrary()
	for _, id := range c.Pets {
		if pack, err := FindPack(library, id); err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s: pets: %w", path, err))
		} else if !library.Has(pack) {
			mistakes = append(mistakes, fmt.Errorf(`%s: pets: no pack %q is installed; "mochi pack list" shows the ids`, path, id))
		}
	}
	return mistakes, err == nil
}

// otherFile does not follow links, since a dotfile manager may point one elsewhere at each edit.
func otherFile(path string) string {
	path, _ = filepath.Abs(path)
	file, _ := os.Stat(path)
	usual, _ := os.Stat(File())
	if path == File() || os.SameFile(file, usual) {
		return ""
	}
	return path
}

func load(path string) (c Config, mistakes []error, err error) {
	if path == os.DevNull {
		return parse(path, nil) // the customary way to ask for no config
	}
	data, err := plain.ReadFile(path, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		if target, err := os.Readlink(path); err == nil {
			mistakes = append(mistakes, fmt.Errorf("%s: links to %q, which does not exist; using the defaults", path, target))
		}
		return Default(), mistakes, nil
	}
	if err != nil {
		err = fmt.Errorf("%s: cannot read it: %w", path, err)
		return Default(), []error{err}, err
	}
	return parse(path, data)
}
