package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/behavior/mind"
	"mochi/behavior/place"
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
			return setWord(&c.Ambient, v, mind.Calm, mind.Lively, mind.AmbientOff)
		}},
		{"pets", func(c *Config, v *node) error { return setPets(&c.Pets, v) }},
		{"size", func(c *Config, v *node) error { c.SizeGiven = true; return setSize(&c.Size, v) }},
		{"output", func(c *Config, v *node) error { return setOutput(&c.Output, v) }},
		{"home", func(c *Config, v *node) error { return setWord(&c.Home, v, place.HomeNames()...) }},
		{"home_at", func(c *Config, v *node) error { return setShare(&c.HomeAt, v) }},
		{"follow", func(c *Config, v *node) error { return setSwitch(&c.Follow, v) }},
		{"manners", func(c *Config, v *node) error { return setChoice(&c.Manners, v) }},
		{"marks", func(c *Config, v *node) error { return setSwitch(&c.Marks, v) }},
		{"bond", func(c *Config, v *node) error { return setSwitch(&c.Bond, v) }},
		{"hide_on_fullscreen", func(c *Config, v *node) error { return setSwitch(&c.HideOnFullscreen, v) }},
		{"tray", func(c *Config, v *node) error { return setSwitch(&c.Tray, v) }},
		{"notifications", func(c *Config, v *node) error { return setSwitch(&c.Notifications, v) }},
		{"away", func(c *Config, v *node) error { return setSwitch(&c.Away, v) }},
		{"music", func(c *Config, v *node) error { return setSwitch(&c.Music, v) }},
		{"screen_sharing", func(c *Config, v *node) error { return setSwitch(&c.ScreenSharing, v) }},
		{"sound", func(c *Config, v *node) error { return setWord(&c.Sound, v, behavior.Values(behavior.OptionSound)...) }},
		{"volume", func(c *Config, v *node) error {
			share := &c.Volume
			err := setShare(&share, v)
			c.Volume = *share
			return err
		}},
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
		{"home", func(p *Pet, v *node) error { return setWord(&p.Home, v, place.HomeNames()...) }},
		{"home_at", func(p *Pet, v *node) error { return setShare(&p.HomeAt, v) }},
		{"follow", func(p *Pet, v *node) error { return setChoice(&p.Follow, v) }},
		{"gravity", func(p *Pet, v *node) error { return setChoice(&p.Gravity, v) }},
		{"stay_put", func(p *Pet, v *node) error { return setChoice(&p.StayPut, v) }},
		{"click_through", func(p *Pet, v *node) error { return setChoice(&p.ClickThrough, v) }},
		{"count", func(p *Pet, v *node) error { return setWhole(&p.Count, v, 1, behavior.MaxCompanions) }},
		{"multiply", func(p *Pet, v *node) error { return setWhole(&p.Multiply, v, 0, behavior.MaxCompanions) }},
	}
}

// KeyList names every key, for the help.
func KeyList() string {
	list := func(names []string) (text string) {
		for row := range slices.Chunk(names, 6) {
			text += "\n  " + strings.Join(row, "  ")
		}
		return text
	}
	return "General keys:" + list(keyNames(generalKeys())) + "\n\nKeys in a [pet.ID] table:" + list(keyNames(petKeys())) +
		"\n\n\"man 5 mochi-config\" explains them."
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

func setWord[S ~string](into *S, v *unstable.Node, words ...S) error {
	if w := S(strings.NewReplacer("_", "-", " ", "-").Replace(word(v))); slices.Contains(words, w) {
		*into = w
		return nil
	}
	var others []string
	for _, w := range words[:len(words)-1] {
		others = append(others, strconv.Quote(string(w)))
	}
	return wrongValue(v, fmt.Sprintf("%s or %q", strings.Join(others, ", "), words[len(words)-1]))
}

func setSize(into *int, v *unstable.Node) error {
	return setWhole(into, v, behavior.MinSize, behavior.MaxSize)
}

func setWhole(into *int, v *unstable.Node, least, most int) error {
	n, err := strconv.ParseFloat(word(v), 64)
	if v.Kind == unstable.Integer {
		var whole int64
		whole, err = strconv.ParseInt(word(v), 0, 64)
		n = float64(whole)
	}
	if err != nil || n < float64(least) || n > float64(most) || n != float64(int(n)) {
		return wrongValue(v, fmt.Sprintf("a whole number from %d to %d", least, most))
	}
	*into = int(n)
	return nil
}

func setShare(into **float64, v *unstable.Node) error {
	number, percent := strings.CutSuffix(word(v), "%")
	share, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if percent {
		share /= 100
	}
	if inRange := share >= 0 && share <= 1; err != nil || !inRange {
		return wrongValue(v, "a number from 0 to 1, such as 0.25")
	}
	*into = &share
	return nil
}

func setOutput(into *string, v *unstable.Node) error {
	name := strings.TrimSpace(string(v.Data))
	if v.Kind != unstable.String || len(name) > behavior.MaxNameLength || name != plain.Text(name) {
		return wrongValue(v, `an output's name in quotes, such as "DP-1"; "mochi doctor" lists them`)
	}
	*into = name
	return nil
}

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
	case len(*into) == behavior.MaxCompanions:
		return fmt.Errorf("the list is too long; the limit is %d", behavior.MaxCompanions)
	default:
		*into = append(*into, id)
	}
	return nil
}

// checkID refuses only what no pack can be called; whether one is installed is not known here.
func checkID(id string) error {
	if id == "" || len(id) > behavior.MaxNameLength || strings.ContainsAny(id, "/,") || id != plain.Text(id) {
		return errors.New(`that is not a pack's id; "mochi pack list" shows them`)
	}
	return nil
}
