package importer

import (
	"fmt"
	"hash/crc32"
	"strings"
	"unicode"

	"github.com/gosimple/unidecode"
	"golang.org/x/text/unicode/norm"

	"mochi/assets/plain"
)

const maxSlug = 40

// slug spells a name with a-z, 0-9, _ and hyphens. Where nothing of it has such
// a spelling, a checksum stands in and keeps two names apart.
func slug(name string) string {
	latin := strings.ToLower(unidecode.Unidecode(norm.NFKC.String(name)))
	id := strings.Join(strings.FieldsFunc(strings.ReplaceAll(latin, "'", ""), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_'
	}), "-")
	if id == "" {
		return "pet" + checksum(name)
	}
	return strings.TrimRight(id[:min(len(id), maxSlug)], "-")
}

func checksum(name string) string {
	return fmt.Sprintf("-%04x", crc32.ChecksumIEEE([]byte(name))&0xffff)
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
