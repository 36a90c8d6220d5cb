package figure

// DipOut does nothing: ComeUp and Duck end a peek.
func (f *Figure) DipOut() {}

// StopPeeking has one who has ducked take a form in which it can move.
func (f *Figure) StopPeeking() {
	if f.Tucked() {
		f.Duck(true)
	}
}
