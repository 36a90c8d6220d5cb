package importer

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// actionsFile is a parsed actions.xml, which several characters may share.
type actionsFile struct {
	name    string
	actions []*action
	err     error
}

// findShimeji takes each folder of images for a character, if they are numbered
// in the standard way or if the nearest actions file names them.
func findShimeji(src *source) []candidate {
	dirs := map[string]bool{}
	for _, file := range src.files {
		if (hasExt(file, ".png", ".gif", ".webp") || isActionsFile(file)) && src.beside == nil {
			for _, dir := range ancestors(path.Dir(file)) {
				dirs[dir] = true
			}
		}
	}
	parsed := map[string]*actionsFile{}
	var found, unused []candidate
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		name := nearestActions(src, dir)
		if parsed[name] == nil {
			parsed[name] = readActions(src, name)
		}
		config := parsed[name]
		if !slices.ContainsFunc(src.byDir[dir], isNumbered) && !config.drawsFrom(src, dir) {
			continue
		}
		c := candidate{src.nameOf(dir), dir, func() (*Character, error) {
			name := src.nameOf(dir)
			if len(found) == 1 && strings.EqualFold(name, "shimeji") { // the template's folder, painted over
				name = src.nameOf(path.Dir(dir))
			}
			return convertShimeji(src, dir, name, config)
		}}
		if slices.Contains(words(dir), "unused") {
			unused = append(unused, c)
		} else {
			found = append(found, c)
		}
	}
	if found != nil {
		for _, c := range unused {
			src.warn("skipped %s as unused; import that folder to have it", c.dir)
		}
		return found
	}
	for _, name := range slices.Sorted(maps.Keys(parsed)) {
		if config := parsed[name]; config.err != nil {
			src.warn("%v", config.err)
		} else if len(config.actions) > 0 && unused == nil {
			src.warn("the images that %s names are missing", name)
		}
	}
	return unused
}

func isNumbered(file string) bool {
	number, ok := strings.CutPrefix(strings.ToLower(stem(file)), "shime")
	return ok && number != "" && strings.Trim(number, "0123456789") == "" && hasExt(file, ".png")
}

// nearestActions prefers a character's own file to a shared one.
func nearestActions(src *source, dir string) string {
	for _, above := range ancestors(dir) {
		for _, place := range []string{path.Join(above, "conf", path.Base(dir)), path.Join(above, "conf"), above} {
			for _, name := range actionsFiles() {
				if file, ok := src.lookup(path.Join(place, name)); ok {
					return file
				}
			}
		}
	}
	return ""
}

func readActions(src *source, file string) *actionsFile {
	config := &actionsFile{name: file}
	if file != "" {
		config.err = src.withAll(file, maxTextBytes, func(data []byte) (err error) {
			config.actions, err = parseActions(data)
			return err
		})
	}
	return config
}

// drawsFrom reports whether dir holds an image of the first few actions, among
// which Stand and Walk always are.
func (f *actionsFile) drawsFrom(src *source, dir string) bool {
	const enough = 16
	tried := 0
	for _, a := range f.actions {
		if poses := a.usual(); len(poses) > 0 {
			if _, err := resolvePose(src, dir, poses[0].image); err == nil {
				return true
			}
			if tried++; tried == enough {
				break
			}
		}
	}
	return false
}

// resolvePose allows for the leading slash, which here means the image folder.
func resolvePose(src *source, dir, image string) (string, error) {
	return src.resolve(dir, strings.TrimLeft(strings.TrimSpace(image), `/\`))
}

func isActionsFile(file string) bool {
	return slices.Contains(actionsFiles(), strings.ToLower(path.Base(file)))
}

func actionsFiles() []string {
	return []string{"actions.xml", "action.xml", "動作.xml", "one.xml", "1.xml"}
}
