package desktop

import "time"

// burstsToCount is more than one screenshot makes, even of a frozen screen.
const burstsToCount = 3

// screencast tells a recording from a screenshot. Hyprland 0.55 reports a capture
// as ended whenever half a second passes without a repaint, so the recording of a
// quiet screen comes as bursts, and that of a still one as nothing at all.
type screencast struct {
	sharing bool

	started int       // as last told by the compositor
	bursts  int       // in this run of them
	began   time.Time // the latest burst
	endsAt  time.Time // for a recording that stays silent; zero while frames flow
}

// update gives the time at which it wants to be called again, if any.
func (s *screencast) update(source senses, p pace, now time.Time) (again time.Time) {
	flowing, started := source.Captures()
	if started != s.started {
		if now.Sub(s.began) > p.betweenBursts {
			s.bursts = 0
		}
		s.bursts, s.started, s.began, s.endsAt = s.bursts+started-s.started, started, now, time.Time{}
	}
	lasts := s.began.Add(p.screencast)
	s.sharing = s.sharing || s.bursts >= burstsToCount || flowing && !now.Before(lasts)
	switch {
	case flowing && !s.sharing:
		return lasts
	case flowing || !s.sharing:
		s.endsAt = time.Time{}
	case s.endsAt.IsZero():
		s.endsAt = now.Add(p.betweenBursts)
	case !now.Before(s.endsAt):
		*s = screencast{started: started}
	}
	return s.endsAt
}
