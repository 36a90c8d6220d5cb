package config

import (
	"bytes"
	"fmt"
	"strings"

	"mochi/assets/plain"
)

// cleanText gives a file as UTF-8 with LF line ends, however an editor saved it.
func cleanText(data []byte) []byte {
	data = bytes.ReplaceAll(plain.UTF8(data), []byte("\r\n"), []byte("\n"))
	data = bytes.TrimRight(data, "\x1a") // the DOS end-of-file mark
	// Map also replaces what is not UTF-8, so a Latin-1 comment does no harm.
	return bytes.Map(func(r rune) rune {
		switch r {
		case '\ufeff', '\u200b':
			return -1
		case '\r':
			return '\n'
		case '\u00a0': // comes with text that is copied from a web page
			return ' '
		}
		return r
	}, data)
}

// canonical spells a key as the manual does. The command line has stay-put, so
// hyphens are to be expected.
func canonical(key string) string {
	return strings.ReplaceAll(strings.ToLower(key), "-", "_")
}

// excerpt makes text from the file fit for a one-line message.
func excerpt(text string) string { return fmt.Sprintf("%.80s", plain.Text(text)) }
