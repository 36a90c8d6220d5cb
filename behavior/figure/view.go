package figure

import (
	"image"
	"math"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// View is one picture at a place. It is derived from the state, so the two cannot disagree.
type View struct {
	ID      string
	Species *species.Species
	Feet    image.Point // the bottom centre of the canvas, which may lie off its output
	Size    int
	// Squeezing says that Size is on its way to another, and must not be rounded to a whole zoom.
	Squeezing bool
	// Within is what may be drawn on and take input. If it is empty, nothing is cropped.
	Within image.Rectangle
	// Pointed takes input too, and is relative to Feet. It is where the ducked creature was when the pointer
	// found it: the whole one need not cover that point.
	Pointed image.Rectangle

	Clip         string // the strip that holds the picture
	Cell         int
	Mirror, Dent bool
	// Rest has the clips that take turns for as long as it stays as it is, or nil.
	// Their frames are worth keeping, and are mirrored if Turned.
	Rest   [2]*species.Clip
	Turned bool

	First  bool // of those out, the one summoned first
	Asleep bool
	// Moving says that it does not stay in one place, and Gliding that its
	// position changes with time rather than with frames or the pointer.
	Moving, Gliding bool
	ClickThrough    bool
}

// View gives what the clip shows.
func (f *Figure) View() View {
	frame, rest, now := f.Play.Current(), f.ForRole(species.ClipIdle), f.Clock.Now
	v := View{
		Species: f.Art.Species, Feet: f.Drawn().Add(f.onScreen(frame.Shift, f.Play.Mirror)).Point(), Size: f.shownSize(), Squeezing: f.squeezing(),
		Clip: f.Play.Clip.Name, Cell: frame.Cell, Mirror: f.Play.Mirror, Dent: frame.Dent,
		Rest: [2]*species.Clip{rest.Clip}, Turned: rest.Mirror,
	}
	if f.HasRole(species.ClipBlink) {
		v.Rest[1] = f.ForRole(species.ClipBlink).Clip
	}
	// Of the clips for a ceiling only the resting one is measured, and no other may cover the bar either.
	hangs := f.Play.Posture == Hanging && f.Edge.Side == terrain.Above && f.Feet() == f.At && !f.Sliding()
	if hangs || f.tuck.crops(now) {
		v.Within = f.Edge.Before()
	}
	if r := &f.tuck.rise; now < r.until {
		v.Clip, v.Cell, v.Mirror = r.play.Clip.Name, r.cell(now), r.play.Mirror
	}
	if f.Pointed {
		v.Pointed = f.tuck.pointed.Add(f.At.Sub(terrain.VecOf(v.Feet)).Point())
	}
	return v
}

// GlanceTime is how long a short look lasts.
const GlanceTime = 900 * time.Millisecond

// Gaze is where it looks. The zero Gaze looks straight ahead.
type Gaze struct {
	Toward terrain.Vec
	Until  time.Duration
}

func (g *Gaze) deadline() time.Duration {
	if g.Toward == (terrain.Vec{}) {
		return clock.Never
	}
	return g.Until
}

// Glance has it look in a direction for a while.
func (f *Figure) Glance(toward terrain.Vec, lasts time.Duration) {
	f.Gaze = Gaze{toward, f.Clock.Now + lasts}
}

// LookAt has it look at a point for a while. One between its eyes is looked at straight on.
func (f *Figure) LookAt(at terrain.Vec, lasts time.Duration) {
	const deadZone, eyeHeight = 7, 0.38
	box := f.Outline()
	toward := at.Sub(terrain.Vec{X: float64(box.Min.X+box.Max.X) / 2, Y: float64(box.Max.Y) - eyeHeight*float64(box.Dy())})
	if toward.Length() < deadZone*f.Art.Pace() {
		toward = terrain.Vec{}
	}
	f.Glance(toward, lasts)
}

// ShowLook shows a press or a gaze, if the idle clip or a resting peek is on screen.
func (f *Figure) ShowLook(v *View) {
	press, gaze, mirrored := f.Art.Clips[species.ClipPress], f.Art.Clips[species.ClipGaze], f.turned()
	rests := f.Play.Clip == f.Art.Clips[species.ClipIdle]
	if f.Peeks() && f.Play.Role == species.ClipIdle && f.HasPeekRole(species.ClipGaze) {
		play := f.ForRole(species.ClipGaze)
		rests, press, gaze, mirrored = play.Mirror == v.Mirror, nil, play.Clip, play.Mirror
	}
	switch {
	case !rests || v.Clip != f.Play.Clip.Name:
	case v.Dent && press != nil:
		v.Dent = false
		v.showPose(press, 0, f.Play.Frame)
	case gaze != nil && f.Gaze.Toward != terrain.Vec{}:
		// The poses go clockwise from straight up.
		turn, n := math.Atan2(f.Gaze.Toward.X, -f.Gaze.Toward.Y)/(2*math.Pi), gaze.PoseCount()
		if mirrored {
			turn = -turn
		}
		v.showPose(gaze, (int(math.Round(turn*float64(n)))+n)%n, f.Play.Frame)
	}
}

// ShowLean shows the held body trailing to one side, by a degree from 0 to 1.
func (f *Figure) ShowLean(v *View, degree float64, left bool) {
	clip, other, mirror := f.Art.Clips[species.ClipHeldRight], f.Art.Clips[species.ClipHeldLeft], f.turned()
	if left != mirror {
		clip, other = other, clip
	}
	if clip == nil {
		clip, mirror = other, !mirror
	}
	if clip != nil && degree >= 0 {
		v.Mirror = mirror
		v.showPose(clip, min(int(degree*float64(clip.PoseCount())), clip.PoseCount()-1), f.Play.Frame)
	}
}

// showPose shows one pose of another clip, in step with a frame of the one that plays.
func (v *View) showPose(clip *species.Clip, pose, frame int) {
	v.Clip, v.Cell = clip.Name, clip.PoseCell(pose, frame)
}
