package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"mochi/behavior"
)

const maxMistakes = 10

// reader walks the syntax tree itself, because go-toml's decoder tells no line
// for a value that is out of range.
type reader struct {
	file     string
	text     []byte
	general  []key[Config]
	perPet   []key[Pet]
	config   Config
	lineOf   map[string]int // where each key was set
	mistakes []error        // in the file's order
	fatal    error          // the first that keeps the file from applying
}

func parse(file string, data []byte) (Config, []error, error) {
	r := reader{
		file: file, text: lowerBooleans(cleanText(data)),
		general: generalKeys(), perPet: petKeys(), config: Default(), lineOf: map[string]int{},
	}
	r.fail(r.read())
	if out := len(r.config.Out()); out > behavior.MaxCompanions {
		r.fail(r.at(max(1, r.lineOf["pets"]), []string{"pets"},
			fmt.Errorf("the pets and their counts add up to %d companions; the limit is %d", out, behavior.MaxCompanions)))
	}
	if r.fatal != nil {
		return Default(), r.mistakes, r.fatal
	}
	return r.config, r.mistakes, nil
}

// read goes on after a wrong value, and gives the error that it could not get past.
func (r *reader) read() error {
	if bytes.IndexByte(r.text, 0) >= 0 {
		return r.at(1, nil, errors.New("this is not text, or is UTF-16 without a byte order mark; save it as UTF-8"))
	}
	var parser unstable.Parser
	parser.Reset(r.text)
	var table []string
	ignored := false // within an unknown table, which has had its one warning
	for parser.NextExpression() {
		node := parser.Expression()
		switch node.Kind {
		case unstable.ArrayTable:
			path, line := r.keyOf(nil, node)
			return r.at(line, path, errors.New("double brackets are not used here; a table is written [pet.ID]"))
		case unstable.Table:
			var line int
			table, line = r.keyOf(nil, node)
			if ignored = canonical(table[0]) != "pet" || len(table) > 2; ignored {
				r.warn(line, table, unknownTable(table))
			}
		case unstable.KeyValue:
			if !ignored {
				r.fail(r.assign(table, node))
			}
		}
	}
	if fault, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		// The highlight is a slice of the text, so capacities give its offset.
		return r.syntaxError(table, cap(r.text)-cap(fault.Highlight), fault.Message)
	}
	return parser.Error()
}

func (r *reader) keyOf(table []string, node *unstable.Node) (path []string, line int) {
	path = slices.Clone(table)
	offset := 0
	for parts := node.Key(); parts.Next(); {
		path = append(path, string(parts.Node().Data))
		offset = int(parts.Node().Raw.Offset)
	}
	return path, r.lineAt(offset)
}

func (r *reader) lineAt(offset int) int { return 1 + bytes.Count(r.text[:offset], []byte("\n")) }

func (r *reader) assign(table []string, node *unstable.Node) error {
	path, line := r.keyOf(table, node)
	value, name := node.Value(), canonical(path[len(path)-1])
	underPet := canonical(path[0]) == "pet"
	general, perPet := findKey(r.general, name), findKey(r.perPet, name)

	var err error
	switch {
	case underPet && len(path) <= 2 && value.Kind == unstable.InlineTable:
		for entries := value.Children(); entries.Next() && err == nil; {
			err = r.assign(path, entries.Node())
		}
		return err
	case len(path) == 1 && general != nil:
		if err = r.once(name, line); err == nil {
			err = general.set(&r.config, value)
		}
	case underPet && len(path) == 3 && PackOf(path[1]) != path[1]:
		r.warn(line, path, "ignored; all companions of a pack share one table, so write [pet."+excerpt(PackOf(path[1]))+"]")
	case underPet && len(path) == 3 && perPet != nil:
		err = r.assignPet(strings.ToLower(strings.TrimSpace(path[1])), perPet, value, line)
	case perPet != nil:
		r.warn(line, path, "ignored; it belongs in a [pet.ID] table, such as [pet.mochi]")
	case general != nil:
		r.warn(line, path, "ignored; "+name+" belongs above the first table")
	case underPet && len(path) > 1:
		r.warn(line, path, unknownKey(name, keyNames(r.perPet), nil))
	default:
		r.warn(line, path, unknownKey(name, keyNames(r.general), keyNames(r.perPet)))
	}
	if err != nil {
		return r.at(line, path, err)
	}
	return nil
}

func (r *reader) assignPet(id string, k *key[Pet], value *unstable.Node, line int) error {
	if err := checkID(id); err != nil {
		return err
	}
	if err := r.once(id+"/"+k.name, line); err != nil {
		return err
	}
	if r.config.Pet == nil {
		r.config.Pet = map[string]Pet{}
	}
	pet := r.config.Pet[id]
	err := k.set(&pet, value)
	r.config.Pet[id] = pet
	return err
}

func (r *reader) once(name string, line int) error {
	if first, set := r.lineOf[name]; set {
		return fmt.Errorf("already set on line %d; remove one of the two", first)
	}
	r.lineOf[name] = line
	return nil
}

func unknownTable(path []string) string {
	switch {
	case len(path) > 1:
		return "unknown table, ignored; did you mean [pet." + excerpt(path[1]) + "]?"
	case canonical(path[0]) == "pets":
		return "unknown table, ignored; did you mean [pet.ID]?"
	}
	return "unknown table, ignored; general keys need no table, and a companion's keys go in [pet.ID], such as [pet.mochi]"
}

func (r *reader) at(line int, path []string, cause error) error {
	if len(path) == 0 {
		return fmt.Errorf("%s:%d: %w", r.file, line, cause)
	}
	return fmt.Errorf("%s:%d: %s: %w", r.file, line, excerpt(strings.Join(path, ".")), cause)
}

func (r *reader) warn(line int, path []string, message string) {
	r.note(r.at(line, path, errors.New(message)))
}

func (r *reader) fail(err error) {
	if err != nil {
		r.fatal = cmp.Or(r.fatal, err)
		r.note(err)
	}
}

func (r *reader) note(mistake error) {
	switch {
	case len(r.mistakes) < maxMistakes:
		r.mistakes = append(r.mistakes, mistake)
	case len(r.mistakes) == maxMistakes:
		r.mistakes = append(r.mistakes, fmt.Errorf("%s: more mistakes follow", r.file))
	}
}
