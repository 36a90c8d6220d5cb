package mind

import (
	"time"

	"mochi/behavior/place"
	"mochi/behavior/routine"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// Priority orders what may cut what short.
type Priority int

// The priorities, lowest first.
const (
	IdlePriority Priority = iota
	AmbientPriority
	BusyPriority
	StandingPriority // other work, sleep and the ball, which wait for any act of the user's
	EmotePriority
	MovementPriority
	TransitionPriority
	DirectPriority
)

// Aim is the kind of an intent.
type Aim int

// The aims.
const (
	Nothing Aim = iota

	// Passing acts. Only the newest waits.
	PlayClip
	PlayEmote
	PlayRoutine
	PlayMove
	AnswerTrigger
	AnswerClick
	GreetFriend
	UseComputer
	Stroll
	StepAside
	WakeByMove

	// What it only ever starts by itself.
	TypeAlong
	OwnRoutine
	PlayScene
	PlayTogether // a part of an act for two
	BeThrown

	// Orders for a place. The newest replaces the one before.
	PutThere
	GoThere

	// Standing intents, taken up whenever it comes to rest.
	Sleep
	ShowBusy
	ShowWaiting
	ShowDone
	ShowFailed
	PlayBall
	GoOnOuting
	SayGoodbye
)

// Intent is something that is wanted of a creature.
type Intent struct {
	Aim      Aim
	Priority Priority
	// Discreet says that it has nothing to show, and may stay ducked.
	Discreet bool
	Hurried  bool
	Keep     place.Keep // what the spot where it ends becomes
	// Cause is what the user did to it, as a trigger. Manual is any order. It is empty for what it does of its own accord.
	Cause species.Trigger

	// Serial tells two lasting intents of one aim apart: each call of the work, each turn of the ball.
	Serial int

	Clip    string
	Trigger species.Trigger
	Routine *routine.Routine
	Goal    place.Site  // where a journey ends
	At      terrain.Vec // where it is to be put, or whom it greets
	move    *move
}

// Resting is the intent of one who has nothing to do.
var Resting = Intent{Discreet: true}

// Lasts reports whether the intent stands for as long as the creature follows it.
func (in *Intent) Lasts() bool {
	switch in.Aim {
	case GoThere, Sleep, ShowBusy, ShowWaiting, PlayBall, GoOnOuting, SayGoodbye:
		return true
	}
	return false
}

// cause gives the Cause of the plans for an intent.
func (in *Intent) cause() species.Trigger {
	trigger := in.Trigger
	if in.move != nil {
		trigger = in.move.Trigger
	}
	switch {
	case in.Aim == AnswerClick && trigger != species.DoubleClick:
		return species.Click
	case trigger.ByPointer(), trigger == species.Manual:
		return trigger
	}
	return in.Cause
}

// Continues reports a lasting intent that is the one being followed.
func (in *Intent) Continues(doing *Intent) bool {
	return in.Lasts() && in.Aim == doing.Aim && in.Goal == doing.Goal && in.Serial == doing.Serial
}

// Action is the state in which a plan is carried out.
type Action int

// The actions. The zero Action says that an intent has come to nothing.
const (
	Skip Action = iota
	React
	Jump
	Type
	Walk
	Turn
	Burrow
	Doze
	Wake
	Work
	Wait
	Land
	Perform // a routine
	Leave
)

// Plan is the next thing to do for an intent.
type Plan struct {
	Intent
	Action Action
	Until  time.Duration // how long the clip's loop repeats
	To     terrain.Spot  // where a walk, a turn or a jump ends
	Height float64       // of a jump
	Aimed  bool          // the clip points the way that it faces
}

func reaction(clip string, p Priority) Plan {
	return Plan{Action: React, Intent: Intent{Clip: clip, Priority: p}}
}
