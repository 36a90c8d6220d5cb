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

// nearest picks the known name that the word most likely stands for.
func nearest(word string, known []string) string {
	word = word[:min(len(word), 64)]
	best, least := "", 0
	for _, name := range known {
		cost := editDistance(word, name)
		if len(word) >= 4 && (strings.Contains(name, word) || strings.Contains(word, name)) {
			cost = min(cost, 2) // "fullscreen" is far from hide_on_fullscreen by edits alone
		}
		if best == "" || cost < least {
			best, least = name, cost
		}
	}
	return best
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b string) int {
	var before, last []int
	for i := 0; i <= len(a); i++ {
		row := make([]int, len(b)+1)
		for j := range row {
			if i == 0 || j == 0 {
				row[j] = i + j
				continue
			}
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			row[j] = min(last[j]+1, row[j-1]+1, last[j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], before[j-2]+1)
			}
		}
		before, last = last, row
	}
	return last[len(b)]
}
