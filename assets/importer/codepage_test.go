package importer

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/unicode/norm"

	"mochi/assets/internal/fixture"
)

// big5Name is 小貓咪 in a code page that is not guessed.
const big5Name = "\xa4p\xbf\xdf\xab}"

func TestNamesInWindowsCodePages(t *testing.T) {
	for page, names := range map[encoding.Encoding]string{
		charmap.CodePage850:   "Pokémon,Émile,Käfer (1),niño,CAFÉ,João_idle.gif",
		charmap.CodePage866:   "Кошка,Мику,рыжий кот,Лиса 2",
		japanese.ShiftJIS:     "しめじ,ねこ,初音ミク,アイ,リン,レン,表ソ,猫,動作.xml,東方 霊夢,Tom改,ピカチュウ,初音ﾐｸ",
		korean.EUCKR:          "고양이,시메지,토끼,강아지 2,햄스터",
		simplifiedchinese.GBK: "德克萨斯,初音未来,初音ミク,狗,桌宠,皮卡丘,阿米娅,胡桃,可莉,動作.xml,小黑v2",
	} {
		for name := range strings.SplitSeq(names, ",") {
			encoded, err := page.NewEncoder().String(name)
			if got := decodeName(encoded); err != nil || got != name {
				t.Errorf("%s in %v was read as %s (%v)", name, page, got, err)
			}
		}
	}
	if got := decodeName(big5Name + ".gif"); got != "pet"+checksum(big5Name+".gif")+".gif" {
		t.Errorf("an unknown code page was read as %s", got)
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
	for _, spell := range []func(string) string{shiftJIS, norm.NFD.String} {
		p := importOne(t, with(shimejiImages(spell("img/ピカ/"), 1, 2, 3), spell("conf/動作.xml"), japaneseXML()), "")
		p.want("idle", "2<1000")
		gif := importOne(t, fixture.Files{spell("ピカ.gif"): animatedGIF(1)}, spell("ピカ.gif"))
		sheet := with(fixture.Files{spell("ピカ.png"): fixture.Strip(2)}, "a.json", aseJSON(true, 2, `"image": "ピカ.png"`))
		importOne(t, sheet, "a.json").want("idle", "0<100 1<101")
		if p.Name != "ピカ" || gif.Name != "ピカ" {
			t.Errorf("they are called %s and %s", p.Name, gif.Name)
		}
	}
}
