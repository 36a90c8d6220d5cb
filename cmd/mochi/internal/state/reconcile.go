package state

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"mochi/behavior"
	"mochi/behavior/place"
	"mochi/cmd/mochi/internal/config"
)

// These keep a script that writes ever new configs from filling the file.
const (
	maxConfigs = 16
	maxTables  = 256
)

// configured is the keys of a config that compete with choices. The state keeps the value that each key
// had when it was last seen, which shows an edit even if it was made while Mochi was not running.
type configured struct {
	Out    []string                 `json:"pets,omitzero"`
	Size   int                      `json:"size,omitzero"`
	Output string                   `json:"output,omitzero"`
	Home   place.HomeName           `json:"home,omitzero"`
	HomeAt *float64                 `json:"home_at,omitzero"`
	Sound  behavior.Switch          `json:"sound,omitzero"`
	Pet    map[string]configuredPet `json:"pet,omitzero"`
}

type configuredPet struct {
	Size         int            `json:"size,omitzero"`
	Output       string         `json:"output,omitzero"`
	Home         place.HomeName `json:"home,omitzero"`
	HomeAt       *float64       `json:"home_at,omitzero"`
	Gravity      *bool          `json:"gravity,omitzero"`
	StayPut      *bool          `json:"stay_put,omitzero"`
	ClickThrough *bool          `json:"click_through,omitzero"`
	Count        int            `json:"count,omitzero"`
}

func configuredBy(c config.Config) configured {
	now := configured{Out: c.Pets, Output: c.Output, Home: c.Home, HomeAt: c.HomeAt, Sound: c.Sound}
	if c.SizeGiven || c.Size != behavior.DefaultSize {
		now.Size = c.Size
	}
	if len(c.Pet) > 0 {
		now.Pet = map[string]configuredPet{}
	}
	for id, p := range c.Pet {
		now.Pet[id] = configuredPet{p.Size, p.Output, p.Home, p.HomeAt, p.Gravity, p.StayPut, p.ClickThrough, p.Count}
	}
	return now
}

// of gives the keys that apply to one companion: those of its table, else the general ones.
func (c configured) of(id string) configuredPet {
	pet := c.Pet[config.PackOf(strings.ToLower(id))]
	pet.Size = cmp.Or(pet.Size, c.Size)
	pet.Output = cmp.Or(pet.Output, c.Output)
	// The general share is one along the general home's edge.
	if pet.Home == "" {
		pet.Home, pet.HomeAt = c.Home, cmp.Or(pet.HomeAt, c.HomeAt)
	}
	return pet
}

// updated gives the values last seen, once the keys of now have been seen.
func (c configured) updated(now configured) configured {
	if now.Out != nil {
		c.Out = now.Out
	}
	c.Size, c.Output = cmp.Or(now.Size, c.Size), cmp.Or(now.Output, c.Output)
	c.Home, c.HomeAt = cmp.Or(now.Home, c.Home), cmp.Or(now.HomeAt, c.HomeAt)
	c.Sound = cmp.Or(now.Sound, c.Sound)
	tables := maps.Clone(now.Pet)
	for pack, seen := range c.Pet {
		table, given := now.Pet[pack]
		if !given && len(c.Pet) > maxTables {
			continue
		}
		if tables == nil {
			tables = map[string]configuredPet{}
		}
		tables[pack] = configuredPet{
			cmp.Or(table.Size, seen.Size), cmp.Or(table.Output, seen.Output), cmp.Or(table.Home, seen.Home), cmp.Or(table.HomeAt, seen.HomeAt),
			cmp.Or(table.Gravity, seen.Gravity), cmp.Or(table.StayPut, seen.StayPut), cmp.Or(table.ClickThrough, seen.ClickThrough),
			cmp.Or(table.Count, seen.Count),
		}
	}
	c.Pet = tables
	return c
}

// comparedWith gives the values last seen of the keys that apply to a companion now.
// Where its table has lost a key, the general key applies, and is compared with itself.
func (c configured) comparedWith(now configured, id string) configuredPet {
	pack := config.PackOf(strings.ToLower(id))
	seen, table := c.Pet[pack], now.Pet[pack]
	seen.Size, seen.Output = ifGiven(table.Size, seen.Size), ifGiven(table.Output, seen.Output)
	seen.Home, seen.HomeAt = ifGiven(table.Home, seen.Home), ifGiven(table.HomeAt, seen.HomeAt)
	c.Pet = map[string]configuredPet{pack: seen}
	return c.of(id)
}

func ifGiven[T comparable](key, value T) (zero T) {
	if key == zero {
		return zero
	}
	return value
}

// edited reports whether a key is given, with another value than the last one seen.
func edited[T comparable](seen, now T) bool {
	var absent T
	return now != absent && !reflect.DeepEqual(seen, now)
}

// Edits is what the running program has to act on after Reconcile.
type Edits struct {
	Pets    bool     // the pets key was edited
	Rehomed []string // the companions whose home was edited
}

// Reconcile makes the latest change win. It clears each choice whose key has another
// value than it had when it was last seen in the same file, in this run or an earlier one.
// A key that is absent clears nothing, since the file may be half written or misspelt.
// The first sight of a file other than the usual one is no edit either.
func (s *State) Reconcile(c config.Config) (edits Edits) {
	s.configOut = c.Out()
	seen, known := s.configs[c.OtherFile]
	now := configuredBy(c)
	if !known && c.OtherFile != "" {
		seen = now
	}
	s.note(c.OtherFile, seen.updated(now))

	if edits.Pets = now.Out != nil && !reflect.DeepEqual(seen.Out, now.Out); edits.Pets {
		s.Out = nil
	}
	clearIfEdited(&s.Sound, seen.Sound, now.Sound)
	for _, id := range slices.Clone(s.Out) {
		if edited(seen.of(id).Count, now.of(id).Count) {
			s.recount(config.PackOf(id), c)
		}
	}
	for id, pet := range s.Pets {
		was, is := seen.comparedWith(now, id), now.of(id)
		clearIfEdited(&pet.Size, was.Size, is.Size)
		clearIfEdited(&pet.Gravity, was.Gravity, is.Gravity)
		clearIfEdited(&pet.StayPut, was.StayPut, is.StayPut)
		clearIfEdited(&pet.ClickThrough, was.ClickThrough, is.ClickThrough)
		// One that is where the new key wants it need not move.
		for _, place := range []**Place{&pet.Place, &pet.Home} {
			if edited(was.Output, is.Output) && *place != nil && !strings.EqualFold((*place).Output, is.Output) {
				*place = nil
			}
		}
		if edited(was.Home, is.Home) || edited(was.HomeAt, is.HomeAt) {
			pet.Place, pet.Home = nil, nil
			edits.Rehomed = append(edits.Rehomed, id)
		}
	}
	slices.Sort(edits.Rehomed)
	return edits
}

// note records the keys of a file. It makes a new map, since snapshots share the old.
func (s *State) note(file string, keys configured) {
	configs := map[string]configured{"": s.configs[""]}
	if _, seen := s.configs[file]; seen || len(s.configs) < maxConfigs {
		maps.Copy(configs, s.configs)
	}
	configs[file] = keys
	s.configs = configs
}

// recount makes as many of a kind be out as the config says, as far as the limit allows.
func (s *State) recount(pack string, c config.Config) {
	others := slices.DeleteFunc(slices.Clone(s.Out), func(id string) bool { return config.PackOf(id) == pack })
	s.Out = append(others, c.Counted(pack)...)
	s.Out = s.Out[:min(len(s.Out), behavior.MaxCompanions)]
}

func clearIfEdited[T comparable](choice *T, seen, now T) {
	if edited(seen, now) {
		var none T
		*choice = none
	}
}
