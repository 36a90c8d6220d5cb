package rig

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
)

var built struct {
	once      sync.Once
	dir, path string
	err       error
}

// Binary is the mochi under test. It is built once, where the session's user can run it.
func (d *Desktop) Binary() string {
	d.t.Helper()
	built.once.Do(func() {
		if built.dir, built.err = publicTempDir(); built.err == nil {
			built.path = filepath.Join(built.dir, "mochi")
			built.err = provide(built.path)
		}
	})
	d.must(built.err)
	return built.path
}

// RemoveBinary deletes what Binary built. Call it as the program ends.
func RemoveBinary() {
	if built.dir != "" {
		_ = os.RemoveAll(built.dir)
	}
}

func provide(path string) error {
	if prebuilt := os.Getenv("MOCHI_TEST_BINARY"); prebuilt != "" {
		content, err := os.ReadFile(prebuilt)
		if err != nil {
			return err
		}
		// A fork while the file is open for writing would make it "text file busy".
		syscall.ForkLock.RLock()
		err = os.WriteFile(path, content, 0o755)
		syscall.ForkLock.RUnlock()
		if err != nil {
			return err
		}
	} else if err := build(path); err != nil {
		return err
	}
	return os.Chmod(path, 0o755) // whatever the umask
}

func build(path string) error {
	root, err := checkout()
	if err != nil {
		return err
	}
	cmd := exec.Command("go", "build", "-buildvcs=false", "-o", path, "./cmd/mochi")
	cmd.Dir = root
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building mochi: %w\n%s", err, out)
	}
	return nil
}

// checkout finds the module's root above the working directory.
func checkout() (string, error) {
	dir, err := os.Getwd()
	for ; err == nil && dir != "/"; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("not in Mochi's checkout; set MOCHI_TEST_BINARY and MOCHI_TEST_PACKS")
}
