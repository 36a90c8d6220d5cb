package cli

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxLine is the most bytes of a message that are shown.
const maxLine = 2000

// oneLine makes text from a pack or another program safe to print: one line, with
// whatever could steer a terminal spelled out.
func oneLine(text string) string {
	var line strings.Builder
	for _, r := range strings.TrimSpace(text) {
		switch {
		case line.Len() >= maxLine:
			return line.String() + "…"
		case r == '\n':
			line.WriteString("; ")
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control), r == utf8.RuneError:
			line.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			line.WriteRune(r)
		}
	}
	return line.String()
}
