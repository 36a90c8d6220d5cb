package render

// Picture is one cell of art on its canvas.
type Picture struct{}
