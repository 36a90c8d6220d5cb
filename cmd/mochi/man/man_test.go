package main

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPagesAreCurrent(t *testing.T) {
	for _, p := range pages {
		want, err := p.generate()
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(p.file()); string(got) != want {
			t.Errorf("%s does not match docs/%s; run: go generate ./cmd/mochi/man", p.file(), p.source)
		}
	}
}

func TestConvert(t *testing.T) {
	const long = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
	for _, c := range []struct{ name, markdown, want string }{
		{"headings", "# Title\n## The `a` key\n### Less\nText", "# THE A KEY\n\n## Less\n\nText"},
		{"styles", "**b** *i* `stay_put` 2 * 3", `*b* _i_ *stay\_put* 2 \* 3`},
		{"placeholders", "`move X Y [--pet ID]`", "*move* _X_ _Y_ *[--pet* _ID_*]*"},
		{"no placeholders", "`$HOME/a \"ON\" DP-1`", `*$HOME/a "ON" DP-1*`},
		{"links", "[packs.md](packs.md), [keys](configuration.md#keys), [Limits](#limits), [more](other.md)",
			"*mochi-pack*(5), keys (*mochi-config*(5)), *LIMITS*, more (_other.md_)"},
		{"picture", "![A pet](pet.png)\n\nText", "Text"},
		{"code", "Run:\n```sh\n# a_b \\\n\n- c\n```\nThen", "Run:\n\n```\n# a_b \\\\\n\n- c\n```\n\nThen"},
		{"lists", "So:\n- a\n  b\n  - c\n\n1. d", "So:\n\n- a b\n\t- c\n\n. d"},
		{"keys", "| Key | Default | Meaning |\n|-|-|-|\n| `a\\|b` | 1 | Text. |\n| c | required | |",
			"*a|b*\n\tText.++\nDefault: 1\n\nc\n\tRequired."},
		{"two columns", "| What | Limit |\n|-|-|\n| Ids | 64 |", "Ids\n\t64"},
		{"no markup at a line's start", ".zip " + long + " - b", "**.zip\n" + long + " -\nb"},
	} {
		if diff := cmp.Diff(c.want, convert(c.markdown)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}
