package species

import (
	"image"
	"maps"
	"slices"
	"time"
)

// Standing is the posture of the clips that have no prefix.
const Standing = ClipIdle

// Names that packs commonly give their reactions.
const (
	clipSquish = "squish"
	clipHappy  = "happy"
	ClipHeart  = "heart"
	ClipWave   = "wave"
)

// standIns says which clips serve, in order, where a pack lacks one.
var standIns = map[string][]string{
	ClipHeld:     {ClipFall, ClipIdle},
	ClipFall:     {ClipHeld, ClipIdle},
	ClipCry:      {ClipFall, ClipHeld, ClipIdle},
	ClipWalk:     {ClipIdle},
	ClipPutDown:  {ClipLand},
	ClipLand:     {clipSquish},
	ClipRekindle: {ClipArrive},
	ClipWork:     {ClipTyping},
	ClipCheer:    {ClipCelebrate, clipHappy, ClipHeart, ClipWave},
	ClipSad:      {ClipCry},
}

// gaits gives the clip in which a posture travels.
var gaits = map[string]string{Standing: ClipWalk, ClipCling: ClipClimb, ClipHang: ClipHangWalk}

const ms = time.Millisecond

// nods gives, for the roles that must show in any pack, the times for which its
// resting pose is dented and not, in turns.
var nods = map[string][]time.Duration{
	RoleClick: {160 * ms, 100 * ms},
	ClipWork:  {500 * ms, 700 * ms},
	ClipWait:  {150 * ms, 150 * ms, 150 * ms, 1300 * ms},
	ClipCheer: {120 * ms, 120 * ms, 120 * ms, 120 * ms, 120 * ms, 120 * ms, 120 * ms, 200 * ms},
	ClipSad:   {1500 * ms},
}

// Repertoire is a species with its gaps filled: it has a clip for every role in every posture.
type Repertoire struct {
	*Species
	found map[[2]string]*Clip
}

// NewRepertoire gives the repertoire of a species. It belongs to one goroutine.
func NewRepertoire(s *Species) Repertoire { return Repertoire{s, map[[2]string]*Clip{}} }

// Has reports whether the pack has a clip of that name.
func (s *Species) Has(clip string) bool { return s.Clips[clip] != nil }

// Role gives the clip of that name unless it is an emote, or else nil.
func (s *Species) Role(clip string) *Clip {
	if c := s.Clips[clip]; c != nil && !c.Emote {
		return c
	}
	return nil
}

// ClipNames lists the pack's clips by alphabet.
func (s *Species) ClipNames() []string { return slices.Sorted(maps.Keys(s.Clips)) }

// FirstOf gives the first of the clips that the pack has, or "".
func (s *Species) FirstOf(clips ...string) string {
	if i := slices.IndexFunc(clips, s.Has); i >= 0 {
		return clips[i]
	}
	return ""
}

// Own gives the pack's own clip for a role in a posture, or nil.
func (s *Species) Own(posture, role string) *Clip {
	switch {
	case role == ClipIdle:
		return s.Clips[posture]
	case posture == Standing:
		return s.Clips[role]
	}
	return s.Clips[posture+"_"+role] // InPosture would allocate
}

// Takes reports whether the pack has the art for a posture. An older pack's emote
// may have a posture's name by chance, so those that must be small are measured.
func (s *Species) Takes(posture string) bool {
	switch posture {
	case ClipBar:
		return s.Has(posture) && s.Canvas.Y-s.Silhouettes[posture].Bounds.Min.Y <= BarHeight
	case ClipPeek, ClipClingPeek, ClipHangPeek:
		return s.Has(posture) && float64(s.Silhouettes[posture].Pixels()) <= MaxPeek*float64(s.Silhouettes[ClipIdle].Pixels())
	}
	return s.Has(posture) || s.Has(gaits[posture])
}

// Shape gives the silhouette of a posture's resting pose, and where that is drawn.
func (r Repertoire) Shape(posture string) (Silhouette, image.Point) {
	rest := r.Clip(posture, ClipIdle)
	if shape, measured := r.Silhouettes[rest.Name]; measured {
		return shape, rest.Frames[0].Shift
	}
	return r.Silhouettes[ClipIdle], rest.Frames[0].Shift
}

// Clip gives what plays for a role in a posture. It allocates only the first time.
func (r Repertoire) Clip(posture, role string) *Clip {
	key := [2]string{posture, role}
	if r.found[key] == nil {
		r.found[key] = r.find(posture, role)
	}
	return r.found[key]
}

// FirstPose gives one of the pack's clips. Of one with several poses it gives the first alone.
func (r Repertoire) FirstPose(name string) *Clip {
	clip, key := r.Clips[name], [2]string{1: name}
	if clip.PoseCount() == 1 {
		return clip
	}
	if r.found[key] == nil {
		r.found[key] = &Clip{Name: name, Frames: clip.Frames[:len(clip.Frames)/clip.Poses], Speed: clip.Speed}
	}
	return r.found[key]
}

func (r Repertoire) find(posture, role string) *Clip {
	if own := r.Own(posture, role); own != nil {
		return own
	}
	gait := r.Clips[gaits[posture]]
	switch {
	case role == ClipIdle && gait != nil:
		return still(gait, 0)
	case role == ClipIdle:
		return r.Clips[ClipIdle]
	case role == ClipClimbDown && r.Has(role):
		return r.Clips[role]
	case role == ClipClimbDown && gait != nil:
		return reversed(gait)
	case role == gaits[posture] && gait != nil:
		return gait
	case role == gaits[posture], role == ClipClimbDown:
		return r.Clip(posture, ClipIdle)
	case posture == Standing && r.FirstOf(standIns[role]...) != "":
		return r.Clips[r.FirstOf(standIns[role]...)]
	}
	rest := r.Clip(posture, ClipIdle)
	if blink := r.Own(posture, ClipBlink); role == ClipSleep && blink != nil {
		return still(blink, len(blink.Frames)/2)
	}
	clip := still(rest, 0)
	if times := nods[role]; times != nil {
		pose := clip.Frames[0]
		clip.Frames = nil
		for i, hold := range times {
			pose.Hold, pose.Dent = hold, i%2 == 0
			clip.Frames = append(clip.Frames, pose)
		}
	}
	return clip
}

// still gives one frame of a clip, briefly.
func still(clip *Clip, frame int) *Clip {
	f := clip.Frames[frame]
	return &Clip{Name: clip.Name, Frames: []Frame{{Cell: f.Cell, Shift: f.Shift, Hold: 160 * ms}}}
}

// reversed gives a gait's loop backwards, each step with the change of frame that had it.
func reversed(gait *Clip) *Clip {
	from, to := gait.Loop()
	loop := gait.Frames[from:to]
	clip := &Clip{Name: gait.Name, Speed: gait.Speed}
	for i := range loop {
		at := (len(loop) - i) % len(loop)
		frame := loop[at]
		frame.Step = loop[(at+1)%len(loop)].Step
		clip.Frames = append(clip.Frames, frame)
	}
	return clip
}

// AllMoves gives the pack's moves, and the defaults of each trigger that it leaves out.
func (s *Species) AllMoves() []Move {
	moves := slices.Clone(s.Moves)
	for _, trigger := range Triggers() {
		if !slices.ContainsFunc(s.Moves, func(m Move) bool { return m.Trigger == trigger }) {
			moves = append(moves, s.defaultMoves(trigger)...)
		}
	}
	return moves
}

func (s *Species) defaultMoves(trigger Trigger) []Move {
	var moves []Move
	add := func(action Action, clips ...string) {
		if clip := s.FirstOf(clips...); clip != "" {
			moves = append(moves, Move{ID: string(trigger) + "-" + clip, Trigger: trigger, Action: action, Clip: clip})
		}
	}
	switch trigger {
	case Click:
		add(PlayAnimation, clipSquish, clipHappy)
	case DoubleClick:
		add(PlayAnimation, ClipHeart)
		if moves == nil {
			add(Jump, clipHappy, ClipIdle)
		}
	case Manual:
		for _, name := range s.ClipNames() {
			if s.Clips[name].Emote && !s.Bond { // with Bond, its emotes are the reactions that it has unlocked
				add(PlayAnimation, name)
			}
		}
	case AmbientAct:
		add(PlayAnimation, ClipLookAround)
		add(ChangeState, ClipTyping)
		add(Walk, ClipWalk)
	case Music:
		add(PlayAnimation, ClipDance)
	case Stroke:
		add(PlayAnimation, ClipStroke)
	case Return:
		add(PlayAnimation, ClipGreet, ClipWave)
	case CompanionNearby:
		add(PlayAnimation, clipHappy, ClipWave, ClipHeart)
	}
	return moves
}
