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
	// Reserve changes the height of a plain bar's strip, and leaves the bar mapped.
	Reserve func(height int)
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
	return d.OpenPlainBar(Shape{Side: side, Thickness: BarHeight})
}

// OpenPlainBar is OpenBar for any shape at the top or the bottom. It needs no Waybar.
func (d *Desktop) OpenPlainBar(s Shape) Bar {
	d.t.Helper()
	var reserve func(height int)
	c := d.connect(d.socket("WAYLAND_DISPLAY"))
	c.do(func() {
		shm := protocol.Shm{Object: c.bind(&protocol.ShmInterface, 1)}
		surface := protocol.Compositor{Object: c.bind(&protocol.CompositorInterface, 4)}.CreateSurface()
		shell := protocol.LayerShell{Object: c.bind(&protocol.LayerShellInterface, 1)}
		role := shell.GetLayerSurface(surface, protocol.Output{}, protocol.LayerShellLayerTop, "bar")
		edge := map[Side]uint32{Top: protocol.LayerSurfaceAnchorTop, Bottom: protocol.LayerSurfaceAnchorBottom}[s.Side]
		role.SetAnchor(edge | protocol.LayerSurfaceAnchorLeft | protocol.LayerSurfaceAnchorRight)
		role.SetSize(uint32(s.Length), uint32(s.Thickness))
		var painted uint32
		role.Listen(&protocol.LayerSurfaceEvents{Configure: func(serial, width, _ uint32) {
			if role.AckConfigure(serial); width != painted {
				painted = width
				c.fill(shm, surface, int32(width), int32(s.Thickness), BarColor)
			}
		}})
		reserve = func(height int) {
			role.SetExclusiveZone(int32(height))
			surface.Damage(0, 0, 1, 1) // Hyprland after 0.56 ignores a commit without
			surface.Commit()
		}
		reserve(s.Thickness)
	})
	return Bar{Box: d.waitBar(s), Close: c.close, Reserve: func(height int) { c.do(func() { reserve(height) }) }}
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
	return Bar{Close: d.Spawn("waybar", "--config", config, "--style", style).Kill, Box: d.waitBar(Shape{Side: side, Thickness: BarHeight})}
}

func (d *Desktop) waitBar(s Shape) image.Rectangle {
	d.t.Helper()
	box := d.Outputs()[0].Bounds
	if s.Side == Top {
		box.Max.Y = box.Min.Y + s.Thickness
	} else {
		box.Min.Y = box.Max.Y - s.Thickness
	}
	if s.Length > 0 {
		box.Min.X += (box.Dx() - s.Length) / 2
		box.Max.X = box.Min.X + s.Length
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
