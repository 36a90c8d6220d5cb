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
	checkAt time.Time // whether a silent recording goes on; zero while frames flow
}

// update gives the time at which it wants to be called again, if any.
func (s *screencast) update(source senses, p pace, now time.Time) (again time.Time, err error) {
	flowing, started := source.Captures()
	if started != s.started {
		if now.Sub(s.began) > p.betweenBursts {
			s.bursts = 0
		}
		s.bursts, s.started, s.began = s.bursts+started-s.started, started, now
	}
	lasts := s.began.Add(p.screencast)
	s.sharing = s.sharing || s.bursts >= burstsToCount || flowing && !now.Before(lasts)
	switch {
	case flowing && !s.sharing:
		return lasts, nil
	case flowing || !s.sharing:
		s.checkAt = time.Time{}
		return time.Time{}, nil
	case s.checkAt.IsZero():
	case now.Before(s.checkAt):
		return s.checkAt, nil
	default:
		if waits, err := source.RecorderWaits(); !waits {
			*s = screencast{started: started}
			return time.Time{}, err
		}
	}
	s.checkAt = now.Add(p.screencast)
	return s.checkAt, nil
}
