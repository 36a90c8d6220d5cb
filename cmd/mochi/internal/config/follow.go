package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	folderEvents = unix.IN_MOVE_SELF | unix.IN_DELETE_SELF
	// A rename over a file or link shows as IN_ATTRIB, since its link count falls.
	linkEvents    = folderEvents | unix.IN_ATTRIB
	fileEvents    = linkEvents | unix.IN_MODIFY | unix.IN_CLOSE_WRITE
	arrivalEvents = unix.IN_CREATE | unix.IN_MOVED_TO

	maxLinks = 40 // as in the kernel
)

type watch struct {
	awaited string // in a folder, the entry whose arrival matters
}

// followPath resolves the path as the kernel would, and watches every folder
// and link on the way, then the file or the place where the way ends.
func (w *Watcher) followPath() (found bool, err error) {
	for descriptor := range w.watches {
		// Fails if the inode has gone, and the watch with it.
		_, _ = unix.InotifyRmWatch(w.inotify, uint32(descriptor))
	}
	w.watches = map[int32]watch{}
	add := func(path string, events uint32, awaited string) {
		descriptor, failure := unix.InotifyAddWatch(w.inotify, path, events|unix.IN_DONT_FOLLOW|unix.IN_MASK_ADD)
		if errors.Is(failure, unix.ENOSPC) {
			err = failure
		}
		if _, known := w.watches[int32(descriptor)]; failure == nil && (!known || awaited != "") {
			w.watches[int32(descriptor)] = watch{awaited}
		}
	}

	dir, rest := "/", strings.Split(w.path, "/")
	for links := 0; len(rest) > 0 && links <= maxLinks; {
		name := rest[0]
		rest = rest[1:]
		path := filepath.Join(dir, name)
		// Watch first and look second, so that no change falls in between.
		add(path, folderEvents, "")
		info, missing := os.Lstat(path)
		if missing != nil {
			add(dir, arrivalEvents, name)
			if _, missing = os.Lstat(path); missing == nil {
				rest = append([]string{name}, rest...)
				links++ // bounds the retries
				continue
			}
			if len(rest) == 0 && dir != "/" {
				// A removed folder says nothing while a shell is still in it.
				add(filepath.Dir(dir), arrivalEvents, filepath.Base(dir))
			}
			return false, err
		}
		switch {
		case info.IsDir():
			dir = path
		case info.Mode()&fs.ModeSymlink != 0:
			add(path, linkEvents, "")
			target, _ := os.Readlink(path) // if it has just gone, an event is on its way
			if filepath.IsAbs(target) {
				dir = "/"
			}
			rest = append(strings.Split(target, "/"), rest...)
			links++
		case info.Mode().IsRegular():
			add(path, fileEvents, "")
			return true, err
		default:
			return true, err // everybody writes to /dev/null
		}
	}
	return true, err
}
