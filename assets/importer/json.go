package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
)

// unmarshalLoosely passes over values of an unexpected type.
func unmarshalLoosely[T any](data []byte, into *T) error {
	data = plain.UTF8(data)
	err := json.Unmarshal(data, into)
	if mistyped := (*json.UnmarshalTypeError)(nil); err == nil || errors.As(err, &mistyped) {
		return nil
	}
	if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
		at := max(int(syntax.Offset)-1, 0)
		cause := cmp.Or(manifest.Stray(data, at), syntax.Error())
		return cmp.Or(impostor(data), fmt.Errorf("line %d: not valid JSON: %s", 1+bytes.Count(data[:at], []byte("\n")), cause))
	}
	return err
}

// looseInt also reads 16.0 and "16", as other exporters write them. It is
// narrow so that no arithmetic on it can overflow.
type looseInt int32

func (n *looseInt) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 64)
	if string(data) != "null" && (err != nil || !(math.Abs(value) <= math.MaxInt32)) {
		return fmt.Errorf("%.20s is not a usable number", data)
	}
	*n = looseInt(value)
	return nil
}

// looseNumber is a number as it is written, in quotes or not. Its user judges it.
type looseNumber string

func (n *looseNumber) UnmarshalJSON(data []byte) error {
	if string(data) != "null" {
		*n = looseNumber(strings.Trim(string(data), `"`))
	}
	return nil
}

// value is 0 for what is no number.
func (n looseNumber) value() float64 {
	value, _ := strconv.ParseFloat(string(n), 64)
	return value
}

// credit is a name that may also be written as an object, or as a list of either.
type credit string

func (c *credit) UnmarshalJSON(data []byte) error {
	var text string
	var object struct{ Name, SPDX, ID, Type, Author, URL string }
	var list []json.RawMessage
	// At most one of these fits.
	_, _, _ = json.Unmarshal(data, &text), json.Unmarshal(data, &object), json.Unmarshal(data, &list)
	var names []string
	for _, item := range first(list, 16) {
		if one := credit(""); item[0] != '[' && one.UnmarshalJSON(item) == nil && one != "" {
			names = append(names, string(one))
		}
	}
	*c = credit(cmp.Or(text, object.Name, object.SPDX, object.ID, object.Type, object.Author, object.URL, strings.Join(names, ", ")))
	return nil
}
