package main

import (
	"image"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"mochi/behavior/species"
)

// postureOf gives the posture that a clip belongs to, what it does there, and its side.
func postureOf(clip string) (name, role string, s side) {
	base, twin := strings.CutSuffix(clip, species.LeftSuffix)
	if s = right; twin {
		s = left
	}
	for _, name := range slices.Backward(species.Postures()) { // cling_peek before cling
		if role, ok := strings.CutPrefix(base+"_", name+"_"); ok && base != species.ClipHangWalk {
			return name, strings.TrimSuffix(role, "_"), s
		}
	}
	return "", "", s
}

func (c clip) rate() float64 {
	if c.loop != nil {
		c.frames = c.frames[c.loop[0] : c.loop[1]+1]
	}
	return 1000 * float64(len(c.frames)) / float64(c.duration())
}

func (m *mask) count() (n int) {
	for _, word := range m {
		n += bits.OnesCount64(word)
	}
	return n
}

// holds lists the middles of the stretches where a picture touches an edge, doubled.
func holds(f *picture, e edge, s side) []int {
	at := func(i int) byte {
		switch {
		case e == floorEdge:
			return f.at(image.Pt(i, floor))
		case e == ceilingEdge:
			return f.at(image.Pt(i, 0))
		case s == left:
			return f.at(image.Pt(0, i))
		}
		return f.at(image.Pt(cell-1, i))
	}
	var middles []int
	for i := 0; i < cell; i++ {
		from := i
		for at(i) != 0 {
			i++
		}
		if i-from > 3 { // the tip of a flame only brushes past
			middles = append(middles, from+i)
		}
	}
	return middles
}

func TestNewClipsAreKnownOnes(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		for _, name := range species.Postures() {
			p.clip(name) // panics if it is missing
		}
		for _, c := range p.clips {
			if name, _, _ := postureOf(c.name); name != "" && !c.noEmote && species.IsEmote(strings.TrimSuffix(c.name, species.LeftSuffix), 2) {
				t.Errorf("%s would be taken for an emote", c.name)
			}
		}
	})
}

// A mirror image would put Mochi's blossom, and the light on both, on the other side.
func TestWallClipsHaveTwins(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		for _, c := range p.clips {
			if _, _, s := postureOf(c.name); s == right && (strings.HasPrefix(c.name, "cl") || c.name == "corner") {
				if twin := p.clip(left.twin(c.name)); len(twin.frames) != len(c.frames) || twin.duration() != c.duration() {
					t.Errorf("%s is out of step with its twin", c.name)
				}
			}
		}
	})
}

func TestMochisLeafStaysOnTheRightOfItsBlossom(t *testing.T) {
	for _, c := range packNamed("mochi").clips {
		if name, _, _ := postureOf(c.name); name == "" {
			continue
		}
		for i, f := range []*picture{c.first(), c.frames[len(c.frames)/2].picture} {
			ink := func(ink byte) image.Rectangle {
				return f.silhouette().where(func(at image.Point) bool { return f.at(at) == ink }).bounds()
			}
			if leaf, petals := ink('D'), ink('R'); leaf.Max.X < petals.Min.X+7 {
				t.Errorf("%s, sample %d: the leaf is at %v and the blossom at %v", c.name, i, leaf, petals)
			}
		}
	}
}

func TestPosturesNeverLetGoOfTheirEdge(t *testing.T) {
	edges := map[string]edge{
		"cling": wallEdge, "cling_peek": wallEdge, "hang": ceilingEdge, "hang_peek": ceilingEdge, "bar": floorEdge, "peek": floorEdge,
	}
	eachCreature(t, func(t *testing.T, p *pack) {
		for _, c := range p.clips {
			name, role, s := postureOf(c.name)
			if edges[name] == noEdge || role == "in" || role == "put_down" {
				continue
			}
			for i, f := range c.frames {
				if len(holds(f.picture, edges[name], s)) == 0 {
					t.Errorf("frame %d of %s does not touch its edge", i, c.name)
				}
			}
		}
	})
}

func TestPeeksAndBarPosesAreSmall(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		whole := p.clip("idle").first().silhouette().count()
		for _, c := range p.clips {
			name, role, _ := postureOf(c.name)
			for i, f := range c.frames {
				if strings.HasSuffix(name, "peek") && role != "rise" {
					if shown := f.picture.silhouette().count(); 100*shown > 35*whole {
						t.Errorf("frame %d of %s shows %d of idle's %d pixels, over 35%%", i, c.name, shown, whole)
					}
				} else if name == "bar" && role != "in" && role != "put_down" {
					if rows := cell - f.picture.silhouette().bounds().Min.Y; rows > species.BarHeight {
						t.Errorf("frame %d of %s is %d rows high", i, c.name, rows)
					}
				}
			}
		}
	})
}

// A pointer on the peek must stay on the creature, as far as the whole pose covers that place.
func TestRisesGrowOverThePeek(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		for _, name := range []string{"peek_rise", "cling_peek_rise", "cling_peek_rise_left", "hang_peek_rise"} {
			c := p.clip(name)
			kept, before := c.first().silhouette().within(c.last().silhouette()), c.first().silhouette().count()
			for i, f := range c.frames {
				shown := f.picture.silhouette()
				if bare := kept.without(shown).count(); 20*bare > kept.count() {
					t.Errorf("frame %d of %s uncovers %d of the peek's %d pixels", i, name, bare, kept.count())
				}
				if shown.count() > 2*before {
					t.Errorf("frame %d of %s jumps from %d pixels to %d", i, name, before, shown.count())
				}
				before = shown.count()
			}
		}
	})
}

func TestFeetDangleBelowTheEdge(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		for i, f := range p.clip("dangle").frames {
			if below := f.picture.silhouette().bounds().Max.Y + f.shift - cell; below < 4 {
				t.Errorf("frame %d reaches only %d rows below the edge", i, below)
			}
		}
	})
}

func TestHoldsDoNotSlide(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		for _, s := range []side{left, right} {
			for _, gait := range []struct {
				name, rest string
				edge       edge
				way        int
			}{
				{"climb", s.twin("cling"), wallEdge, -1},
				{"climb_down", s.twin("cling"), wallEdge, 1},
				{"hang_walk", "hang", ceilingEdge, int(s)},
			} {
				c, gone := p.clip(s.twin(gait.name)), 0
				if *c.first() != *p.clip(gait.rest).first() || c.frames[0].step != 0 || !slices.Equal(c.contact, []int{0}) {
					t.Errorf("%s does not set out from the %s pose", c.name, gait.rest)
				}
				for i, f := range c.frames {
					before, now := holds(c.frames[(i+len(c.frames)-1)%len(c.frames)].picture, gait.edge, s), holds(f.picture, gait.edge, s)
					for _, hold := range now {
						for _, old := range before {
							if slip := hold + 2*f.step*gait.way - old; slip != 0 && max(slip, -slip) < 12 {
								t.Errorf("%s, frame %d: a hold slid by %.1f pixels", c.name, i, float64(slip)/2)
							}
						}
					}
					if len(now) == 0 {
						t.Errorf("%s, frame %d: it holds on to nothing", c.name, i)
					}
					gone += f.step
				}
				if speed := gone * 1000 / c.duration(); speed < 35 {
					t.Errorf("%s covers %d pixels a second, want 35 or more", c.name, speed)
				}
			}
		}
	})
}

// Each frame costs wake-ups, and these loops play all day.
func TestPostureFrameRates(t *testing.T) {
	eachCreature(t, func(t *testing.T, p *pack) {
		working := map[string]float64{"mochi": .95, "ember": 3}[p.id]
		for _, c := range p.clips {
			name, role, _ := postureOf(c.name)
			if name == "" {
				role = c.name
			}
			limit := map[string]float64{"": p.clip("idle").rate(), "work": working, "wait": working, "sad": 3, "sleep": .8}[role]
			if name != "" && role == "typing" {
				limit = 1.69
			} else if role == "" && (name == "bar" || strings.HasSuffix(name, "peek")) {
				limit = min(limit, 2.5)
			}
			if limit > 0 && c.rate() > limit {
				t.Errorf("%s shows %.2f frames a second, want at most %.2f", c.name, c.rate(), limit)
			}
		}
	})
}
