package behavior

import (
	"fmt"
	"time"
)

// WorkStatus is how a build or an agent stands.
type WorkStatus string

// The statuses. As news, WorkClear forgets a source; WorkNone is only ever reported.
const (
	WorkNone    WorkStatus = "none"
	WorkBusy    WorkStatus = "busy"
	WorkWaiting WorkStatus = "waiting"
	WorkDone    WorkStatus = "done"
	WorkFailed  WorkStatus = "failed"
	WorkClear   WorkStatus = "clear"
)

// WorkStatuses lists what news can say.
func WorkStatuses() []WorkStatus {
	return []WorkStatus{WorkBusy, WorkWaiting, WorkDone, WorkFailed, WorkClear}
}

// The limits of work.
const (
	MaxWorkSources   = 64
	MaxWorkKeyLength = 128 // bytes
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
	Status WorkStatus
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
	if len(n.Key) > MaxWorkKeyLength {
		return fmt.Errorf("a key of %d bytes is too long; the limit is %d", len(n.Key), MaxWorkKeyLength)
	}
	if len(n.Status) > MaxNameLength || len(n.Cue) > MaxNameLength || len(n.Part) > MaxNameLength {
		return fmt.Errorf("a word of over %d bytes is too long", MaxNameLength)
	}
	if n.Cue != CueNone {
		if err := oneOf("cue", n.Cue, []Cue{CuePrompt, CueTool}); err != nil {
			return err
		}
	}
	return oneOf("status", n.Status, WorkStatuses())
}
