package install

import (
	"debug/buildinfo"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestPackages(t *testing.T) {
	s := newSandbox(t)
	run(t, nil, filepath.Join(s.source, "cmd/mochi/dist/package"))
	dist := filepath.Join(s.source, "dist")
	sums := run(t, nil, "env", "-C", dist, "sha256sum", "-c", "SHA256SUMS")

	for arch, machine := range machines {
		deb, tarball := "mochi_"+s.version+"_"+arch+".deb", "mochi-"+s.version+"-linux-"+arch+".tar.gz"
		wantParts(t, "SHA256SUMS", sums, deb, tarball)

		root := s.path("deb-" + arch)
		dpkg(t, root, "--install", filepath.Join(dist, deb))
		usr := filepath.Join(root, "usr")
		debianOnly := []string{"share/doc/mochi/changelog.gz", "share/lintian/overrides/mochi"}
		s.wantInstalled(t, usr, debianOnly, "LICENSE", "copyright", "site-functions", "vendor-completions",
			"mochi.1", "mochi.1.gz", ".5", ".5.gz", ".7", ".7.gz")
		s.wantRelease(t, filepath.Join(usr, "bin/mochi"), machine)
		wantLicences(t, usr, "copyright", "/usr/share/common-licenses/Apache-2.0")
		wantParts(t, "the changelog", run(t, nil, "gzip", "-dc", filepath.Join(usr, debianOnly[0])), "mochi ("+s.version+") ")
		wantParts(t, "the unit", read(t, usr, "lib/systemd/user/mochi.service"), "\nExecStart=/usr/bin/mochi\n")

		local := s.path("tar-" + arch)
		must(t, os.Mkdir(local, 0o755))
		run(t, nil, "tar", "-xf", filepath.Join(dist, tarball), "-C", local, "--strip-components=1")
		s.wantInstalled(t, local, nil)
		s.wantRelease(t, filepath.Join(local, "bin/mochi"), machine)
		wantLicences(t, local, "LICENSE", "Grant of Patent License")
		wantParts(t, "the unit", read(t, local, "lib/systemd/user/mochi.service"), "\nExecStart=/usr/local/bin/mochi\n")
	}

	s.removeSource(t)
	root := s.path("deb-" + runtime.GOARCH)
	usr := filepath.Join(root, "usr")
	t.Run("deb on sway", func(t *testing.T) { s.livesOnSway(t, filepath.Join(usr, "bin/mochi")) })
	t.Run("tarball on sway", func(t *testing.T) { s.livesOnSway(t, s.path("tar-"+runtime.GOARCH+"/bin/mochi")) })
	t.Run("completions", func(t *testing.T) { completesNames(t, usr, "share/zsh/vendor-completions") })
	t.Run("removal", func(t *testing.T) {
		dpkg(t, root, "--purge", "mochi")
		if _, err := os.Stat(usr); !os.IsNotExist(err) {
			t.Errorf("left behind: %q", filesBelow(t, usr))
		}
	})
}

// dpkg works on a root folder and a database of its own.
func dpkg(t *testing.T, root string, args ...string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Join(root, "var/lib/dpkg"), 0o755))
	run(t, nil, "dpkg", append([]string{
		"--root=" + root, "--log=" + filepath.Join(root, "log"),
		"--force-not-root", "--force-bad-path", "--force-architecture",
		"--path-include=*", // container images tell dpkg to drop documents
	}, args...)...)
}

func wantLicences(t *testing.T, prefix, file, apache string) {
	t.Helper()
	info, err := buildinfo.ReadFile(filepath.Join(prefix, "bin/mochi"))
	must(t, err)
	parts := []string{"MIT License", "The Go standard library", "The Go Authors", apache}
	for _, module := range info.Deps {
		parts = append(parts, module.Path+" "+module.Version+"\n")
	}
	wantParts(t, file, read(t, prefix, "share/doc/mochi", file), parts...)
}
