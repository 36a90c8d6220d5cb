package species

import (
	"slices"
	"strings"
	"sync"
)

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

// The clips that pack format 2 added. Those for a wall have it on their right,
// at the side of the canvas; those for a ceiling have it at the canvas's top.
const (
	ClipSleepPickup = "sleep_pickup" // from the sleeping pose to the held pose
	ClipWork        = "work"
	ClipWait        = "wait"
	ClipCheer       = "cheer"
	ClipSad         = "sad"
	ClipClimb       = "climb"
	ClipClimbDown   = "climb_down"
	ClipHangWalk    = "hang_walk"
	ClipCorner      = "corner" // from the clinging pose to the hanging pose

	ClipCling     = "cling"
	ClipHang      = "hang"
	ClipDangle    = "dangle"
	ClipBar       = "bar"
	ClipPeek      = "peek"
	ClipClingPeek = "cling_peek"
	ClipHangPeek  = "hang_peek"
)

// The clips that pack format 3 added. An older pack's emote may have such a name, so ask with Species.Role.
const (
	ClipBallRun    = "ball_run"
	ClipBallPounce = "ball_pounce"
	ClipBallCarry  = "ball_carry"
	ClipBallToss   = "ball_toss"
)

// The roles that format 3 added, which only the peeks have a clip for.
const (
	RoleFidget = "fidget"
	RolePonder = "ponder"
	RoleRise   = "rise" // from the peek to the whole creature
)

// BarHeight is the height of the bar poses in art pixels, up from the feet.
const BarHeight = 24

// Postures lists the resting clips of the ways to be on an edge, besides idle.
// Each may have a clip of its own for each of the PostureRoles: see InPosture.
func Postures() []string {
	return []string{ClipCling, ClipHang, ClipDangle, ClipBar, ClipPeek, ClipClingPeek, ClipHangPeek}
}

// The roles that only a posture has a clip for.
const (
	RoleIn    = "in"    // from the idle pose to the posture; played backwards to leave it
	RoleClick = "click" // the answer to a click
)

// PostureRoles lists what a creature can do without leaving a posture.
func PostureRoles() []string {
	return []string{RoleIn, ClipPutDown, ClipBlink, RoleClick, ClipSleep, ClipTyping, ClipWork, ClipWait, ClipCheer, ClipSad}
}

// InPosture names a posture's clip for a role, such as cling_blink.
func InPosture(posture, role string) string { return posture + "_" + role }

// KnownClips lists the clips that a pack of that format gives a meaning, in the
// order of the docs. The list is shared.
func KnownClips(format int) []string {
	switch {
	case format < 2:
		return knownInFormat1
	case format < 3:
		return knownInFormat2()
	}
	return knownInFormat3()
}

var knownInFormat1 = []string{
	ClipIdle, ClipBlink, ClipPress, ClipGaze, ClipLookAround, ClipWalk, ClipWalkLeft, ClipPickup, ClipHeld,
	ClipHeldLeft, ClipHeldRight, ClipPutDown, ClipFall, ClipLand, ClipCry, ClipPuff, ClipRekindle, ClipDoze,
	ClipSleep, ClipWake, ClipYawn, ClipTyping, ClipStroke, ClipArrive, ClipGreet, ClipGoodbye, ClipCelebrate, ClipDance,
}

var knownInFormat2 = sync.OnceValue(func() []string {
	known := slices.Clone(knownInFormat1)
	known = append(known, ClipSleepPickup, ClipWork, ClipWait, ClipCheer, ClipSad, ClipClimb, ClipClimbDown, ClipHangWalk, ClipCorner)
	for _, posture := range Postures() {
		known = append(known, posture)
		for _, role := range PostureRoles() {
			known = append(known, InPosture(posture, role))
		}
	}
	return slices.Clip(known)
})

var knownInFormat3 = sync.OnceValue(func() []string {
	known := append(knownInFormat2(), ClipBallRun, ClipBallPounce, ClipBallCarry, ClipBallToss)
	for _, peek := range []string{ClipPeek, ClipClingPeek, ClipHangPeek} {
		for _, role := range []string{ClipGaze, RoleFidget, RolePonder, RoleRise} {
			known = append(known, InPosture(peek, role))
		}
	}
	return slices.Clip(known)
})

// IsEmote reports whether a clip of that name is an emote in a pack of that
// format. A name that a later format gave a meaning stays one in an older pack.
func IsEmote(name string, format int) bool {
	return name == ClipCelebrate || name == ClipDance ||
		!slices.Contains(KnownClips(format), name) && !strings.HasSuffix(name, LeftSuffix)
}
