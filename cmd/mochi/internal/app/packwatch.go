package app

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"mochi/cmd/mochi/internal/loop"
)

const (
	// packSettle is the quiet after which a save is over: an export writes many files.
	packSettle = 250 * time.Millisecond
	// maxPackFolders bounds the folders of one pack that are watched.
	maxPackFolders = 32
)

// packWatch tells when the files of an installed pack that is out have been saved.
// It costs nothing until there is such a pack.
type packWatch struct {
	worker *loop.Worker
	saved  func(id string) // called on another goroutine

	mutex   sync.Mutex
	watcher *fsnotify.Watcher
	packs   map[string]*watchedPack
}

type watchedPack struct {
	path    string
	folders []string // and the one that holds it, since an import replaces the whole pack
	settled *time.Timer
}

// watch follows the pack at path, which is empty if it is built in.
func (w *packWatch) watch(id, path string) {
	if path == "" {
		return
	}
	w.worker.Do(func() func() {
		if err := w.add(id, path); err != nil {
			warn(fmt.Errorf("pack %s will not reload when it is saved: %w", id, err))
		}
		return nil
	})
}

func (w *packWatch) add(id, path string) (err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.watcher == nil {
		if w.watcher, err = fsnotify.NewWatcher(); err != nil {
			return err
		}
		w.packs = map[string]*watchedPack{}
		go w.listen(w.watcher)
	}
	pack := w.packs[id]
	if pack == nil {
		pack = &watchedPack{settled: time.AfterFunc(packSettle, func() { w.saved(id) })}
		pack.settled.Stop()
		w.packs[id] = pack
	}
	before := pack.folders
	pack.path, pack.folders = path, append(foldersIn(path), filepath.Dir(path))
	w.unwatch(before)
	for _, folder := range pack.folders {
		if err := w.watcher.Add(folder); err != nil && !os.IsNotExist(err) {
			return err
		}
	}
	return nil
}

func foldersIn(path string) (folders []string) {
	_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || len(folders) == maxPackFolders:
			return fs.SkipAll
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir():
			folders = append(folders, filepath.Join(path, name))
		}
		return nil
	})
	return folders
}

func (w *packWatch) forget(id string) {
	w.worker.Do(func() func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		if pack := w.packs[id]; pack != nil {
			pack.settled.Stop()
			delete(w.packs, id)
			w.unwatch(pack.folders)
		}
		return nil
	})
}

// unwatch lets go of those folders that no pack needs.
func (w *packWatch) unwatch(folders []string) {
	for _, folder := range folders {
		needed := false
		for _, pack := range w.packs {
			needed = needed || slices.Contains(pack.folders, folder)
		}
		if !needed {
			_ = w.watcher.Remove(folder) // the watch may have gone with its folder
		}
	}
}

func (w *packWatch) listen(watcher *fsnotify.Watcher) {
	for {
		select {
		case event, open := <-watcher.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod {
				w.changed(func(pack *watchedPack) bool { return pack.holds(event.Name) })
			}
		case _, open := <-watcher.Errors:
			if !open {
				return
			}
			w.changed(func(*watchedPack) bool { return true }) // events were lost
		}
	}
}

func (w *packWatch) changed(concerns func(*watchedPack) bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, pack := range w.packs {
		if concerns(pack) {
			pack.settled.Reset(packSettle)
		}
	}
}

// holds leaves out an editor's own files and the sources of the art. A name with no extension may be a folder's.
func (p *watchedPack) holds(file string) bool {
	kind := strings.ToLower(filepath.Ext(file))
	return file == p.path || strings.HasPrefix(file, p.path+"/") && !strings.HasPrefix(filepath.Base(file), ".") &&
		(kind == ".png" || kind == ".toml" || kind == "")
}

func (w *packWatch) close() {
	w.mutex.Lock()
	watcher := w.watcher
	w.mutex.Unlock()
	if watcher != nil {
		watcher.Close()
	}
}

// reloadPack takes up a pack's saved files, if they make a pack. Any goroutine may call it.
func (a *app) reloadPack(id string) {
	a.reader.Do(func() func() {
		read, err := a.library.Open(id)
		removed := err != nil && !a.library.Has(id)
		return func() {
			pack := a.packs[id]
			switch {
			case pack == nil || a.quitting || removed:
			case err != nil:
				a.alert("Mochi keeps the last good pack", err)
				a.packWatch.watch(id, pack.Path) // the mending may be in a new folder
			default:
				a.remember()
				a.usePack(read)
				a.tray.MenuChanged()
			}
		}
	})
}
