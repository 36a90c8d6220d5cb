package state

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/adrg/xdg"
)

// File gives the path of the state file.
func File() string { return filepath.Join(xdg.StateHome, "mochi", "state.json") }

// lockFolder keeps out a Mochi on another display until the folder is closed.
// The file itself cannot be locked, since it is replaced.
func lockFolder(path string) (*os.File, error) {
	dir := filepath.Dir(followLinks(path))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	folder, err := os.Open(dir)
	if err == nil {
		_ = syscall.Flock(int(folder.Fd()), syscall.LOCK_EX) // not every file system has locks
	}
	return folder, err
}

// replaceFile leaves the old content or the new, whenever it is cut short.
func replaceFile(path string, data []byte) error {
	path = followLinks(path)
	draft := path + ".new" // one name, so that kills leave no pile of drafts
	err := writeSynced(draft, data)
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return err
}

func writeSynced(path string, data []byte) error {
	_ = os.Remove(path) // left by a kill; if it stays, the open says why
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if _, err = f.Write(data); err == nil {
		err = f.Sync()
	}
	return errors.Join(err, f.Close())
}

// followLinks keeps a link a link, even one whose target is yet to be written.
func followLinks(path string) string {
	for range 40 {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return path
}

// moveAside never replaces a file that was moved aside earlier.
func moveAside(path string) (string, error) {
	path = followLinks(path)
	kept := path + ".corrupt"
	for n := 2; ; n++ {
		if _, err := os.Lstat(kept); err != nil {
			return kept, os.Rename(path, kept)
		}
		kept = fmt.Sprintf("%s.corrupt-%d", path, n)
	}
}
