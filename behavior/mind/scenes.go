package mind

import (
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/routine"
)

const (
	// After the first scene of a day it waits sceneGap, after the second twice that, and so on.
	// A working day then has two or three, and a long day still has one for the evening.
	sceneGap = 2 * time.Hour
	sceneDay = 16 * time.Hour
	// It looks for a good moment this often. Once the gap has passed, a scene becomes due at a look with these odds.
	sceneLook = 5 * time.Second
	sceneOdds = 0.01
	// sceneRest keeps a scene away after the start, and after one that was cut short.
	sceneRest = 10 * time.Minute
	// longBusy is how long work must have been busy before it takes a break.
	longBusy = 2 * time.Minute
)

// Scenes finds the moments for a creature's rare scenes. It has no deadline: it is asked when the creature is awake anyway.
type Scenes struct {
	mind *Mind
	// Diary is shared by all of its kind. It is nil for a pack without routines.
	Diary     *routine.Diary
	lookAt    time.Duration
	busySince time.Duration
	// due stays set until it can show one: one who lives on a wall must wait for an outing.
	due bool
}

// Open takes up the diary of its kind, with what was remembered of that. It reports whether the diary is new.
func (s *Scenes) Open(remembered routine.Diary) (isNew bool) {
	senses, art := s.mind.senses, &s.mind.figure.Art
	if art.Routines == nil {
		return false
	}
	if senses.diaries[art.ID] == nil {
		senses.diaries[art.ID] = &routine.Diary{}
	}
	s.Diary = senses.diaries[art.ID]
	known := s.Diary.Join(remembered)
	*s.Diary = known.Join(routine.Diary{Met: senses.Date().Unix()})
	return s.Diary.Met != known.Met
}

// Saved gives what to remember of the diary.
func (s *Scenes) Saved() routine.Diary {
	if s.Diary == nil {
		return routine.Diary{}
	}
	return *s.Diary
}

// Due reports a moment for a scene. The end of a routine counts as rest.
// The caller draws one, and hands it to Offer.
func (s *Scenes) Due(atRest bool) bool {
	m, now := s.mind, s.mind.clock.Now
	if m.Doing.Aim != ShowBusy {
		s.busySince = now
	}
	if now < max(s.lookAt, m.senses.scenesFrom) || !m.figure.Art.Routines.HasScenes() || !s.atLeisure(atRest) {
		return false
	}
	s.lookAt = now + sceneLook
	if !s.watched() {
		return false
	}
	s.due = s.gapHasPassed() && (s.due || m.clock.Chance(sceneOdds))
	return s.due
}

// atLeisure reports that it has nothing better to do.
func (s *Scenes) atLeisure(atRest bool) bool {
	m := s.mind
	next := m.Next().Aim
	return atRest && next == Nothing || next == ShowBusy && m.clock.Now-s.busySince >= longBusy
}

// watched reports that the user is there, that the creature shows, and that nobody is playing with it.
func (s *Scenes) watched() bool {
	m := s.mind
	there := !m.senses.Away && m.senses.pausedFor() < longPause
	shows := !m.Unseen && (!m.Manners.Ducks() || m.figure.CanShrink())
	return there && shows && !m.Held && !m.UnderPointer && !m.Fetch.Plays()
}

// gapHasPassed counts the scenes of all packs, so that more companions do not make them less rare.
func (s *Scenes) gapHasPassed() bool {
	senses := s.mind.senses
	date, gap, latest := senses.Date(), time.Duration(0), clock.Never
	for _, diary := range senses.diaries {
		for _, at := range diary.Scenes {
			if ago := routine.Apart(at, date); ago < sceneDay {
				gap, latest = gap+sceneGap, min(latest, ago)
			}
		}
	}
	if senses.Ambient == Lively {
		gap /= livelyFactor
	}
	return latest >= gap
}

// Offer puts a scene on the agenda, unless it is nil.
func (s *Scenes) Offer(scene *routine.Routine) {
	m := s.mind
	if scene != nil {
		m.Agenda.Act = Intent{Aim: PlayScene, Routine: scene, Priority: AmbientPriority, Discreet: true}
		m.senses.scenesFrom = m.clock.Now + sceneRest
	}
}

// WaitsForScene reports an intent that lets a scene play to its end.
func (in *Intent) WaitsForScene() bool {
	return in.Aim == ShowBusy || in.Aim == GoOnOuting && !in.Hurried
}
