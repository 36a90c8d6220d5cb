package manifest

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"mochi/assets/plain"
)

// table hands out the values of one TOML table by type. It notes each fault
// and goes on, so that one check finds them all.
type table struct {
	subject string
	unread  map[string]any
	faults  *[]Fault
}

func newTable(subject string, values map[string]any, faults *[]Fault) *table {
	t := &table{subject: subject, unread: make(map[string]any, len(values)), faults: faults}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		folded := fold(key)
		if t.has(folded) {
			t.fail("%q is given twice", folded)
		}
		t.unread[folded] = values[key]
	}
	return t
}

func fold(s string) string { return strings.ToLower(strings.TrimSpace(s)) }

func (t *table) fail(format string, args ...any) {
	*t.faults = append(*t.faults, Fault{File: FileName, Subject: t.subject, Cause: fmt.Sprintf(format, args...)})
}

func (t *table) warn(format string, args ...any) {
	t.fail(format, args...)
	(*t.faults)[len(*t.faults)-1].Warning = true
}

func (t *table) has(key string) bool {
	_, ok := t.unread[key]
	return ok
}

// take removes key and returns its value, if that has the wanted type.
func take[T any](t *table, key, wanted string) T {
	raw, given := t.unread[key]
	delete(t.unread, key)
	value, ok := raw.(T)
	if given && !ok {
		t.fail("%s must be %s", key, wanted)
	}
	return value
}

func (t *table) text(key string) string { return take[string](t, key, "text in quotes") }

func (t *table) flag(key string) bool { return take[bool](t, key, "true or false, without quotes") }

func asNumber(raw any, low, high int) (float64, bool) {
	n, ok := raw.(float64)
	if whole, isWhole := raw.(int64); isWhole {
		n, ok = float64(whole), true
	}
	return n, ok && n >= float64(low) && n <= float64(high)
}

func (t *table) number(key string, high int) float64 {
	if !t.has(key) {
		return 0
	}
	n, ok := asNumber(take[any](t, key, ""), 0, high)
	if !ok {
		t.fail("%s must be a number from 0 to %d", key, high)
		return 0
	}
	return n
}

func (t *table) whole(key string, low, high int) int {
	if !t.has(key) {
		return 0
	}
	n, ok := asNumber(take[any](t, key, ""), low, high)
	if !ok || n != math.Trunc(n) {
		t.fail("%s must be a whole number from %d to %d, without quotes", key, low, high)
		return 0
	}
	return int(n)
}

// wholes reads a list; a lone number counts as a list of one.
func (t *table) wholes(key string, low, high int) []int {
	if !t.has(key) {
		return nil
	}
	raw := take[any](t, key, "")
	items, isList := raw.([]any)
	if !isList {
		items = []any{raw}
	}
	if len(items) == 0 || len(items) > MaxFrames {
		t.fail("%s has %d entries; it may have 1 to %d", key, len(items), MaxFrames)
		return nil
	}
	list := make([]int, len(items))
	for i, item := range items {
		n, ok := asNumber(item, low, high)
		if !ok || n != math.Trunc(n) {
			t.fail("%s must hold whole numbers from %d to %d, not %#v", key, low, high, item)
			return nil
		}
		list[i] = int(n)
	}
	return list
}

// pairs reads a list of [x, y]; a lone pair counts as a list of one.
func (t *table) pairs(key string, reach int) []image.Point {
	items, _ := take[any](t, key, "").([]any)
	if len(items) > 0 {
		if _, nested := items[0].([]any); !nested {
			items = []any{items}
		}
	}
	var list []image.Point
	for _, item := range items {
		if pair, _ := item.([]any); len(pair) == 2 {
			x, okX := asNumber(pair[0], -reach, reach)
			y, okY := asNumber(pair[1], -reach, reach)
			if okX && okY && x == math.Trunc(x) && y == math.Trunc(y) {
				list = append(list, image.Pt(int(x), int(y)))
			}
		}
	}
	if len(list) == 0 || len(list) != len(items) {
		t.fail("%s must be [x, y], or a list of such pairs, in whole numbers from %d to %d", key, -reach, reach)
		return nil
	}
	return list
}

// files reads a table of the pack's files by position, such as { 0 = "pop.wav" }.
func (t *table) files(key string) (files map[int]string) {
	const wanted = `a table of positions and files, such as { 0 = "pop.wav" }`
	given := take[map[string]any](t, key, wanted)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		position, err := strconv.Atoi(name)
		text, _ := given[name].(string)
		if text = strings.TrimSpace(text); err != nil || position < 0 || text == "" {
			t.fail("%s must be %s", key, wanted)
			return nil
		}
		if files == nil {
			files = map[int]string{}
		}
		if files[position], err = plain.Local(text); err != nil {
			t.fail("%s: %q %v", key, text, err)
			return nil
		}
	}
	return files
}

// since reports whether a key is given and the pack's format has it. An older
// pack may hold anything under that name, so there it only earns a warning.
func (t *table) since(first, format int, key string) bool {
	if t.has(key) && format < first {
		delete(t.unread, key)
		t.warn("%s is ignored, since it needs format = %d", key, first)
	}
	return t.has(key)
}

// choice reads one of the allowed words. It returns "" if there is none.
func choice[T ~string](t *table, key string, allowed []T) T {
	word := T(fold(t.text(key)))
	if word == "" || slices.Contains(allowed, word) {
		return word
	}
	t.fail("unknown %s %q; use one of %s", key, word, join(allowed))
	return ""
}

func join[T ~string](words []T) string {
	list := make([]string, len(words))
	for i, word := range words {
		list[i] = string(word)
	}
	return strings.Join(list, ", ")
}

// finish warns of the keys that nobody asked for.
func (t *table) finish() {
	for _, key := range slices.Sorted(maps.Keys(t.unread)) {
		t.warn("unknown key %q is ignored", key)
	}
}
