package install

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var machines = map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}

func TestMeson(t *testing.T) {
	s := newSandbox(t)
	build, prefix := filepath.Join(s.source, "build"), s.path("my prefix")
	binary := filepath.Join(prefix, "bin/mochi")
	run(t, nil, "meson", "setup", "--prefix", prefix, build, s.source)
	run(t, nil, "meson", "install", "-C", build)

	t.Run("files", func(t *testing.T) {
		s.wantInstalled(t, prefix, nil, "lib/systemd", "share/systemd")
		s.wantRelease(t, binary, machines[runtime.GOARCH])
		if changes := run(t, nil, "git", "-C", s.source, "status", "--porcelain"); changes != "" {
			t.Errorf("building changed the clone:\n%s", changes)
		}
	})
	t.Run("DESTDIR, without Go", func(t *testing.T) {
		brokenGo := []string{"DESTDIR=" + s.path("stage"), "GOROOT=" + s.path("nowhere")}
		run(t, brokenGo, "meson", "install", "-C", build)
		s.wantInstalled(t, filepath.Join(s.path("stage"), prefix), nil, "lib/systemd", "share/systemd")
	})
	t.Run("unit tests", func(t *testing.T) {
		listed := strings.Fields(run(t, nil, "meson", "test", "-C", build, "--no-rebuild", "--list"))
		for _, name := range strings.Fields(run(t, nil, "go", "-C", s.source, "list", "./...")) {
			folder := strings.Split(name, "/")[1]
			if folder != "tests" && !slices.Contains(listed, folder) && !slices.Contains(listed, "mochi:"+folder) {
				t.Errorf("meson test leaves out %s", name)
			}
		}
		wantParts(t, "meson test", run(t, nil, "meson", "test", "-C", build, "-v", "shm"), "mochi/shm")
	})
	t.Run("rebuilds", func(t *testing.T) {
		version := filepath.Join(s.source, "cmd/mochi/internal/version")
		for _, change := range []struct{ file, content, want string }{
			{"new.go", "package version\nfunc init() { file += `new` }\n", "new"},
			{"new.go", "package version\nfunc init() { file += `edited` }\n", "edited"},
			{"VERSION", "98.7.6\n", "mochi 98.7.6"},
		} {
			must(t, os.WriteFile(filepath.Join(version, change.file), []byte(change.content), 0o644))
			run(t, nil, "meson", "compile", "-C", build)
			wantParts(t, "the version", run(t, nil, filepath.Join(build, "mochi"), "--version"), change.want)
		}
	})

	s.removeSource(t)
	t.Run("on sway", func(t *testing.T) { s.livesOnSway(t, binary) })
	t.Run("completions", func(t *testing.T) { completesNames(t, prefix, "share/zsh/site-functions") })
	t.Run("validators", func(t *testing.T) { validate(t, prefix) })
	t.Run("man pages", func(t *testing.T) { readManPages(t, prefix) })
}

func validate(t *testing.T, prefix string) {
	share := filepath.Join(prefix, "share")
	desktop, unit := filepath.Join(share, "applications/mochi.desktop"), filepath.Join(share, "systemd/user/mochi.service")
	command := `"` + prefix + `/bin/mochi"`
	wantParts(t, desktop, read(t, desktop), "\nExec="+command+"\n")
	wantParts(t, unit, read(t, unit), "\nExecStart="+command+"\n", "\nWantedBy=graphical-session.target\n")

	// These two succeed in spite of warnings.
	home := t.TempDir()
	env := []string{"HOME=" + home, "XDG_CONFIG_HOME=" + home, "XDG_RUNTIME_DIR=" + home, "MANPATH=" + filepath.Join(share, "man")}
	if said := run(t, env, "systemd-analyze", "--user", "verify", unit); strings.Contains(said, "mochi") {
		t.Errorf("systemd-analyze said:\n%s", said)
	}
	if said := run(t, nil, "desktop-file-validate", desktop); said != "" {
		t.Errorf("desktop-file-validate said:\n%s", said)
	}

	// The project has no homepage, for which AppStream 1.0 fails it.
	metainfo := filepath.Join(share, "metainfo/org.mochi.Companion1.metainfo.xml")
	said, err := exec.Command("appstreamcli", "validate", "--no-net", metainfo).CombinedOutput()
	faults := regexp.MustCompile(`(?m)^[EW]: .*`).FindAllString(string(said), -1)
	if excused := len(faults) == 1 && strings.Contains(faults[0], "url-homepage-missing"); err != nil && !excused {
		t.Errorf("appstreamcli: %v\n%s", withRemedy(err), said)
	}
	version := strings.Fields(run(t, nil, filepath.Join(prefix, "bin/mochi"), "--version"))[1]
	wantParts(t, "the metainfo", read(t, metainfo), `<release version="`+version+`"`)
}

func readManPages(t *testing.T, prefix string) {
	env := []string{"MANPATH=" + filepath.Join(prefix, "share/man"), "MANWIDTH=200", "LC_ALL=C.UTF-8"}
	for page, subject := range map[string]string{
		"mochi": "summon", "mochi-config": "hide_on_fullscreen", "mochi-pack": "[clips.idle]",
		"mochi-routines": "[[routines]]", "mochi-import": "--force", "mochi-work": "mochi hook",
	} {
		text := run(t, env, "man", "--warnings", "-P", "cat", page)
		wantParts(t, page, text, "\nNAME\n", "\nSYNOPSIS\n", "\nDESCRIPTION\n", "\nSEE ALSO\n", subject)
		for _, leak := range []string{"warning:", "```", "**", "|---", "|--:", `\_`} {
			if strings.Contains(text, leak) {
				t.Errorf("%s shows %q", page, leak)
			}
		}
	}
}
