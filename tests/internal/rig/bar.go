package rig

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"strings"

	"golang.org/x/sys/unix"

	"mochi/wl/protocol"
)

// BarHeight is the height of the rig's bars, which is Waybar's default.
const BarHeight = 30

// BarColor is their background. It is in no creature's palette.
var BarColor = color.RGBA{R: 0x20, G: 0x10, B: 0x40, A: 0xff}

// Side is where a bar goes.
type Side string

// The sides.
const (
	Top       Side = "top"
	Bottom    Side = "bottom"
	LeftSide  Side = "left"
	RightSide Side = "right"
)

// Bar is a bar on the top layer of the first output.
type Bar struct {
	Box   image.Rectangle
	Close func()
}

// Shape is a bar of any size. With no Length it spans its side, and otherwise it is centred.
type Shape struct {
	Side              Side
	Thickness, Length int
}

// OpenShell starts one Waybar with an empty bar for each shape, and waits until all are drawn.
// SIGUSR1 makes the bars give up their strips, or take them again.
func (d *Desktop) OpenShell(shapes ...Shape) *Process {
	d.t.Helper()
	var bars []string
	for _, s := range shapes {
		width, height := s.Length, s.Thickness
		if s.Side == LeftSide || s.Side == RightSide {
			width, height = height, width
		}
		bars = append(bars, fmt.Sprintf(`{"layer": "top", "position": %q, "width": %d, "height": %d}`, s.Side, width, height))
	}
	config := d.WriteFile("waybar/shell.json", "["+strings.Join(bars, ",")+"]")
	style := d.WriteFile("waybar/shell.css", fmt.Sprintf(
		"window#waybar { background: #%02x%02x%02x; } window#waybar.hidden { opacity: 0; }", BarColor.R, BarColor.G, BarColor.B))
	shell := d.Spawn("waybar", "--config", config, "--style", style)
	screen := d.Outputs()[0].Bounds
	middle := screen.Min.Add(screen.Max).Div(2)
	for _, s := range shapes {
		rim := map[Side]image.Point{
			Top: {middle.X, screen.Min.Y + s.Thickness - 1}, Bottom: {middle.X, screen.Max.Y - s.Thickness},
			LeftSide: {screen.Min.X + s.Thickness - 1, middle.Y}, RightSide: {screen.Max.X - s.Thickness, middle.Y},
		}[s.Side]
		d.WaitFor(fmt.Sprint("the bar ", s), func() bool { return d.Shot().At(rim) == BarColor })
	}
	return shell
}

// OpenBar maps a plain bar, and waits until it is drawn.
func (d *Desktop) OpenBar(side Side) Bar {
	d.t.Helper()
	c := d.connect(d.socket("WAYLAND_DISPLAY"))
	c.do(func() {
		shm := protocol.Shm{Object: c.bind(&protocol.ShmInterface, 1)}
		surface := protocol.Compositor{Object: c.bind(&protocol.CompositorInterface, 4)}.CreateSurface()
		shell := protocol.LayerShell{Object: c.bind(&protocol.LayerShellInterface, 1)}
		role := shell.GetLayerSurface(surface, protocol.Output{}, protocol.LayerShellLayerTop, "bar")
		edge := map[Side]uint32{Top: protocol.LayerSurfaceAnchorTop, Bottom: protocol.LayerSurfaceAnchorBottom}[side]
		role.SetAnchor(edge | protocol.LayerSurfaceAnchorLeft | protocol.LayerSurfaceAnchorRight)
		role.SetSize(0, BarHeight)
		role.SetExclusiveZone(BarHeight)
		var painted uint32
		role.Listen(&protocol.LayerSurfaceEvents{Configure: func(serial, width, _ uint32) {
			if role.AckConfigure(serial); width != painted {
				painted = width
				c.fill(shm, surface, int32(width), BarHeight, BarColor)
			}
		}})
		surface.Commit()
	})
	return Bar{Box: d.waitBar(side), Close: c.close}
}

// OpenWaybar starts the real Waybar, with workspaces and a clock, and waits until it is drawn.
func (d *Desktop) OpenWaybar(side Side) Bar {
	d.t.Helper()
	config := d.WriteFile("waybar/"+string(side)+".json", fmt.Sprintf(
		`{"layer": "top", "position": %q, "height": %d, "modules-left": ["sway/workspaces"], "modules-right": ["tray", "clock"]}`,
		side, BarHeight))
	style := d.WriteFile("waybar/style.css", fmt.Sprintf(
		"* { min-height: 0; font-size: 13px; color: #ccd; } button, #clock { padding: 0 10px; } window#waybar { background: #%02x%02x%02x; }",
		BarColor.R, BarColor.G, BarColor.B))
	return Bar{Close: d.Spawn("waybar", "--config", config, "--style", style).Kill, Box: d.waitBar(side)}
}

func (d *Desktop) waitBar(side Side) image.Rectangle {
	d.t.Helper()
	box := d.Outputs()[0].Bounds
	if side == Top {
		box.Max.Y = box.Min.Y + BarHeight
	} else {
		box.Min.Y = box.Max.Y - BarHeight
	}
	d.WaitFor("the bar", func() bool { return d.Shot().Where(box, func(c color.RGBA) bool { return c == BarColor }) == box })
	return box
}

// fill commits an opaque picture of one colour.
func (c *client) fill(shm protocol.Shm, surface protocol.Surface, width, height int32, with color.RGBA) {
	pixels := bytes.Repeat([]byte{with.B, with.G, with.R, 0xff}, int(width*height))
	fd, err := memfd(pixels)
	if err != nil {
		c.conn.Fail(err)
		return
	}
	defer unix.Close(fd)
	pool := shm.CreatePool(fd, int32(len(pixels)))
	buffer := pool.CreateBuffer(0, width, height, 4*width, protocol.ShmFormatXrgb8888)
	buffer.Listen(&protocol.BufferEvents{Release: buffer.Destroy})
	pool.Destroy()
	surface.Attach(buffer, 0, 0)
	surface.Damage(0, 0, width, height)
	surface.Commit()
}
