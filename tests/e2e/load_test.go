package e2e

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

// installIllustrations installs pack00, pack01 and so on, each as dear to decode as a Codex pet's idle.
func installIllustrations(t *testing.T, d *rig.Desktop, count, frames int) (ids []string) {
	strip := image.NewNRGBA(image.Rect(0, 0, frames*192, 208))
	for y := range strip.Rect.Dy() {
		for x := range strip.Rect.Dx() {
			strip.SetNRGBA(x, y, color.NRGBA{R: uint8(x), G: uint8(y), B: 0x40, A: 0xff})
		}
	}
	var file strings.Builder
	check(t, png.Encode(&file, strip))
	idle := d.WriteFile("idle.png", file.String())
	for i := range count {
		ids = append(ids, fmt.Sprintf("pack%02d", i))
		manifest := d.WriteFile(filepath.Join(rig.PacksDir, ids[i], "pack.toml"), "format = 1\nart = 'smooth'\ncanvas = [192, 208]\n[clips.idle]\nms = 500\n")
		check(t, os.Link(idle, filepath.Join(filepath.Dir(manifest), "idle.png")))
	}
	return ids
}

// A compositor drops a client that does not read such a mouse's events for some hundred milliseconds.
func TestAFastMouseBrowsesTheMenuOverManyPacks(t *testing.T) {
	d := desktop(t, rig.Options{})
	installIllustrations(t, d, 46, 6)
	m, pet := startInMiddle(d)
	wiggle := func(about image.Point, lasting time.Duration) {
		for start, sent := time.Now(), 0; time.Since(start) < lasting; time.Sleep(4 * time.Millisecond) {
			var steps []rig.Step
			for ; sent <= int(min(time.Since(start), lasting).Milliseconds()) && len(steps) < 50; sent++ {
				steps = append(steps, rig.To(about.Add(image.Pt(sent%8, sent/8%8))))
			}
			d.Pointer.Do(steps...)
		}
	}
	body := pet.Status().Body()
	d.Pointer.Click(body, rig.Right)
	wiggle(body, 500*time.Millisecond)
	menu := d.WaitMenu()
	if menu.Box.Overlaps(image.Rectangle{Min: body, Max: body}.Inset(-20)) {
		t.Errorf("the menu at %v covers the creature at %v", menu.Box, body)
	}
	tile := image.Pt(menu.Box.Min.X+40, menu.Box.Max.Y-200)
	for range 10 {
		wiggle(tile, 30*time.Millisecond)
		d.Pointer.Do(rig.Wheel(1))
	}
	d.Keep("the last page")
	d.Pointer.Click(tile, rig.Left)
	m.WaitOut("mochi", "pack40") // the first of the last six
	wantCleanExit(t, m.Stop(syscall.SIGTERM))
}

func TestAllCompanionsUpToTheLimitComeOutAtOnce(t *testing.T) {
	d := desktop(t, rig.Options{})
	ids := installIllustrations(t, d, 63, 1)
	m, pet := startInMiddle(d)
	for _, id := range ids {
		m.Run("summon", id)
	}
	m.WaitOut(append([]string{"mochi"}, ids...)...)
	wantOneLine(t, d.CLI("summon", "ember"), 1, "64", "limit")
	m.Run("do", "--pet", "mochi", "sleep")
	pet.Await("sleeping")
	wantCleanExit(t, m.Stop(syscall.SIGTERM))
}
