package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
)

// UnmarshalLoosely passes over values of an unexpected type.
func UnmarshalLoosely[T any](data []byte, into *T) error {
	data = plain.UTF8(data)
	err := json.Unmarshal(data, into)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		return nil
	} else if syntax, broken := errors.AsType[*json.SyntaxError](err); broken {
		at := max(int(syntax.Offset)-1, 0)
		cause := cmp.Or(manifest.Stray(data, at), syntax.Error())
		return cmp.Or(impostor(data), fmt.Errorf("line %d: not valid JSON: %s", 1+bytes.Count(data[:at], []byte("\n")), cause))
	}
	return err
}

// ReadJSON is UnmarshalLoosely for a file.
func ReadJSON[T any](s *Source, file string, into *T) error {
	return s.WithAll(file, MaxTextBytes, func(data []byte) error { return UnmarshalLoosely(data, into) })
}

// LooseInt also reads 16.0 and "16", as other exporters write them. It is
// narrow so that no arithmetic on it can overflow.
type LooseInt int32

func (n *LooseInt) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 64)
	if string(data) != "null" && (err != nil || !(math.Abs(value) <= math.MaxInt32)) {
		return fmt.Errorf("%.20s is not a usable number", data)
	}
	*n = LooseInt(value)
	return nil
}

// Texts is a text or a number, an object that holds one under a usual key, or a list of those.
type Texts []string

func (t *Texts) UnmarshalJSON(data []byte) error {
	var text string
	var number json.Number
	var object struct{ Name, SPDX, ID, Type, Author, URL, File, Files Texts }
	var list []Texts
	if bytes.Count(data, []byte("["))+bytes.Count(data, []byte("{")) > 64 || len(data) > 16<<10 { // each level reads all below it again
		return nil
	}
	// What does not fit stays empty.
	_, _, _, _ = json.Unmarshal(data, &text), json.Unmarshal(data, &number), json.Unmarshal(data, &object), json.Unmarshal(data, &list)
	*t = FirstOf(object.Name, object.SPDX, object.ID, object.Type, object.Author, object.URL, object.File, object.Files, slices.Concat(list...))
	if text = cmp.Or(text, string(number)); text != "" {
		*t = Texts{text}
	}
	return nil
}

func (t Texts) String() string { return strings.Join(t, ", ") }

// FirstOf gives the first that is not empty.
func FirstOf(all ...Texts) Texts {
	return all[max(slices.IndexFunc(all, func(t Texts) bool { return len(t) > 0 }), 0)]
}
