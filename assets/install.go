package assets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"mochi/assets/internal/folder"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
)

// These folders lie among the packs so that a rename moves a pack there. The
// dot keeps them out of the library.
const (
	// staging is where packs are put together.
	staging = ".staging"
	// attic keeps what was replaced or removed, since it may hold the user's own work.
	attic = ".removed"
)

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

// Replaced says where a pack went that made way for another.
type Replaced struct{ ID, Path string }

// Install puts packs into the user's folder. Each appears whole or not at all,
// and none does unless all of them open. It takes them one at a time, so that
// they need not fit in memory together, and heeds ctx until they start to appear.
func (l *Library) Install(ctx context.Context, bundles iter.Seq2[Bundle, error], replace bool) (replaced []Replaced, err error) {
	existing := l.scan()
	err = l.withStage(func(stage string) error {
		var ids []string
		for bundle, err := range bundles {
			if err = cmp.Or(err, CheckID(bundle.ID)); err != nil {
				return err
			}
			if _, taken := existing[bundle.ID]; taken && !replace {
				return fmt.Errorf("the pack %s %w", bundle.ID, ErrExists)
			}
			if err := bundle.write(ctx, filepath.Join(stage, bundle.ID)); err != nil {
				return fmt.Errorf("pack %s: %w", bundle.ID, err)
			}
			ids = append(ids, bundle.ID)
		}
		replaced, err = l.publish(stage, ids, replace)
		return err
	})
	return replaced, err
}

// Bundles gives Install packs that are in memory already.
func Bundles(all ...Bundle) iter.Seq2[Bundle, error] {
	return func(yield func(Bundle, error) bool) {
		for _, bundle := range all {
			if !yield(bundle, nil) {
				return
			}
		}
	}
}

// publish moves packs out of the stage, or if one fails puts all back as it was.
func (l *Library) publish(stage string, ids []string, replace bool) (replaced []Replaced, err error) {
	var undo []func() error
	for _, id := range ids {
		from, to := filepath.Join(stage, id), filepath.Join(l.dirs[0], id)
		if _, absent := os.Lstat(to); absent != nil {
			if err = os.Rename(from, to); err == nil {
				undo = append(undo, func() error { return os.Rename(to, from) })
			}
		} else if !replace {
			err = fmt.Errorf("%s %w", to, ErrExists)
		} else {
			// The exchange is made from the attic, so that the old pack is never
			// in the stage, which is emptied after a crash.
			var kept string
			if kept, err = l.toAttic(from, id); err == nil {
				undo = append(undo, func() error { return os.Rename(kept, from) })
				err = exchange(kept, to)
			}
			if err == nil {
				replaced, undo = append(replaced, Replaced{id, kept}), append(undo, func() error { return exchange(kept, to) })
			}
		}
		if err != nil {
			for _, step := range slices.Backward(undo) {
				if stuck := step(); stuck != nil {
					err = fmt.Errorf("%w; restoring the old pack failed too: %w", err, stuck)
					break
				}
			}
			return nil, fmt.Errorf("installing %s: %w", id, err)
		}
	}
	return replaced, nil
}

// Remove moves a pack out of the user's folder, and says where to. Of a linked
// pack only the link goes.
func (l *Library) Remove(id string) (kept string, err error) {
	pack, err := l.Find(id)
	switch {
	case err != nil:
		return "", err
	case pack.BuiltIn:
		return "", fmt.Errorf("%s is built in and cannot be removed; mochi dismiss %[1]s sends it away", pack.ID)
	case filepath.Dir(pack.Path) != l.dirs[0]:
		return "", fmt.Errorf("%s is installed for all users in %s; remove it with the package manager", pack.ID, pack.Path)
	}
	err = l.withStage(func(string) error {
		kept, err = l.toAttic(pack.Path, pack.ID)
		return err
	})
	return kept, err
}

// toAttic moves a folder into the attic, under a name that is new there.
func (l *Library) toAttic(from, id string) (string, error) {
	dir := filepath.Join(l.dirs[0], attic)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	dated := filepath.Join(dir, id+time.Now().Format("-20060102-150405"))
	for n, to := 2, dated; ; n, to = n+1, fmt.Sprintf("%s-%d", dated, n) {
		if _, absent := os.Lstat(to); absent != nil {
			return to, os.Rename(from, to)
		}
	}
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

// exchange gives each of two folders the name of the other.
func exchange(from, to string) error {
	err := unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_EXCHANGE)
	if !errors.Is(err, unix.EINVAL) && !errors.Is(err, unix.ENOSYS) {
		return err
	}
	// NFS and most FUSE file systems cannot exchange.
	aside := from + "-old"
	if err := os.Rename(to, aside); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil {
		return errors.Join(err, os.Rename(aside, to))
	}
	return os.Rename(aside, from)
}
