// Package xdg says where Mochi's own files are, and holds the one-instance lock.
package xdg

import (
	"os"
	"os/user"
	"path/filepath"
	"strings"
)

// ConfigFile is the path of config.toml.
func ConfigFile() string {
	return filepath.Join(baseDir("XDG_CONFIG_HOME", ".config"), "mochi", "config.toml")
}

// StateFile is the path of state.json.
func StateFile() string {
	return filepath.Join(baseDir("XDG_STATE_HOME", ".local/state"), "mochi", "state.json")
}

// baseDir ignores a relative value, as the base directory specification asks.
func baseDir(variable, underHome string) string {
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(home(), underHome)
}

func home() string {
	dir := os.Getenv("HOME")
	if dir == "" {
		if u, err := user.Current(); err == nil {
			dir = u.HomeDir
		}
	}
	return filepath.Join("/", dir)
}

// WithTildes writes ~ for the home folder in each path that a text names.
func WithTildes(text string) string {
	return strings.ReplaceAll(" "+text, " "+home()+"/", " ~/")[1:]
}
