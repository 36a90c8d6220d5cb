package assets

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mochi/assets/internal/folder"
	"mochi/assets/internal/manifest"
	"mochi/assets/internal/plain"
	"mochi/assets/packs"
	"mochi/render"
)

// DefaultPack is the creature that comes out when nobody chose one.
const DefaultPack = "mochi"

const portraitSide = 104

// Library is the set of packs on this machine. A pack's id is its folder's name
// in lower case, and is found in any case. A Library is safe for concurrent use.
type Library struct {
	dirs    []string
	builtIn fs.FS

	mu        sync.Mutex
	summaries map[string]*summary
}

// Entry describes a pack without opening it.
type Entry struct {
	ID, Name, Description string
	Path                  string // empty if built in
	BuiltIn               bool
	Err                   error // why it cannot be opened
}

// summary is what menus ask of a pack, kept until its files change.
type summary struct {
	stamp    uint64
	entry    Entry
	portrait *render.Picture
}

// NewLibrary looks under XDG_DATA_HOME, then XDG_DATA_DIRS, then among the
// built-in packs. Of two packs with one id, the first wins.
func NewLibrary() *Library {
	home := os.Getenv("XDG_DATA_HOME")
	if !filepath.IsAbs(home) {
		home = filepath.Join(cmp.Or(os.Getenv("HOME"), "/"), ".local", "share")
	}
	system := filepath.SplitList(cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share"))
	l := &Library{builtIn: packs.FS, summaries: map[string]*summary{}}
	for i, base := range append([]string{home}, system...) {
		dir := filepath.Join(base, "mochi", "packs")
		if (i == 0 || filepath.IsAbs(base)) && !slices.Contains(l.dirs, dir) {
			l.dirs = append(l.dirs, dir)
		}
	}
	return l
}

// Dirs returns the folders that hold packs, the user's first.
func (l *Library) Dirs() []string { return slices.Clone(l.dirs) }

// Open reads a pack afresh.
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
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.summarize(id, source).entry, nil
}

// List describes every pack: the default one first, the rest by id.
func (l *Library) List() []Entry {
	sources := l.scan()
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.summaries, func(id string, _ *summary) bool {
		_, present := sources[id]
		return !present
	})
	entries := make([]Entry, 0, len(sources))
	for _, id := range sortedIDs(sources) {
		entries = append(entries, l.summarize(id, sources[id]).entry)
	}
	return entries
}

// Portrait returns a small picture of the idle pose, or nil if the pack is broken.
func (l *Library) Portrait(id string) *render.Picture {
	id = strings.ToLower(id)
	source, err := l.locate(id)
	if err != nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	s := l.summarize(id, source)
	if s.portrait != nil || s.entry.Err != nil {
		return s.portrait
	}
	pack, err := openPack(id, source)
	if err != nil {
		return nil
	}
	defer pack.Close()
	s.portrait = pack.idle
	if body := pack.Species.Body(); max(body.Dx(), body.Dy()) > portraitSide {
		icon := render.Icon(pack.idle, portraitSide)
		s.portrait = render.NewPicture(icon, icon.Bounds(), true)
	}
	return s.portrait
}

func (l *Library) summarize(id string, source folder.Source) *summary {
	stamp := stampOf(source)
	if s := l.summaries[id]; s != nil && s.stamp == stamp && s.entry.Err == nil {
		return s
	}
	entry := Entry{ID: id, Name: id, Path: source.Path, BuiltIn: source.FS != nil}
	files, faults := folder.Read(source)
	if entry.Err = manifest.FirstError(faults); files != nil {
		entry.Name, entry.Description = cmp.Or(files.Manifest.Name, id), files.Manifest.Description
	}
	l.summaries[id] = &summary{stamp: stamp, entry: entry}
	return l.summaries[id]
}

// stampOf changes when a file in the pack's folder does.
func stampOf(source folder.Source) uint64 {
	if source.FS != nil {
		return 0
	}
	hash := fnv.New64a()
	fmt.Fprint(hash, source.Path)
	entries, _ := os.ReadDir(source.Path)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			fmt.Fprintln(hash, info.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	return hash.Sum64()
}

func (l *Library) locate(id string) (folder.Source, error) {
	sources := l.scan()
	source, found := sources[id]
	if !found {
		return source, fmt.Errorf("no pack %q; the packs are %s",
			plain.Line(id, manifest.MaxName), strings.Join(sortedIDs(sources), ", "))
	}
	return source, nil
}

// scan maps each id to its pack. Ids come only from folder listings, so none
// can be a path.
func (l *Library) scan() map[string]folder.Source {
	sources := map[string]folder.Source{}
	entries, _ := fs.ReadDir(l.builtIn, ".")
	for _, entry := range entries {
		if sub, err := fs.Sub(l.builtIn, entry.Name()); err == nil && entry.IsDir() {
			sources[entry.Name()] = folder.Source{FS: sub}
		}
	}
	for _, dir := range slices.Backward(l.dirs) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			id, path := strings.ToLower(entry.Name()), filepath.Join(dir, entry.Name())
			if strings.HasPrefix(id, ".") || plain.Line(id, 255) != id {
				continue
			}
			if info, err := os.Stat(path); err == nil && !info.IsDir() {
				continue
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
