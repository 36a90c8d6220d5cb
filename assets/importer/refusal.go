package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"mochi/assets/plain"
)

const formats = "Shimeji, Codex pets, Desktop Ponies, oneko sheets, Aseprite JSON, GIF, APNG, WebP, numbered PNG frames and Mochi packs"

// foreign says what a file is that Mochi knows but does not read, and the way forward.
func (s *source) foreign(file string) string {
	const export = "; export its animations as GIF, APNG or numbered PNG frames"
	for _, row := range [...]struct{ endings, advice string }{
		{".zip .rar .7z .tar .gz .tgz .xz .bz2 .zst", "an archive; unpack it, and import what it holds"},
		{".ase .aseprite", "Aseprite's own file; use File > Export Sprite Sheet with JSON Data on, and import the JSON"},
		{".jar", "a Java program; give the folder or zip around it, which holds img and conf"},
		{".exe .apk .dmg", "a program, not a character; give the folder with its pictures"},
		{".wlshm", "a wl_shimeji package; import the Shimeji that it was made from"},
		{".moc .moc3 .model3.json", "a Live2D model, which has no frames" + export},
		{".skel .spine .atlas", "a Spine skeleton, which has no frames" + export},
		{".vrm .glb .gltf .fbx .pmx", "a 3D model" + export},
		{".mp4 .webm .mov .mkv", "a video" + export},
		{".lottie .tgs .swf", "a vector animation" + export},
		{".psd .kra .xcf .ora .pxo .piskel", "a painting program's own file" + export},
		{".nar surfaces.txt", "an Ukagaka ghost, which Mochi does not read; name its pictures for clips, as in idle_0.png"},
		{".acs", "a Microsoft Agent character, which Mochi does not read" + export},
	} {
		for ending := range strings.FieldsSeq(row.endings) {
			if strings.HasSuffix(strings.ToLower(file), ending) {
				return row.advice
			}
		}
	}
	if hasExt(file, ".xml") {
		if head := s.head(file); bytes.Contains(head, []byte("<animations")) {
			return "an eSheep (desktopPet) character, which Mochi does not read; save the sheet in it as a PNG, and " + gridAdvice
		}
	}
	return ""
}

func (s *source) head(file string) (head []byte) {
	_ = s.with(file, maxArchiveBytes, func(r io.Reader) (err error) { // a file that cannot be read tells nothing
		head, err = io.ReadAll(io.LimitReader(r, 2048))
		return err
	})
	return plain.UTF8(head)
}

// impostor names what a download left in the place of a file, or is nil.
func impostor(head []byte) error {
	head = bytes.ToLower(bytes.TrimSpace(head))
	switch {
	case len(head) == 0:
		return errors.New("the file is empty; download it again")
	case bytes.HasPrefix(head, []byte("version https://git-lfs")):
		return errors.New("a Git LFS pointer, not the file itself; run git lfs pull, or download the file on its own")
	case bytes.HasPrefix(head, []byte("<!doctype html")) || bytes.HasPrefix(head, []byte("<html")):
		return errors.New("a web page, not the file itself; download the raw file")
	}
	return nil
}

// warnOfForeign is for a source whose loose pictures may only be a preview of the real thing.
func (s *source) warnOfForeign() {
	for _, file := range s.files {
		if advice := s.foreign(file); advice != "" {
			s.warn("%s is %s", file, advice)
		}
	}
}

// refusal says what a source holds in which no character was found.
func (s *source) refusal() error {
	if len(s.warnings) > 0 {
		return fmt.Errorf("found no character: %s", s.warnings[0])
	}
	if s.archive != "" && hasExt(s.archive, ".jar", ".apk", ".nar", ".kra", ".ora", ".lottie") {
		return errors.New("found no character: it is " + s.foreign(s.archive))
	}
	var largest reel
	var fault error
	for _, dir := range slices.Sorted(maps.Keys(s.reels())) {
		for _, r := range s.reels()[dir] {
			if fault = cmp.Or(fault, r.err); r.err == nil && r.pixels() > largest.pixels() {
				largest = r
			}
		}
	}
	if largest.files != nil {
		return fmt.Errorf("found no character: %s is a still picture of %dx%d; if it is a sprite sheet, %s",
			largest.files[0], largest.size.X, largest.size.Y, gridAdvice)
	}
	if fault != nil {
		return fmt.Errorf("found no character: %w", fault)
	}
	return fmt.Errorf("found no character in %s; Mochi reads %s, and mochi pack new starts one from your own art", s.inventory(), formats)
}

// inventory names the first few files.
func (s *source) inventory() string {
	const few = 3
	var names []string
	for _, file := range first(s.files, few) {
		names = append(names, path.Base(file))
	}
	if more := len(s.files) - few; more > 0 {
		names = append(names, fmt.Sprint("and ", more, " more"))
	}
	return cmp.Or(strings.Join(names, ", "), "an empty folder")
}
