package behavior

import (
	"fmt"
	"slices"
	"strings"

	"mochi/behavior/figure"
	"mochi/behavior/species"
)

// Command is one request, from the menu, the tray, D-Bus or the command line.
type Command struct {
	Verb Verb
	// ID is who is meant, with "" for all. Summon and Dismiss need one.
	ID string
	// Name is the act of Do, the option of Set, the clip of Play, the trigger of Fire or the goal of Go.
	Name    string
	Switch  Switch // for Set and Ball
	X, Y    int    // for MoveTo
	Size    int    // for Resize
	Another bool   // for Summon: one more of its kind
}

// Verb is the kind of a command, spelled as on the command line.
type Verb string

// The verbs.
const (
	Do      Verb = "do"
	Set     Verb = "set"
	Play    Verb = "play"
	Fire    Verb = "trigger"
	MoveTo  Verb = "move"
	Go      Verb = "go"
	Resize  Verb = "size"
	Summon  Verb = "summon"
	Dismiss Verb = "dismiss"
	Hide    Verb = "hide"
	Show    Verb = "show"
	Toggle  Verb = "toggle"
	Ball    Verb = "ball"
	Quit    Verb = "quit"
)

// The acts of Do.
const (
	ActWalk     = "walk"
	ActSleep    = "sleep"
	ActWake     = "wake"
	ActEmote    = "emote"
	ActComputer = "computer"
	ActReset    = "reset"
)

// Acts lists what Do takes.
func Acts() []string {
	return []string{ActWalk, ActSleep, ActWake, ActEmote, ActComputer, ActReset}
}

// The goals of Go.
const (
	GoFloor   = "floor"
	GoLeft    = "left"
	GoRight   = "right"
	GoCeiling = "ceiling"
	GoBar     = "bar"
	GoHome    = "home"
)

// Goals lists what Go takes.
func Goals() []string { return []string{GoFloor, GoLeft, GoRight, GoCeiling, GoBar, GoHome} }

// The options of Set.
const (
	OptionGravity      = "gravity"
	OptionStayPut      = "stay-put"
	OptionClickThrough = "click-through"
	OptionSound        = "sound" // for all companions at once
)

// Options lists what Set takes.
func Options() []string {
	return []string{OptionGravity, OptionStayPut, OptionClickThrough, OptionSound}
}

// Values lists what an option can be set to.
func Values(option string) []Switch {
	if option == OptionSound {
		return []Switch{Off, SoundWork, SoundAll}
	}
	return Switches()
}

// Switch is the new value of an option.
type Switch string

// The values of a Switch.
const (
	On        Switch = "on"
	Off       Switch = "off"
	Flip      Switch = "toggle"
	SoundWork Switch = "work"
	SoundAll  Switch = "all"
)

// Gives tells whether something is on after the switch.
func (s Switch) Gives(before bool) bool { return s == On || s == Flip && !before }

// Switches lists the values of what is either on or off.
func Switches() []Switch { return []Switch{On, Off, Flip} }

// Limits on what a command carries. A size is the canvas's height in logical pixels.
const (
	MinSize       = 64
	MaxSize       = 384
	DefaultSize   = figure.DefaultSize
	MaxCoordinate = 1_000_000
	MaxNameLength = 64  // bytes
	maxPlayLength = 256 // bytes, for a routine's 64 characters in any script
	MaxCompanions = 64
)

// Validate refuses a command that is wrong whoever is out.
func (c Command) Validate() error {
	for i, text := range []string{c.Name, string(c.Verb), c.ID, string(c.Switch)} {
		limit := MaxNameLength
		if i == 0 && c.Verb == Play {
			limit = maxPlayLength
		}
		if len(text) > limit {
			return fmt.Errorf("a name of %d bytes is too long; the limit is %d", len(text), limit)
		}
	}
	switch c.Verb {
	case Do:
		return oneOf("act", c.Name, Acts())
	case Go:
		return oneOf("place", c.Name, Goals())
	case Set:
		if err := oneOf("option", c.Name, Options()); err != nil {
			return err
		}
		return oneOf("value", c.Switch, Values(c.Name))
	case Ball:
		return oneOf("value", c.Switch, Switches())
	case Fire:
		return oneOf("trigger", species.Trigger(c.Name), species.Triggers())
	case MoveTo:
		if min(c.X, c.Y) < -MaxCoordinate || max(c.X, c.Y) > MaxCoordinate {
			return fmt.Errorf("position %d, %d is out of range; use logical pixels within ±%d", c.X, c.Y, MaxCoordinate)
		}
	case Resize:
		if c.Size < MinSize || c.Size > MaxSize {
			return fmt.Errorf("size %d is out of range; use %d to %d", c.Size, MinSize, MaxSize)
		}
	case Summon, Dismiss:
		if c.ID == "" {
			return fmt.Errorf("%s needs the id of a pack; \"mochi pack list\" shows them", c.Verb)
		}
	case Play, Hide, Show, Toggle, Quit:
	default:
		return fmt.Errorf("unknown command %q", c.Verb)
	}
	return nil
}

func oneOf[S ~string](kind string, name S, known []S) error {
	if slices.Contains(known, name) {
		return nil
	}
	names := make([]string, len(known))
	for i, n := range known {
		names[i] = string(n)
	}
	return fmt.Errorf("unknown %s %q; use one of: %s", kind, name, strings.Join(names, ", "))
}
