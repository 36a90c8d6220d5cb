package species_test

import (
	"image"
	"slices"
	"testing"
	"time"

	. "mochi/behavior/species"
)

// having gives a species whose clips have three frames each, with the steps 1, 2 and 3.
func having(names ...string) Repertoire {
	kind := &Species{Clips: map[string]*Clip{}}
	for _, name := range append(names, ClipIdle) {
		kind.Clips[name] = &Clip{Name: name}
		for i := range 3 {
			kind.Clips[name].Frames = append(kind.Clips[name].Frames, Frame{Cell: i, Hold: 100 * time.Millisecond, Step: i + 1})
		}
	}
	return NewRepertoire(kind)
}

func TestTheLeastPackHasAClipForEveryRoleInEveryPosture(t *testing.T) {
	r := having()
	for _, posture := range append(Postures(), Standing) {
		for _, role := range append(PostureRoles(), KnownClips(1)...) {
			if clip := r.Clip(posture, role); clip.Name != ClipIdle || len(clip.Frames) == 0 {
				t.Errorf("%s in %s is %+v", role, posture, clip)
			}
		}
	}
	if click := r.Clip(Standing, RoleClick); !click.Frames[0].Dent {
		t.Errorf("a click would not show: %+v", click)
	}
}

func TestStandInsServeInOrder(t *testing.T) {
	for want, r := range map[string]Repertoire{ClipCry: having(ClipCry, ClipFall), ClipFall: having(ClipFall, ClipHeld), ClipHeld: having(ClipHeld)} {
		if got := r.Clip(Standing, ClipCry).Name; got != want {
			t.Errorf("it cries with %s, want %s", got, want)
		}
	}
}

func TestItClimbsDownByClimbingBackwards(t *testing.T) {
	var got [][2]int
	for _, frame := range having(ClipClimb).Clip(ClipCling, ClipClimbDown).Frames {
		got = append(got, [2]int{frame.Cell, frame.Step})
	}
	if want := [][2]int{{0, 2}, {2, 1}, {1, 3}}; !slices.Equal(got, want) {
		t.Errorf("its cells and steps are %v, want %v", got, want)
	}
}

func TestAStrideEndsOnTheNextContactFrame(t *testing.T) {
	walk := having(ClipWalk).Clips[ClipWalk]
	if got := walk.Stride(0); got != 6 {
		t.Errorf("with no frame marked, a stride is %d", got)
	}
	walk.Frames[0].Contact, walk.Frames[1].Contact = true, true
	if first, second := walk.Stride(0), walk.Stride(1); first != 2 || second != 4 {
		t.Errorf("the strides are %d and %d", first, second)
	}
}

func TestAShortFrameAtEitherEndIsNotShown(t *testing.T) {
	clip := having().Clips[ClipIdle]
	for i := range clip.Frames {
		clip.Frames[i].Hold = 20 * time.Millisecond
	}
	if first, last := clip.Shown(); first != 1 || last != 1 {
		t.Errorf("it shows %d to %d", first, last)
	}
}

func TestAPeekThatShowsTooMuchIsNoPeek(t *testing.T) {
	solid := func(rows int) Silhouette {
		return Measure(image.Rect(0, 0, 10, rows), func(int, int) bool { return true })
	}
	for rows, want := range map[int]bool{4: true, 5: false} {
		r := having(ClipPeek)
		r.Silhouettes = map[string]Silhouette{ClipIdle: solid(10), ClipPeek: solid(rows)}
		if r.Takes(ClipPeek) != want {
			t.Errorf("with %d rows of 10: %v", rows, !want)
		}
	}
}

func TestAPacksMoveReplacesOnlyItsTriggersDefaults(t *testing.T) {
	r := having("squish", ClipWave, ClipDance)
	r.Moves = []Move{{ID: "own", Trigger: Click, Action: PlayAnimation, Clip: ClipWave}}
	clips := map[Trigger][]string{}
	for _, move := range r.AllMoves() {
		clips[move.Trigger] = append(clips[move.Trigger], move.Clip)
	}
	if !slices.Equal(clips[Click], []string{ClipWave}) || !slices.Equal(clips[Music], []string{ClipDance}) {
		t.Errorf("its moves are %v", clips)
	}
}

func TestANameKeepsTheMeaningOfItsPacksFormat(t *testing.T) {
	if !IsEmote(ClipClimb, 1) || IsEmote(ClipClimb, 2) || !IsEmote(ClipBallRun, 2) || IsEmote(ClipBallRun, 3) {
		t.Error("a later format has changed an older pack")
	}
}
