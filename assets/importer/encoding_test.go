package importer

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/fixture"
)

// big5Name is 小貓咪.
const big5Name = "\xa4p\xbf\xdf\xab}"

func inCodePage(t *testing.T, name string) (source.Options, func(string) string) {
	page, err := source.Encoding(name)
	if err != nil {
		t.Fatal(err)
	}
	return source.Options{Encoding: page}, func(text string) string {
		encoded, _ := page.NewEncoder().String(text)
		return encoded
	}
}

// windowsZip does not mark its names as UTF-8.
func windowsZip(t *testing.T, files fixture.Files) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, data := range files {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, NonUTF8: true})
		if err == nil {
			_, err = w.Write(data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	archive.Close()
	return filepath.Join(fixture.Files{"a.zip": out.Bytes()}.Write(t, t.TempDir()), "a.zip")
}

func TestCodePagesAreNamedAndNeverGuessed(t *testing.T) {
	// 小猫 in GBK is also valid UTF-8, and the second byte of 表 in Shift-JIS is a backslash.
	for page, name := range map[string]string{"gbk": "小猫", "EUC-KR": "둘리", "shift_jis": "表ソ", "big5": "小貓咪", "cp866": "Кошка", "cp850": "Pokémon"} {
		options, encode := inCodePage(t, page)
		files := with(shimejiImages(encode("img/"+name+"/"), 1, 2, 3), encode("conf/"+name+".xml"), japaneseXML())
		archive := windowsZip(t, files)
		for _, path := range []string{archive, files.Write(t, t.TempDir())} {
			pets, warnings := importAll(t, path, options)
			if pets[0].want("idle", "2<1000"); pets[0].Name != name || warnings != "" {
				t.Errorf("%s in %s is called %s: %s", name, page, pets[0].Name, warnings)
			}
		}
		if page == "shift_jis" {
			archive = windowsZip(t, with(shimejiImages(encode("img/ねこ/"), 1, 2, 3), encode("conf/動作.xml"), japaneseXML()))
		}
		pets, warnings := importAll(t, archive)
		if pets[0].want("idle", "2<1000"); strings.Count(warnings, "--encoding") != 1 {
			t.Errorf("%s without its code page: %q", name, warnings)
		}
	}
	if _, err := source.Encoding("klingon"); err == nil {
		t.Error("an unknown encoding was accepted")
	}
}

func TestArchiveMaySpellOutItsNames(t *testing.T) {
	const file = "/shime1.png"
	field := append(binary.LittleEndian.AppendUint32([]byte{1}, crc32.ChecksumIEEE([]byte(big5Name+file))), "小貓咪"+file...)
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	w, err := archive.CreateHeader(&zip.FileHeader{Name: big5Name + file, Extra: append([]byte{0x75, 0x70, byte(len(field)), 0}, field...)})
	if err == nil {
		_, err = w.Write(fixture.Strip(1))
	}
	if err != nil || archive.Close() != nil {
		t.Fatal("cannot write the archive", err)
	}
	if p := importOne(t, fixture.Files{"a.zip": out.Bytes()}, "a.zip"); p.Name != "小貓咪" {
		t.Errorf("it is called %s", p.Name)
	}
}

func TestUnpackedFilesKeepTheirArchivesBytes(t *testing.T) {
	japanese, _ := inCodePage(t, "shift_jis")
	for options, spell := range map[*source.Options]func(string) string{&japanese: shiftJIS, {}: norm.NFD.String} {
		p := importOne(t, with(shimejiImages(spell("img/ピカ/"), 1, 2, 3), spell("conf/動作.xml"), japaneseXML()), spell("conf/動作.xml"), *options)
		p.want("idle", "2<1000")
		gif := importOne(t, fixture.Files{spell("ピカ.gif"): animatedGIF(1)}, spell("ピカ.gif"), *options)
		sheet := with(fixture.Files{spell("ピカ.png"): fixture.Strip(2)}, "a.json", aseJSON(true, 2, `"image": "ピカ.png"`))
		importOne(t, sheet, "a.json", *options).want("idle", "0<100 1<101")
		if p.Name != "ピカ" || gif.Name != "ピカ" {
			t.Errorf("they are called %s and %s", p.Name, gif.Name)
		}
	}
}
