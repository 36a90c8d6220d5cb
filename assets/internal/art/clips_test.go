package main

import (
	"image"
	"slices"
	"strings"
	"testing"
)

// emberCounts are the clips whose length is fixed.
var emberCounts = map[string]int{
	"idle": 5, "happy": 4, "blink": 3, "celebrate": 5, "dance": 6, "surprise": 3, "glow": 5,
	"wiggle": 6, "spin": 8, "sleep": 3, "fall": 3, "cry": 4, "puff": 4,
}

func (c clip) first() *picture { return c.frames[0].picture }
func (c clip) last() *picture  { return c.frames[len(c.frames)-1].picture }

func (c clip) duration() (ms int) {
	for _, f := range c.frames {
		ms += f.ms
	}
	return ms
}

// neighbours gives the clips before and after a clip; "" is an open end.
func neighbours(clip string) (before, after string) {
	transitions := map[string][2]string{
		"pickup": {"idle", "held"}, "put_down": {"held", "idle"}, "land": {"", "idle"},
		"doze": {"idle", "sleep"}, "wake": {"sleep", "idle"}, "flare": {"sleep", "idle"},
		"rekindle": {"puff", "idle"}, "arrive": {"", "idle"}, "goodbye": {"idle", ""},
		"sleep_pickup": {"sleep", "held"}, "corner": {"cling", "hang"}, "corner_left": {"cling_left", "hang"},
	}
	loops := strings.Fields("idle press gaze held held_right fall sleep walk climb climb_down hang_walk ball_run ball_carry")
	name, role, s := postureOf(clip)
	if ends, ok := transitions[clip]; ok {
		return ends[0], ends[1]
	}
	switch {
	case slices.Contains(loops, strings.TrimSuffix(clip, "_left")), name != "" && (role == "" || role == "gaze"):
		return "", ""
	case name == "":
		return "idle", "idle"
	case role == "in":
		return "idle", s.twin(name)
	case role == "rise":
		return s.twin(name), map[string]string{"peek": "idle", "cling_peek": s.twin("cling"), "hang_peek": "hang"}[name]
	case role == "put_down":
		return "held", s.twin(name)
	}
	return s.twin(name), s.twin(name)
}

func TestClipsMeetPixelForPixel(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		meets := func(f frame, name string) bool {
			frames := p.clip(name).frames
			if name == "puff" {
				frames = frames[len(frames)-1:]
			}
			return *f.picture == *frames[0].picture && f.shift == frames[0].shift
		}
		for _, c := range p.clips {
			if p.id == "ember" && emberCounts[c.name] > 0 {
				continue
			}
			before, after := neighbours(c.name)
			if before != "" && !meets(c.frames[0], before) {
				t.Errorf("%s does not start on the %s pose", c.name, before)
			}
			if after != "" && !meets(c.frames[len(c.frames)-1], after) {
				t.Errorf("%s does not end on the %s pose", c.name, after)
			}
		}
	})
}

func TestEmberFrameCounts(t *testing.T) {
	for name, want := range emberCounts {
		if cells, frames := packNamed("ember").clip(name).cells(); len(cells) != want || len(frames) != want {
			t.Errorf("%s has %d cells and %d frames, want %d", name, len(cells), len(frames), want)
		}
	}
}

// likeness is the share of two silhouettes that they have in common.
func likeness(a, b *picture) float64 {
	first, second := a.silhouette(), b.silhouette()
	return float64(first.within(second).count()) / float64(first.plus(second).count())
}

func TestOtherWaysInAndOutOfIdleAreOneSmallStep(t *testing.T) {
	near := func(p *pack, name string, ends ...*picture) {
		for _, end := range ends {
			if got := likeness(end, p.clip("idle").first()); got < .75 {
				t.Errorf("%s: an end of %s shares only %.2f of its shape with idle", p.id, name, got)
			}
		}
	}
	for _, p := range []*pack{packNamed("mochi"), packNamed("ember")} {
		for _, name := range []string{"press", "walk", "walk_left", "ball_run", "ball_run_left"} {
			near(p, name, p.clip(name).first())
		}
	}
	p := packNamed("ember")
	for _, name := range strings.Fields("happy blink celebrate dance surprise glow wiggle spin") {
		near(p, name, p.clip(name).first(), p.clip(name).last())
	}
}

func TestOpenEyesKeepTheirHighlights(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		checked := 0
		for _, c := range p.clips {
			for i, f := range c.frames {
				for _, eye := range f.eyes {
					if !strings.Contains(string(eye.art), "W") {
						continue // shut
					}
					checked++
					whole := still(eye)
					for at := range whole.silhouette().all() {
						if f.picture.at(at) != whole.at(at) {
							t.Fatalf("frame %d of %s covers an eye at %v", i, c.name, at)
						}
					}
				}
			}
		}
		if checked == 0 {
			t.Error("no open eye was found")
		}
	})
	for _, glyphs := range []map[eye]glyph{mochiEyes, emberEyes} {
		for _, e := range []eye{open, wide, narrow, small} {
			if l, r := e.pair(glyphs); l != r || !strings.Contains(string(l), "W") {
				t.Errorf("eyes %q and %q do not share a highlight", l, r)
			}
		}
	}
}

// soles lists the stretches of the floor that a picture touches, with its cell at x.
func soles(f *picture, x int) []image.Rectangle {
	var found []image.Rectangle
	for column := range cell {
		if f.at(image.Pt(column, floor)) == 0 {
			continue
		}
		if n := len(found) - 1; n >= 0 && found[n].Max.X == x+column {
			found[n].Max.X++
		} else {
			found = append(found, image.Rect(x+column, 0, x+column+1, 1))
		}
	}
	return found
}

func TestPlantedFeetDoNotSlide(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		for _, s := range []side{left, right} {
			c, x := p.clip(s.twin("walk")), 0
			before := soles(p.clip("idle").first(), x)
			for i, f := range slices.Concat(c.frames, c.frames) {
				x += f.step * int(s)
				now := soles(f.picture, x)
				for _, sole := range now {
					if f.step > 0 && !slices.Contains(before, sole) && slices.ContainsFunc(before, sole.Inset(-f.step).Overlaps) {
						t.Errorf("%s, frame %d: a sole slid from %v to %v", c.name, i, before, sole)
					}
				}
				before = now
			}
			if speed := x * int(s) * 1000 / (2 * c.duration()); speed < 32 || speed > 38 {
				t.Errorf("%s covers %d pixels a second, want about 35", c.name, speed)
			}
			for _, i := range c.contact {
				if !slices.Equal(soles(c.frames[i].picture, 0), soles(p.clip("idle").first(), 0)) {
					t.Errorf("%s: contact frame %d does not stand where idle does", c.name, i)
				}
			}
		}
	})
}

// Each frame costs wake-ups, and these clips play all day. With blinks, Mochi
// must stay under 0.95 frames a second and Ember under 3.2.
func TestRestingFrameRates(t *testing.T) {
	for _, limit := range []struct {
		pack, clip string
		perSecond  float64
	}{{"mochi", "idle", .68}, {"mochi", "sleep", .8}, {"ember", "idle", 2.75}, {"ember", "sleep", .8}} {
		c := packNamed(limit.pack).clip(limit.clip)
		if rate := 1000 * float64(len(c.frames)) / float64(c.duration()); rate > limit.perSecond {
			t.Errorf("%s %s shows %.2f frames a second, want at most %v", limit.pack, limit.clip, rate, limit.perSecond)
		}
	}
}

func TestPosesKeepStepWithTheirLoop(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		for name, base := range map[string]string{
			"gaze": "idle", "held_left": "held", "held_right": "held",
			"peek_gaze": "peek", "cling_peek_gaze": "cling_peek", "hang_peek_gaze": "hang_peek",
		} {
			c, loop := p.clip(name), p.clip(base).frames
			if len(c.frames) != c.poses*len(loop) {
				t.Fatalf("%s has %d frames for %d poses of %d", name, len(c.frames), c.poses, len(loop))
			}
			for i, f := range c.frames {
				if f.ms != loop[i%len(loop)].ms {
					t.Errorf("frame %d of %s is out of step with %s", i, name, base)
				}
			}
		}
	})
}

func TestGazeLooksItsWay(t *testing.T) {
	between := func(f frame) image.Point { return image.Pt(f.eyes[0].x+f.eyes[1].x, f.eyes[0].y+f.eyes[1].y) }
	towards := func(from, to frame) image.Point {
		moved := between(to).Sub(between(from))
		return image.Pt(sign(float64(moved.X)), sign(float64(moved.Y)))
	}
	eachCreature(t, func(t *testing.T, p *pack) {
		idle := p.clip("idle").frames
		for i, f := range p.clip("gaze").frames {
			if got, want := towards(idle[i%len(idle)], f), compass[i/len(idle)]; got != want {
				t.Errorf("frame %d looks towards %v, want %v", i, got, want)
			}
		}
		for _, name := range []string{"peek_gaze", "cling_peek_gaze", "cling_peek_gaze_left", "hang_peek_gaze"} {
			rest := p.clip(strings.Replace(name, "_gaze", "", 1)).frames
			for pose, want := range compass {
				if got := towards(rest[0], p.clip(name).frames[pose*len(rest)]); got != want {
					t.Errorf("pose %d of %s looks towards %v, want %v", pose, name, got, want)
				}
			}
		}
	})
}

func TestMochiHangsFromAFixedBlossom(t *testing.T) {
	p := packNamed("mochi")
	pollen := func(f *picture) image.Rectangle {
		return f.silhouette().where(func(at image.Point) bool { return f.at(at) == 'y' }).bounds()
	}
	want := pollen(p.clip("held").first())
	for _, name := range []string{"held", "held_left", "held_right"} {
		for i, f := range p.clip(name).frames {
			if got := pollen(f.picture); got != want || got.Empty() {
				t.Errorf("frame %d of %s has the blossom at %v, want %v", i, name, got, want)
			}
		}
	}
}

func TestPartnersKeepTime(t *testing.T) {
	for _, name := range []string{"lean", "duet", "tag"} {
		a, b := packNamed("mochi").clip(name), packNamed("ember").clip(left.twin(name))
		if !slices.Equal(a.loop, b.loop) || !slices.EqualFunc(a.frames, b.frames, func(a, b frame) bool { return a.ms == b.ms }) {
			t.Errorf("Mochi and Ember are out of step in %s", name)
		}
	}
}

func TestACarriedBallRestsOnTheHead(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		under := glyph("xxxx xxxx").centred(middle, middle-1).mask()
		for _, s := range []side{left, right} {
			for i, f := range p.clip(s.twin("ball_carry")).frames {
				if f.picture.silhouette().within(under).count() == 0 {
					t.Errorf("in frame %d of %s the ball floats", i, s.twin("ball_carry"))
				}
			}
		}
	})
}

func TestGoodbyeIsBrief(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		if ms := p.clip("goodbye").duration(); ms >= 1200 {
			t.Errorf("goodbye takes %d ms", ms)
		}
	})
}

func TestScenesAreShortAndCheap(t *testing.T) {
	for id, want := range map[string]int{"mochi": 9, "ember": 5} {
		scenes := slices.DeleteFunc(slices.Clone(packNamed(id).clips), func(c clip) bool { return !strings.HasPrefix(c.name, "scene_") })
		if len(scenes) < want {
			t.Errorf("%s has %d scenes, want %d or more", id, len(scenes), want)
		}
		for _, c := range scenes {
			cells, _ := c.cells()
			if ms := c.duration(); ms < 5000 || ms > 20000 || c.rate() > 6 || len(cells) > 56 || !c.noEmote {
				t.Errorf("%s %s takes %d ms at %.1f frames a second, and has %d cells", id, c.name, ms, c.rate(), len(cells))
			}
		}
	}
}
