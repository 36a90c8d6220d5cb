package watch

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	folderEvents = unix.IN_MOVE_SELF | unix.IN_DELETE_SELF
	// A rename over a file or link shows as IN_ATTRIB, since its link count falls.
	fileEvents    = folderEvents | unix.IN_ATTRIB | unix.IN_MODIFY | unix.IN_CLOSE_WRITE
	arrivalEvents = unix.IN_CREATE | unix.IN_MOVED_TO
	contentEvents = arrivalEvents | unix.IN_DELETE | unix.IN_MOVED_FROM | unix.IN_MODIFY

	maxLinks   = 40 // as in the kernel
	maxFolders = 32 // of one target
)

// adder watches one more path for a target.
type adder func(path string, events uint32, wanted interest)

// resolve gives a target the watches that it needs now.
func (w *Watcher) resolve(f *followed) (err error) {
	before := f.watches
	f.watches = map[int32]interest{}
	add := func(path string, events uint32, wanted interest) {
		watch, failure := unix.InotifyAddWatch(w.fd, path, events|unix.IN_DONT_FOLLOW|unix.IN_MASK_ADD)
		if failure == nil {
			had := f.watches[int32(watch)]
			f.watches[int32(watch)] = interest{cmp.Or(wanted.awaited, had.awaited), wanted.content || had.content}
		} else if errors.Is(failure, unix.ENOSPC) {
			err = failure
		}
	}
	if folder := watchPath(f.Path, add); folder != "" && f.Holds != nil {
		watchContent(folder, add)
	}
	w.release(before)
	return err
}

// release removes those watches that no target needs.
func (w *Watcher) release(watches map[int32]interest) {
	for watch := range watches {
		needed := false
		for _, f := range w.targets {
			_, has := f.watches[watch]
			needed = needed || has
		}
		if !needed {
			_, _ = unix.InotifyRmWatch(w.fd, uint32(watch)) // it may have gone with its inode
		}
	}
}

// watchPath resolves a path as the kernel would, and watches every folder and link on the way,
// then the file or the place where the way ends. If the path names a folder, it gives that folder.
func watchPath(whole string, add adder) (folder string) {
	if dir, _ := os.Getwd(); !filepath.IsAbs(whole) {
		whole = dir + "/" + whole // not cleaned: ".." after a link leads elsewhere
	}
	dir, rest := "/", strings.Split(whole, "/")
	for links := 0; len(rest) > 0; rest = rest[1:] {
		path := filepath.Join(dir, rest[0])
		if _, missing := os.Lstat(path); missing != nil {
			add(dir, arrivalEvents, interest{awaited: rest[0]})
			if len(rest) == 1 && dir != "/" { // a removed folder says nothing while a shell is still in it
				add(filepath.Dir(dir), arrivalEvents, interest{awaited: filepath.Base(dir)})
			}
		}
		// Watch first and look second, so that no change falls in between.
		add(path, folderEvents, interest{})
		switch info, missing := os.Lstat(path); {
		case missing != nil, info.Mode()&fs.ModeDevice != 0: // everybody writes to /dev/null
			return ""
		case info.IsDir():
			dir = path
		default:
			add(path, fileEvents, interest{})
			target, notLink := os.Readlink(path)
			if notLink != nil || links == maxLinks {
				return ""
			}
			if filepath.IsAbs(target) {
				dir = "/"
			}
			rest = slices.Insert(rest, 1, strings.Split(target, "/")...)
			links++
		}
	}
	return dir
}

// watchContent watches a folder and those in it.
func watchContent(folder string, add adder) {
	// A removed folder says nothing while a shell is still in it, so its parent must tell.
	add(filepath.Dir(folder), arrivalEvents|unix.IN_DELETE, interest{awaited: filepath.Base(folder)})
	room := maxFolders
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || room == 0:
			return fs.SkipAll
		case entry.IsDir() && path != folder && isHidden(entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
			room--
			add(path, contentEvents, interest{content: true})
		}
		return nil
	})
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }
