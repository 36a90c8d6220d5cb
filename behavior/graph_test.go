package behavior_test

import (
	"flag"
	"os"
	"regexp"
	"testing"

	. "mochi/behavior"
)

var update = flag.Bool("update", false, "rewrite the diagram in the docs, and the traces in testdata")

func TestTheDocsShowTheGraph(t *testing.T) {
	const page = "../docs/architecture.md"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	block := regexp.MustCompile("(?s)```mermaid\nstateDiagram.*?```")
	want := "```mermaid\n" + Diagram() + "```"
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
