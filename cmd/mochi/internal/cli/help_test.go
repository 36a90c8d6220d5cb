package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// The manual becomes mochi(1), and cobra completes whatever its help lists.
func TestTheManualHasEveryCommandAndFlagOfTheHelp(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	sections := regexp.MustCompile(`(?m)^.*Commands.*:\n(  .*\n)+`)
	commands, flags := regexp.MustCompile(`(?m)^  (\w+) `), regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`)
	seen := 0
	var visit func(path ...string)
	visit = func(path ...string) {
		var out strings.Builder
		execute(nil, append([]string{"help"}, path...), &out, &out)
		help, name := out.String(), strings.Join(append([]string{"mochi"}, path...), " ")
		if seen++; !strings.Contains(string(manual), name) {
			t.Errorf("the manual lacks %q", name)
		}
		for _, flag := range flags.FindAllStringSubmatch(help, -1) {
			if !strings.Contains(string(manual), flag[1]) {
				t.Errorf("the manual lacks %s of %q", flag[1], name)
			}
		}
		for _, command := range commands.FindAllStringSubmatch(strings.Join(sections.FindAllString(help, -1), ""), -1) {
			visit(append(path, command[1])...)
		}
	}
	if visit(); seen < 30 {
		t.Errorf("only %d commands were found", seen)
	}
}
