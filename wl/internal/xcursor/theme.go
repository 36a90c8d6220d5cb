// Package xcursor finds cursors in the user's Xcursor theme.
package xcursor

import (
	"cmp"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/adrg/xdg"
)

const (
	defaultSize   = 24
	maxThemes     = 16
	maxIndexBytes = 64 << 10
)

// Cursor is one still image.
type Cursor struct {
	Pix     []byte // wl_shm's ARGB8888
	Size    image.Point
	Hotspot image.Point
	Scale   int // pixels per logical pixel
}

// Load gives the first of the names that the theme has, as near as it comes to
// the user's size at that scale. With none of them it gives a built-in arrow.
func Load(names []string, scale int) Cursor {
	size, err := strconv.Atoi(os.Getenv("XCURSOR_SIZE"))
	if err != nil || size < 1 || size > maxSide {
		size = defaultSize
	}
	folders := searchPath()
	for _, theme := range lineage(cmp.Or(os.Getenv("XCURSOR_THEME"), "default"), folders) {
		for _, name := range names {
			for _, folder := range folders {
				if c, ok := read(filepath.Join(folder, theme, "cursors", name), size, scale); ok {
					return c
				}
			}
		}
	}
	return arrow(scale)
}

func searchPath() []string {
	if path := os.Getenv("XCURSOR_PATH"); path != "" {
		folders := filepath.SplitList(path)
		for i, folder := range folders {
			if rest, ok := strings.CutPrefix(folder, "~"); ok {
				folders[i] = xdg.Home + rest
			}
		}
		return folders
	}
	folders := []string{xdg.DataHome + "/icons", xdg.Home + "/.icons"}
	for _, data := range xdg.DataDirs {
		folders = append(folders, data+"/icons")
	}
	return append(folders, "/usr/share/pixmaps")
}

// lineage lists a theme, those that it inherits from, and the default one.
func lineage(theme string, folders []string) []string {
	var themes []string
	var visit func(string)
	visit = func(theme string) {
		if slices.Contains(themes, theme) || len(themes) == maxThemes {
			return
		}
		themes = append(themes, theme)
		for _, folder := range folders {
			for _, parent := range parents(filepath.Join(folder, theme, "index.theme")) {
				visit(parent)
			}
		}
	}
	visit(theme)
	visit("default")
	return themes
}

// open never waits, whatever kind of file is there.
func open(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) }

func parents(index string) []string {
	file, err := open(index)
	if err != nil {
		return nil
	}
	defer file.Close()
	text, _ := io.ReadAll(io.NewSectionReader(file, 0, maxIndexBytes)) // what could be read is used
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, "="); strings.EqualFold(strings.TrimSpace(key), "Inherits") {
			return strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(",; \t\r\n", r) })
		}
	}
	return nil
}

func read(path string, size, scale int) (Cursor, bool) {
	file, err := open(path)
	if err != nil {
		return Cursor{}, false
	}
	defer file.Close()
	return decode(file, size, scale)
}
