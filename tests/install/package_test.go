package install

import (
	"debug/buildinfo"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// cpus has the architectures as Arch and Fedora call them.
var cpus = map[string]string{"amd64": "x86_64", "arm64": "aarch64"}

// kind is one kind of package.
type kind struct {
	name string
	file func(version, arch string) string
	// install puts the package below root with its own tools, checks what is particular to it, and gives the prefix.
	install func(s sandbox, t *testing.T, file, arch, root string) (prefix string)
	remove  func(t *testing.T, root string) // nil if it has no tool for that
	zsh     string
}

var kinds = []kind{
	{
		name: "tarball", install: sandbox.installTarball, zsh: "site-functions",
		file: func(version, arch string) string { return "mochi-" + version + "-linux-" + arch + ".tar.gz" },
	},
	{
		name: "deb", install: sandbox.installDeb, zsh: "vendor-completions",
		file:   func(version, arch string) string { return "mochi_" + version + "_" + arch + ".deb" },
		remove: func(t *testing.T, root string) { dpkg(t, root, "--purge", "mochi") },
	},
	{
		name: "rpm", install: sandbox.installRPM, zsh: "site-functions",
		file: func(version, arch string) string { return "mochi-" + version + "-1." + cpus[arch] + ".rpm" },
	},
	{
		name: "pacman", install: sandbox.installArch, zsh: "site-functions",
		file:   func(version, arch string) string { return "mochi-" + version + "-1-" + cpus[arch] + ".pkg.tar.zst" },
		remove: func(t *testing.T, root string) { pacman(t, root, "--remove", "mochi") },
	},
}

func TestPackages(t *testing.T) {
	s := newSandbox(t)
	// xz at its usual level would take longer than all the rest.
	run(t, []string{"DPKG_DEB_COMPRESSOR_LEVEL=0"}, filepath.Join(s.source, "cmd/mochi/dist/package"))
	dist := filepath.Join(s.source, "dist")
	sums := run(t, nil, "env", "-C", dist, "sha256sum", "-c", "SHA256SUMS")

	prefixes := map[string]string{}
	for _, k := range kinds {
		for arch, machine := range machines {
			file, root := k.file(s.version, arch), s.path(k.name+"-"+arch)
			wantParts(t, "SHA256SUMS", sums, file)
			must(t, os.Mkdir(root, 0o755))
			prefix := k.install(s, t, filepath.Join(dist, file), arch, root)
			s.wantRelease(t, filepath.Join(prefix, "bin/mochi"), machine)
			prefixes[k.name+"-"+arch] = prefix
		}
	}

	s.removeSource(t)
	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			native := k.name + "-" + runtime.GOARCH
			prefix := prefixes[native]
			s.livesOnSway(t, filepath.Join(prefix, "bin/mochi"))
			completesNames(t, prefix, "share/zsh/"+k.zsh)
			if k.remove != nil {
				k.remove(t, s.path(native))
				if _, err := os.Stat(prefix); !os.IsNotExist(err) {
					t.Errorf("left behind: %q", filesBelow(t, prefix))
				}
			}
		})
	}
}

func (s sandbox) installTarball(t *testing.T, file, _, root string) string {
	run(t, nil, "tar", "-xf", file, "-C", root, "--strip-components=1")
	s.wantInstalled(t, root, nil)
	wantLicences(t, root, "doc/mochi/LICENSE", apacheText)
	wantParts(t, "the unit", read(t, root, unitFile), "\nExecStart=/usr/local/bin/mochi\n")
	return root
}

func (s sandbox) installDeb(t *testing.T, file, _, root string) string {
	wantParts(t, "Recommends", run(t, nil, "dpkg-deb", "--field", file, "Recommends"), "libarchive-tools")
	dpkg(t, root, "--install", file)
	usr := filepath.Join(root, "usr")
	debianOnly := []string{"share/doc/mochi/changelog.gz", "share/lintian/overrides/mochi"}
	s.wantInstalled(t, usr, debianOnly, append([]string{"LICENSE", "copyright", "site-functions", "vendor-completions"}, compressedPages...)...)
	wantLicences(t, usr, "doc/mochi/copyright", "/usr/share/common-licenses/Apache-2.0")
	wantParts(t, "the changelog", run(t, nil, "gzip", "-dc", filepath.Join(usr, debianOnly[0])), "mochi ("+s.version+") ")
	wantParts(t, "the unit", read(t, usr, unitFile), "\nExecStart=/usr/bin/mochi\n")
	return usr
}

// installRPM only unpacks, since rpm needs the right to chroot for another root folder.
func (s sandbox) installRPM(t *testing.T, file, arch, root string) string {
	database := "--dbpath=" + t.TempDir()
	wantParts(t, "its check", run(t, nil, "rpm", database, "--checksig", file), "digests OK")
	const format = "%{NAME} %{VERSION} %{ARCH}\n[%{RECOMMENDNAME}\n][%{FILEUSERNAME} %{FILEFLAGS:fflags} %{FILENAMES}\n]"
	wantParts(t, "the rpm's header", run(t, nil, "rpm", database, "--query", "--package", "--queryformat", format, file),
		"mochi "+s.version+" "+cpus[arch]+"\n", "\nbsdtar\n", "root  /usr/bin/mochi\n", "root l /usr/share/licenses/mochi/LICENSE\n")
	run(t, nil, "sh", "-c", `rpm2cpio "$0" | bsdtar -xf - -C "$1"`, file, root)
	return s.wantLikeArchAndFedora(t, root)
}

func (s sandbox) installArch(t *testing.T, file, arch, root string) string {
	pacman(t, root, "--arch", cpus[arch], "--upgrade", file)
	wantParts(t, "pacman's entry", pacman(t, root, "--query", "--info", "mochi"), s.version+"-1", cpus[arch], "libarchive", "MIT")
	wantParts(t, "pacman's check", pacman(t, root, "--query", "--check", "--check", "mochi"), " 0 altered files")
	return s.wantLikeArchAndFedora(t, root)
}

const (
	unitFile   = "lib/systemd/user/mochi.service"
	apacheText = "Grant of Patent License"
)

// compressedPages renames the man pages for wantInstalled.
var compressedPages = []string{"mochi.1", "mochi.1.gz", ".5", ".5.gz", ".7", ".7.gz"}

func (s sandbox) wantLikeArchAndFedora(t *testing.T, root string) (usr string) {
	t.Helper()
	usr = filepath.Join(root, "usr")
	s.wantInstalled(t, usr, nil, append([]string{"doc/mochi/LICENSE", "licenses/mochi/LICENSE"}, compressedPages...)...)
	wantLicences(t, usr, "licenses/mochi/LICENSE", apacheText)
	wantParts(t, "the unit", read(t, usr, unitFile), "\nExecStart=/usr/bin/mochi\n")
	return usr
}

// pacman works on a root folder and a database of its own. It asks for root, as which fakeroot runs it.
func pacman(t *testing.T, root string, args ...string) string {
	t.Helper()
	database := filepath.Join(root, "var/lib/pacman")
	must(t, os.MkdirAll(database, 0o755))
	own := []string{
		"pacman", "--config", os.DevNull, "--root", root, "--dbpath", database, "--cachedir", root,
		"--hookdir", root, "--logfile", filepath.Join(root, "log"), "--noconfirm",
	}
	return run(t, []string{"LC_ALL=C"}, "fakeroot", append(own, args...)...)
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
	wantParts(t, file, read(t, prefix, "share", file), parts...)
}
