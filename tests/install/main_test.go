// Package install builds Mochi in each way that docs/install.md offers, from a
// fresh clone, and uses the result. So it tests what is committed.
package install

import (
	"debug/elf"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// sandbox is a test's own folder, with a fresh clone in it.
type sandbox struct{ dir, source, version string }

func newSandbox(t *testing.T) sandbox {
	t.Helper()
	t.Parallel()
	// Not t.TempDir: under root the rig's session belongs to another user, who must get in.
	dir, err := os.MkdirTemp("/tmp", "mochi-install-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	must(t, os.Chmod(dir, 0o755))

	s := sandbox{dir: dir, source: filepath.Join(dir, "the clone")}
	run(t, nil, "git", "clone", "-q", "--depth=1", "file://"+s.repository(t), s.source)
	s.version = strings.TrimSpace(read(t, s.source, "cmd/mochi/internal/version/VERSION"))
	return s
}

// repository is the checkout, or a new repository if the source came as an archive.
func (s sandbox) repository(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("../..")
	must(t, err)
	if _, err := os.Stat(filepath.Join(root, ".git")); err == nil {
		return root
	}
	repository := s.path("origin.git")
	env := []string{"GIT_DIR=" + repository, "GIT_WORK_TREE=" + root}
	run(t, env, "git", "init", "-q")
	run(t, env, "git", "add", root)
	run(t, env, "git", "-c", "user.name=test", "-c", "user.email=", "commit", "-q", "--no-gpg-sign", "-m", "Source")
	return repository
}

func (s sandbox) path(name string) string { return filepath.Join(s.dir, name) }

// run runs a program that must succeed, with env added to the environment, and gives all that it printed.
func run(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), env...)
	return output(t, cmd)
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", cmd.Args, withRemedy(err), out)
	}
	return string(out)
}

func withRemedy(err error) error {
	if errors.Is(err, exec.ErrNotFound) {
		return errors.Join(err, errors.New("tests/run installs or names what the tests need"))
	}
	return err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(withRemedy(err))
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(content)
}

func wantParts(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%.2000s", what, part, text)
		}
	}
}

// filesBelow lists the files below a folder, by their sorted relative paths.
func filesBelow(t *testing.T, dir string) (files []string) {
	t.Helper()
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	}))
	slices.Sort(files)
	return files
}

// wantInstalled requires a prefix to hold just the extra files and the usual ones,
// after the given pairs of old and new parts of their names.
func (s sandbox) wantInstalled(t *testing.T, prefix string, extra []string, renames ...string) {
	t.Helper()
	want := []string{
		"bin/mochi",
		"lib/systemd/user/mochi.service",
		"share/applications/mochi.desktop",
		"share/bash-completion/completions/mochi.bash",
		"share/doc/mochi/LICENSE",
		"share/fish/vendor_completions.d/mochi.fish",
		"share/man/man1/mochi.1",
		"share/man/man5/mochi-config.5",
		"share/man/man5/mochi-pack.5",
		"share/man/man5/mochi-routines.5",
		"share/man/man7/mochi-import.7",
		"share/man/man7/mochi-work.7",
		"share/metainfo/org.mochi.Companion1.metainfo.xml",
		"share/zsh/site-functions/_mochi",
	}
	for _, icon := range filesBelow(t, filepath.Join(s.source, "assets/desktop/icons")) {
		side := strings.TrimSuffix(icon, ".png")
		want = append(want, "share/icons/hicolor/"+side+"x"+side+"/apps/mochi.png")
	}
	for i := range want {
		want[i] = strings.NewReplacer(renames...).Replace(want[i])
	}
	for _, doc := range filesBelow(t, filepath.Join(s.source, "docs")) {
		if !strings.HasPrefix(doc, "images/") {
			want = append(want, "share/doc/mochi/"+doc)
		}
	}
	want = append(want, extra...)
	slices.Sort(want)
	if diff := cmp.Diff(want, filesBelow(t, prefix)); diff != "" {
		t.Errorf("files in %s (-want +got):\n%s", prefix, diff)
	}
}

// wantRelease requires a binary to be static, stripped and free of the path it was built in.
func (s sandbox) wantRelease(t *testing.T, binary string, machine elf.Machine) {
	t.Helper()
	file, err := elf.Open(binary)
	must(t, err)
	defer file.Close()
	if file.Machine != machine {
		t.Errorf("%s is for %v, want %v", binary, file.Machine, machine)
	}
	for _, section := range []string{".interp", ".dynamic", ".symtab", ".debug_info"} {
		if file.Section(section) != nil {
			t.Errorf("%s has a section %s", binary, section)
		}
	}
	if strings.Contains(read(t, binary), s.source) {
		t.Errorf("%s holds the path of its source", binary)
	}
}

// removeSource makes sure that nothing installed leans on the clone.
func (s sandbox) removeSource(t *testing.T) {
	t.Helper()
	must(t, os.RemoveAll(s.source))
}
