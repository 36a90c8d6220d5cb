package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"os"
	"syscall"

	"mochi/tests/internal/rig"
)

// width fits a README's column unscaled.
const width = 800

// set is the desktop on which a scene plays.
type set struct {
	*rig.Desktop
	t         rig.T
	screen    image.Point
	wallpaper *rig.Process
}

func buildSet(t rig.T, height int) *set {
	nested := cmp.Or(os.Getenv("WAYLAND_DISPLAY"), os.Getenv("DISPLAY")) != ""
	s := &set{Desktop: rig.Start(t, rig.Options{Nested: nested}), t: t, screen: image.Pt(width, height)}
	s.Binary()

	rate := "@50Hz" // a GIF's fastest; a window has its host's rate
	if nested {
		rate = ""
	}
	s.Eventually(func() error {
		s.Sway("output * mode --custom %dx%d%s", s.screen.X, s.screen.Y, rate)
		if size := s.Outputs()[0].Bounds.Size(); size != s.screen {
			return fmt.Errorf("sway's screen is %v, want %v", size, s.screen)
		}
		return nil
	})

	const theme = "demo"
	s.SetCursor(theme, arrow())
	s.Sway("seat seat0 xcursor_theme %s 24", theme)
	// sway 1.7 loads a theme only for a device that is new.
	s.Pointer.Unplug()
	s.Pointer.Plug()
	return s
}

func (s *set) must(err error) {
	if err != nil {
		s.t.Fatalf("%v", err)
	}
}

// hang replaces the wallpaper.
func (s *set) hang(l landscape) {
	picture := l.paint(s.screen)
	var file bytes.Buffer
	s.must(png.Encode(&file, picture))
	if s.wallpaper != nil {
		s.wallpaper.Stop(syscall.SIGTERM)
	}
	s.wallpaper = s.Spawn("swaybg", "--mode", "center", "--image", s.WriteFile("wallpaper.png", file.String()))
	probe := image.Pt(s.screen.X/2, 0)
	s.WaitFor("the wallpaper", func() bool { return s.Shot().At(probe) == picture.RGBAAt(probe.X, probe.Y) })
}

// pipe makes a named pipe below Home, for a program of the session to read.
func (s *set) pipe(name string) *os.File {
	s.Output("mkfifo", name)
	pipe, err := os.OpenFile(s.Path(name), os.O_RDWR, 0) // which does not wait for a reader
	s.must(err)
	s.t.Cleanup(func() { pipe.Close() })
	return pipe
}
