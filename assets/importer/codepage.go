package importer

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/unicode/norm"
)

// decodePath spells a path in composed UTF-8. Each part is decoded alone, so
// that a folder has the same name in the path of every file in it.
func decodePath(file string) string {
	parts := strings.Split(file, "/")
	for i, part := range parts {
		parts[i] = decodeName(part)
	}
	return strings.Join(parts, "/")
}

// decodeName guesses the code page of a name that is not UTF-8. Windows writes
// its own into archives without saying which, and unzip puts those bytes on disk.
func decodeName(name string) string {
	if utf8.ValidString(name) {
		return norm.NFC.String(name)
	}
	if decoded, ok := guessText(name); ok {
		return decoded
	}
	if before, after, found := strings.Cut(name, `\`); found {
		return decodeName(before) + `\` + decodeName(after)
	}
	return "pet" + checksum(name) + strings.ToValidUTF8(path.Ext(name), "")
}

// guessText takes the first code page in which text looks like writing. Most
// bytes are valid in several, so those with the strictest test come first.
func guessText(text string) (string, bool) {
	// Shift-JIS spells kana and the common kanji with these; the EUC code pages have none.
	hasLowBytes := slices.ContainsFunc([]byte(text), func(b byte) bool { return b >= 0x80 && b < 0xa0 })
	for _, page := range []struct {
		encoding.Encoding
		fits func(string) bool
	}{
		{charmap.CodePage850, func(s string) bool { return spellsWords(s, isWesternWord) }},
		{charmap.CodePage866, func(s string) bool { return spellsWords(s, isRussianWord) }},
		{japanese.ShiftJIS, func(string) bool { return hasLowBytes }},
		{korean.EUCKR, isKorean},
		{simplifiedchinese.GBK, func(s string) bool { return hasLowBytes || countASCII(s) == countASCII(text) }},
	} {
		decoded, err := page.NewDecoder().String(text)
		unassigned := func(r rune) bool { return r == utf8.RuneError || unicode.Is(unicode.Co, r) }
		if err == nil && !strings.ContainsFunc(decoded, unassigned) && page.fits(decoded) {
			return decoded, true
		}
	}
	return "", false
}

func countASCII(s string) (n int) {
	for _, b := range []byte(s) {
		if b < utf8.RuneSelf {
			n++
		}
	}
	return n
}

// spellsWords reports whether every word that is not plain ASCII passes the test.
func spellsWords(text string, isWord func(string) bool) bool {
	separates := func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsLetter(r) }
	for word := range strings.FieldsFuncSeq(text, separates) {
		_, initial := utf8.DecodeRuneInString(word)
		evenCase := word[initial:] == strings.ToLower(word[initial:]) || word == strings.ToUpper(word)
		if countASCII(word) < len(word) && (!evenCase || !isWord(word)) {
			return false
		}
	}
	return true
}

func isWesternWord(word string) bool {
	return allIn(word, unicode.Latin) && 2*countASCII(word) > utf8.RuneCountInString(word)
}

func isRussianWord(word string) bool {
	return allIn(word, unicode.Cyrillic) && utf8.RuneCountInString(word) > 2 && word != strings.ToUpper(word)
}

func allIn(word string, script *unicode.RangeTable) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.Is(script, r) })
}

// isKorean counts everyday syllables: Chinese read as Korean is Hangul too, but rare Hangul.
func isKorean(text string) bool {
	const everyday = "가간강개거건게겨경계고곰공과관교구국귀그글금기김까꼬끼나날남내냥너네노녀누눈느는늘니다단달당대더덕데도돌동돼두둥드들디" +
		"라람랑래러레로루르른를름리린림마만말매머먹메명모몽무문물미민바박반발방배버벌베별병보본부분불브비빈사산상새생서선성세소송수순" +
		"슈스시식신실아안악알야약양어언엄에여연영예오온와요용우운울움원위유윤은을음의이인일임자작잠장재저전정제조종주준중즈지진짱차천" +
		"청체초최추춘츄츠치친카캐코콩쿠크키타탄태터테토트티파팬페펫펭포폴푸프피하한할함해햄행현형호화후희히"
	common, all := 0, 0
	for _, r := range text {
		if r >= utf8.RuneSelf {
			if all++; strings.ContainsRune(everyday, r) {
				common++
			}
		}
	}
	return 2*common > all
}
