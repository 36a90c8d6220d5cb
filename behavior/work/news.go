// Package work follows builds and coding agents, and says what a creature should show of them.
// It does no I/O and reads no clock.
//
// A [Board] hears [News] from each source (source.go), learns where the user is (place.go and
// attention.go), and gives a [Show] (board.go).
package work

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Status is how a build or an agent stands.
type Status string

// The statuses. As news, Clear forgets a source; None is only ever reported.
const (
	None    Status = "none"
	Busy    Status = "busy"
	Waiting Status = "waiting"
	Done    Status = "done"
	Failed  Status = "failed"
	Clear   Status = "clear"
)

// Statuses lists what news can say.
func Statuses() []Status { return []Status{Busy, Waiting, Done, Failed, Clear} }

// NeedsUser is true of a wait and of a result.
func (s Status) NeedsUser() bool { return s == Waiting || s.isResult() }

func (s Status) isResult() bool { return s == Done || s == Failed }

// rank is higher for what needs the user more.
func (s Status) rank() int { return slices.Index([]Status{None, Busy, Done, Failed, Waiting}, s) }

// The limits of work.
const (
	MaxSources    = 64
	MaxKeyLength  = 128 // bytes
	MaxNameLength = 255 // bytes, as for a folder
	MaxAncestors  = 64
	maxWordLength = 64 // bytes
	// Work that is not Watched is forgotten this long after its last news.
	BusyExpiry    = time.Hour
	WaitingExpiry = 8 * time.Hour // also for a result
)

// Cue is what in an agent's session the news came from.
type Cue string

// The cues.
const (
	// CueNone is any other news, such as a script's.
	CueNone Cue = ""
	// CuePrompt is a prompt that a person typed, so the focused window is the agent's.
	CuePrompt Cue = "prompt"
	// CueWake starts a turn that nobody typed.
	CueWake Cue = "wake"
	// CueTool is a step within a turn. It may arrive after the turn's end, and then starts nothing.
	CueTool Cue = "tool"
	// CueBackground says that the agent has stopped, while its subagents go on.
	CueBackground Cue = "background"
	// CueIdle is CueTool from an agent that sits at its prompt. It says nothing of work in the background.
	CueIdle Cue = "idle"
	// CueScheduled ends a turn, and says that a timer may send the next prompt.
	CueScheduled Cue = "scheduled"
)

// News is one word from a source of work.
type News struct {
	Key    string
	Status Status
	Cue    Cue
	// Name is what the user calls the work. Without one, it has the name of its Folder.
	Name string
	// Part is who in an agent's session speaks, or "". A source waits until every part that asked has gone on.
	Part string
	// Tool has the names that one call of a tool goes by. A wait for it ends with news that has its first name.
	Tool [2]string
	// Process does the work, or is 0. Its end ends the work, but not a result.
	Process int
	// Watched says that the work lasts for as long as Process does, so it never expires.
	Watched bool
	// Command says that Process is a command of "mochi run", whose exit status is the result.
	Command bool
	Origin
}

// Origin is where news was sent from.
type Origin struct {
	// Folder is the last part of the working folder.
	Folder string
	// Namespace is the PID namespace of the news's process ids, or "" for Mochi's own.
	Namespace string
	// Ancestors are the sender's, the nearest first.
	Ancestors []int
	// Terminal is the number of the sender's terminal device, or 0.
	Terminal int
	Pane     Pane
}

// Pane is a part of a window, as in tmux. The zero Pane is none.
type Pane struct {
	Program, Address, ID string
	// Server is the program's process, and Root the first process in the pane. Both are among the Ancestors.
	Server, Root int
}

// Validate refuses news that is wrong whatever else is known.
func (n News) Validate() error {
	switch {
	case len(n.Key) > MaxKeyLength:
		return fmt.Errorf("a key of %d bytes is too long; the limit is %d", len(n.Key), MaxKeyLength)
	case max(len(n.Name), len(n.Folder), len(n.Pane.Address)) > MaxNameLength:
		return fmt.Errorf("a name of over %d bytes is too long", MaxNameLength)
	case max(len(n.Status), len(n.Cue), len(n.Part), len(n.Tool[0]), len(n.Tool[1]), len(n.Namespace), len(n.Pane.Program), len(n.Pane.ID)) > maxWordLength:
		return fmt.Errorf("a word of over %d bytes is too long", maxWordLength)
	case len(n.Ancestors) > MaxAncestors:
		return errors.New("the sender has too many parent processes")
	case n.Process < 0:
		return fmt.Errorf("%d is not a process id; use 0 for none", n.Process)
	case !slices.Contains([]Cue{CueNone, CuePrompt, CueWake, CueTool, CueBackground, CueIdle, CueScheduled}, n.Cue):
		return fmt.Errorf("unknown cue %q; use one of: prompt, tool", n.Cue)
	case !slices.Contains(Statuses(), n.Status):
		return fmt.Errorf("unknown status %q; use one of: busy, waiting, done, failed, clear", n.Status)
	}
	return nil
}
