// Package layout holds the repository to the table of folders in docs/contributing/architecture.md.
package layout

import (
	"errors"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

// mayImport lists the folders, and the folders or single packages that each may import.
var mayImport = map[string][]string{
	"behavior":  {},
	"render":    {},
	"shm":       {},
	"assets":    {"behavior", "render"},
	"wl":        {"shm", "render"},
	"portal":    {"behavior", "render", "assets/plain", "wl/wire"},
	"cmd/mochi": {"behavior", "render", "shm", "assets", "wl", "portal"},
	"tests":     {"wl", "shm"},
}

// folderOf gives "" for a path that is in none of the folders.
func folderOf(path string) string {
	for folder := range mayImport {
		if strings.HasPrefix(path+"/", folder+"/") {
			return folder
		}
	}
	return ""
}

func trackedFiles(t *testing.T) []string {
	t.Helper()
	out, err := exec.Command("git", "-C", root, "ls-files", "-z").Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("git lists no files (%v); install git, and run this in a checkout", err)
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}

func TestTopLevelIsFixed(t *testing.T) {
	beside := []string{"CHANGELOG.md", "LICENSE", "README.md", "docs", "go.mod", "go.sum", "meson.build"}
	for _, file := range trackedFiles(t) {
		top, _, _ := strings.Cut(file, "/")
		isExtra := slices.Contains(beside, top) || strings.HasPrefix(top, ".")
		if folderOf(file) == "" && (!isExtra || filepath.Ext(file) == ".go") {
			t.Errorf("%s is in none of the folders of docs/contributing/architecture.md", file)
		}
	}
}

func TestImportsRunOneWay(t *testing.T) {
	for _, file := range trackedFiles(t) {
		from := folderOf(file)
		// A unit test may take its material from anywhere: behavior's use the built-in packs.
		if filepath.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") && from != "tests" {
			continue
		}
		source, err := os.ReadFile(filepath.Join(root, file))
		if errors.Is(err, fs.ErrNotExist) {
			continue // deleted, but not yet committed
		}
		parsed, parseErr := parser.ParseFile(token.NewFileSet(), file, source, parser.ImportsOnly)
		if err := errors.Join(err, parseErr); err != nil {
			t.Fatal(err)
		}
		for _, spec := range parsed.Imports {
			path, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "mochi/")
			if to := folderOf(path); ours && to != from && !slices.Contains(mayImport[from], to) && !slices.Contains(mayImport[from], path) {
				t.Errorf("%s imports %s, but %s may import only %v", file, path, from, mayImport[from])
			}
		}
	}
}
