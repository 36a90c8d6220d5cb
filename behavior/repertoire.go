package behavior

import . "mochi/behavior/species"

import (
	"maps"
	"slices"
	"strings"
	"time"
)

// standIns says which clips serve, in order, where a pack lacks one. A role
// that finds none loops idle if it is a loop, and else shows the idle pose briefly.
var standIns = map[string][]string{
	ClipHeld:     {ClipFall},
	ClipFall:     {ClipHeld},
	ClipCry:      {ClipFall, ClipHeld},
	ClipPutDown:  {ClipLand},
	ClipLand:     {clipSquish},
	ClipRekindle: {ClipArrive},
}

// Names that packs commonly give their reactions.
const (
	clipSquish = "squish"
	clipHappy  = "happy"
	clipHeart  = "heart"
	clipWave   = "wave"
)

// bodyClips are postures and transitions: they make no sense as an emote.
var bodyClips = []string{
	ClipIdle, ClipBlink, ClipPress, ClipGaze, ClipLookAround, ClipTyping, ClipWalk, ClipPickup, ClipHeld,
	ClipHeldRight, ClipPutDown, ClipFall, ClipLand, ClipCry, ClipPuff, ClipRekindle, ClipDoze, ClipSleep,
	ClipWake, ClipYawn, ClipStroke, ClipArrive, ClipGreet, ClipGoodbye,
}

// repertoire is a species with its gaps filled, and one companion's history of its moves.
type repertoire struct {
	clips    map[string]*Clip
	pose     *Clip // the idle pose, briefly
	sleeper  *Clip // the nearest thing to sleep
	moves    []*move
	lastMove map[Trigger]string
}

type move struct {
	Move
	played time.Duration
}

func newRepertoire(species *Species) repertoire {
	idle := species.Clips[ClipIdle]
	r := repertoire{
		clips:    species.Clips,
		pose:     still(idle, 0),
		sleeper:  still(idle, 0),
		lastMove: map[Trigger]string{},
	}
	if blink := species.Clips[ClipBlink]; blink != nil {
		r.sleeper = still(blink, len(blink.Frames)/2)
	}
	moves := slices.Clone(species.Moves)
	for _, trigger := range Triggers() {
		if !slices.ContainsFunc(species.Moves, func(m Move) bool { return m.Trigger == trigger }) {
			moves = append(moves, r.defaultMoves(trigger, species.Bond)...)
		}
	}
	for _, m := range moves {
		r.moves = append(r.moves, &move{Move: m, played: longAgo})
	}
	return r
}

func still(clip *Clip, frame int) *Clip {
	return &Clip{Name: clip.Name, Frames: []Frame{{Cell: clip.Frames[frame].Cell, Hold: slideTime}}}
}

func (r *repertoire) has(clip string) bool { return r.clips[clip] != nil }

func (r *repertoire) clipNames() []string { return slices.Sorted(maps.Keys(r.clips)) }

// firstOf gives the first of the clips that the pack has, or "".
func (r *repertoire) firstOf(clips ...string) string {
	if i := slices.IndexFunc(clips, r.has); i >= 0 {
		return clips[i]
	}
	return ""
}

func (r *repertoire) clipFor(role string) *Clip {
	if clip := r.clips[role]; clip != nil {
		return clip
	}
	if name := r.firstOf(standIns[role]...); name != "" {
		return r.clips[name]
	}
	switch role {
	case ClipHeld, ClipFall, ClipCry, ClipWalk:
		return r.clips[ClipIdle]
	case ClipSleep:
		return r.sleeper
	}
	return r.pose
}

// perform readies a role's clip, or its left twin if the companion last turned that way.
func (c *Companion) perform(role string) playback {
	clip := c.clipFor(role)
	sided := clip.Name == ClipWalk || strings.HasSuffix(clip.Name, LeftSuffix)
	if twin := c.clips[clip.Name+LeftSuffix]; twin != nil && clip != c.pose && clip != c.sleeper && clip.Name != ClipHeld {
		if sided = true; c.facesLeft {
			clip = twin
		}
	}
	play := start(role, clip)
	play.sided = sided
	return play
}

// turned says that a creature seen from the side faces the other way than it is drawn.
func (c *Companion) turned() bool {
	return c.species.Faces.SideOn() && c.facesLeft != (c.species.Faces == FacesLeft)
}

// performFacing is perform for a clip that has a direction.
func (c *Companion) performFacing(role string, left bool) playback {
	c.facesLeft = left
	play := c.perform(role)
	if play.sided || !c.species.Faces.SideOn() {
		play.mirror = left && play.clip.Name != ClipIdle && !strings.HasSuffix(play.clip.Name, LeftSuffix)
	}
	return play
}

// defaultMoves answers a trigger that the pack leaves out, from the clips it has.
func (r *repertoire) defaultMoves(trigger Trigger, bond bool) []Move {
	var moves []Move
	add := func(action Action, clip string) {
		if clip != "" {
			moves = append(moves, Move{ID: string(trigger) + "-" + clip, Trigger: trigger, Action: action, Clip: clip})
		}
	}
	switch trigger {
	case Click:
		add(PlayAnimation, r.firstOf(clipSquish, clipHappy))
	case DoubleClick:
		if r.has(clipHeart) {
			add(PlayAnimation, clipHeart)
		} else {
			add(Jump, r.firstOf(clipHappy, ClipIdle))
		}
	case Manual:
		if bond {
			break // its emotes are the reactions that it has unlocked
		}
		for _, name := range r.clipNames() {
			if !slices.Contains(bodyClips, name) && !strings.HasSuffix(name, LeftSuffix) {
				add(PlayAnimation, name)
			}
		}
	case AmbientAct:
		add(PlayAnimation, r.firstOf(ClipLookAround))
		add(ChangeState, r.firstOf(ClipTyping))
		add(Walk, r.firstOf(ClipWalk))
	case Music:
		add(PlayAnimation, r.firstOf(ClipDance))
	case Stroke:
		add(PlayAnimation, r.firstOf(ClipStroke))
	case Return:
		add(PlayAnimation, r.firstOf(ClipGreet, clipWave))
	case CompanionNearby:
		add(PlayAnimation, r.firstOf(clipHappy, clipWave, clipHeart))
	}
	return moves
}
