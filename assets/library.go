package assets

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/adrg/xdg"

	"mochi/assets/internal/folder"
	"mochi/assets/internal/manifest"
	"mochi/assets/packs"
	"mochi/assets/plain"
	"mochi/behavior/species"
)

// DefaultPack is the creature that comes out when nobody chose one.
const DefaultPack = "mochi"

// maxNamed bounds the packs that an error lists.
const maxNamed = 20

// Library is the set of packs on this machine. A pack's id is its folder's name
// in lower case, and is found in any case. A Library is safe for concurrent use.
type Library struct {
	dirs    []string
	builtIn fs.FS

	mu     sync.Mutex
	listed map[string]folder.Source // as Cards last found them
	cards  []keptCard               // least recently used first
	opened map[string]weak.Pointer[species.Species]
}

// Entry describes a pack without opening it.
type Entry struct {
	ID, Name, Description string
	Path                  string // empty if built in
	BuiltIn               bool
	Err                   error // why it cannot be opened
}

// NewLibrary looks under XDG_DATA_HOME, then XDG_DATA_DIRS, then among the
// built-in packs. Of two packs with one id, the first wins.
func NewLibrary() *Library {
	l := &Library{builtIn: packs.FS, opened: map[string]weak.Pointer[species.Species]{}}
	for _, base := range append([]string{xdg.DataHome}, xdg.DataDirs...) {
		dir := filepath.Join(base, "mochi", "packs")
		if !slices.Contains(l.dirs, dir) {
			l.dirs = append(l.dirs, dir)
		}
	}
	return l
}

// Dirs returns the folders that hold packs, the user's first.
func (l *Library) Dirs() []string { return slices.Clone(l.dirs) }

// Open reads a pack afresh. If nothing but its pictures has changed, it has the
// very Species that it had before, so comparing pointers tells.
func (l *Library) Open(id string) (*Pack, error) {
	id = strings.ToLower(id)
	source, err := l.locate(id)
	if err != nil {
		return nil, err
	}
	pack, err := openPack(id, source)
	if err != nil {
		return nil, fmt.Errorf("pack %s: %w", id, err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if before := l.opened[id].Value(); reflect.DeepEqual(before, pack.Species) {
		pack.Species = before
	}
	l.opened[id] = weak.Make(pack.Species)
	return pack, nil
}

// Has reports whether a pack has that id, broken or not.
func (l *Library) Has(id string) bool {
	_, err := l.locate(strings.ToLower(id))
	return err == nil
}

// Find describes one pack, broken or not. It fails only if there is none.
func (l *Library) Find(id string) (Entry, error) {
	id = strings.ToLower(id)
	source, err := l.locate(id)
	if err != nil {
		return Entry{}, err
	}
	return describe(id, source), nil
}

// List describes every pack: the default one first, the rest by id.
func (l *Library) List() []Entry {
	sources := l.scan()
	entries := make([]Entry, 0, len(sources))
	for _, id := range sortedIDs(sources) {
		entries = append(entries, describe(id, sources[id]))
	}
	return entries
}

func describe(id string, source folder.Source) Entry {
	entry := Entry{ID: id, Name: id, Path: source.Path, BuiltIn: source.FS != nil}
	files, faults := folder.Read(source)
	if entry.Err = manifest.FirstError(faults); files != nil {
		entry.Name, entry.Description = cmp.Or(files.Manifest.Name, id), files.Manifest.Description
	}
	return entry
}

func (l *Library) locate(id string) (folder.Source, error) {
	sources := l.scan()
	source, found := sources[id]
	if !found {
		ids := sortedIDs(sources)
		if len(ids) > maxNamed {
			ids = append(ids[:maxNamed], `and more, which "mochi pack list" shows`)
		}
		return source, fmt.Errorf("no pack %q; the packs are %s", plain.Line(id, manifest.MaxName), strings.Join(ids, ", "))
	}
	return source, nil
}

// scan maps each id to its pack. Ids come only from folder listings, so none
// can be a path.
func (l *Library) scan() map[string]folder.Source {
	sources := map[string]folder.Source{}
	entries, _ := fs.ReadDir(l.builtIn, ".")
	for _, entry := range entries {
		if sub, err := fs.Sub(l.builtIn, entry.Name()); err == nil && entry.IsDir() && entry.Name() != propsID {
			sources[entry.Name()] = folder.Source{FS: sub}
		}
	}
	for _, dir := range slices.Backward(l.dirs) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			id, path := strings.ToLower(entry.Name()), dir+"/"+entry.Name()
			if strings.HasPrefix(id, ".") || plain.Line(id, 255) != id {
				continue
			}
			if !entry.IsDir() { // it may be a link to a folder
				if info, err := os.Stat(path); err == nil && !info.IsDir() {
					continue
				}
			}
			// A folder without a manifest is listed as broken, but hides no pack.
			if _, taken := sources[id]; !taken || hasManifest(path) {
				sources[id] = folder.Source{Path: path}
			}
		}
	}
	return sources
}

func hasManifest(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, plain.Find(os.DirFS(dir), manifest.FileName)))
	return err == nil
}

func sortedIDs(sources map[string]folder.Source) []string {
	ids := slices.Sorted(maps.Keys(sources))
	if i := slices.Index(ids, DefaultPack); i > 0 {
		ids = slices.Insert(slices.Delete(ids, i, i+1), 0, DefaultPack)
	}
	return ids
}
