package importer

import (
	"path"
	"strings"
)

// findSheets finds the sheets that only their size gives away: oneko's, and a
// Codex pet's without its pet.json.
func findSheets(src *source) []candidate {
	var found []candidate
	for _, file := range src.files {
		if !hasExt(file, ".png", ".gif", ".webp") {
			continue
		}
		f, err := src.measure(file)
		// findLoose reports GIFs, and one bad picture among other files is seldom the cause.
		if err != nil && !hasExt(file, ".gif") && (len(src.files) == 1 || isLimit(err) || strings.EqualFold(stem(file), codexSheet)) {
			src.warn("%v", err)
		}
		if err != nil || f.frames != 1 {
			continue
		}
		size := f.size
		dir, name := path.Dir(file), stem(file)
		if strings.EqualFold(name, codexSheet) {
			name = src.nameOf(dir)
		}
		switch rows := codexRows(size); {
		case isOnekoSheet(size, name):
			found = append(found, candidate{name, dir, func() (*Character, error) { return convertOneko(src, file, name) }})
		case (rows == codexRowsV1 || rows == codexRowsV2) && size.X%codexCellWidth == 0:
			found = append(found, candidate{name, dir, func() (*Character, error) {
				return src.newDraft("Codex pet", name).fromCodexSheet(file, &codexData{})
			}})
		}
	}
	return found
}
