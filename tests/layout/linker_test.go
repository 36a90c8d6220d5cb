package layout

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// One reachable call of reflect's Method or MethodByName makes the linker keep every
// exported method. That costs 2 MB of the binary, and nearly as much resident memory.
func TestTheLinkerCanDropUnusedMethods(t *testing.T) {
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w -dumpdep", "-o", filepath.Join(t.TempDir(), "mochi"), "./cmd/mochi")
	build.Dir, build.Env = root, append(os.Environ(), "CGO_ENABLED=0")
	out, err := build.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "-> main.main") {
		t.Fatalf("the linker lists no dependencies (%v): %.2000s", err, out)
	}
	// Each line is "user -> used", and the first such use is the cause of all the others.
	for line := range strings.Lines(string(out)) {
		if strings.HasSuffix(line, "<ReflectMethod>\n") {
			t.Fatalf("a method is looked up by reflection: %s", line)
		}
	}
}
