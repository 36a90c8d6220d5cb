// Package state keeps what Mochi remembers between runs: who is out, where,
// their Bond, and the choices made in the menu or on the command line.
package state

import (
	"cmp"
	"slices"
	"strings"

	"mochi/behavior"
	"mochi/cmd/mochi/internal/config"
)

// State belongs to one goroutine.
type State struct {
	Out  []string // nil: no choice made
	Pets map[string]*Pet

	configured configured
}

// Pet is what is remembered of one species, whether or not its pack is installed.
type Pet struct {
	Place           *Place `json:"place,omitzero"`
	Size            int    `json:"size,omitzero"` // 0: no choice
	Gravity         *bool  `json:"gravity,omitzero"`
	StayPut         *bool  `json:"stay_put,omitzero"`
	ClickThrough    *bool  `json:"click_through,omitzero"`
	BondPoints      int    `json:"bond_points,omitzero"`
	SecondsOnScreen int    `json:"seconds_on_screen,omitzero"`
}

// Place is where a pet's feet were, relative to an output of the given size.
type Place struct {
	Output string `json:"output"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// Settings is what holds for one pet, from its choices and the config.
type Settings struct {
	Size                  int
	Output                string
	Gravity               *bool // nil: the pack's
	StayPut, ClickThrough bool
}

// configured is the config that the choices were made under. Keeping it shows
// an edit even if it was made while Mochi was not running.
type configured struct {
	Out    []string                 `json:"pets,omitzero"`
	Size   int                      `json:"size,omitzero"`
	Output string                   `json:"output,omitzero"`
	Pet    map[string]configuredPet `json:"pet,omitempty"`
}

type configuredPet struct {
	Size         int    `json:"size,omitzero"`
	Output       string `json:"output,omitzero"`
	Gravity      *bool  `json:"gravity,omitzero"`
	StayPut      *bool  `json:"stay_put,omitzero"`
	ClickThrough *bool  `json:"click_through,omitzero"`
}

func configuredBy(c config.Config) configured {
	now := configured{Out: slices.Clone(c.Pets), Output: c.Output, Pet: map[string]configuredPet{}}
	if c.SizeGiven || c.Size != behavior.DefaultSize {
		now.Size = c.Size
	}
	for id, pet := range c.Pet {
		now.Pet[id] = configuredPet(pet)
	}
	return now
}

// of gives the keys that apply to one pet: those of its table, else the general ones.
func (c configured) of(id string) configuredPet {
	pet := c.Pet[strings.ToLower(id)]
	pet.Size = cmp.Or(pet.Size, c.Size)
	pet.Output = cmp.Or(pet.Output, c.Output)
	return pet
}

// Pet gives the entry for id, and creates it if need be.
func (s *State) Pet(id string) *Pet {
	if s.Pets == nil {
		s.Pets = map[string]*Pet{}
	}
	if s.Pets[id] == nil {
		s.Pets[id] = &Pet{}
	}
	return s.Pets[id]
}

// Reconcile makes the latest change win: it clears each choice whose config
// key has been edited since the last call, in this run or an earlier one.
// Defaults that stand in for a missing or broken file are no edit.
func (s *State) Reconcile(c config.Config) {
	if !c.FromFile {
		return
	}
	before, now := s.configured, configuredBy(c)
	s.configured = now
	if (before.Out == nil) != (now.Out == nil) || !slices.Equal(before.Out, now.Out) {
		s.Out = nil
	}
	for id, pet := range s.Pets {
		was, is := before.of(id), now.of(id)
		if was.Size != is.Size {
			pet.Size = 0
		}
		// A pet that is where the new key wants it, or is wanted nowhere, need not move.
		if was.Output != is.Output && is.Output != "" && pet.Place != nil && !strings.EqualFold(pet.Place.Output, is.Output) {
			pet.Place = nil
		}
		clearIfEdited(&pet.Gravity, was.Gravity, is.Gravity)
		clearIfEdited(&pet.StayPut, was.StayPut, is.StayPut)
		clearIfEdited(&pet.ClickThrough, was.ClickThrough, is.ClickThrough)
	}
}

func clearIfEdited(choice **bool, was, is *bool) {
	if (was == nil) != (is == nil) || isOn(was) != isOn(is) {
		*choice = nil
	}
}

func isOn(choice *bool) bool { return choice != nil && *choice }

// Wanted tells who is out, or nil if neither a choice nor the config says.
func (s *State) Wanted(c config.Config) []string {
	if s.Out != nil {
		return slices.Clone(s.Out)
	}
	return slices.Clone(c.Pets)
}

// Settings gives a pet's choices, with the config where it has made none.
func (s *State) Settings(c config.Config, id string) Settings {
	table := c.Pet[strings.ToLower(id)]
	chosen := cmp.Or(s.Pets[id], &Pet{})
	return Settings{
		Size:         cmp.Or(chosen.Size, table.Size, c.Size, behavior.DefaultSize),
		Output:       cmp.Or(table.Output, c.Output),
		Gravity:      cmp.Or(chosen.Gravity, table.Gravity),
		StayPut:      isOn(cmp.Or(chosen.StayPut, table.StayPut)),
		ClickThrough: isOn(cmp.Or(chosen.ClickThrough, table.ClickThrough)),
	}
}
