package render

// Logical is a length in the compositor's logical pixels.
type Logical int

// Device is a length in an output's own pixels.
type Device int

// Unit is either kind of pixel.
type Unit interface{ Logical | Device }

// Point is a position or an extent.
type Point[U Unit] struct{ X, Y U }

// Rect is a half-open rectangle.
type Rect[U Unit] struct{ Min, Max Point[U] }

// Scale is device pixels per logical pixel in 120ths, as Wayland counts it.
type Scale int

// Unscaled is the Scale of an ordinary output.
const Unscaled Scale = 120

// Float gives s as a factor.
func (s Scale) Float() float64 { return float64(s) / float64(Unscaled) }
