package main

import (
	"strings"
	"testing"
)

func TestRender(t *testing.T) {
	for markdown, want := range map[string]string{
		"## The key\n\nText": ".SH THE KEY\nText",
		"See [packs.md](packs.md), [keys](configuration.md#keys), [limits](#limits), [more](other.md).": `See \fBmochi-pack\fP(5), keys (\fBmochi-config\fP(5)), limits, more (\fIother.md\fP).`,
		"| Key | Default | Meaning |\n|-|-|-|\n| `a\\|b` | 1 | Text. |\n| c | | More. |":                ".TP\n\\fBa|b\\fR\nText.\n.br\nDefault: 1\n\n.TP\nc\nMore.",
	} {
		if got := string(pages[0].render("# Title\n\n" + markdown + "\n")); !strings.Contains(got, want) {
			t.Errorf("%q lacks %q:\n%s", markdown, want, got)
		}
	}
}
