package species

import "time"

// Move is one way to answer a trigger.
type Move struct {
	ID      string
	Trigger Trigger
	Action  Action
	// Clip is what plays. For ChangeState it names the state by its clip: idle,
	// fall, sleep or typing. For Walk and Sleep it may be empty.
	Clip string
	// Variant is shown in place of a Clip that is played. Scripts are still told of the Clip.
	Variant string
	// Via replaces the clip that normally leads into the state, such as wake.
	Via      string
	Cooldown time.Duration
	Bond     int // the rank that unlocks it, 0 to MaxBond
	// Asleep makes it fire only while the creature sleeps.
	Asleep bool
	// After names a move that must have been the last one of the same trigger.
	After string
}

// MaxBond is the highest rank.
const MaxBond = 5

// Trigger is something that happens to a creature.
type Trigger string

// The triggers.
const (
	Click           Trigger = "click"
	DoubleClick     Trigger = "double_click"
	DragStart       Trigger = "drag_start"
	Drop            Trigger = "drop"
	IdleTimeout     Trigger = "idle_timeout"
	CursorNearby    Trigger = "cursor_nearby"
	Scroll          Trigger = "scroll"
	PageNavigation  Trigger = "page_navigation"
	SurfaceAction   Trigger = "surface_action"
	Manual          Trigger = "manual"
	Stroke          Trigger = "stroke"
	Return          Trigger = "return"
	CompanionNearby Trigger = "companion_nearby"
	AmbientAct      Trigger = "ambient"
	Music           Trigger = "music"

	// The moods of touch.
	Tickle Trigger = "tickle" // a few clicks in a row
	Pester Trigger = "pester" // too many
	Shake  Trigger = "shake"
)

// Triggers lists every trigger.
func Triggers() []Trigger {
	return []Trigger{
		Click, DoubleClick, DragStart, Drop, IdleTimeout, CursorNearby, Scroll, PageNavigation,
		SurfaceAction, Manual, Stroke, Return, CompanionNearby, AmbientAct, Music, Tickle, Pester, Shake,
	}
}

// Action is what a move does.
type Action string

// The actions.
const (
	PlayAnimation Action = "play_animation"
	Jump          Action = "jump"
	Sleep         Action = "sleep"
	ChangeState   Action = "change_state"
	Walk          Action = "move"
)

// Actions lists every action.
func Actions() []Action {
	return []Action{PlayAnimation, Jump, Sleep, ChangeState, Walk}
}

// StateClips lists the clips by which a ChangeState move can name a state.
func StateClips() []string {
	return []string{ClipIdle, ClipFall, ClipSleep, ClipTyping}
}

// OwnAccord reports whether the user has no part in the trigger.
func (t Trigger) OwnAccord() bool { return t == IdleTimeout || t == AmbientAct || t == Music }

// Mood reports whether the trigger takes a build-up, without which its answer makes no sense.
func (t Trigger) Mood() bool { return t == Tickle || t == Pester || t == Shake }

// ByPointer reports whether the trigger can come only with the pointer over the creature.
func (t Trigger) ByPointer() bool {
	return t == Click || t == DoubleClick || t == Drop || t == Scroll || t == Stroke || t.Mood()
}
