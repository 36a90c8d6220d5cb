package behavior

import (
	"image"
	"time"
)

// Species is everything that makes one kind of creature: its clips and moves.
type Species struct {
	ID     string
	Canvas image.Point     // the size of every cell, in art pixels
	Body   image.Rectangle // the part of the canvas that the idle pose fills
	Faces  Facing
	// Gravity is how it starts; the user may switch it.
	Gravity bool
	// Bond says that its moves unlock by rank.
	Bond  bool
	Clips map[string]*Clip // holds at least ClipIdle
	// Moves may leave triggers out: those get defaults from the clips it has.
	Moves []Move
}

// Facing is the way that a species is drawn. One that is seen from the side
// keeps facing the way it last turned, and is mirrored for that.
type Facing string

// The ways. The zero value counts as FacesFront.
const (
	FacesFront Facing = "front"
	FacesLeft  Facing = "left"
	FacesRight Facing = "right"
)

func (f Facing) sideOn() bool { return f == FacesLeft || f == FacesRight }

// Clip is one animation over the cells of a strip.
type Clip struct {
	Name   string
	Frames []Frame // never empty
	// Frames[LoopFrom:LoopTo] repeat for as long as the state lasts; the frames
	// before lead in and the frames after lead out. LoopTo 0 means the whole clip.
	LoopFrom, LoopTo int
	// Poses splits Frames into that many equal loops, of which one is shown: the
	// directions of a gaze, or the degrees of a lean. 0 counts as 1.
	Poses int
	// Speed is how fast a walk glides, in art pixels a second, if no frame has a Step.
	Speed float64
}

// Frame is one cell shown for a time.
type Frame struct {
	Cell int
	Hold time.Duration // positive
	// Step is how many art pixels a walk advances as this frame appears. Moving
	// only then keeps a planted foot where it is.
	Step int
	// Contact marks a frame on which a walk may stop.
	Contact bool
}

// The clips that the state machine knows by name. Only ClipIdle is required.
// Clips with a direction face right; their left twins default to a mirror image.
const (
	ClipIdle       = "idle"
	ClipBlink      = "blink"
	ClipPress      = "press"
	ClipGaze       = "gaze"
	ClipLookAround = "look_around"
	ClipTyping     = "typing"
	ClipWalk       = "walk"
	ClipWalkLeft   = "walk_left"
	ClipPickup     = "pickup"
	ClipHeld       = "held"
	ClipHeldLeft   = "held_left"
	ClipHeldRight  = "held_right"
	ClipPutDown    = "put_down"
	ClipFall       = "fall"
	ClipLand       = "land"
	ClipCry        = "cry"
	ClipPuff       = "puff"
	ClipRekindle   = "rekindle"
	ClipDoze       = "doze"
	ClipSleep      = "sleep"
	ClipWake       = "wake"
	ClipYawn       = "yawn"
	ClipStroke     = "stroke"
	ClipArrive     = "arrive"
	ClipGreet      = "greet"
	ClipGoodbye    = "goodbye"
	ClipCelebrate  = "celebrate"
	ClipDance      = "dance"
)

// LeftSuffix names the left-facing twin of any clip.
const LeftSuffix = "_left"

// Move is one way to answer a trigger.
type Move struct {
	ID      string
	Trigger Trigger
	Action  Action
	// Clip is what plays. For ChangeState it names the state by its clip: idle,
	// fall, sleep or typing. For Walk and Sleep it may be empty.
	Clip string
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
)

// Triggers lists every trigger.
func Triggers() []Trigger {
	return []Trigger{
		Click, DoubleClick, DragStart, Drop, IdleTimeout, CursorNearby, Scroll, PageNavigation,
		SurfaceAction, Manual, Stroke, Return, CompanionNearby, AmbientAct, Music,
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
