package importer

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// shimejiFile is a parsed XML file, which several characters may share.
type shimejiFile struct {
	name     string
	document *element
	actions  []*action
	err      error
}

// shimejiFiles holds a source's files of actions and of behaviours, each by its folder in lower case.
type shimejiFiles struct{ actions, behaviors map[string]*shimejiFile }

// findShimeji takes each folder of images for a character, if they are numbered
// in the standard way or if the nearest actions file names them.
func findShimeji(src *source) []candidate {
	if src.beside != nil {
		return nil
	}
	files, dirs := readShimejiFiles(src), map[string]bool{}
	for _, file := range src.files {
		if hasExt(file, ".png", ".gif", ".webp") {
			for _, dir := range ancestors(path.Dir(file)) {
				dirs[dir] = true
			}
		}
	}
	var found, unused []candidate
	// Those further down come first, since a folder above may name their pictures too.
	claimed := map[string]bool{}
	for _, dir := range slices.Backward(slices.Sorted(maps.Keys(dirs))) {
		config := nearestFile(files.actions, dir)
		picture := config.firstPicture(src, dir)
		if picture == "" && !slices.ContainsFunc(src.byDir[dir], isNumbered) || claimed[path.Dir(picture)] && picture != "" {
			continue
		}
		claimed[dir] = picture != ""
		c := candidate{src.nameOf(dir), dir, func() (*Character, error) {
			name := src.nameOf(dir)
			if len(found) == 1 && strings.EqualFold(name, "shimeji") { // the template's folder, painted over
				name = src.nameOf(path.Dir(dir))
			}
			return convertShimeji(src, dir, name, config, nearestFile(files.behaviors, dir))
		}}
		if slices.Contains(words(dir), "unused") {
			unused = slices.Insert(unused, 0, c)
		} else {
			found = slices.Insert(found, 0, c)
		}
	}
	if found != nil {
		for _, c := range unused {
			src.warn("skipped %s as unused; import that folder to have it", c.dir)
		}
		return found
	}
	for _, dir := range slices.Sorted(maps.Keys(files.actions)) {
		if config := files.actions[dir]; config.err != nil {
			src.warn("%v", config.err)
		} else if len(config.actions) > 0 && unused == nil {
			src.warn("the images that %s names are missing", config.name)
		}
	}
	return unused
}

func isNumbered(file string) bool {
	number, ok := strings.CutPrefix(strings.ToLower(stem(file)), "shime")
	return ok && number != "" && strings.Trim(number, "0123456789") == "" && hasExt(file, ".png")
}

// readShimejiFiles knows a file by its root element, since archives garble the
// Japanese names. Of several in a folder, the one with the usual name counts.
func readShimejiFiles(src *source) shimejiFiles {
	files := shimejiFiles{map[string]*shimejiFile{}, map[string]*shimejiFile{}}
	for _, name := range src.files {
		if !hasExt(name, ".xml") {
			continue
		}
		f := &shimejiFile{name: name, document: &element{}}
		f.err = src.withAll(name, maxTextBytes, func(data []byte) (err error) {
			f.document, err = parseXML(data)
			var limit error
			f.actions, limit = namedActions(f.document)
			return cmp.Or(limit, err)
		})
		isMascot := len(f.document.children) > 0 && f.document.children[0].name == "mascot"
		dir := strings.ToLower(path.Dir(name))
		if isActionsFile(name) || isMascot && f.actions != nil && files.actions[dir] == nil {
			files.actions[dir] = f
		}
		if isBehaviorsFile(name) || isMascot && f.document.all("behavior") != nil && files.behaviors[dir] == nil {
			files.behaviors[dir] = f
		}
	}
	return files
}

// nearestFile prefers a character's own file to a shared one. Without any it gives an empty one.
func nearestFile(byDir map[string]*shimejiFile, dir string) *shimejiFile {
	dir = strings.ToLower(dir)
	for _, above := range ancestors(dir) {
		for _, place := range []string{path.Join(above, "conf", path.Base(dir)), path.Join(above, "conf"), above} {
			if f := byDir[place]; f != nil {
				return f
			}
		}
	}
	return &shimejiFile{document: &element{}}
}

// firstPicture gives an image in dir of the first few actions, among which
// Stand and Walk always are, or nothing.
func (f *shimejiFile) firstPicture(src *source, dir string) string {
	const enough = 16
	tried := 0
	for _, a := range f.actions {
		if poses := a.usual(); len(poses) > 0 {
			if file, err := resolvePose(src, dir, poses[0].image); err == nil {
				return file
			}
			if tried++; tried == enough {
				break
			}
		}
	}
	return ""
}

// resolvePose allows for the leading slash, which here means the image folder.
func resolvePose(src *source, dir, image string) (string, error) {
	return src.resolve(dir, strings.TrimLeft(strings.TrimSpace(image), `/\`))
}

func isActionsFile(file string) bool {
	return slices.Contains([]string{"actions.xml", "action.xml", "動作.xml", "one.xml", "1.xml"}, strings.ToLower(path.Base(file)))
}

func isBehaviorsFile(file string) bool {
	return slices.Contains([]string{"behaviors.xml", "behavior.xml", "行動.xml", "two.xml", "2.xml"}, strings.ToLower(path.Base(file)))
}
