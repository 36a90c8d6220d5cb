// Scanner writes the bindings of package protocol from protocol XML.
//
//	scanner INTERFACE...
//
// It searches the folders in $WAYLAND_PROTOCOL_PATH (separated by colons; by
// default where distributions install the XML) and writes one file for each
// protocol into the current folder. Only the named interfaces are emitted, less
// any request that would create an interface that was not named.
package main

import (
	"encoding/xml"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const defaultPath = "/usr/share/wayland:/usr/share/wayland-protocols:/usr/share/wlr-protocols:" +
	"/usr/share/hyprland-protocols:/usr/share/plasma-wayland-protocols"

type protocol struct {
	XMLName    xml.Name `xml:"protocol"`
	Name       string   `xml:"name,attr"`
	Copyright  string   `xml:"copyright"`
	Interfaces []iface  `xml:"interface"`
}

type iface struct {
	Name     string    `xml:"name,attr"`
	Requests []message `xml:"request"`
	Events   []message `xml:"event"`
	Enums    []enum    `xml:"enum"`
}

type message struct {
	Name  string `xml:"name,attr"`
	Type  string `xml:"type,attr"`
	Since int    `xml:"since,attr"`
	Args  []arg  `xml:"arg"`
}

type arg struct {
	Name      string `xml:"name,attr"`
	Type      string `xml:"type,attr"`
	Interface string `xml:"interface,attr"`
}

type enum struct {
	Name    string `xml:"name,attr"`
	Entries []struct {
		Name  string `xml:"name,attr"`
		Value string `xml:"value,attr"`
	} `xml:"entry"`
}

func main() {
	path := os.Getenv("WAYLAND_PROTOCOL_PATH")
	if path == "" {
		path = defaultPath
	}
	if err := generate(filepath.SplitList(path), os.Args[1:], "."); err != nil {
		fmt.Fprintln(os.Stderr, "scanner:", err)
		os.Exit(1)
	}
}

func generate(folders, wanted []string, outDir string) error {
	protocols, err := find(folders, wanted)
	if err != nil {
		return err
	}
	for _, p := range protocols {
		e := emitter{wanted: wanted}
		e.protocol(p)
		source, err := format.Source(e.Bytes())
		if err != nil {
			return fmt.Errorf("formatting %s: %w", p.Name, err)
		}
		if err := os.WriteFile(filepath.Join(outDir, p.Name+".gen.go"), source, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// find gives the protocols that define the wanted interfaces, cut down to
// those. The first definition wins.
func find(folders, wanted []string) ([]protocol, error) {
	var found []protocol
	missing := slices.Clone(wanted)
	visit := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".xml" {
			return nil // a folder that is absent shows as a missing interface
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var p protocol
		if err := xml.Unmarshal(data, &p); err != nil {
			return fmt.Errorf("reading %s: %w", path, err)
		}
		p.Interfaces = slices.DeleteFunc(p.Interfaces, func(i iface) bool { return !slices.Contains(missing, i.Name) })
		for _, i := range p.Interfaces {
			missing = slices.DeleteFunc(missing, func(name string) bool { return name == i.Name })
		}
		if len(p.Interfaces) > 0 {
			found = append(found, p)
		}
		return nil
	}
	for _, folder := range folders {
		if err := filepath.WalkDir(folder, visit); err != nil {
			return nil, err
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("no XML defines %s: add its folder to WAYLAND_PROTOCOL_PATH", strings.Join(missing, ", "))
	}
	return found, nil
}
