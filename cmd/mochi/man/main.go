// Man makes the man pages from the pages in docs/, so that each fact is written
// once. The meson build runs it.
//
//	go run ./cmd/mochi/man DOCS-FOLDER OUTPUT-FOLDER
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cpuguy83/go-md2man/v2/md2man"
)

// page is a man page, and the file in docs/ that it is made from. meson.build lists them too.
type page struct{ name, section, source, summary, synopsis string }

var pages = []page{
	{"mochi", "1", "commands.md", "a pixel-art companion for Wayland desktops", "`mochi [OPTION]...`\n\n`mochi COMMAND [ARGUMENT]...`"},
	{"mochi-config", "5", "configuration.md", "configuration and state files of mochi", "`$XDG_CONFIG_HOME/mochi/config.toml`"},
	{"mochi-pack", "5", "packs.md", "format of mochi's creatures", "`$XDG_DATA_HOME/mochi/packs/ID/pack.toml`"},
	{"mochi-routines", "5", "routines.md", "what mochi's creatures do of their own accord", "`$XDG_DATA_HOME/mochi/packs/ID/routines.toml`"},
	{"mochi-import", "7", "importing.md", "characters from other desktop pets", "`mochi pack import PATH [OPTION]...`"},
	{"mochi-work", "7", "work.md", "mochi beside builds and coding agents", "`mochi run COMMAND`\n\n`mochi work STATUS`\n\n`mochi hook AGENT`"},
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: man DOCS-FOLDER OUTPUT-FOLDER")
	}
	for _, p := range pages {
		markdown, err := os.ReadFile(filepath.Join(os.Args[1], p.source))
		if err == nil {
			err = os.WriteFile(filepath.Join(os.Args[2], p.name+"."+p.section), p.render(string(markdown)), 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

var (
	link    = regexp.MustCompile(`([^!])\[([^\]]*)\]\(([\w-]+\.md)?(#[\w-]+)?\)`)
	table   = regexp.MustCompile(`(?m)(^\|.*\n){2,}`)
	cell    = regexp.MustCompile(`(\\\||[^|\n])+`)
	heading = regexp.MustCompile(`(?m)^## .*`)
)

func (p page) render(markdown string) []byte {
	_, body, _ := strings.Cut(markdown, "\n") // the title
	body = link.ReplaceAllStringFunc(body, nameTarget)
	body = table.ReplaceAllStringFunc(body, asDefinitions)
	body = heading.ReplaceAllStringFunc(body, strings.ToUpper)
	var others []string
	for _, other := range pages {
		if other != p {
			others = append(others, other.reference())
		}
	}
	return md2man.Render(fmt.Appendf(nil,
		"# %s %s \"\" Mochi\n\n## NAME\n\n%s - %s\n\n## SYNOPSIS\n\n%s\n\n## DESCRIPTION\n%s\n## SEE ALSO\n\n%s\n",
		strings.ToUpper(p.name), p.section, p.name, p.summary, p.synopsis, body, strings.Join(others, ", ")))
}

func (p page) reference() string { return "**" + p.name + "**(" + p.section + ")" }

// nameTarget names the man page that a link leads to, or else the file.
func nameTarget(markdown string) string {
	match := link.FindStringSubmatch(markdown)
	before, label, file := match[1], match[2], match[3]
	target := "*" + file + "*"
	if i := slices.IndexFunc(pages, func(p page) bool { return p.source == file }); i >= 0 {
		target = pages[i].reference()
	}
	switch file {
	case "":
		return before + label
	case strings.Trim(label, "`"):
		return before + target
	}
	return before + label + " (" + target + ")"
}

// asDefinitions makes a tagged paragraph of each row, as man pages list their
// options: a table of sentences is unreadable in 80 columns.
func asDefinitions(table string) string {
	lines := strings.Split(strings.TrimSpace(table), "\n")
	header := cell.FindAllString(lines[0], -1)
	var list strings.Builder
	for _, line := range lines[2:] {
		row := cell.FindAllString(line, len(header))
		var parts []string
		for i, text := range row {
			switch name, text := strings.TrimSpace(header[i]), strings.TrimSpace(text); {
			case i == 0, text == "":
			case len(header) == 2 || name == "Meaning":
				parts = slices.Insert(parts, 0, text)
			default:
				parts = append(parts, name+": "+text)
			}
		}
		fmt.Fprintf(&list, "%s\n: %s\n\n", strings.TrimSpace(row[0]), strings.Join(parts, "  \n  "))
	}
	// Without the comment, a list that follows would be taken for part of the last entry.
	return strings.ReplaceAll(list.String(), `\|`, "|") + "<!-- -->\n"
}
