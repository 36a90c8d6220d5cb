package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"mochi/behavior"
)

const (
	currentFormat = 1
	maxFileSize   = 1 << 20
	maxOut        = 64
	maxCount      = 1_000_000_000 // leaves room to count on in 32 bits
)

type document struct {
	Format int             `json:"format"`
	Out    []string        `json:"out,omitzero"`
	Pets   map[string]*Pet `json:"pets,omitempty"`
	Config configured      `json:"config"`
}

type newerFormatError struct{ format json.Number }

func (e newerFormatError) Error() string {
	return fmt.Sprintf("has format %.20s, and this Mochi reads format %d", e.format, currentFormat)
}

func encode(s *State) []byte {
	doc := document{Format: currentFormat, Out: s.Out, Pets: map[string]*Pet{}, Config: s.configured}
	for id, pet := range s.Pets {
		if pet != nil && *pet != (Pet{}) {
			doc.Pets[id] = pet
		}
	}
	data, err := json.MarshalIndent(doc, "", "  ")
	if err != nil {
		panic(err) // strings, whole numbers and booleans always encode
	}
	return append(data, '\n')
}

// decode always gives a safe State; beside an error it holds what could be salvaged.
func decode(data []byte) (*State, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	// The format is read alone first, since a newer file may have any shape.
	var header struct {
		Format json.Number `json:"format"`
	}
	if err := json.Unmarshal(data, &header); err != nil {
		return emptyState(), errors.New("it is not a state file in valid JSON")
	}
	switch format, _ := header.Format.Float64(); {
	case format > currentFormat:
		return emptyState(), newerFormatError{header.Format}
	case format != currentFormat:
		return emptyState(), errors.New("it names no known format")
	}

	var doc document
	err := json.Unmarshal(data, &doc) // goes on after a value of the wrong type
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%.80q holds the wrong kind of value", wrong.Field)
	}
	s := emptyState()
	s.configured = doc.Config
	if doc.Out != nil {
		s.Out = []string{}
	}
	for _, id := range doc.Out {
		if id != "" && len(id) <= behavior.MaxNameLength && len(s.Out) < maxOut && !slices.Contains(s.Out, id) {
			s.Out = append(s.Out, id)
		}
	}
	for id, pet := range doc.Pets {
		if pet != nil {
			pet.makeSafe()
			s.Pets[id] = pet
		}
	}
	return s, err
}

func emptyState() *State { return &State{Pets: map[string]*Pet{}} }

func (p *Pet) makeSafe() {
	if p.Size != 0 {
		p.Size = clamp(p.Size, behavior.MinSize, behavior.MaxSize)
	}
	p.BondPoints = clamp(p.BondPoints, 0, maxCount)
	p.SecondsOnScreen = clamp(p.SecondsOnScreen, 0, maxCount)
	switch at := p.Place; {
	case at == nil:
	case min(at.Width, at.Height) <= 0 || max(at.Width, at.Height) > behavior.MaxCoordinate:
		p.Place = nil
	default:
		at.X, at.Y = clamp(at.X, 0, at.Width), clamp(at.Y, 0, at.Height)
	}
}

func clamp(n, low, high int) int { return max(low, min(n, high)) }
