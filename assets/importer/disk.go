package importer

import (
	"cmp"
	"io/fs"
	"os"
	"path"
)

// disk is a folder whose files go by their decoded names. The FS of an os.Root
// cannot open a name that is not UTF-8.
type disk struct {
	root   *os.Root
	names  *speller
	stored map[string]string // the paths that are spelled otherwise on disk
}

func (d *disk) onDisk(file string) string { return cmp.Or(d.stored[file], file) }

// learn returns the decoded name of a file in dir, by which it then opens.
func (d *disk) learn(dir, name string) string {
	decoded := d.names.spellName(name)
	if file, stored := path.Join(dir, decoded), path.Join(d.onDisk(dir), name); file != stored {
		d.stored[file] = stored
	}
	return decoded
}

func (d *disk) Stat(file string) (fs.FileInfo, error) { return d.root.Stat(d.onDisk(file)) }

func (d *disk) Open(file string) (fs.File, error) {
	f, err := d.root.Open(d.onDisk(file))
	if err != nil {
		return nil, err
	}
	return diskFile{f, d, file}, nil
}

type diskFile struct {
	*os.File
	disk *disk
	path string
}

func (f diskFile) ReadDir(limit int) ([]fs.DirEntry, error) {
	entries, err := f.File.ReadDir(limit)
	for i, entry := range entries {
		entries[i] = diskEntry{entry, f.disk.learn(f.path, entry.Name())}
	}
	return entries, err
}

type diskEntry struct {
	fs.DirEntry
	name string
}

func (e diskEntry) Name() string { return e.name }
