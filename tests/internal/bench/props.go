package main

import (
	"image"
	"time"

	"mochi/tests/internal/rig"
)

const propSize = 32

var (
	// The result is in a window on another workspace, so its mark stands.
	marked = condition{
		name:  "with a standing mark",
		holds: func(c rig.Status) bool { return c.Is("idle") && c.Mark == "failed" },
		prepare: func(s *session) {
			atRest.prepare(s)
			s.OpenWindow()
			s.run("work", "waiting")
			s.await("waiting")
			s.Sway("workspace 2")
			s.run("work", "failed")
			s.awaitAll("marked", func(c rig.Status) bool { return c.Is("idle") && c.Mark == "failed" })
		},
		shows: func(s *session) {
			c := s.companions()[0]
			s.WaitSight(rig.Sight{Pack: "props", Clips: []string{c.Mark}, Size: propSize, Feet: c.Body(), Reach: image.Pt(c.Size, c.Size)})
		},
	}

	// A ball that nobody throws is put away after a minute.
	withBall = condition{
		name: "with a ball at rest", holds: shown, settle: 8 * time.Second, window: 45 * time.Second,
		prepare: func(s *session) {
			atRest.prepare(s)
			s.run("ball")
		},
		shows: func(s *session) { s.WaitSight(ballOnFloor) },
	}

	fetching = condition{
		name: "a game of fetch", settle: 3 * time.Second, window: 45 * time.Second, hands: throwBall,
		prepare: func(s *session) {
			s.startMochi()
			s.run("ball")
		},
		shows: func(s *session) {
			if s.game.throws < 3 {
				s.t.Fatalf("the ball was thrown only %d times; it must have been brought back twice", s.game.throws)
			}
		},
	}

	// Here the ball comes out, and here it is brought back.
	ballOnFloor = rig.Sight{Pack: "props", Clips: []string{"ball"}, Size: propSize, Feet: image.Pt(1600, 1080), Reach: image.Pt(200, 0)}
)

// game is what the user knows of a game of fetch.
type game struct {
	ball   image.Point // at the last look
	throws int
}

// throwBall throws the ball whenever it lies still. It looks at the screen, since asking would wake Mochi.
func throwBall(s *session, elapsed time.Duration) {
	if elapsed%(3*beat) != 0 {
		return
	}
	before := s.game.ball
	var found bool
	if s.game.ball, found = s.Spot(ballOnFloor); !found || s.game.ball != before {
		return
	}
	s.Pointer.Do(rig.To(before.Sub(image.Pt(0, 12))), rig.Down(rig.Left))
	s.Pointer.Glide(image.Pt(1680, 900), 200*time.Millisecond)
	s.Pointer.Glide(image.Pt(1600, 880), 120*time.Millisecond)
	s.Pointer.Do(rig.Up(rig.Left))
	s.game = game{throws: s.game.throws + 1}
}
