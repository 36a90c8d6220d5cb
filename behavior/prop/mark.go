package prop

import (
	"image"

	"mochi/behavior/figure"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

// Mark gives the view of a mark beside the head of a figure, whose own view is given.
// The mark goes by the resting pose, so it stays still while the creature does, and costs no frame of its own.
func Mark(status work.Status, f *figure.Figure, beside *figure.View) figure.View {
	head, room := f.Head(), f.Output.Bounds
	size := sizeBeside(beside.Size, f.Output.Scale)
	if f.HasCover() && !beside.Moving {
		room = f.Edge.Before()
	} else if f.Edge.Owner == terrain.Bar {
		size = sizeBeside(0, f.Output.Scale)
	}
	corner := image.Pt(head.Max.X, head.Min.Y)
	switch {
	case f.Edge.InSideBar():
		corner = image.Pt((head.Min.X+head.Max.X-size)/2, head.Min.Y-size)
	case f.Edge.Side == terrain.Right || corner.X+size > room.Max.X:
		corner.X = head.Min.X - size
	}
	if f.Edge.Side == terrain.Above {
		corner.Y = head.Max.Y - size // it hangs by its arms, and its head is the lower part
	}
	corner = terrain.VecOf(corner).Within(terrain.VecOf(room.Min), terrain.VecOf(room.Max.Sub(image.Pt(size, size)))).Point()
	return figure.View{
		Species: Species, Clip: string(status), Feet: corner.Add(image.Pt(size/2, size)), Size: size,
		Moving: beside.Moving, Gliding: beside.Gliding, ClickThrough: beside.ClickThrough || status == work.Busy,
	}
}
