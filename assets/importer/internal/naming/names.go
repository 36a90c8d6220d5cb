// Package naming reads the names that artists give their files, and spells ids.
package naming

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"unicode"

	"github.com/gosimple/unidecode"
	"golang.org/x/text/unicode/norm"

	"mochi/assets/plain"
)

// MaxCharacters is how many creatures one import may hold.
const MaxCharacters = 256

// Slug spells a name with a-z, 0-9, _ and hyphens. Where nothing of it has such
// a spelling, a checksum stands in and keeps two names apart.
func Slug(name string) string {
	const maxSlug = 40
	latin := strings.ToLower(unidecode.Unidecode(norm.NFKC.String(name)))
	id := strings.Join(strings.FieldsFunc(strings.ReplaceAll(latin, "'", ""), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_'
	}), "-")
	if id == "" {
		return "pet" + Checksum(name)
	}
	return strings.TrimRight(id[:min(len(id), maxSlug)], "-")
}

func Checksum(name string) string {
	return fmt.Sprintf("-%04x", crc32.ChecksumIEEE([]byte(name))&0xffff)
}

// Words splits a name at separators and at the humps of camelCase.
func Words(name string) []string {
	var split strings.Builder
	previous := ' '
	for _, r := range plain.Line(name, 200) {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			split.WriteByte(' ')
		}
		split.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(split.String(), IsSeparator)
}

func IsSeparator(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }

func ClipName(name string) string {
	return strings.ReplaceAll(Slug(strings.Join(Words(name), " ")), "-", "_")
}

// Unique numbers a name that is taken, and takes the result.
func Unique(name string, taken map[string]bool) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	taken[free] = true
	return free
}

// Numbered splits the number of a frame off a name such as "Walk (12)" or "03-walk".
func Numbered(name string) (rest string, number int, ok bool) {
	name = strings.TrimRight(name, ") ]")
	rest = strings.TrimRight(name, digits)
	spelled := name[len(rest):]
	if spelled == "" {
		rest = strings.TrimLeft(name, digits)
		spelled = name[:len(name)-len(rest)]
	}
	number, err := strconv.Atoi(spelled)
	return rest, number, err == nil
}
