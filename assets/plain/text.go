// Package plain turns text and files that other people wrote into something
// safe to show and bounded to read.
package plain

import (
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text turns line breaks into spaces, and into a mark whatever could steer a
// terminal, reorder the text around it or be refused by D-Bus.
func Text(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == '\u200c' || r == '\u200d': // joiners spell words in some scripts
			return r
		case unicode.In(r, unicode.Cc, unicode.Cf):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Line is Text for a name or a label: without marks or runs of spaces, and at
// most limit characters long.
func Line(s string, limit int) string {
	words := strings.Fields(strings.ReplaceAll(Text(s), string(unicode.ReplacementChar), ""))
	runes := []rune(strings.Join(words, " "))
	if len(runes) > limit {
		runes = append(runes[:limit-1], '…')
	}
	return string(runes)
}

// Word quotes text if a shell would not take it as it is, for a command that the user is told to run.
func Word(text string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./", r)
	}
	if text != "" && !strings.ContainsFunc(text, special) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// UTF8 drops a byte-order mark, and converts UTF-16 that has one.
func UTF8(data []byte) []byte {
	data, _, _ = transform.Bytes(utf.BOMOverride(encoding.Nop.NewDecoder()), data) // what is not UTF-16 becomes a mark
	return data
}
