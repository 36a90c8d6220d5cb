package app

import (
	"fmt"
	"path/filepath"
	"strings"

	"mochi/assets"
	"mochi/cmd/mochi/internal/watch"
)

// watchPack has a pack reloaded when it is saved, unless it is built in.
func (a *app) watchPack(pack *assets.Pack) {
	if pack.Path == "" {
		return
	}
	id := pack.Species.ID
	a.reader.Do(func() func() {
		target := watch.Target{Path: pack.Path, Holds: isPackFile, Saved: func() { a.reloadPack(id) }}
		if err := a.watcher.Follow("pack "+id, target); err != nil {
			warn(fmt.Errorf("pack %s will not reload when it is saved: %w", id, err))
		}
		if pack.Outdated() { // it was saved between the reading and the watch
			a.reloadPack(id)
		}
		return nil
	})
}

func (a *app) unwatchPack(id string) {
	a.reader.Do(func() func() {
		a.watcher.Forget("pack " + id)
		return nil
	})
}

// isPackFile leaves out an editor's own files and the sources of the art.
func isPackFile(name string) bool {
	kind := strings.ToLower(filepath.Ext(name))
	return !strings.HasPrefix(name, ".") && (kind == ".png" || kind == ".toml")
}

// reloadPack takes up a pack's saved files, if they make a pack. Any goroutine may call it.
func (a *app) reloadPack(id string) {
	a.reader.Do(func() func() {
		read, err := a.library.Open(id)
		removed := err != nil && !a.library.Has(id)
		return func() {
			switch {
			case a.packs[id] == nil || a.quitting || removed:
			case err != nil:
				a.alert("Mochi keeps the last good pack", err)
			default:
				a.usePack(read)
				a.tray.MenuChanged()
			}
		}
	})
}
