package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"

	"mochi/behavior"
)

// A key stores its value in a T, or says what is wrong with the value.
type key[T any] struct {
	name string
	set  func(into *T, value *unstable.Node) error
}

func generalKeys() []key[Config] {
	type node = unstable.Node
	return []key[Config]{
		{"ambient", func(c *Config, v *node) error {
			return setWord(&c.Ambient, v, behavior.Calm, behavior.Lively, behavior.AmbientOff)
		}},
		{"pets", func(c *Config, v *node) error { return setPets(&c.Pets, v) }},
		{"size", func(c *Config, v *node) error { c.SizeGiven = true; return setSize(&c.Size, v) }},
		{"output", func(c *Config, v *node) error { return setOutput(&c.Output, v) }},
		{"bond", func(c *Config, v *node) error { return setSwitch(&c.Bond, v) }},
		{"hide_on_fullscreen", func(c *Config, v *node) error { return setSwitch(&c.HideOnFullscreen, v) }},
		{"tray", func(c *Config, v *node) error { return setSwitch(&c.Tray, v) }},
		{"notifications", func(c *Config, v *node) error { return setSwitch(&c.Notifications, v) }},
		{"away", func(c *Config, v *node) error { return setSwitch(&c.Away, v) }},
		{"music", func(c *Config, v *node) error { return setSwitch(&c.Music, v) }},
		{"screen_sharing", func(c *Config, v *node) error { return setSwitch(&c.ScreenSharing, v) }},
		{"theme", func(c *Config, v *node) error { return setWord(&c.Theme, v, ThemeAuto, ThemeLight, ThemeDark) }},
		{"reduced_motion", func(c *Config, v *node) error {
			if word(v) != "auto" && setChoice(&c.ReducedMotion, v) != nil {
				return wrongValue(v, `true, false or "auto"`)
			}
			return nil
		}},
	}
}

func petKeys() []key[Pet] {
	type node = unstable.Node
	return []key[Pet]{
		{"size", func(p *Pet, v *node) error { return setSize(&p.Size, v) }},
		{"output", func(p *Pet, v *node) error { return setOutput(&p.Output, v) }},
		{"gravity", func(p *Pet, v *node) error { return setChoice(&p.Gravity, v) }},
		{"stay_put", func(p *Pet, v *node) error { return setChoice(&p.StayPut, v) }},
		{"click_through", func(p *Pet, v *node) error { return setChoice(&p.ClickThrough, v) }},
	}
}

func findKey[T any](keys []key[T], name string) *key[T] {
	for i := range keys {
		if keys[i].name == name {
			return &keys[i]
		}
	}
	return nil
}

func keyNames[T any](keys []key[T]) []string {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.name
	}
	return names
}

// word is a single value in lower case, quoted or not. It is empty for a list or a table.
func word(v *unstable.Node) string {
	return strings.ToLower(strings.TrimSpace(string(v.Data)))
}

func wrongValue(v *unstable.Node, wanted string) error {
	shown := excerpt(string(v.Data))
	switch v.Kind {
	case unstable.Array:
		shown = "a list"
	case unstable.InlineTable:
		shown = "a table"
	case unstable.String:
		shown = fmt.Sprintf("%.80q", v.Data)
	}
	return fmt.Errorf("%s is not allowed; use %s", shown, wanted)
}

func setSwitch(into *bool, v *unstable.Node) error {
	switch word(v) {
	case "true", "on", "yes":
		*into = true
	case "false", "off", "no":
		*into = false
	default:
		return wrongValue(v, "true or false")
	}
	return nil
}

func setChoice(into **bool, v *unstable.Node) error {
	*into = new(bool)
	return setSwitch(*into, v)
}

func setWord[S ~string](into *S, v *unstable.Node, a, b, c S) error {
	if w := S(word(v)); w == a || w == b || w == c {
		*into = w
		return nil
	}
	return wrongValue(v, fmt.Sprintf("%q, %q or %q", a, b, c))
}

func setSize(into *int, v *unstable.Node) error {
	size, err := strconv.ParseFloat(word(v), 64)
	if v.Kind == unstable.Integer {
		var whole int64
		whole, err = strconv.ParseInt(word(v), 0, 64)
		size = float64(whole)
	}
	if err != nil || size < behavior.MinSize || size > behavior.MaxSize || size != float64(int(size)) {
		return wrongValue(v, fmt.Sprintf("a whole number from %d to %d", behavior.MinSize, behavior.MaxSize))
	}
	*into = int(size)
	return nil
}

func setOutput(into *string, v *unstable.Node) error {
	name := strings.TrimSpace(string(v.Data))
	if v.Kind != unstable.String || len(name) > behavior.MaxNameLength || name != printable(name) {
		return wrongValue(v, `an output's name in quotes, such as "DP-1"; "mochi doctor" lists them`)
	}
	*into = name
	return nil
}

const maxPets = 64

func setPets(into *[]string, v *unstable.Node) error {
	*into = []string{}
	if v.Kind != unstable.Array {
		return addPet(into, v)
	}
	for items := v.Children(); items.Next(); {
		if err := addPet(into, items.Node()); err != nil {
			return err
		}
	}
	return nil
}

func addPet(into *[]string, v *unstable.Node) error {
	id := word(v)
	switch {
	case v.Kind != unstable.String || checkID(id) != nil:
		return wrongValue(v, `a list of pack ids, such as ["mochi", "ember"]`)
	case slices.Contains(*into, id):
	case len(*into) == maxPets:
		return fmt.Errorf("the list is too long; the limit is %d", maxPets)
	default:
		*into = append(*into, id)
	}
	return nil
}

// checkID refuses only what no pack can be called; whether one is installed is not known here.
func checkID(id string) error {
	odd := func(r rune) bool { return r == '/' || r == ',' || !unicode.IsPrint(r) }
	if id == "" || len(id) > behavior.MaxNameLength || strings.ContainsFunc(id, odd) {
		return errors.New(`that is no pack's id; "mochi pack list" shows them`)
	}
	return nil
}
