package wl

import (
	"bytes"
	"strconv"

	"golang.org/x/sys/unix"

	"mochi/wl/protocol"
)

const (
	// maxKeymap is ten times the size of a keymap with four layouts.
	maxKeymap = 1 << 20
	// xkbOffset is what XKB adds to the codes of wl_keyboard.key.
	xkbOffset = 8
)

// menuKeys has XKB's name and number for each symbol, and the evdev code of its usual key.
var menuKeys = [...]struct {
	key    Key
	name   string
	symbol uint64
	evdev  uint32
}{
	{KeyUp, "Up", 0xff52, 103},
	{KeyUp, "KP_Up", 0xff97, 72},
	{KeyDown, "Down", 0xff54, 108},
	{KeyDown, "KP_Down", 0xff99, 80},
	{KeyDown, "Tab", 0xff09, 15},
	{KeyLeft, "Left", 0xff51, 105},
	{KeyLeft, "KP_Left", 0xff96, 75},
	{KeyRight, "Right", 0xff53, 106},
	{KeyRight, "KP_Right", 0xff98, 77},
	{KeyEnter, "Return", 0xff0d, 28},
	{KeyEnter, "KP_Enter", 0xff8d, 96},
	{KeyEnter, "space", 0x20, 57},
	{KeyEscape, "Escape", 0xff1b, 1},
}

// keymap gives, by key code, what a key means to the menu in each layout, with
// no modifier held. It has only the keys that mean something.
type keymap map[uint32][]Key

// noKey fills a layout in which a key means nothing.
const noKey Key = -1

func (m keymap) find(code, layout uint32) (_ Key, known bool) {
	keys := m[code]
	if len(keys) == 0 {
		return noKey, false
	}
	key := keys[layout%uint32(len(keys))] // XKB wraps a layout that a key lacks
	return key, key != noKey
}

// readKeymap closes fd. With no keymap to go by, the codes are evdev's.
func readKeymap(format uint32, fd int, size uint32) keymap {
	defer unix.Close(fd)
	if format == protocol.KeyboardKeymapFormatXkbV1 && size <= maxKeymap {
		text := make([]byte, size)
		if n, err := unix.Pread(fd, text, 0); err == nil {
			if m := parseKeymap(text[:n]); m != nil {
				return m
			}
		}
	}
	m := keymap{}
	for _, k := range menuKeys {
		m[k.evdev] = []Key{k.key}
	}
	return m
}

// parseKeymap reads what libxkbcommon writes, which has no includes or comments.
// It gives nil for anything else.
func parseKeymap(text []byte) keymap {
	codes, symbols := section(text, "xkb_keycodes"), section(text, "xkb_symbols")
	if len(codes) == 0 || len(symbols) == 0 {
		return nil
	}
	m := keymap{}
	for statement := range bytes.SplitSeq(symbols, []byte(";")) {
		head, body, _ := bytes.Cut(statement, []byte(">"))
		verb, name, _ := bytes.Cut(head, []byte("<"))
		if !bytes.HasSuffix(bytes.TrimSpace(verb), []byte("key")) {
			continue
		}
		if keys := parseLayouts(body); keys != nil {
			if code, found := findCode(codes, name); found {
				m[code] = keys
			}
		}
	}
	return m
}

// section gives the text from a section's opening brace to the next section.
func section(text []byte, name string) []byte {
	_, text, _ = bytes.Cut(text, []byte(name))
	_, text, _ = bytes.Cut(text, []byte("{"))
	text, _, _ = bytes.Cut(text, []byte("xkb_"))
	return text
}

// findCode reads `<ESC> = 9;`.
func findCode(codes, name []byte) (code uint32, found bool) {
	_, rest, _ := bytes.Cut(codes, []byte("<"+string(name)+">"))
	rest, _, _ = bytes.Cut(rest, []byte(";"))
	number, err := strconv.ParseUint(string(bytes.Trim(rest, " \t=")), 10, 32)
	return uint32(number - xkbOffset), err == nil
}

// parseLayouts reads `{ [ a, A ] }` or `{ type[1]= "X", symbols[1]= [ a, A ], symbols[2]= [ b ] }`,
// and gives nil for a key that the menu has no use for.
func parseLayouts(body []byte) []Key {
	if !bytes.Contains(body, []byte("symbols[")) {
		if key := firstLevel(body); key != noKey {
			return []Key{key}
		}
		return nil
	}
	var keys []Key
	useful := false
	for _, layout := range bytes.Split(body, []byte("symbols["))[1:] {
		key := firstLevel(layout)
		keys, useful = append(keys, key), useful || key != noKey
	}
	if !useful {
		return nil
	}
	return keys
}

// firstLevel looks up the first symbol of the first list in text.
func firstLevel(text []byte) Key {
	_, text, _ = bytes.Cut(text, []byte("["))
	if end := bytes.IndexAny(text, ",]"); end >= 0 {
		text = bytes.TrimSpace(text[:end])
	}
	var symbol uint64
	if digits, numeric := bytes.CutPrefix(text, []byte("0x")); numeric { // as newer versions write them
		symbol, _ = strconv.ParseUint(string(digits), 16, 32)
	}
	for _, k := range menuKeys {
		if k.symbol == symbol || k.name == string(text) {
			return k.key
		}
	}
	return noKey
}
