package config

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"

	"mochi/assets/plain"
)

// lowerBooleans mends "tray = False" in place, which TOML would refuse.
func lowerBooleans(text []byte) []byte {
	for line := range bytes.Lines(text) {
		line, _, _ = bytes.Cut(line, []byte("#"))
		for piece := range bytes.SplitSeq(line, []byte(",")) {
			value := bytes.Trim(piece[bytes.LastIndexByte(piece, '=')+1:], " \t\n}")
			if lower := strings.ToLower(string(value)); lower == "true" || lower == "false" {
				copy(value, lower)
			}
		}
	}
	return text
}

// syntaxError adds the key to the parser's message, and says the usual slips in plain words.
func (r *reader) syntaxError(table []string, offset int, message string) error {
	offset = max(0, min(offset, len(r.text)-1))
	lines := strings.Split(string(r.text), "\n")
	number := r.lineAt(offset)
	start := statementStart(lines, number)
	line, _, _ := strings.Cut(lines[start-1], "#")
	name, value, assigns := strings.Cut(line, "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	refusal := r.refusal(name, value)

	switch {
	case strings.HasPrefix(name, "["):
		return r.at(number, []string{name}, errors.New("a table is written [pet.ID], on a line of its own"))
	case !assigns && name == "":
		return r.at(number, nil, errors.New(plain.Text(message)))
	case !assigns:
		return r.at(number, []string{name}, errors.New("expected key = value; a comment starts with #"))
	case value == "":
		message = "the value is missing"
	case strings.ContainsAny(value, "“”‘’"):
		message = `use straight quotes ("), not curly ones`
	case strings.HasPrefix(value, "[") && start < number:
		message = fmt.Sprintf(`the list from line %d needs quoted items, commas between them and a closing ]`, start)
	case strings.HasPrefix(value, "["):
		message = `a list is written ["mochi", "ember"]`
	case strings.ContainsAny(value[:1], `"'`) && strings.Count(value, value[:1]) == 1:
		message = "the closing quote is missing"
	case strings.HasSuffix(value, ";"), strings.HasSuffix(value, ","):
		message = fmt.Sprintf("remove the %q at the end", value[len(value)-1:])
	case refusal != nil:
		message = refusal.Error()
	case isBareWord(value) && slices.Contains([]string{"on", "off", "yes", "no"}, strings.ToLower(value)) && canonical(name) != "ambient":
		message = "write true or false, not " + value
	case isBareWord(value):
		message = fmt.Sprintf("text needs quotes: %.80q", value)
	default:
		message = fmt.Sprintf("cannot read %s: %s", excerpt(value), plain.Text(message))
	}
	if name == "" {
		return r.at(number, nil, errors.New("the key before = is missing"))
	}
	return r.at(number, append(table, name), errors.New(message))
}

// refusal says why a key would not take an unquoted value in quotes either, as
// with size = 192px. To ask for quotes would only lead to the next error.
func (r *reader) refusal(name, value string) error {
	if strings.ContainsAny(value, `"'`) {
		return nil
	}
	quoted := &unstable.Node{Kind: unstable.String, Data: []byte(value)}
	if k := findKey(r.general, canonical(name)); k != nil {
		return k.set(&Config{}, quoted)
	}
	if k := findKey(r.perPet, canonical(name)); k != nil {
		return k.set(&Pet{}, quoted)
	}
	return nil
}

// statementStart gives the line that opened a list which is still open at the given line, else that line.
func statementStart(lines []string, number int) int {
	for n := number - 1; n >= 1; n-- {
		line, _, _ := strings.Cut(lines[n-1], "#")
		if strings.Contains(line, "]") {
			break
		}
		if strings.Contains(line, "[") {
			return n
		}
	}
	return number
}

func isBareWord(text string) bool {
	return unicode.IsLetter(rune(text[0])) && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	})
}
