// Package state keeps what Mochi remembers between runs: who is out, where,
// their Bond, and the choices made in the menu or on the command line.
package state

import (
	"cmp"
	"image"
	"slices"
	"time"

	"mochi/behavior"
	"mochi/behavior/place"
	"mochi/behavior/routine"
	"mochi/behavior/terrain"
	"mochi/cmd/mochi/internal/config"
)

// State belongs to one goroutine.
type State struct {
	Out   []string // nil: no choice made
	Pets  map[string]*Pet
	Sound behavior.Switch // empty: no choice made
	// Introduced is false only on the very first start.
	Introduced bool

	configs   map[string]configured // by config.Config.OtherFile
	configOut []string              // who is out while Out is nil
}

// Pet is what is remembered of one companion, whether or not its pack is installed.
// The Bond and the diary of a species are in the entry of its first companion. Snapshots share
// what the fields point to, so that is replaced and never changed.
type Pet struct {
	Place           *Place         `json:"place,omitzero"` // nil: at its configured home
	Home            *Place         `json:"home,omitzero"`  // where the user last put it
	Size            int            `json:"size,omitzero"`  // 0: no choice
	Gravity         *bool          `json:"gravity,omitzero"`
	StayPut         *bool          `json:"stay_put,omitzero"`
	ClickThrough    *bool          `json:"click_through,omitzero"`
	BondPoints      int            `json:"bond_points,omitzero"`
	SecondsOnScreen int            `json:"seconds_on_screen,omitzero"`
	Diary           *routine.Diary `json:"diary,omitzero"`

	// Offspring says that a routine brought it out. Nothing of it is saved.
	Offspring bool `json:"-"`
}

// Place is where a companion's feet were, relative to an output of the given size.
type Place struct {
	Output string       `json:"output"`
	X      int          `json:"x"`
	Y      int          `json:"y"`
	Width  int          `json:"width"`
	Height int          `json:"height"`
	Hold   terrain.Hold `json:"hold,omitzero"`
}

// Settings is what holds for one companion, from its choices and the config.
type Settings struct {
	Size                          int
	Output                        string
	Gravity                       *bool // nil: the pack's
	StayPut, ClickThrough, Follow bool
	Home                          place.Home
	Multiply                      int
}

// Pet gives the entry for id, and creates it if need be. One more of a kind
// starts out with the size and gravity of the first.
func (s *State) Pet(id string) *Pet {
	if s.Pets == nil {
		s.Pets = map[string]*Pet{}
	}
	if s.Pets[id] == nil {
		first := cmp.Or(s.Pets[config.PackOf(id)], &Pet{})
		s.Pets[id] = &Pet{Size: first.Size, Gravity: first.Gravity}
	}
	return s.Pets[id]
}

// Knows reports whether anything is remembered of that companion.
func (s *State) Knows(id string) bool { return s.Pets[id] != nil && *s.Pets[id] != (Pet{}) }

// Recall gives a companion's own places, and the Bond and the diary of its species.
func (s *State) Recall(id string) behavior.Memory {
	kind, own := s.Pet(config.PackOf(id)), s.Pet(id)
	return behavior.Memory{
		Place: own.Place.recall(), Home: own.Home.recall(),
		BondPoints: kind.BondPoints, OnScreen: time.Duration(kind.SecondsOnScreen) * time.Second,
		Diary: *cmp.Or(kind.Diary, &routine.Diary{}),
	}
}

func (p *Place) recall() *place.Place {
	if p == nil {
		return nil
	}
	return &place.Place{Output: p.Output, Feet: image.Pt(p.X, p.Y), Extent: image.Pt(p.Width, p.Height), Hold: p.Hold}
}

// Remember is the reverse of Recall. Bond never goes down.
func (s *State) Remember(id string, memory behavior.Memory) {
	kind, own := s.Pet(config.PackOf(id)), s.Pet(id)
	kind.BondPoints = max(kind.BondPoints, memory.BondPoints)
	kind.SecondsOnScreen = max(kind.SecondsOnScreen, int(memory.OnScreen/time.Second))
	if memory.Diary.Met != 0 {
		kind.Diary = &memory.Diary
	}
	own.Place, own.Home = placeOf(memory.Place), placeOf(memory.Home)
}

func placeOf(p *place.Place) *Place {
	if p == nil {
		return nil
	}
	return &Place{Output: p.Output, X: p.Feet.X, Y: p.Feet.Y, Width: p.Extent.X, Height: p.Extent.Y, Hold: p.Hold}
}

// Wanted tells who is out, by the user's choice or else by the config.
func (s *State) Wanted(c config.Config) []string {
	if s.Out != nil {
		return slices.Clone(s.Out)
	}
	return c.Out()
}

// Settings gives a companion's choices, with the config where it has made none.
func (s *State) Settings(c config.Config, id string) Settings {
	chosen, keys, table := s.Pet(id), configuredBy(c).of(id), c.Table(id)
	return Settings{
		Size:         cmp.Or(chosen.Size, keys.Size, behavior.DefaultSize),
		Output:       keys.Output,
		Gravity:      cmp.Or(chosen.Gravity, keys.Gravity),
		StayPut:      isOn(cmp.Or(chosen.StayPut, keys.StayPut)),
		ClickThrough: isOn(cmp.Or(chosen.ClickThrough, keys.ClickThrough)),
		Follow:       *cmp.Or(table.Follow, &c.Follow),
		Home:         place.Home{Name: keys.Home, At: *cmp.Or(keys.HomeAt, new(0.0)), HasAt: keys.HomeAt != nil},
		Multiply:     table.Multiply,
	}
}

func isOn(choice *bool) bool { return choice != nil && *choice }
