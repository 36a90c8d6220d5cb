package figure

import (
	"math"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const (
	// DefaultSize is the size for which lengths and speeds are given.
	DefaultSize = 128
	// Art that can be scaled down is squeezed no smaller than this, and overhangs.
	minBarSize = 32
)

// Zoom gives the logical pixels per art pixel at which a species is drawn.
type Zoom func(kind *species.Species, size int, scale float64) float64

// Art is a species at the size that the user has chosen.
type Art struct {
	species.Repertoire
	Size int
	Zoom Zoom
}

// Pace scales lengths and speeds with the size.
func (a *Art) Pace() float64 { return float64(a.Size) / DefaultSize }

func (a *Art) zoomOn(output terrain.Output, size int) float64 {
	return a.Zoom(a.Species, size, max(output.Scale, 0.1))
}

// sizeOn gives its size on an edge: in a bar, the largest at which it fits.
func (a *Art) sizeOn(edge *terrain.Edge) int {
	size := a.Size
	if edge.Owner == terrain.Bar {
		needs, has := a.inBar().Height, edge.Room.Dy()
		if edge.InSideBar() {
			needs, has = 2*a.inBar().Half, edge.Room.Dx()
		}
		for size > minBarSize && a.zoomOn(edge.Output, size)*needs > float64(has) {
			size--
		}
	}
	return size
}

// inBar gives the room that it needs in a bar, in art pixels.
func (a *Art) inBar() terrain.Box {
	body := a.Body()
	height := a.Canvas.Y - body.Min.Y
	if a.Takes(species.ClipBar) {
		body, height = a.Silhouettes[species.ClipBar].Bounds, species.BarHeight
	}
	return terrain.Box{Half: float64(max(a.Canvas.X-2*body.Min.X, 2*body.Max.X-a.Canvas.X)) / 2, Height: float64(height)}
}

// BoxOn gives the room that the canvas takes on an edge, less what it has to spare.
func (a *Art) BoxOn(edge terrain.Edge) terrain.Box {
	const slack = 1e-6 // for zooms such as 128/208, which do not multiply back exactly
	room, zoom := terrain.VecOf(a.Canvas.Sub(a.Spare)), a.zoomOn(edge.Output, a.sizeOn(&edge))
	box := terrain.Box{Half: room.X / 2, Height: room.Y}
	if edge.InSideBar() {
		box = a.inBar()
	} else if edge.Owner == terrain.Bar {
		box.Height = a.inBar().Height
	}
	return terrain.Box{Half: math.Ceil(box.Half*zoom - slack), Height: math.Ceil(box.Height*zoom - slack)}
}

// PostureOn gives the posture in which it rests on an edge.
func (a *Art) PostureOn(edge *terrain.Edge) Posture {
	switch {
	case edge.Owner == terrain.Bar && a.Takes(species.ClipBar):
		return Posture{Clip: species.ClipBar}
	case edge.Side.IsWall():
		return Posture{Clip: species.ClipCling, WallLeft: edge.Side == terrain.Left}
	case edge.Side == terrain.Above:
		return Hanging
	}
	return Standing
}

// Grips says on which sides it has the art to hold on.
func (a *Art) Grips() [4]bool {
	walls := a.Takes(species.ClipCling)
	return [4]bool{terrain.Below: true, terrain.Above: a.Takes(species.ClipHang), terrain.Left: walls, terrain.Right: walls}
}
