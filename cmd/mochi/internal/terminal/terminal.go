// Package terminal makes text from packs and other programs safe to print.
package terminal

import (
	"strings"
	"unicode"
)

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

// Line turns line breaks into spaces and other control characters into a mark,
// so that the text stays one line and cannot drive the terminal.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
