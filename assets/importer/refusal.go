package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/source"
	"mochi/assets/importer/sheet"
	"mochi/assets/plain"
)

const formats = "Shimeji, Codex pets, Desktop Ponies, clawd themes, DyberPet roles, oneko sheets, Aseprite JSON, GIF, APNG, WebP, numbered PNG frames and Mochi packs"

// foreign says what a file is that Mochi knows but does not read, and the way forward.
func foreign(s *source.Source, file string) string {
	const export = "; export its animations as GIF, APNG or numbered PNG frames"
	for _, row := range [...]struct{ endings, advice string }{
		{".ase .aseprite", "Aseprite's own file; use File > Export Sprite Sheet with JSON Data on, and import the JSON"},
		{".jar", "a Java program; give the folder or zip around it, which holds img and conf"},
		{".exe .apk .dmg", "a program, not a character; give the folder with its pictures"},
		{".wlshm", "a wl_shimeji package; import the Shimeji that it was made from"},
		{".moc .moc3 .model3.json", "a Live2D model, which has no frames" + export},
		{".skel .spine .atlas", "a Spine skeleton, which has no frames" + export},
		{".vrm .glb .gltf .fbx .pmx", "a 3D model" + export},
		{".mp4 .webm .mov .mkv", "a video" + export},
		{".svg .svgz", "a drawing; " + source.NoSVG},
		{".lottie .tgs .swf", "a vector animation" + export},
		{".psd .kra .xcf .ora .pxo .piskel", "a painting program's own file" + export},
		{".nar surfaces.txt", "an Ukagaka ghost, which Mochi does not read; name its pictures for clips, as in idle_0.png"},
		{".acs", "a Microsoft Agent character, which Mochi does not read" + export},
	} {
		if slices.ContainsFunc(strings.Fields(row.endings), func(ending string) bool { return strings.HasSuffix(strings.ToLower(file), ending) }) {
			return row.advice
		}
	}
	if source.HasExt(file, ".xml") && bytes.Contains(s.Head(file), []byte("<animations")) {
		return "an eSheep (desktopPet) character, which Mochi does not read; save the sheet in it as a PNG, and " + sheet.GridAdvice
	}
	return ""
}

// warnOfForeign is for a source whose loose pictures may only be a preview of the real thing.
func warnOfForeign(s *source.Source) {
	for _, file := range s.Files {
		if advice := foreign(s, file); advice != "" {
			s.Warn("%s is %s", file, advice)
		}
	}
}

// refusal says what a source holds in which no character was found.
func refusal(s *source.Source) error {
	if len(s.Warnings) > 0 {
		return fmt.Errorf("found no character: %s", s.Warnings[0])
	}
	if source.HasExt(s.Archive, ".jar", ".apk", ".nar", ".kra", ".ora", ".lottie") {
		return errors.New("found no character: it is " + foreign(s, s.Archive))
	}
	var largest source.Footage
	var name string
	var fault error
	for _, file := range lists.Filter(s.Files, source.IsImage) {
		f, err := s.Measure(file)
		if fault = cmp.Or(fault, err); err == nil && f.Pixels() > largest.Pixels() {
			largest, name = f, file
		}
	}
	if name != "" {
		return fmt.Errorf("found no character: %s is a still picture of %dx%d; if it is a sprite sheet, %s",
			name, largest.Size.X, largest.Size.Y, sheet.GridAdvice)
	}
	if fault != nil {
		return fmt.Errorf("found no character: %w", fault)
	}
	some := cmp.Or(plain.Line(strings.Join(lists.First(s.Files, 10), ", "), 80), "an empty folder")
	return fmt.Errorf("found no character in %s; Mochi reads %s; to draw your own character, run \"mochi pack new ID\"", some, formats)
}
