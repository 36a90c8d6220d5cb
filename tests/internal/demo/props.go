package main

import (
	"fmt"
	"image"
	"os"
	"strings"
	"time"
)

const barHeight = 32

// bar is a swaybar along the bottom. It is the floor, and carries the captions.
type bar struct{ pipe *os.File }

func (s *set) openBar() bar {
	b := bar{s.pipe("captions")}
	fmt.Fprintln(b.pipe, `{"version": 1}`+"\n[")
	b.say("")
	before := s.Shot()
	// sway starts the bar at the first command, and it takes its status command only then.
	s.Sway("bar bar-0 %s", strings.Join([]string{
		"status_command cat " + s.Path("captions"), "position bottom", fmt.Sprint("height ", barHeight),
		"workspace_buttons no", "tray_output none", "font pango:DejaVu Sans Bold 11",
		"colors background #1f1d36", "colors statusline #fdeedb",
	}, "; bar bar-0 "))
	s.WaitFor("the bar", func() bool {
		return s.Shot().Changed(before, image.Rectangle{Max: screen}).Size() == image.Pt(screen.X, barHeight)
	})
	return b
}

func (b bar) say(caption string) {
	fmt.Fprintf(b.pipe, `[{"full_text": %q, "align": "center", "min_width": %d}],`+"\n", caption+" ", screen.X-8)
}

const footConfig = `font=DejaVu Sans Mono:pixelsize=15
pad=14x12
[colors]
background=1f1d36
foreground=fdeedb
regular5=ff8fab
`

const prompt = "\x1b[35m$\x1b[m "

// terminal is a floating foot. It has no shell, which would show this machine's
// names: the scene writes each command there, and runs it too.
type terminal struct {
	pipe  *os.File
	frame image.Rectangle // with the title bar
}

func (s *set) openTerminal(corner, size image.Point) terminal {
	t := terminal{pipe: s.pipe("terminal")}
	s.Sway("font pango:DejaVu Sans Bold 9; titlebar_padding 10 5; title_align center")
	for _, class := range []string{"focused", "focused_inactive", "unfocused"} {
		s.Sway("client.%s #b4c2f4 #b4c2f4 #1f1d36 #b4c2f4 #b4c2f4", class)
	}
	s.Sway(`for_window [app_id=foot] "floating enable, border normal 2"`)
	s.Spawn("foot", "--config", s.WriteFile("foot.ini", footConfig), "--title", "Terminal", "--log-level=error",
		fmt.Sprintf("--window-size-pixels=%dx%d", size.X, size.Y), "cat", "terminal")
	s.WaitFor("foot's window", func() bool { return !s.SwayFrame("foot").Empty() })
	s.WaitFor("foot to move", func() bool {
		s.Sway("[app_id=foot] move absolute position %d %d", corner.X, corner.Y)
		t.frame = s.SwayFrame("foot")
		return t.frame.Min == corner
	})
	t.clear()
	return t
}

func (t terminal) clear() { fmt.Fprint(t.pipe, "\x1b[H\x1b[2J"+prompt) }

func (t terminal) enter(command string) {
	for _, letter := range command {
		fmt.Fprintf(t.pipe, "%c", letter)
		time.Sleep(45 * time.Millisecond)
	}
	time.Sleep(200 * time.Millisecond)
	fmt.Fprint(t.pipe, "\n"+prompt)
}
