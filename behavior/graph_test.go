package behavior_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"testing"

	"mochi/behavior/graph"
)

var update = flag.Bool("update", false, "rewrite the diagram in the docs, and the traces in testdata")

func TestTheDocsShowTheGraph(t *testing.T) {
	const page = "../docs/contributing/architecture.md"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	block := regexp.MustCompile("(?s)```mermaid\nstateDiagram.*?```")
	want := "```mermaid\n" + diagram() + "```"
	switch got := string(block.Find(text)); {
	case got == want:
	case *update && got != "":
		if err := os.WriteFile(page, block.ReplaceAllLiteral(text, []byte(want)), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Fatalf("the diagram in %s is stale; run: go test ./behavior -run TestTheDocsShowTheGraph -update", page)
	}
}

// diagram draws the table as a Mermaid state diagram.
func diagram() string {
	text := "stateDiagram-v2\n    [*] --> idle\n"
	for _, way := range graph.Ways() {
		from := cmp.Or(way.From, &graph.Node{Name: "anywhere"})
		text += fmt.Sprintf("    %s --> %s: %s\n", from.Name, way.To.Name, way.On)
	}
	return text
}

// inRoutine stands for whatever state a routine reports.
const inRoutine graph.State = "routine"

// leads reports whether the table has a way from one reported state to another. A click passes through
// idle unreported. A routine starts from idle or from the hand, and ends at idle or by a way from anywhere.
func leads(from, to graph.State) bool {
	if to == inRoutine {
		return from == graph.Idle || from == graph.Pickup || from == graph.Held
	}
	return from == inRoutine && (to == graph.Idle || to == graph.Reacting) || slices.ContainsFunc(graph.Ways(), func(way graph.Way) bool {
		fits := way.From == nil || way.From.Reports == from && way.On != "step"
		return fits && way.On != "reload" && (way.To.Reports == to || way.On == "click" && from != graph.Idle && leads(graph.Idle, to))
	})
}
