package behavior

// Settings hold for every companion.
type Settings struct {
	Ambient          Ambient
	Bond             bool // false unlocks everything
	ReducedMotion    bool
	HideOnFullscreen bool
	Manners          bool // duck out of the focused window's way
}

// Ambient is how often a creature acts of its own accord.
type Ambient string

// The levels of Ambient.
const (
	AmbientOff Ambient = "off"
	Calm       Ambient = "calm"
	Lively     Ambient = "lively"
)

// Choices are the user's choices for one companion.
type Choices struct {
	Size         int
	Output       string // keeps it on that output while there is one
	Gravity      bool
	StayPut      bool
	ClickThrough bool
	Home         Home
	Follow       bool // go to the focused output
	Multiply     int  // how many more of its kind its routines may bring out
}

// Home is where a companion lives until the user puts it elsewhere.
// The zero Home is the bottom right.
type Home struct {
	Spot Spot
	// At is a share of the way along the spot's edge, from the left or the top. It counts if HasAt.
	At    float64
	HasAt bool
}

// Spot names a home.
type Spot string

// The spots.
const (
	BottomLeft  Spot = "bottom-left"
	BottomRight Spot = "bottom-right"
	TopLeft     Spot = "top-left"
	TopRight    Spot = "top-right"
	LeftSide    Spot = "left"
	RightSide   Spot = "right"
	InTheBar    Spot = "bar"
)

// Spots lists every Spot.
func Spots() []Spot {
	return []Spot{BottomLeft, BottomRight, TopLeft, TopRight, LeftSide, RightSide, InTheBar}
}
