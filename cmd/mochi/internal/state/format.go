package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/behavior/terrain"
)

const (
	currentFormat = 3
	maxFileSize   = 1 << 20
	maxCount      = 1_000_000_000 // leaves room to count on in 32 bits
)

// document is the content of the file, and a snapshot of a State.
type document struct {
	Format       int                   `json:"format"`
	Introduced   bool                  `json:"introduced,omitzero"`
	Out          []string              `json:"out,omitzero"`
	Sound        behavior.Switch       `json:"sound,omitzero"`
	Pets         map[string]Pet        `json:"pets,omitempty"`
	Config       configured            `json:"config"`
	OtherConfigs map[string]configured `json:"other_configs,omitempty"`

	configOut []string
}

func (s *State) snapshot() document {
	doc := document{
		Format: currentFormat, Introduced: s.Introduced, Out: slices.Clone(s.Out), Sound: s.Sound, Pets: map[string]Pet{},
		Config: s.configs[""], OtherConfigs: maps.Clone(s.configs), configOut: s.configOut,
	}
	delete(doc.OtherConfigs, "")
	for id, pet := range s.Pets {
		if *pet != (Pet{}) && !pet.Offspring {
			doc.Pets[id] = *pet
		}
	}
	return doc
}

func (doc document) state() *State {
	s := &State{Introduced: doc.Introduced, Out: slices.Clone(doc.Out), Sound: doc.Sound, Pets: map[string]*Pet{}, configs: map[string]configured{}}
	maps.Copy(s.configs, doc.OtherConfigs)
	s.configs[""] = doc.Config
	for id, pet := range doc.Pets {
		s.Pets[id] = &pet
	}
	return s
}

func (doc document) encode() []byte {
	doc.Format = currentFormat
	data, err := json.MarshalIndent(doc, "", "  ")
	if err != nil {
		panic(err) // strings, finite numbers and booleans always encode
	}
	return append(data, '\n')
}

type newerFormatError struct{ format json.Number }

func (e newerFormatError) Error() string {
	return fmt.Sprintf("has format %.20s, and this Mochi reads formats up to %d", e.format, currentFormat)
}

// decode always gives a safe document; beside an error it holds what could be salvaged.
func decode(data []byte) (doc document, err error) {
	data = plain.UTF8(data)
	// The format is read alone first, since a newer file may have any shape.
	var header struct {
		Format json.Number `json:"format"`
	}
	if err := json.Unmarshal(data, &header); err != nil {
		return doc, errors.New("it is not a state file in valid JSON")
	}
	switch format, _ := header.Format.Float64(); {
	case format > currentFormat:
		return doc, newerFormatError{header.Format}
	case format < 1:
		return doc, errors.New("it names no known format")
	}

	err = json.Unmarshal(data, &doc) // goes on after a value of the wrong type
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%.80q holds the wrong kind of value", wrong.Field)
	}
	if !slices.Contains(behavior.Values(behavior.OptionSound), doc.Sound) {
		doc.Sound = ""
	}
	listed := map[string]bool{"": true}
	doc.Out = slices.DeleteFunc(doc.Out, func(id string) bool {
		again := listed[id]
		listed[id] = true
		return again || len(id) > behavior.MaxNameLength+len(":64")
	})
	for id, pet := range doc.Pets {
		pet.makeSafe()
		pet.upgrade(doc.Format)
		doc.Pets[id] = pet
	}
	maps.DeleteFunc(doc.Pets, func(_ string, pet Pet) bool { return pet == Pet{} })
	return doc, err
}

func (p *Pet) makeSafe() {
	if p.Size != 0 {
		p.Size = clamp(p.Size, behavior.MinSize, behavior.MaxSize)
	}
	p.BondPoints = clamp(p.BondPoints, 0, maxCount)
	p.SecondsOnScreen = clamp(p.SecondsOnScreen, 0, maxCount)
	p.Place, p.Home = p.Place.safe(), p.Home.safe()
}

func (p *Place) safe() *Place {
	if p == nil || min(p.Width, p.Height) <= 0 || max(p.Width, p.Height) > behavior.MaxCoordinate {
		return nil
	}
	// A canvas may overhang its output, so the feet may lie a little outside.
	const beyond = behavior.MaxSize
	p.X, p.Y = clamp(p.X, -beyond, p.Width+beyond), clamp(p.Y, -beyond, p.Height+beyond)
	return p
}

// Format 1 had one place and no hold. Its default place was this far from the bottom right corner.
const formerInset, formerLift = 130, 12

// upgrade converts what format 1 saved. Files of format 2 may still have such a place, if its pet has not moved since.
func (p *Pet) upgrade(format int) {
	if at := p.Place; format == 1 && at != nil && at.X == at.Width-formerInset && at.Y == at.Height-formerLift {
		p.Place = nil // nobody chose it
	}
	if p.Home == nil && p.Place != nil && p.Place.Hold == "" {
		p.Home = p.Place
	}
	for _, at := range []*Place{p.Place, p.Home} {
		switch {
		case at == nil || at.Hold != "":
		case at.Y == at.Height-formerLift:
			at.Y, at.Hold = at.Height, terrain.HoldFloor
		default:
			at.Hold = terrain.HoldNothing // a point that is exactly on an edge takes hold there
		}
	}
}

func clamp(n, low, high int) int { return max(low, min(n, high)) }
