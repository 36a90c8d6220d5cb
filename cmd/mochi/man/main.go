// Man writes the scdoc sources of the man pages from the pages in docs/, so that
// each fact is written once. They are committed, since packagers expect to need
// only scdoc.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

//go:generate go run .

const docsFolder = "../../../docs"

// page is a man page, and the file in docs/ that it is made from.
type page struct {
	name     string
	section  int
	source   string
	summary  string
	synopsis string // Markdown
}

var pages = []page{
	{"mochi", 1, "commands.md", "a pixel-art companion for Wayland desktops",
		"`mochi [OPTION]...`\n\n`mochi COMMAND [ARGUMENT]...`"},
	{"mochi-config", 5, "configuration.md", "configuration and state files of mochi",
		"`$XDG_CONFIG_HOME/mochi/config.toml`"},
	{"mochi-pack", 5, "packs.md", "format of mochi's creatures",
		"`$XDG_DATA_HOME/mochi/packs/ID/pack.toml`"},
}

func main() {
	for _, p := range pages {
		text, err := p.generate()
		if err == nil {
			err = os.WriteFile(p.file(), []byte(text), 0o644)
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "man:", err)
			os.Exit(1)
		}
	}
}

func (p page) file() string { return fmt.Sprintf("%s.%d.scd", p.name, p.section) }

func (p page) reference() string { return fmt.Sprintf("*%s*(%d)", p.name, p.section) }

func (p page) generate() (string, error) {
	markdown, err := os.ReadFile(filepath.Join(docsFolder, p.source))
	if err != nil {
		return "", err
	}
	var others []string
	for _, other := range pages {
		if other != p {
			others = append(others, other.reference())
		}
	}
	return strings.Join([]string{
		fmt.Sprintf("%s(%d) \"Mochi\"", p.name, p.section),
		fmt.Sprintf("; Code generated from docs/%s by \"go generate ./cmd/mochi/man\". DO NOT EDIT.", p.source),
		"# NAME", p.name + " - " + p.summary,
		"# SYNOPSIS", convert(p.synopsis),
		"# DESCRIPTION", convert(string(markdown)),
		"# SEE ALSO", strings.Join(others, ", "),
	}, "\n\n") + "\n", nil
}
