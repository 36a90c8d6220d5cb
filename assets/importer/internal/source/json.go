package source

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

// UnmarshalLoosely passes over values of an unexpected type.
func UnmarshalLoosely[T any](data []byte, into *T) error {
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

// ReadJSON is unmarshalLoosely for a file.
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

// LooseNumber is a number as it is written, in quotes or not. Its user judges it.
type LooseNumber string

func (n *LooseNumber) UnmarshalJSON(data []byte) error {
	if string(data) != "null" {
		*n = LooseNumber(strings.Trim(string(data), `"`))
	}
	return nil
}

// Value is 0 for what is no number.
func (n LooseNumber) Value() float64 {
	value, _ := strconv.ParseFloat(string(n), 64)
	return value
}
