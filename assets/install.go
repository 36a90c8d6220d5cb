package assets

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"mochi/assets/internal/folder"
	"mochi/assets/internal/manifest"
	"mochi/assets/internal/plain"
)

// staging is where packs are put together and taken apart. It lies among the
// packs so that a rename moves them; the dot keeps it out of the library.
const staging = ".staging"

// Bundle is a whole pack in memory.
type Bundle struct {
	ID    string
	Files map[string][]byte // by path inside the pack
}

// ErrExists is returned when installing would replace or hide a pack.
var ErrExists = errors.New("already exists")

// CheckID refuses an id that a new pack may not have.
func CheckID(id string) error {
	if !manifest.ValidName(id) {
		return fmt.Errorf("%q is not a valid pack id; use up to %d of a-z, 0-9, _ and -",
			plain.Line(id, 2*manifest.MaxName), manifest.MaxName)
	}
	return nil
}

// Install puts packs into the user's folder. Each appears whole or not at all,
// and none does unless all of them open. It heeds ctx until they start to appear.
func (l *Library) Install(ctx context.Context, bundles []Bundle, replace bool) error {
	existing := l.scan()
	for _, bundle := range bundles {
		if err := CheckID(bundle.ID); err != nil {
			return err
		}
		if _, taken := existing[bundle.ID]; taken && !replace {
			return fmt.Errorf("the pack %s %w", bundle.ID, ErrExists)
		}
	}
	return l.withStage(func(stage string) error {
		for _, bundle := range bundles {
			if err := bundle.write(ctx, filepath.Join(stage, bundle.ID)); err != nil {
				return fmt.Errorf("pack %s: %w", bundle.ID, err)
			}
		}
		for i, bundle := range bundles {
			if err := swap(filepath.Join(stage, bundle.ID), filepath.Join(l.dirs[0], bundle.ID), replace); err != nil {
				for _, done := range bundles[:i] {
					// Whatever it replaced is now in the stage, and goes back.
					err = errors.Join(err, swap(filepath.Join(l.dirs[0], done.ID), filepath.Join(stage, done.ID), true))
				}
				return fmt.Errorf("installing %s: %w", bundle.ID, err)
			}
		}
		return nil
	})
}

// Remove deletes a pack from the user's folder. Of a linked pack only the link goes.
func (l *Library) Remove(id string) error {
	pack, err := l.Find(id)
	switch {
	case err != nil:
		return err
	case pack.BuiltIn:
		return fmt.Errorf("%s is built in and cannot be removed; mochi dismiss %[1]s sends it away", pack.ID)
	case filepath.Dir(pack.Path) != l.dirs[0]:
		return fmt.Errorf("%s is installed for all users in %s; remove it with the package manager", pack.ID, pack.Path)
	}
	return l.withStage(func(stage string) error { return os.Rename(pack.Path, filepath.Join(stage, pack.ID)) })
}

// withStage lends an empty folder to one process at a time. It clears what a
// killed one left there, and leaves no folder that it made and did not fill.
func (l *Library) withStage(use func(stage string) error) error {
	dir := l.dirs[0]
	var made []string
	for missing := dir; ; missing = filepath.Dir(missing) {
		if _, err := os.Lstat(missing); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		made = append(made, missing)
	}
	defer func() {
		for _, path := range made {
			_ = os.Remove(path) // fails, as it should, if a pack is in it
		}
	}()
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	lock, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer lock.Close()
	_ = unix.Flock(int(lock.Fd()), unix.LOCK_EX) // some network file systems have no locks

	stage := filepath.Join(dir, staging)
	if err := os.RemoveAll(stage); err != nil {
		return err
	}
	if err := os.Mkdir(stage, 0o755); err != nil {
		return err
	}
	if err := use(stage); err != nil {
		_ = os.RemoveAll(stage) // the first error is the one to tell
		return err
	}
	return os.RemoveAll(stage)
}

func (b Bundle) write(ctx context.Context, dir string) error {
	for name, data := range b.Files {
		local, err := plain.Local(name)
		if err != nil {
			return fmt.Errorf("%q %w", name, err)
		}
		path := filepath.Join(dir, local)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	if _, err := openPack(b.ID, folder.Source{Path: dir}); err != nil {
		return err
	}
	return context.Cause(ctx)
}

// swap moves from to to. What was there, if it may be replaced, ends up at from.
func swap(from, to string, replace bool) error {
	if _, err := os.Lstat(to); err != nil {
		return os.Rename(from, to)
	}
	if !replace {
		return fmt.Errorf("%s %w", to, ErrExists)
	}
	err := unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_EXCHANGE)
	if !errors.Is(err, unix.EINVAL) && !errors.Is(err, unix.ENOSYS) {
		return err
	}
	// NFS and most FUSE file systems cannot exchange.
	aside := filepath.Join(filepath.Dir(from), ".aside")
	if err := os.Rename(to, aside); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil {
		return errors.Join(err, os.Rename(aside, to))
	}
	return os.Rename(aside, from)
}
