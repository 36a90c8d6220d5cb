package install

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestPKGBUILD(t *testing.T) {
	s := newSandbox(t)
	// Go and meson are there, though pacman has no entries for them.
	makepkg := exec.Command("makepkg", "--nodeps", "PKGEXT=.pkg.tar", "PKGDEST="+s.source)
	makepkg.Dir = filepath.Join(s.source, "cmd/mochi/dist")
	if os.Getuid() == 0 {
		s.runAsNobody(t, makepkg) // makepkg refuses root
	}
	output(t, makepkg)

	root, file := s.path("root"), "mochi-"+s.version+"-1-"+cpus[runtime.GOARCH]+".pkg.tar"
	binary := filepath.Join(s.installArch(t, filepath.Join(s.source, file), runtime.GOARCH, root), "bin/mochi")
	s.wantRelease(t, binary, machines[runtime.GOARCH])
	s.removeSource(t)
	s.livesOnSway(t, binary)
}

// runAsNobody gives the clone to that user, who gets a copy of the modules and keeps a build cache from run to run.
func (s sandbox) runAsNobody(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	const nobody = 65534
	home, proxy := s.path("home"), s.path("proxy")
	must(t, os.Mkdir(home, 0o755))
	downloads := filepath.Join(strings.TrimSpace(run(t, nil, "go", "env", "GOMODCACHE")), "cache/download")
	modules := run(t, nil, "go", "-C", s.source, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.GoMod}}{{end}}{{end}}", "./cmd/...")
	for _, goMod := range slices.Compact(slices.Sorted(strings.Lines(modules))) {
		stem, found := strings.CutPrefix(strings.TrimSuffix(goMod, ".mod\n"), downloads)
		if found {
			must(t, os.MkdirAll(filepath.Dir(proxy+stem), 0o755))
			run(t, nil, "cp", downloads+stem+".mod", downloads+stem+".info", downloads+stem+".zip", filepath.Dir(proxy+stem))
		}
	}
	run(t, nil, "chown", "-R", fmt.Sprint(nobody, ":", nobody), home, proxy, s.source)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "GOPROXY=file://" + proxy, "GOCACHE=/var/tmp/mochi-go-cache"}
}
