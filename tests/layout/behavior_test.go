package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// levels lists the packages of behavior from the top, as docs/contributing/architecture.md shows them. Each may import only those below it.
var levels = [][]string{
	{"."}, {"perform"}, {"graph"}, {"mind"}, {"prop"}, {"place", "manners", "gesture", "work"},
	{"figure"}, {"motion"}, {"species"}, {"routine"}, {"terrain"}, {"clock"},
}

type source struct {
	*ast.File
	name, part string
	lines      int
}

// behaviorSources parses the files of behavior, but for its tests and the packages that only serve them.
func behaviorSources(t *testing.T) (sources []source) {
	t.Helper()
	top, _ := filepath.Glob(root + "/behavior/*.go")
	parts, _ := filepath.Glob(root + "/behavior/*/*.go")
	for _, file := range append(top, parts...) {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, text, 0)
		if err != nil {
			t.Fatal(err)
		}
		name := strings.TrimPrefix(file, root+"/behavior/")
		sources = append(sources, source{parsed, "behavior/" + name, path.Dir(name), strings.Count(string(text), "\n")})
	}
	if len(sources) == 0 {
		t.Fatal("behavior has no files")
	}
	return sources
}

// methods yields each method with the name of its type.
func (s source) methods(yield func(string, *ast.FuncDecl) bool) {
	for _, decl := range s.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv != nil && !yield(strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*"), f) {
			return
		}
	}
}

func TestThePartsOfBehaviorImportOneWay(t *testing.T) {
	level := func(part string) int {
		return slices.IndexFunc(levels, func(parts []string) bool { return slices.Contains(parts, part) })
	}
	for _, s := range behaviorSources(t) {
		if level(s.part) < 0 {
			t.Errorf("%s is in a new part; give that a level here and in docs/contributing/architecture.md", s.name)
			continue
		}
		for _, spec := range s.Imports {
			if to, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "mochi/behavior"); ours && level(path.Clean("."+to)) <= level(s.part) {
				t.Errorf("%s imports %s, which is not below it", s.name, spec.Path.Value)
			}
		}
	}
}

func TestBehaviorStaysInSmallPieces(t *testing.T) {
	const maxMethods, maxTopLines = 60, 2500
	methods, topLines := map[string]int{}, 0
	for _, s := range behaviorSources(t) {
		if s.part == "." {
			topLines += s.lines
		}
		for owner := range s.methods {
			methods[s.Name.Name+"."+owner]++
		}
	}
	for owner, count := range methods {
		if count > maxMethods {
			t.Errorf("%s has %d methods, and may have %d; give some of its work to a part", owner, count, maxMethods)
		}
	}
	if topLines >= maxTopLines {
		t.Errorf("the top package of behavior has %d lines, and must stay under %d; move logic into the parts", topLines, maxTopLines)
	}
}

// needNoDecision lists the exported methods of World and Companion that are no events.
var needNoDecision = []string{
	// These change nothing.
	"World.Companion", "World.Covered", "World.Deadline", "World.FillReport", "World.Has", "World.HasBall", "World.Held", "World.Hushed",
	"World.Needs", "World.Out", "World.OwnerOf", "World.Report", "World.Revision", "World.Views",
	"Companion.CanGo", "Companion.Choices", "Companion.Memory", "Companion.Status",
	// The board has a deadline for each change, and Advance decides at every deadline.
	"World.Board", "World.TellWork", "World.Advance",
}

func TestEveryEventEndsInADecision(t *testing.T) {
	for _, s := range behaviorSources(t) {
		for owner, method := range s.methods {
			name := owner + "." + method.Name.Name
			if s.part != "." || owner != "World" && owner != "Companion" || !method.Name.IsExported() || slices.Contains(needNoDecision, name) {
				continue
			}
			first, defers := method.Body.List[0].(*ast.DeferStmt)
			if !defers || !slices.Contains([]string{"w.decide", "c.world.decide"}, types.ExprString(first.Call.Fun)) {
				t.Errorf("%s must begin by deferring World.decide; if it changes nothing, list it in needNoDecision", name)
			}
		}
	}
}
