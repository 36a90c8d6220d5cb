package importer

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"mochi/assets/internal/plain"
)

const maxSlug = 40

// slug spells a name with a-z, 0-9 and hyphens. Where letters have no such
// spelling, a checksum stands in for them and keeps two names apart.
func slug(name string) string {
	var spelled strings.Builder
	lost := false
	for _, r := range romanizeKana(strings.ToLower(norm.NFKC.String(name))) {
		base, _ := utf8.DecodeRuneInString(norm.NFD.String(string(r)))
		latin, known := romanize(base)
		switch {
		case known:
			spelled.WriteString(latin)
		case unicode.IsMark(r) || r == '\'' || r == '’':
		default:
			lost = lost || unicode.IsLetter(r)
			spelled.WriteByte(' ')
		}
	}
	id := strings.Join(strings.Fields(spelled.String()), "-")
	id = strings.TrimRight(id[:min(len(id), maxSlug)], "-")
	if id == "" {
		id, lost = "pet", true
	}
	if lost {
		id += checksum(name)
	}
	return id
}

func checksum(name string) string {
	return fmt.Sprintf("-%04x", crc32.ChecksumIEEE([]byte(name))&0xffff)
}

func romanize(r rune) (string, bool) {
	if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '_' {
		return string(r), true
	}
	return spell(r, "ßæœøđłþðı"+"абвгдежзиклмнопрстуфхцчшщъыьэюяієґ"+"αβγδεζηθικλμνξοπρσςτυφχψω",
		"ss,ae,oe,o,d,l,th,d,i,"+
			"a,b,v,g,d,e,zh,z,i,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,,e,yu,ya,i,ye,g,"+
			"a,v,g,d,e,z,i,th,i,k,l,m,n,x,o,p,r,s,s,t,y,f,ch,ps,o")
}

func spell(r rune, letters, spellings string) (string, bool) {
	i := slices.Index([]rune(letters), r)
	if i < 0 {
		return "", false
	}
	return strings.Split(spellings, ",")[i], true
}

// romanizeKana gives Hepburn spellings, without long vowels or doubled consonants.
func romanizeKana(name string) string {
	const (
		kana = "あいうえおかきくけこがぎぐげごさしすせそざじずぜぞたちつてとだぢづでどなにぬねの" +
			"はひふへほばびぶべぼぱぴぷぺぽまみむめもやゆよらりるれろわをんゔっーぁぃぅぇぉゃゅょ"
		spellings = "a,i,u,e,o,ka,ki,ku,ke,ko,ga,gi,gu,ge,go,sa,shi,su,se,so,za,ji,zu,ze,zo," +
			"ta,chi,tsu,te,to,da,ji,zu,de,do,na,ni,nu,ne,no,ha,hi,fu,he,ho,ba,bi,bu,be,bo,pa,pi,pu,pe,po," +
			"ma,mi,mu,me,mo,ya,yu,yo,ra,ri,ru,re,ro,wa,o,n,vu,,,a,i,u,e,o,ya,yu,yo"
	)
	out := ""
	for _, r := range name {
		if r >= 'ァ' && r <= 'ヴ' {
			r -= 'ァ' - 'ぁ'
		}
		syllable, isKana := spell(r, kana, spellings)
		if !isKana {
			out += string(r)
			continue
		}
		if strings.ContainsRune("ぁぃぅぇぉゃゅょ", r) { // a small kana replaces the vowel before it
			out = strings.TrimRight(out, "aiueo")
			if strings.HasSuffix(out, "sh") || strings.HasSuffix(out, "ch") || strings.HasSuffix(out, "j") {
				syllable = strings.TrimPrefix(syllable, "y")
			}
		}
		out += syllable
	}
	return out
}

// words splits a name at separators and at the humps of camelCase.
func words(name string) []string {
	var split strings.Builder
	previous := ' '
	for _, r := range plain.Line(name, 200) {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			split.WriteByte(' ')
		}
		split.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(split.String(), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
}

func clipName(name string) string {
	return strings.ReplaceAll(slug(strings.Join(words(name), " ")), "-", "_")
}

// unique numbers a name that is taken, and takes the result.
func unique(name string, taken map[string]bool) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	taken[free] = true
	return free
}
