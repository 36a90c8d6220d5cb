package figure

import (
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// A peek's head is taken to be drawn no smaller than this share of the true one.
const leastHead = 0.6

// rise is the clip that joins the peek and the whole creature. It is drawn in place of the clip that plays.
type rise struct {
	play  Playback
	until time.Duration
}

// cell gives the picture at a time before its end.
func (r *rise) cell(now time.Duration) int {
	at := r.until - now
	if !r.play.Backwards {
		at = r.play.Length() - at
	}
	frame, last := r.play.Clip.Shown()
	for frames := r.play.Clip.Frames; frame < last && at >= frames[frame].Hold; frame++ {
		at -= frames[frame].Hold
	}
	return r.play.Clip.Frames[frame].Cell
}

// Peeks reports that the peek art is on screen.
func (f *Figure) Peeks() bool { return f.tuck.form == peeking }

// startRise plays the pack's join, from where one in the other direction has got to.
// It reports false if there is none, or if the pose on screen is not the one that it joins.
func (f *Figure) startRise(backwards bool) bool {
	r, now := &f.tuck.rise, f.Clock.Now
	switch f.Play.Role {
	case species.ClipSleep, species.ClipDoze, species.ClipTyping, species.ClipWork:
		return false
	}
	if !f.HasPeekRole(species.RoleRise) {
		return false
	}
	r.play = f.forRoleIn(Posture{peeks[f.Posture.Clip], f.Posture.WallLeft}, species.RoleRise)
	r.play.Backwards, r.until = backwards, now+r.play.Length()-max(r.until-now, 0)
	return true
}

// AwaitRise holds the first frame of a clip that has just begun until the creature is up.
func (f *Figure) AwaitRise() {
	f.Play.Until = clock.Later(f.Play.Until, max(f.tuck.rise.until-f.Clock.Now, 0))
}

// peek takes the next step to the peek. Without a join, it sinks out of sight and comes back peeking.
func (f *Figure) peek() {
	t, now := &f.tuck, f.Clock.Now
	switch {
	case t.peeksAt == clock.Never && f.startRise(true):
		f.resize(peeking)
		f.SqueezeDuring(clock.Passage{Began: now, Until: t.rise.until, SpeedsUp: true})
	case t.peeksAt == clock.Never:
		t.peeksAt = now + SinkTime
		if t.form == up {
			t.form = sunk
		}
		f.Submerge()
		return
	case t.peeksAt > now:
		return
	default:
		f.resize(peeking)
		t.peeksAt, f.squeeze = clock.Never, squeeze{}
		t.set(f.behind(f.extent(f.drawnPosture())))
	}
	f.Surface()
	f.Redraw()
}

// stopPeeking changes to the whole creature. Without a join, that starts as wide as the peek, and sunk so that as much of it shows.
func (f *Figure) stopPeeking() {
	t, now, peek := &f.tuck, f.Clock.Now, f.drawnPosture()
	t.form = sunk
	if !f.startRise(false) {
		share := 1.0
		if f.CanShrink() {
			along := func(p Posture) float64 { return float64(f.Edge.Side.Along(f.OutlineAt(f.At, p).Size())) }
			share = terrain.Clamp(along(peek)/max(along(f.Posture), 1), leastHead, 1)
		}
		f.squeezeFrom(share*f.Zoom(), (1-share)*f.Zoom())
		t.set(t.sink(now).Add(f.behind(share*f.extent(f.Posture) - f.extent(peek))))
	}
	f.Redraw()
}
