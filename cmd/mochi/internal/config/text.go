package config

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// cleanText gives a file as UTF-8 with LF line ends, however an editor saved it.
func cleanText(data []byte) []byte {
	if len(data) >= 2 && len(data)%2 == 0 {
		switch {
		case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
			data = fromUTF16(data, binary.LittleEndian)
		case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
			data = fromUTF16(data, binary.BigEndian)
		}
	}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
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

func fromUTF16(data []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

// canonical spells a key as the manual does. The command line has stay-put, so
// hyphens are to be expected.
func canonical(key string) string {
	return strings.ReplaceAll(strings.ToLower(key), "-", "_")
}

// excerpt makes text from the file fit for a one-line message.
func excerpt(text string) string {
	const longest = 80
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return printable(text)
}

func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
