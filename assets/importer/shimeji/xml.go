package shimeji

import (
	"bytes"
	_ "embed"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/encoding/htmlindex"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
)

// element is a part of a Shimeji's XML. Its name and keys are in lower-case English.
type element struct {
	name       string
	attributes map[string]string
	children   []*element
}

// japanese pairs the words of that schema, and the names of the standard actions, with the English ones.
//
//go:embed japanese.txt
var japanese string

var japaneseWords = sync.OnceValue(func() map[string]string {
	words := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(japanese), 2) {
		words[pair[0]] = pair[1]
	}
	return words
})

// english puts a word of either schema into lower-case English.
func english(word string) string {
	word = strings.ToLower(strings.TrimSpace(word))
	if translated, ok := japaneseWords()[word]; ok {
		return translated
	}
	return word
}

// keyword is english for the names of elements and attributes, which packs spell in several ways.
func keyword(word string) string {
	word = strings.Replace(english(word), "behaviour", "behavior", 1)
	if word == "nextbehavior" {
		return "nextbehaviorlist"
	}
	return strings.Replace(word, "registance", "resistance", 1)
}

// parseXML gives an element that holds the document. After an error it has what was read so far.
func parseXML(data []byte) (*element, error) {
	const deepest, mostElements = 64, 100_000
	decoder := xml.NewDecoder(bytes.NewReader(plain.UTF8(data)))
	decoder.Strict, decoder.CharsetReader = false, charsetReader
	open := []*element{{}}
	for count := 0; ; {
		// Raw tokens, since end tags are often wrong.
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		} else if err != nil {
			return open[0], err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if count++; len(open) > deepest || count > mostElements {
				return open[0], plain.OverLimit("over the limit of %d elements, nested %d deep", mostElements, deepest)
			}
			e := &element{name: keyword(token.Name.Local), attributes: map[string]string{}}
			for _, attribute := range token.Attr {
				e.attributes[keyword(attribute.Name.Local)] = strings.TrimSpace(attribute.Value)
			}
			parent := open[len(open)-1]
			parent.children = append(parent.children, e)
			if !slices.Contains([]string{"pose", "hotspot", "actionreference"}, e.name) { // these hold nothing
				open = append(open, e)
			}
		case xml.EndElement:
			for i, e := range slices.Backward(open) {
				if i > 0 && e.name == keyword(token.Name.Local) {
					open = open[:i]
					break
				}
			}
		}
	}
}

// all lists the elements of that name anywhere within e, in the file's order.
func (e *element) all(name string) (found []*element) {
	for _, child := range e.children {
		if child.name == name {
			found = append(found, child)
		}
		found = append(found, child.all(name)...)
	}
	return found
}

// own is like all, for e's children alone.
func (e *element) own(name string) []*element {
	return lists.Filter(e.children, func(child *element) bool { return child.name == name })
}

func (e *element) flag(key string) bool { return strings.EqualFold(e.attributes[key], "true") }

func parsePair(s string) (x, y float64, ok bool) {
	left, right, _ := strings.Cut(s, ",")
	x, okX := parseNumber(left)
	y, okY := parseNumber(right)
	return x, y, okX && okY
}

func parseNumber(s string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	if err != nil || math.IsNaN(n) {
		return 0, false
	}
	return min(max(n, -manifest.MaxImageSide), manifest.MaxImageSide), true
}

// charsetReader reads the encoding that a file declares. plain.UTF8 has seen to UTF-16.
func charsetReader(label string, r io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return r, nil
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(r), nil
}
