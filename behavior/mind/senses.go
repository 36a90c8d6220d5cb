package mind

import (
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/prop"
	"mochi/behavior/routine"
	"mochi/behavior/work"
)

const (
	// AwayAfter is how long the user must be idle to count as away.
	AwayAfter = 2 * time.Minute
	// PauseAfter is how long the user must be idle to count as Paused.
	PauseAfter = 3 * time.Second
	// A pause this long ends a stretch of activity.
	breakTime = 30 * time.Second
	// longPause is how long the user must have paused for it to go wherever it likes.
	longPause = time.Minute
)

// Settings hold for every companion.
type Settings struct {
	Ambient          Ambient
	Bond             bool // false unlocks everything
	ReducedMotion    bool
	HideOnFullscreen bool
	Marks            bool // of work, beside the head
	Manners          bool // duck out of the focused window's way
}

// Ambient is how often a creature acts of its own accord.
type Ambient string

// The levels of Ambient.
const (
	AmbientOff Ambient = "off"
	Calm       Ambient = "calm"
	Lively     Ambient = "lively"
)

// Activity is what the idle protocol tells of the user's hands.
type Activity int

// The kinds of Activity.
const (
	// MaybeActive is activity that may be no more than a video, or no word at all.
	MaybeActive Activity = iota
	// Active is real input.
	Active
	// Paused is no input for PauseAfter.
	Paused
)

// Senses is what all minds know of the user.
type Senses struct {
	Settings
	Away, Music bool
	Activity    Activity
	Work        work.Show
	Ball        *prop.Ball       // nil unless it is out
	Date        func() time.Time // local

	clock       *clock.Clock
	activeSince time.Duration // short pauses aside
	pausedSince time.Duration // Never while the user is active

	diaries    map[string]*routine.Diary // by pack
	scenesFrom time.Duration
	company    company
}

// NewSenses gives senses that have heard nothing yet.
func NewSenses(settings Settings, c *clock.Clock, date func() time.Time) *Senses {
	return &Senses{
		Settings: settings, Date: date, clock: c, activeSince: c.Now, pausedSince: clock.Never,
		diaries: map[string]*routine.Diary{}, scenesFrom: c.Now + sceneRest,
	}
}

// SetActivity says what the user's hands are doing now.
func (s *Senses) SetActivity(activity Activity) {
	if s.Activity == MaybeActive || s.pausedFor() >= breakTime {
		s.activeSince = s.clock.Now
	}
	s.Activity, s.pausedSince = activity, clock.Never
	if activity == Paused {
		s.pausedSince = s.clock.Now - PauseAfter
	}
}

// UserWorks reports a user who may be looking at a window.
func (s *Senses) UserWorks() bool { return s.Activity != Paused && !s.Away }

func (s *Senses) pausedFor() time.Duration { return max(s.clock.Now-s.pausedSince, 0) }
