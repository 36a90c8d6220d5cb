package main

import (
	"embed"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"mochi/tests/internal/rig"
)

// project is what the user works on: a small program, and a stand-in for an agent.
//
//go:embed project
var project embed.FS

const (
	barConfig = `{"layer": "top", "height": %d, "modules-left": ["sway/workspaces", "custom/caption"], "modules-right": ["clock"],
	"custom/caption": {"exec": "cat captions"}}`
	barStyle = `* { min-height: 0; font: 13px "DejaVu Sans"; color: #b4c2f4; border: none; border-radius: 0; }
window#waybar { background: #14122a; }
#workspaces button { padding: 0 6px; background: #3d3a6c; }
#custom-caption { padding: 0 14px; font-size: 16px; font-weight: bold; color: #fdeedb; }
#clock { padding: 0 12px; }`

	footConfig = `font=DejaVu Sans Mono:pixelsize=13
pad=6x4
[colors]
background=1f1d36
foreground=e4dcea
regular1=ff7a85
regular2=9fdc9c
regular3=ffd479
regular4=9db4ff
regular5=ff8fab
regular6=9590bd
`
)

// bar is Waybar along the top. It carries the captions.
type bar struct{ captions *os.File }

func (s *set) openBar() bar {
	b, before := bar{s.pipe("captions")}, s.Shot()
	s.Spawn("waybar", "--config", s.WriteFile("waybar.json", fmt.Sprintf(barConfig, rig.BarHeight)), "--style", s.WriteFile("waybar.css", barStyle))
	s.WaitFor("the bar", func() bool {
		return s.Shot().Changed(before, image.Rectangle{Max: s.screen}).Size() == image.Pt(s.screen.X, rig.BarHeight)
	})
	return b
}

func (b bar) say(caption string) { fmt.Fprintln(b.captions, caption) }

// openTerminals tiles four shells in the project's folder. Their prompt names no user or host.
func (s *set) openTerminals() *rig.Tiles {
	files, err := project.ReadDir("project")
	s.must(err)
	for _, file := range files {
		text, err := project.ReadFile("project/" + file.Name())
		s.must(err)
		s.must(os.Chmod(s.WriteFile("ring/"+file.Name(), string(text)), 0o755))
	}
	s.Setenv("PATH", filepath.Dir(s.Binary())+":"+s.Getenv("PATH"))
	s.Sway("client.focused #ff8fab #ff8fab #1f1d36 #ff8fab #ff8fab")
	for _, class := range []string{"focused_inactive", "unfocused"} {
		s.Sway("client.%s #4c4478 #4c4478 #1f1d36 #4c4478 #4c4478", class)
	}

	shows := map[rig.Tile]string{
		rig.TopLeft:     "./show check.c",
		rig.TopRight:    "./show ring.c | tail -n 12",
		rig.BottomLeft:  `printf '\033[35m$\033[m wc -l *.[ch]\n'; wc -l *.[ch]`,
		rig.BottomRight: "./show ring.h | tail -n 1",
	}
	// The text waits for the layout, or it would be wrapped for another width.
	const script = `cd ring; until [ -e ../tiled ]; do sleep 0.1; done; %s; touch ../%s; exec env PS1="$(printf '\033[35m$\033[m ')" sh`
	config := s.WriteFile("foot.ini", footConfig)
	tiles := s.ArrangeTiles(func(tile rig.Tile) {
		s.Spawn("foot", "--config", config, "--app-id", string(tile), "--log-level=error", "sh", "-c", fmt.Sprintf(script, shows[tile], tile))
	})
	s.WriteFile("tiled", "")
	for tile := range shows {
		s.Eventually(func() error {
			_, err := os.Stat(s.Path(string(tile)))
			return err
		})
	}
	return tiles
}

// The agent works on the second workspace, once the file agentsCue is there.
const agentsWindow, agentsCue = "agent", "cue"

func (s *set) openAgent() {
	s.Sway("workspace 2")
	const script = `cd ring; printf '\033[35m$\033[m ./agent\n'; until [ -e ../%s ]; do sleep 0.1; done; ./agent; exec cat`
	s.Spawn("foot", "--config", "foot.ini", "--font", "DejaVu Sans Mono:pixelsize=20", "--app-id", agentsWindow, "--log-level=error",
		"sh", "-c", fmt.Sprintf(script, agentsCue))
	s.waitForAgentsWindow()
}

func (s *set) waitForAgentsWindow() {
	s.WaitFor("the agent's window to get the focus", func() bool {
		return s.Exec("swaymsg", "[app_id="+agentsWindow+" con_id=__focused__] nop").Code == 0
	})
}

func (s *set) installGuest() {
	s.Output(s.Binary(), "pack", "new", guest, "--from", "ember")
	manifest := rig.PacksDir + "/" + guest + "/pack.toml"
	peeking := regexp.MustCompile(`\[clips\.\w*peek\w*\]\n(.+\n)*`)
	s.WriteFile(manifest, peeking.ReplaceAllString(s.ReadFile(manifest), ""))
}

// keys has the unshifted letters of a US keyboard, each at its evdev code.
const keys = "??1234567890-=??qwertyuiop[]\n?asdfghjkl;'`?\\zxcvbnm,./??? "

// enter types a line into the focused window.
func (s *set) enter(line string) {
	for _, letter := range line {
		s.Keyboard.Type(rig.Key(strings.IndexRune(keys, letter)))
		pause(55)
	}
	pause(200)
	s.Keyboard.Type(rig.KeyEnter)
}
