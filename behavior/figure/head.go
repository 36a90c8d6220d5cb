package figure

import "image"

// Head gives the box round the resting pose as it is drawn now: sunk, small, peeking or asleep.
func (f *Figure) Head() image.Rectangle {
	return f.boxAt(f.Drawn(), f.measured(f.Play.Posture), f.shownZoom(), image.Point{})
}
