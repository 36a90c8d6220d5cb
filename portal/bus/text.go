package bus

import (
	"strings"
	"unicode"
)

// Text makes any string fit to send: D-Bus takes only UTF-8 without NUL.
func Text(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD")
}

// Paragraph cuts text to limit characters, and blanks every control character
// but the newline.
func Paragraph(text string, limit int) string {
	var kept []rune
	for _, r := range text {
		if len(kept) == limit {
			kept[limit-1] = '…'
			break
		}
		if r != '\n' && unicode.IsControl(r) {
			r = ' '
		}
		kept = append(kept, r)
	}
	return string(kept)
}

// Line is Paragraph without newlines.
func Line(text string, limit int) string {
	return strings.ReplaceAll(Paragraph(text, limit), "\n", " ")
}
