package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const watched = "home/mochi/config.toml"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type watchRig struct {
	*testing.T
	watcher *Watcher
	loads   chan int // the size in each
}

func newWatchRig(t *testing.T, prepare func(watchRig)) watchRig {
	t.Chdir(t.TempDir())
	r := watchRig{t, &Watcher{}, make(chan int, 100)}
	prepare(r)
	t.Cleanup(r.watcher.Close)
	must(t, r.watcher.Follow("file", Target{Path: watched, Saved: r.loader(watched)}))
	return r
}

// loader reports the size that a file names, or 0.
func (r watchRig) loader(path string) func() {
	return func() {
		var size int
		text, _ := os.ReadFile(path)
		_, _ = fmt.Sscanf(string(text), "size = %d", &size)
		r.loads <- size
	}
}

func (r watchRig) write(path string, size int) {
	must(r, os.MkdirAll(filepath.Dir(path), 0o700))
	must(r, os.WriteFile(path, fmt.Appendf(nil, "size = %d\n", size), 0o600))
}

func (r watchRig) saveByRename(path string, size int) {
	r.write(path+".tmp", size)
	must(r, os.Rename(path+".tmp", path))
}

func (r watchRig) link(target, path string) {
	must(r, os.MkdirAll(filepath.Dir(path), 0o700))
	must(r, os.Symlink(target, path+".tmp"))
	must(r, os.Rename(path+".tmp", path))
}

// expect waits for the next load.
func (r watchRig) expect(size int) {
	r.Helper()
	select {
	case got := <-r.loads:
		if got != size {
			r.Fatalf("loaded size %d, want %d", got, size)
		}
	case <-time.After(time.Minute):
		r.Fatalf("size %d was not loaded", size)
	}
}

// pause leaves time for a wrong load, which the next expect finds.
func pause() { time.Sleep(2 * fileSettle) }

func TestWatchSeesSavesWhereverThePathLeads(t *testing.T) {
	const dotfile = "dots/mochi/config.toml"
	for name, c := range map[string]struct {
		file    string
		prepare func(watchRig)
	}{
		"plain":         {watched, func(watchRig) {}},
		"linked file":   {dotfile, func(r watchRig) { r.link("../../"+dotfile, watched) }},
		"linked folder": {dotfile, func(r watchRig) { r.link("../dots/mochi", "home/mochi") }},
		"chain":         {dotfile, func(r watchRig) { r.link("hop", "home"); abs, _ := filepath.Abs("dots"); r.link(abs, "hop") }},
	} {
		t.Run(name, func(t *testing.T) {
			r := newWatchRig(t, func(r watchRig) { r.write(c.file, 64); c.prepare(r) })
			for size := 100; size < 104; size += 2 {
				r.write(c.file, size)
				r.expect(size)
				r.saveByRename(c.file, size+1)
				r.expect(size + 1)
			}
			// Nobody reads the events of this one.
			fd, err := unix.InotifyInit1(unix.IN_NONBLOCK)
			must(t, err)
			defer unix.Close(fd)
			must(t, (&Watcher{fd: fd}).resolve(&followed{Target: Target{Path: watched}}))
			r.write(c.file+".swp", 1)
			r.write("home/other/file", 1)
			r.write("file", 1)
			if n, _ := unix.Read(fd, make([]byte, 1024)); n > 0 {
				t.Error("a neighbour woke the watcher")
			}
		})
	}
}

func TestWatchFollowsARetargetedLink(t *testing.T) {
	r := newWatchRig(t, func(r watchRig) {
		r.write("a/config.toml", 64)
		r.write("b/config.toml", 65)
		r.link("../a", "home/mochi")
	})
	r.link("../b", "home/mochi")
	r.expect(65)
	r.write("a/config.toml", 66)
	pause()
	r.write("b/config.toml", 67)
	r.expect(67)
}

func TestWatchFollowsFoldersThatComeAndGo(t *testing.T) {
	r := newWatchRig(t, func(watchRig) {})
	r.write("unrelated", 1)
	pause()
	must(t, os.Mkdir("home", 0o700))
	pause()
	r.write(watched, 64)
	r.expect(64)

	r.write("next/mochi/config.toml", 65)
	must(t, os.Rename("home", "old"))
	must(t, os.Rename("next", "home"))
	r.expect(65)

	shell, err := os.Open("home/mochi") // keeps the removed folder's inode alive
	must(t, err)
	defer shell.Close()
	must(t, os.Remove(watched))
	r.expect(0)
	must(t, os.Remove("home/mochi"))
	r.write(watched, 66)
	r.expect(66)
}

func TestWatchShowsNoDefaultsBetweenRemovalAndRewrite(t *testing.T) {
	r := newWatchRig(t, func(r watchRig) { r.write(watched, 64) })
	must(t, os.Rename(watched, watched+"~"))
	pause()
	r.write(watched, 65)
	r.expect(65)
	must(t, os.Truncate(watched, 0))
	pause()
	r.write(watched, 66)
	r.expect(66)
}

func TestWatchWaitsForTheWriter(t *testing.T) {
	for name, prepare := range map[string]func(watchRig){
		"in place": func(r watchRig) { r.write(watched, 64) },
		"new file": func(r watchRig) { r.write(watched+".other", 64) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newWatchRig(t, prepare)
			f, err := os.Create(watched)
			must(t, err)
			pause()
			fmt.Fprint(f, "size = 1")
			pause()
			fmt.Fprint(f, "92\n")
			must(t, f.Close())
			r.expect(192)
		})
	}
}

func TestWatchSurvivesALoopOfLinks(t *testing.T) {
	r := newWatchRig(t, func(r watchRig) { r.link("config.toml", watched) })
	r.saveByRename(watched, 70)
	r.expect(70)
}

func TestWatchFollowsAFolderWhateverIsReplaced(t *testing.T) {
	const pack, file = "data/packs/blob", "data/packs/blob/art/pack.toml"
	for name, replace := range map[string]func(watchRig){
		"the folder is renamed over": func(r watchRig) {
			must(r, os.Rename(pack, "old"))
			must(r, os.Rename("next/packs/blob", pack))
		},
		"its parent is renamed over": func(r watchRig) {
			must(r, os.Rename("data/packs", "old"))
			must(r, os.Rename("next/packs", "data/packs"))
		},
		"its parent becomes a link": func(r watchRig) {
			must(r, os.RemoveAll("data/packs"))
			r.link("../next/packs", "data/packs")
		},
		"all is removed and written again": func(r watchRig) {
			must(r, os.RemoveAll("data"))
			r.expect(0)
			r.write(file, 65)
		},
		"its parent is removed with a shell in it": func(r watchRig) {
			shell, err := os.Open(pack)
			must(r, err)
			r.Cleanup(func() { shell.Close() })
			must(r, os.RemoveAll("data/packs"))
			r.expect(0)
			r.write(file, 65)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newWatchRig(t, func(r watchRig) { r.write(file, 64); r.write("next/packs/blob/art/pack.toml", 65) })
			holds := func(name string) bool { return filepath.Ext(name) == ".toml" }
			must(t, r.watcher.Follow("pack", Target{Path: pack, Holds: holds, Saved: r.loader(file)}))
			replace(r)
			r.expect(65)
			r.write(file, 66)
			r.expect(66)
		})
	}
}

func TestForgettingOneTargetLeavesTheWatchesThatAnotherShares(t *testing.T) {
	r := newWatchRig(t, func(r watchRig) { r.write(watched, 64); r.write("next/mochi/config.toml", 65) })
	must(t, r.watcher.Follow("other", Target{Path: "home/mochi/other", Saved: func() { t.Error("a forgotten target was reported") }}))
	r.watcher.Forget("other")
	must(t, os.Rename("home", "old"))
	must(t, os.Rename("next", "home"))
	r.expect(65)
}
