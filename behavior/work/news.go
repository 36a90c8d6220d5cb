// Package work follows builds and coding agents, and says what a creature should show of them.
// It does no I/O and reads no clock.
package work

import (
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
func Statuses() []Status {
	return []Status{Busy, Waiting, Done, Failed, Clear}
}

// The limits of work.
const (
	MaxSources    = 64
	MaxKeyLength  = 128 // bytes
	maxWordLength = 64  // bytes
	// Work that no process vouches for is forgotten this long after its last news.
	BusyExpiry    = time.Hour
	WaitingExpiry = 8 * time.Hour
)

// Cue is what in an agent's session the news came from.
type Cue string

// The cues.
const (
	// CueNone is any other news, such as a script's.
	CueNone Cue = ""
	// CuePrompt is the user's prompt, so the focused window is the agent's.
	CuePrompt Cue = "prompt"
	// CueTool is a step within a turn. It may arrive after the turn's end, and then starts nothing.
	CueTool Cue = "tool"
)

// News is one word from a source of work.
type News struct {
	Key    string
	Status Status
	Cue    Cue
	// Part is who in an agent's session speaks, or "". A source waits until every part that asked has gone on.
	Part string
	// Window has the focus now, or is 0. It is noted at a prompt and at the source's first word.
	Window uint64
	// Watched says that the caller will clear the source when its process dies, so it never expires.
	Watched bool
}

// Validate refuses news that is wrong whatever else is known.
func (n News) Validate() error {
	if len(n.Key) > MaxKeyLength {
		return fmt.Errorf("a key of %d bytes is too long; the limit is %d", len(n.Key), MaxKeyLength)
	}
	if len(n.Status) > maxWordLength || len(n.Cue) > maxWordLength || len(n.Part) > maxWordLength {
		return fmt.Errorf("a word of over %d bytes is too long", maxWordLength)
	}
	if !slices.Contains([]Cue{CueNone, CuePrompt, CueTool}, n.Cue) {
		return fmt.Errorf("unknown cue %q; use one of: prompt, tool", n.Cue)
	}
	if !slices.Contains(Statuses(), n.Status) {
		return fmt.Errorf("unknown status %q; use one of: busy, waiting, done, failed, clear", n.Status)
	}
	return nil
}
