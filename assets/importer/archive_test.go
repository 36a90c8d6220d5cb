package importer

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mochi/assets/internal/fixture"
)

// packed makes the kind of archive that its name says.
func packed(t *testing.T, name string, files fixture.Files) []byte {
	t.Helper()
	switch filepath.Ext(name) {
	case ".zip":
		return files.Zip()
	case ".rar":
		return storedRar(files)
	}
	archive := filepath.Join(t.TempDir(), name)
	cmd := exec.Command("bsdtar", "-acf", archive, "-C", files.Write(t, t.TempDir()), ".")
	cmd.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s; install libarchive-tools", err, said)
	}
	data, _ := os.ReadFile(archive)
	return data
}

// storedRar writes version 4 of the format without compression, since no free program writes rar.
func storedRar(files fixture.Files) []byte {
	little, out := binary.LittleEndian, []byte("Rar!\x1a\x07\x00")
	block := func(kind byte, flags uint16, body []byte) {
		head := slices.Concat(little.AppendUint16(little.AppendUint16([]byte{kind}, flags), uint16(7+len(body))), body)
		out = append(little.AppendUint16(out, uint16(crc32.ChecksumIEEE(head))), head...)
	}
	block(0x73, 0, make([]byte, 6))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		size := uint32(len(files[name]))
		body, _ := binary.Append(nil, little, struct {
			Packed, Unpacked uint32
			System           uint8
			Checksum, Time   uint32
			Version, Method  uint8
			NameLength       uint16
			Mode             uint32
		}{size, size, 3, crc32.ChecksumIEEE(files[name]), 0, 20, 0x30, uint16(len(name)), 0o100644})
		block(0x74, 0x8000, append(body, name...))
		out = append(out, files[name]...)
	}
	block(0x7b, 0, nil)
	return out
}

// tarOf writes headers as they are, each with as much of a picture as its size says.
func tarOf(headers ...tar.Header) []byte {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, header := range headers {
		_ = archive.WriteHeader(&header) // a size that is only declared leaves the archive cut short
		_, _ = archive.Write(fixture.Strip(1))
	}
	_ = archive.Close()
	return out.Bytes()
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data)
	w.Close()
	return out.Bytes()
}

func pip() fixture.Files { return with(shimejiImages("img/", 1, 2, 3), "conf/actions.xml", actionsXML) }

func TestEveryKindOfArchiveAloneAndNested(t *testing.T) {
	for _, ext := range strings.Fields(".zip .rar .7z .tar .tar.gz .tgz .tar.bz2 .tar.xz .tar.zst") {
		name := "Pip" + ext
		archive := packed(t, name, pip())
		for path, data := range map[string][]byte{
			name: archive, "Pip.download": archive,
			"all.7z": packed(t, "all.7z", fixture.Files{"more.zip": fixture.Files{name: archive, "preview.gif": animatedGIF(1)}.Zip()}),
		} {
			p := importOne(t, fixture.Files{path: data}, path)
			if p.want("idle", "2<1000"); p.ID != "pip" {
				t.Errorf("%s with %s gives %s", path, name, p.ID)
			}
		}
		wantRefusal(t, fixture.Files{name: archive[:min(len(archive)/2, 2100)]}, name, "the archive is damaged")
	}
	japanese, encode := inCodePage(t, "shift_jis")
	if p := importOne(t, fixture.Files{"a.rar": storedRar(shimejiImages(encode("ねこ/"), 1))}, "a.rar", japanese); p.Name != "ねこ" {
		t.Errorf("in a code page it is called %s", p.Name)
	}
	if p := importOne(t, fixture.Files{"a.7z": packed(t, "a.7z", shimejiImages("ねこ/", 1))}, "a.7z"); p.Name != "ねこ" {
		t.Errorf("it is called %s", p.Name)
	}
}

func TestACollectionMayMixFormatsAndHoldWhatIsUnpackedAlready(t *testing.T) {
	codex := with(fixture.Files{"spritesheet.png": fixture.PNG(codexSheetImage(oldRows))}, "pet.json", "{}")
	files := shimejiImages("Tom/", 1)
	files["Tom.zip"], files["Pip.rar"], files["Cody.zip"], files["bad.7z"] = shimejiImages("", 1).Zip(), storedRar(pip()), codex.Zip(), []byte("<html>")
	pets, warnings := importAll(t, files.Write(t, t.TempDir()))
	var ids []string
	for _, p := range pets {
		ids = append(ids, p.ID)
	}
	if wantLine(t, []string{warnings}, "skipped bad.7z: a web page"); !slices.Equal(ids, []string{"cody", "pip", "tom"}) {
		t.Errorf("got %q", ids)
	}
}

func TestAMissingUnpackerNamesItsPackage(t *testing.T) {
	files := fixture.Files{"a.rar": storedRar(pip()), "a.zip": pip().Zip(), "b.zip": fixture.Files{"a.rar": storedRar(pip())}.Zip()}
	t.Setenv("PATH", t.TempDir())
	wantRefusal(t, files, "a.rar", "needs the program bsdtar; install libarchive-tools")
	wantRefusal(t, files, "b.zip", "needs the program bsdtar; install libarchive-tools")
	importOne(t, files, "a.zip")
}

func TestLimitsHoldForEveryKindAndThroughNesting(t *testing.T) {
	half := fixture.Files{}
	for i := range 10_001 {
		half[fmt.Sprint(i)] = nil
	}
	many := fixture.Files{}
	for i := range 257 {
		many[fmt.Sprint(i, ".zip")] = fixture.Files{"a": nil}.Zip()
	}
	vast := gzipped(tarOf(tar.Header{Name: "a.png", Size: 1<<30 + 1}))
	for want, files := range map[string]fixture.Files{
		"b.rar: more than the limit of 20000 files":            {"a.zip": half.Zip(), "b.rar": storedRar(half)},
		"limit of 256 archives":                                many,
		"a.tgz: unpacked, it is larger than the limit of 1024": {"a.tgz": vast},
	} {
		wantRefusal(t, fixture.Files{"all.zip": files.Zip()}, "all.zip", want)
	}
}

func TestNoArchiveLeadsOutside(t *testing.T) {
	secret := filepath.Join(fixture.Files{"secret.png": fixture.Strip(1)}.Write(t, t.TempDir()), "secret.png")
	size := int64(len(fixture.Strip(1)))
	for want, archive := range map[string][]byte{
		"skipped ../shime1.png": tarOf(tar.Header{Name: "../shime1.png", Size: size}),
		"skipped /shime1.png":   gzipped(tarOf(tar.Header{Name: "/shime1.png", Size: size})),
		"skipped shime1.png":    tarOf(tar.Header{Name: "shime1.png", Typeflag: tar.TypeSymlink, Linkname: secret}),
		"skipped shime2.png":    tarOf(tar.Header{Name: "shime2.png", Typeflag: tar.TypeLink, Linkname: secret}),
		"skipped ../shime3.png": storedRar(shimejiImages("../", 3)),
		"damaged":               gzipped(fmt.Appendf(nil, "#mtree\n./shime1.png type=file size=%d contents=%s\n", size, secret)),
	} {
		wantRefusal(t, fixture.Files{"a.tar": archive}, "a.tar", want)
		wantRefusal(t, fixture.Files{"b.zip": fixture.Files{"a.tar": archive}.Zip()}, "b.zip", want)
	}
	twice := tarOf(tar.Header{Name: "shime1.png", Size: size}, tar.Header{Name: "shime4.png", Typeflag: tar.TypeLink, Linkname: "shime1.png"})
	importOne(t, fixture.Files{"a.tar": twice}, "a.tar").want("fall", "0<10000")
}

func TestStandardInput(t *testing.T) {
	defer func(real *os.File) { os.Stdin = real }(os.Stdin)
	spool := t.TempDir()
	t.Setenv("TMPDIR", spool)
	pipe := func(data []byte) {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { r.Close() })
		_, _ = w.Write(data) // it fits in the pipe
		w.Close()
		os.Stdin = r
	}
	for idle, data := range map[string][]byte{"2<1000": packed(t, "a.7z", pip()), "1<10000": shimejiImages("", 1).Zip(), "4<50 5<50": animatedGIF(4, 5)} {
		pipe(data)
		pets, _ := importAll(t, "-")
		pets[0].want("idle", idle)
	}
	for want, data := range map[string]string{"is empty": "", "a web page": "<!DOCTYPE html>", "not an archive": "404: Not Found"} {
		pipe([]byte(data))
		_, err := Read("-")
		wantLine(t, []string{fmt.Sprint(err)}, want)
	}
	if left, _ := os.ReadDir(spool); len(left) > 0 {
		t.Errorf("%v stayed behind", left)
	}
}
