package source

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/unicode/norm"

	"mochi/assets/importer/internal/naming"
)

const commonEncodings = "shift_jis, gbk, big5, euc-kr, cp866 or cp850"

// speller turns the bytes of file names into composed UTF-8. Windows writes its
// own code page into archives without saying which, and unzip puts those bytes on disk.
type speller struct {
	encoding encoding.Encoding // nil for UTF-8
	Doubt    string            // names the first file that may be in another encoding
}

func (s *speller) spell(file string) string {
	if s.encoding != nil {
		file, _ = s.encoding.NewDecoder().String(file) // replaces what it cannot read
	}
	if utf8.ValidString(file) {
		return norm.NFC.String(file)
	}
	// Each part gets its own stand-in, so that a folder has one name in every path.
	parts := strings.Split(strings.ReplaceAll(file, `\`, "/"), "/")
	for i, part := range parts {
		if !utf8.ValidString(part) {
			s.suspect("the name %+q is not UTF-8", part)
			parts[i] = "pet" + naming.Checksum(part) + strings.ToValidUTF8(path.Ext(part), "")
		}
	}
	return norm.NFC.String(strings.Join(parts, "/"))
}

// spellIfInvalid is spell for a name that is said to be UTF-8.
func (s *speller) spellIfInvalid(file string) string {
	if utf8.ValidString(file) {
		return norm.NFC.String(file)
	}
	return s.spell(file)
}

// spellName is spell for one name, in which a backslash is half of a character.
func (s *speller) spellName(name string) string { return strings.ReplaceAll(s.spell(name), "/", "-") }

func (s *speller) suspect(format, name string) {
	if s.Doubt == "" && s.encoding == nil {
		s.Doubt = fmt.Sprintf(format, name) + "; name its code page with --encoding: " + commonEncodings
	}
}

// Encoding finds a character encoding by its name.
func Encoding(name string) (encoding.Encoding, error) {
	switch strings.ToLower(name) { // Western Windows writes these into archives, and the web has neither
	case "cp437":
		return charmap.CodePage437, nil
	case "cp850":
		return charmap.CodePage850, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %.40q; try %s", name, commonEncodings)
	}
	return found, nil
}
