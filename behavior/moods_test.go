package behavior_test

import (
	"image"
	"slices"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	. "mochi/behavior/species"
)

// poke clicks so many times with a pause after each, and gives the poses that answered.
func (p *pet) poke(times int, pause time.Duration) (poses []string) {
	for range times {
		p.click()
		poses = append(poses, p.Status().Pose)
		p.desk.pass(pause)
	}
	return poses
}

func wantPoses(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("answered %v, want %v", got, want)
	}
}

func TestClicksBuildUpAndStartAgain(t *testing.T) {
	_, p := with(t, mochi)
	wantPoses(t, p.poke(13, 6*time.Second),
		"squish", "squish_2", "squish_3", "giggle", "giggle", "pout",
		"squish_4", "squish", "squish_2", "giggle", "giggle", "dizzy", "squish_3")
	_, p = with(t, ember)
	wantPoses(t, p.poke(6, 2*time.Second), "happy", "happy", "happy", "giggle", "giggle", "pout")
}

func TestScriptsSeeEveryVariantAsASquish(t *testing.T) {
	d, p := with(t, mochi)
	p.poke(8, 11*time.Second)
	for range 8 {
		p.run(Command{Verb: Fire, Name: string(Click)})
		d.pass(time.Second)
	}
	d.wantClips(slices.Repeat([]string{"squish", ClipIdle}, 16)...)
}

func TestAPoutOutlastsClicksAndEndsByItself(t *testing.T) {
	d, p := with(t, mochi)
	wantPoses(t, p.poke(9, 300*ms)[5:], "pout", "pout", "pout", "pout")
	d.pass(4 * time.Second)
	p.want(graph.Reacting, "pout")
	d.pass(time.Second)
	p.want(graph.Idle, ClipIdle)
}

func TestAStrokeEndsAPoutAndTheBuildUp(t *testing.T) {
	d, p := with(t, mochi)
	p.poke(6, 300*ms)
	p.rub(4)
	p.want(graph.Reacting, ClipStroke)
	p.poke(3, 300*ms)
	p.rub(4)
	d.pass(3 * time.Second)
	p.click()
	p.want(graph.Reacting, "squish")
}

// wave carries it back and forth, that far and with that long for each way.
func (p *pet) wave(times, far int, each time.Duration) {
	from := p.belly()
	for i := range 2 * times {
		p.desk.Motion(p.id, from.Add(image.Pt(far*(i%2), 0)))
		p.desk.pass(each)
	}
}

func TestOnlyAShakeMakesItDizzy(t *testing.T) {
	for name, test := range map[string]struct {
		far         int
		each, pause time.Duration
		dizzy       bool
	}{
		"a shake":              {80, 120 * ms, time.Second, true},
		"a shake long ago":     {80, 120 * ms, 6 * time.Second, false},
		"a tremble":            {20, 120 * ms, time.Second, false},
		"a search for a place": {300, 700 * ms, time.Second, false},
	} {
		for _, kind := range []*Species{mochi, ember} {
			d, p := with(t, kind)
			p.carry(600, 800)
			p.wave(4, test.far, test.each)
			d.pass(test.pause)
			d.Release()
			d.pass(10 * time.Second)
			if clips := d.clips(); slices.Contains(clips, "dizzy") != test.dizzy {
				t.Errorf("after %s, %s played %v", name, kind.ID, clips)
			}
		}
	}
}

func TestKneadingLastsWhileTheWheelTurns(t *testing.T) {
	d, p := with(t, mochi)
	for range 30 {
		d.Scroll(p.id, 1)
		d.pass(300 * ms)
	}
	d.wantClips("knead")
	d.pass(2500 * ms)
	d.wantClips(ClipIdle)
}

func TestAClipNamedLikeAMoodAnswersNothingByItself(t *testing.T) {
	old := *mochi
	old.Moves = nil
	d, p := with(t, &old)
	wantPoses(t, p.poke(8, time.Second), slices.Repeat([]string{"squish"}, 8)...)
	d.clips()
	d.Scroll(p.id, 1)
	d.pass(time.Second)
	d.wantClips()
}

func TestAMoodIsNoEmote(t *testing.T) {
	d := newDesk(t, quiet, 1)
	p := d.summon(ember, atRank(5))
	for range 60 {
		p.do(ActEmote)
		if clip := p.Status().Clip; slices.Contains([]string{"giggle", "pout", "dizzy"}, clip) {
			t.Fatalf("Emote played %s", clip)
		}
		p.until(graph.Idle)
	}
}
