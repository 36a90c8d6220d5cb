package e2e

import (
	"fmt"
	"image"
	"image/color"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

const barHeight = 40

var barColor = color.RGBA{R: 0x20, G: 0x10, B: 0x40, A: 0xff}

// bar is a bar on screen, with nothing in it but a tray.
type bar struct {
	*rig.Process // nil if sway started it
	d            *rig.Desktop
	box          image.Rectangle
}

func waitBar(d *rig.Desktop, p *rig.Process) bar {
	b := bar{Process: p, d: d}
	d.WaitFor("the bar", func() bool {
		b.box = d.Shot().Where(screen(d), func(c color.RGBA) bool { return c == barColor })
		return b.box.Size() == image.Pt(screen(d).Dx(), barHeight)
	})
	return b
}

func startWaybar(d *rig.Desktop, position string) bar {
	config := d.WriteFile("waybar/"+position+".json", fmt.Sprintf(
		`{"layer": "top", "position": %q, "height": %d, "modules-left": ["tray"], "tray": {"icon-size": 32}}`, position, barHeight))
	style := d.WriteFile("waybar/style.css", "window#waybar { background: #201040; } #tray { margin-left: 40px; }")
	return waitBar(d, d.Spawn("waybar", "--config", config, "--style", style))
}

// icon is where Mochi's icon is, told from a placeholder by its green leaf and its pale body.
func (b bar) icon(shot *rig.Shot) image.Rectangle {
	leaf := shot.Where(b.box, func(c color.RGBA) bool { return int(c.G) > int(c.R)+25 && int(c.G) > int(c.B)+25 })
	body := shot.Where(b.box, func(c color.RGBA) bool { return c.R > 0xe8 && c.G > 0xc8 && c.B > 0xb0 && c.B < c.R })
	if leaf.Empty() {
		return image.Rectangle{}
	}
	return body
}

func (b bar) waitIcon() (box image.Rectangle) {
	b.d.WaitFor("Mochi's icon in the bar", func() bool {
		box = b.icon(b.d.Shot())
		return !box.Empty()
	})
	return box
}

// choose clicks an entry of the menu that Waybar draws, counting its lines of
// text from 0, or from -1 at the end.
func (b bar) choose(entry int) {
	b.d.Pointer.Click(centre(b.waitIcon()), rig.Right)
	const entries = 15
	var lines []image.Rectangle
	b.d.Eventually(func() error {
		shot := b.d.Shot()
		menu, _ := shot.Panel(screen(b.d))
		if lines = textLines(shot, menu); len(lines) != entries {
			return fmt.Errorf("the tray's menu at %v shows %d lines, want %d", menu, len(lines), entries)
		}
		return nil
	})
	b.d.Keep("menu")
	at := centre(lines[(entry+entries)%entries])
	// GTK takes a release soon after the menu opened for the end of that click.
	b.d.WaitFor("the tray's menu to take a click", func() bool {
		b.d.Pointer.Do(rig.To(at.Add(image.Pt(1, 0))), rig.To(at), rig.Down(rig.Left), rig.Up(rig.Left))
		_, open := b.d.FindMenu()
		return !open
	})
}

// textLines finds the bands of dark pixels in a light menu.
func textLines(shot *rig.Shot, menu image.Rectangle) (lines []image.Rectangle) {
	menu = menu.Inset(3)
	for y := menu.Min.Y; y < menu.Max.Y; y++ {
		ink := shot.Where(image.Rect(menu.Min.X, y, menu.Max.X, y+1), func(c color.RGBA) bool { return max(c.R, c.G, c.B) < 0x90 })
		switch last := len(lines) - 1; {
		case ink.Empty():
		case last >= 0 && y-lines[last].Max.Y < 3:
			lines[last] = lines[last].Union(ink)
		default:
			lines = append(lines, ink)
		}
	}
	return lines
}

func TestWaybarShowsTheIconAndItsMenuWorks(t *testing.T) {
	d, m, pet := session(t)
	waybar := startWaybar(d, "top") // after Mochi
	waybar.waitIcon()
	awake := d.Shot()

	const sleep, clickThrough, hideOrShow, quit = 1, 8, -2, -1
	waybar.choose(sleep)
	pet.Expect("falling_asleep", "sleeping")
	d.WaitFor("a sleeping icon", func() bool { return !d.Shot().Changed(awake, waybar.box).Empty() })
	m.Run("do", "wake")
	d.WaitFor("a waking icon", func() bool { return d.Shot().Changed(awake, waybar.box).Empty() })

	m.Run("set", "click-through", "on")
	waybar.choose(clickThrough)
	pet.Until("clickable", func(s rig.Status) bool { return !s.ClickThrough })

	waybar.choose(hideOrShow)
	d.WaitFor("it to hide", func() bool { return m.Report().Hidden })
	waybar.choose(hideOrShow)
	pet.Seen("idle")

	waybar.choose(quit)
	wantCleanExit(t, m.Wait())
	d.WaitFor("the icon to go", func() bool { return waybar.icon(d.Shot()).Empty() })
}

func TestIconReturnsWithWaybarAndFollowsTheConfig(t *testing.T) {
	d := desktop(t, rig.Options{})
	waybar := startWaybar(d, "top") // before Mochi
	_, pet := startInMiddle(d)
	waybar.waitIcon()

	waybar.Stop(syscall.SIGKILL)
	pet.SeenAlone()
	waybar = startWaybar(d, "top")
	waybar.waitIcon()

	d.WriteFile(rig.ConfigFile, quiet+"tray = false\n")
	d.WaitFor("the icon to go", func() bool { return waybar.icon(d.Shot()).Empty() })
	d.WriteFile(rig.ConfigFile, quiet)
	waybar.waitIcon()
}

func TestSwaybarOpensMochisOwnMenu(t *testing.T) {
	d, _, pet := session(t)
	d.Sway("bar bar-0 position top; bar bar-0 height %d; bar bar-0 workspace_buttons no; bar bar-0 colors background #201040", barHeight)
	icon := centre(waitBar(d, nil).waitIcon())

	// This menu has no grab, and must close all the same.
	d.Pointer.Click(icon, rig.Right)
	d.WaitMenu()
	d.Keep("menu")
	d.Pointer.Click(image.Pt(40, 300), rig.Left)
	d.WaitNoMenu()

	d.Pointer.Click(icon, rig.Right)
	d.WaitMenu().Choose(rig.EntryEmote)
	pet.Expect("reacting", "idle")
	pet.Responds()
}
