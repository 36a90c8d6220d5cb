package behavior

import "time"

// passage is the timing of a change that slows to its end, or else speeds up from its start.
type passage struct {
	began, until time.Duration
	speedsUp     bool
}

// elapsed is the share of its time that has gone by.
func (p passage) elapsed(now time.Duration) float64 {
	if now >= p.until {
		return 1
	}
	return max(float64(now-p.began)/float64(p.until-p.began), 0)
}

// left is the share of the change that is still to come.
func (p passage) left(now time.Duration) float64 {
	done := p.elapsed(now)
	if p.speedsUp {
		return 1 - done*done
	}
	return (1 - done) * (1 - done)
}
