package state

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"mochi/behavior"
	"mochi/cmd/mochi/internal/config"
)

// maxConfigs keeps a script that makes a new config for each run from filling the file.
const maxConfigs = 16

// configured is the config that the choices were made under. Keeping it shows
// an edit even if it was made while Mochi was not running.
type configured struct {
	Out    []string                 `json:"pets,omitzero"`
	Size   int                      `json:"size,omitzero"`
	Output string                   `json:"output,omitzero"`
	Home   behavior.Spot            `json:"home,omitzero"`
	HomeAt *float64                 `json:"home_at,omitzero"`
	Pet    map[string]configuredPet `json:"pet,omitzero"`
}

type configuredPet struct {
	Size         int           `json:"size,omitzero"`
	Output       string        `json:"output,omitzero"`
	Home         behavior.Spot `json:"home,omitzero"`
	HomeAt       *float64      `json:"home_at,omitzero"`
	Gravity      *bool         `json:"gravity,omitzero"`
	StayPut      *bool         `json:"stay_put,omitzero"`
	ClickThrough *bool         `json:"click_through,omitzero"`
	Count        int           `json:"count,omitzero"`
}

func configuredBy(c config.Config) configured {
	now := configured{Out: c.Pets, Output: c.Output, Home: c.Home, HomeAt: c.HomeAt}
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

// Reconcile makes the latest change win: it clears each choice whose key has
// been edited since the same file was last seen, in this run or an earlier one.
// Defaults that stand in for a missing or broken file are no edit, and neither
// is the first sight of a file other than the usual one. It gives the companions
// whose home was edited.
func (s *State) Reconcile(c config.Config) (rehomed []string) {
	s.configOut = c.Out()
	before, seen := s.configs[c.OtherFile]
	now := configuredBy(c)
	if !seen && c.OtherFile != "" {
		before = now
	}
	if !c.FromFile {
		now = before
	}
	s.note(c.OtherFile, now)

	if !reflect.DeepEqual(before.Out, now.Out) {
		s.Out = nil
	}
	for _, id := range slices.Clone(s.Out) {
		if before.of(id).Count != now.of(id).Count {
			s.recount(config.PackOf(id), c)
		}
	}
	for id, pet := range s.Pets {
		was, is := before.of(id), now.of(id)
		if was.Size != is.Size {
			pet.Size = 0
		}
		// One that is where the new key wants it, or is wanted nowhere, need not move.
		for _, place := range []**Place{&pet.Place, &pet.Home} {
			if was.Output != is.Output && is.Output != "" && *place != nil && !strings.EqualFold((*place).Output, is.Output) {
				*place = nil
			}
		}
		if was.Home != is.Home || differ(was.HomeAt, is.HomeAt) {
			pet.Place, pet.Home = nil, nil
			rehomed = append(rehomed, id)
		}
		clearIfEdited(&pet.Gravity, was.Gravity, is.Gravity)
		clearIfEdited(&pet.StayPut, was.StayPut, is.StayPut)
		clearIfEdited(&pet.ClickThrough, was.ClickThrough, is.ClickThrough)
	}
	slices.Sort(rehomed)
	return rehomed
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

func differ[T comparable](a, b *T) bool { return (a == nil) != (b == nil) || a != nil && *a != *b }

func clearIfEdited(choice **bool, was, is *bool) {
	if differ(was, is) {
		*choice = nil
	}
}
