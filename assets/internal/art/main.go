// Command art draws the built-in packs, the application icons and the pictures
// in the manual. It also makes the built-in sounds.
//
// Bodies are Bézier outlines, deformed as geometry and only then walked onto the
// pixel grid; no bitmap is ever scaled or turned. Faces and props are glyphs.
//
// To look over the clips, enlarged, on a dark and a light ground:
//
//	go run ./assets/internal/art -sheets DIR [-clips 'mochi/(idle|walk)']
package main

//go:generate go run . -root ../../..

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// file is one output, with its path from the top of the repository.
// It has one of the three kinds of content.
type file struct {
	path string
	text []byte
	img  image.Image
	film *gif.GIF
}

func main() {
	root := flag.String("root", ".", "the top `folder` of the repository")
	sheets := flag.String("sheets", "", "write only contact sheets, to this `folder`")
	clips := new(regexp.Regexp)
	flag.TextVar(clips, "clips", regexp.MustCompile(""), "a `pattern` for the PACK/CLIP names on the sheets")
	flag.Parse()
	if err := generate(*root, *sheets, clips); err != nil {
		fmt.Fprintln(os.Stderr, "art:", err)
		os.Exit(1)
	}
}

func generate(root, sheets string, clips *regexp.Regexp) error {
	packs := drawPacks()
	var faults []error
	for _, p := range packs {
		faults = append(faults, p.check())
	}
	if sheets != "" { // they help to find a fault, so a fault does not stop them
		return errors.Join(append(faults, write(sheets, contactSheets(packs, clips)))...)
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	for _, p := range packs {
		// A renamed clip would otherwise leave its old strip in the binary.
		if err := os.RemoveAll(filepath.Join(root, p.folder())); err != nil {
			return err
		}
	}
	return write(root, outputs(packs))
}

func drawPacks() []*pack { return []*pack{mochiPack(), emberPack(), propsPack()} }

func (p *pack) folder() string { return "assets/packs/" + p.id }

func outputs(packs []*pack) []file {
	var files []file
	for _, p := range packs {
		files = append(files, file{path: p.folder() + "/pack.toml", text: p.manifest()})
		if p.occasions != nil {
			files = append(files, file{path: p.folder() + "/routines.toml", text: p.routines()})
		}
		for _, c := range p.clips {
			cells, _ := c.cells()
			files = append(files, pngFile(p.folder()+"/"+c.name+".png", p.palette.strip(cells, p.canvas, 1)))
		}
		files = append(files, p.demonstrations()...)
	}
	return slices.Concat(files, icons(), soundFiles(), []file{silhouettesFile(packs)})
}

func pngFile(path string, img image.Image) file { return file{path: path, img: img} }

func (f file) encode() (data []byte, err error) {
	b := bytes.NewBuffer(f.text)
	if f.img != nil {
		err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(b, f.img)
	} else if f.film != nil {
		err = gif.EncodeAll(b, f.film)
	}
	return b.Bytes(), err
}

func write(root string, files []file) error {
	for _, f := range files {
		path := filepath.Join(root, f.path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		data, err := f.encode()
		if err != nil {
			return fmt.Errorf("%s: %w", f.path, err)
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
