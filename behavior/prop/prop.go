// Package prop has the things on screen that are no creature: the marks of work, and the ball.
package prop

import (
	"image"
	"math"

	"mochi/behavior/species"
)

// side is the width and the height of a prop's canvas, in art pixels.
const side = 16

// Species stands for the built-in pack of props in their views. No pack of a creature can have its id.
var Species = &species.Species{ID: "/props", Canvas: image.Pt(side, side)}

// sizeBeside gives the size of a prop that goes with a creature of that size, in logical pixels.
// It is a whole zoom on an output of that scale, and never less than the canvas.
func sizeBeside(creature int, scale float64) int {
	const creatureCanvas = 64
	scale = max(scale, 0.1)
	zoom := max(math.Round(float64(creature)*scale/creatureCanvas), math.Ceil(scale))
	return int(math.Round(side * zoom / scale))
}
