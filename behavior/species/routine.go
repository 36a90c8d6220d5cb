package species

import "mochi/behavior/routine"

// ForRoutines describes the clip to a routine's runner.
func (c *Clip) ForRoutines() *routine.Clip {
	first, last := c.Shown()
	from, to := c.Loop()
	if c.PoseCount() > 1 {
		first, last = 0, len(c.Frames)/c.PoseCount()-1
	}
	from = min(max(from, first), last)
	to = min(max(to, from+1), last+1)
	clip := &routine.Clip{Name: c.Name, LoopFrom: from - first, LoopTo: to - first, Speed: c.Speed, Still: true}
	for i := first; i <= last; i++ {
		f := c.Frames[i]
		clip.Frames = append(clip.Frames, routine.Frame{Index: i, Hold: f.Hold, Step: float64(f.Step)})
		if i >= from && i < to && (f.Cell != c.Frames[from].Cell || f.Shift != c.Frames[from].Shift) {
			clip.Still = false
		}
	}
	return clip
}
