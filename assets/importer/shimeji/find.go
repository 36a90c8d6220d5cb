package shimeji

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/source"
)

// xmlFile is a parsed XML file, which several characters may share.
type xmlFile struct {
	name           string
	document       *element
	actions, drawn []*action // all, and those with poses
	err            error
}

// xmlFiles holds a source's files of actions and of behaviours, each by its folder in lower case.
type xmlFiles struct{ actions, behaviors map[string]*xmlFile }

// Find takes each folder of images for a character, if they are numbered
// in the standard way or if the nearest actions file names them.
func Find(src *source.Source) []draft.Candidate {
	if src.Single {
		return nil
	}
	files, dirs := readXMLFiles(src), map[string]bool{}
	for _, file := range src.WithExt(".png", ".gif", ".webp") {
		maps.Copy(dirs, naming.SetOf(source.Ancestors(path.Dir(file))))
	}
	var found, unused []draft.Candidate
	// Those further down come first, since a folder above may name their pictures too.
	claimed := map[string]bool{}
	for _, dir := range slices.Backward(slices.Sorted(maps.Keys(dirs))) {
		config := nearestFile(files.actions, dir)
		picture := config.firstPicture(src, dir)
		if picture == "" && !slices.ContainsFunc(src.ByDir[dir], isNumbered) || claimed[path.Dir(picture)] && picture != "" {
			continue
		}
		claimed[dir] = picture != ""
		c := draft.Candidate{Format: "Shimeji", Name: src.NameOf(dir), Dir: dir, Fill: func(d *draft.Draft) error {
			return fill(d, dir, config, nearestFile(files.behaviors, dir))
		}}
		if slices.Contains(naming.Words(dir), "unused") {
			unused = slices.Insert(unused, 0, c)
		} else {
			found = slices.Insert(found, 0, c)
		}
	}
	if len(found) == 1 && strings.EqualFold(found[0].Name, "shimeji") { // the template's folder, painted over
		found[0].Name = src.NameOf(path.Dir(found[0].Dir))
	}
	if found != nil {
		for _, c := range unused {
			src.Warn("skipped %s, which Shimeji marks as unused; to get it, import that folder", c.Dir)
		}
		return found
	}
	for _, dir := range slices.Sorted(maps.Keys(files.actions)) {
		if config := files.actions[dir]; config.err != nil {
			src.Warn("%v", config.err)
		} else if len(config.actions) > 0 && unused == nil {
			src.Warn("the images that %s names are missing", config.name)
		}
	}
	return unused
}

// Home gives the folder of the Shimeji that a single file is a part of, or nothing.
func Home(src *source.Source) string {
	file := src.Files[0]
	document, _ := parseXML(src.Head(file))
	if !isNamed(file, actionsFiles) && !isNumbered(file) && !document.isMascot() {
		return ""
	}
	if strings.EqualFold(path.Base(src.Dir), "conf") {
		return path.Dir(src.Dir)
	}
	return src.Dir
}

func (e *element) isMascot() bool { return len(e.children) > 0 && e.children[0].name == "mascot" }

func isNumbered(file string) bool {
	number, ok := strings.CutPrefix(strings.ToLower(source.Stem(file)), "shime")
	return ok && number != "" && naming.IsNumber(number) && source.HasExt(file, ".png")
}

// readXMLFiles knows a file by its root element, since archives garble the
// Japanese names. Of several in a folder, the one with the usual name counts.
func readXMLFiles(src *source.Source) xmlFiles {
	files := xmlFiles{map[string]*xmlFile{}, map[string]*xmlFile{}}
	for _, name := range src.WithExt(".xml") {
		f := &xmlFile{name: name, document: &element{}}
		f.err = src.WithAll(name, source.MaxTextBytes, func(data []byte) (err error) {
			f.document, err = parseXML(data)
			var limit error
			f.actions, limit = namedActions(f.document)
			f.drawn = lists.Filter(f.actions, func(a *action) bool { return a.variants != nil })
			return cmp.Or(limit, err)
		})
		dir, isMascot := strings.ToLower(path.Dir(name)), f.document.isMascot()
		if isNamed(name, actionsFiles) || isMascot && len(f.actions) > 0 && files.actions[dir] == nil {
			files.actions[dir] = f
		}
		if isNamed(name, behaviorsFiles) || isMascot && f.document.all("behavior") != nil && files.behaviors[dir] == nil {
			files.behaviors[dir] = f
		}
	}
	return files
}

// nearestFile prefers a character's own file to a shared one. Without any it gives an empty one.
func nearestFile(byDir map[string]*xmlFile, dir string) *xmlFile {
	dir = strings.ToLower(dir)
	for _, above := range source.Ancestors(dir) {
		for _, place := range []string{path.Join(above, "conf", path.Base(dir)), path.Join(above, "conf"), above} {
			if f := byDir[place]; f != nil {
				return f
			}
		}
	}
	return &xmlFile{document: &element{}}
}

// firstPicture gives an image in dir of the first few actions, among which
// Stand and Walk always are, or nothing.
func (f *xmlFile) firstPicture(src *source.Source, dir string) string {
	const enough = 16
	for _, a := range lists.First(f.drawn, enough) {
		if file, err := resolvePose(src, dir, a.usual()[0].image); err == nil {
			return file
		}
	}
	return ""
}

// resolvePose allows for the leading slash, which here means the image folder.
func resolvePose(src *source.Source, dir, image string) (string, error) {
	return src.Resolve(dir, strings.TrimLeft(strings.TrimSpace(image), `/\`))
}

const (
	actionsFiles   = "actions.xml action.xml 動作.xml one.xml 1.xml"
	behaviorsFiles = "behaviors.xml behavior.xml 行動.xml two.xml 2.xml"
)

func isNamed(file, names string) bool { return naming.Among(strings.ToLower(path.Base(file)), names) }
