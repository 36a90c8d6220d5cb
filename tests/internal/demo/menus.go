package main

import (
	"fmt"
	"image"
	"image/draw"
	"syscall"

	"mochi/tests/internal/rig"
)

// emoteRow is how far below the menu's top the middle of that entry is.
const emoteRow = 112

// waitMenu finds the menu by what has changed in an area that the creature is not in.
func (s *set) waitMenu(before *rig.Shot, area image.Rectangle) (box image.Rectangle) {
	s.WaitFor("the menu", func() bool {
		box = s.Shot().Changed(before, area)
		return box.Dy() > s.screen.Y/2
	})
	return box
}

// bothMenus pictures Mochi with the light menu by day, and Ember with the dark one by night.
func bothMenus(s *set) image.Image {
	// In the corner the menu opens to the left, where it covers no leaf.
	feet, crop := image.Pt(s.screen.X-76, s.screen.Y), image.Rect(s.screen.X-380, 36, s.screen.X, s.screen.Y)
	both := image.NewRGBA(image.Rect(0, 0, 2*crop.Dx(), crop.Dy()))
	for i, side := range []struct {
		pet, theme string
		wallpaper  landscape
	}{{"mochi", "light", noon}, {"ember", "dark", dusk}} {
		s.hang(side.wallpaper)
		s.WriteFile(rig.ConfigFile, fmt.Sprintf("%stheme = %q\n", config, side.theme))
		program := s.StartMochi("--pet", side.pet)
		program.Run("move", fmt.Sprint(feet.X), fmt.Sprint(feet.Y))
		program.Pet(side.pet).UntilAt("idle", feet)

		flank := feet.Add(image.Pt(-36, -28))
		s.Pointer.Do(rig.To(flank))
		before := s.Shot()
		s.Pointer.Click(flank, rig.Right)
		menu := s.waitMenu(before, image.Rect(0, 0, flank.X-20, s.screen.Y))
		before = s.Shot()
		s.Pointer.Do(rig.To(image.Pt(flank.X-70, menu.Min.Y+emoteRow)))
		s.WaitFor("the highlight", func() bool { return s.Shot().Changed(before, menu).Dx() > menu.Dx()*3/4 })
		pause(500) // for its gaze to come back
		program.Pet(side.pet).Settle()

		draw.Draw(both, crop.Sub(crop.Min).Add(image.Pt(i*crop.Dx(), 0)), s.Shot().Image, crop.Min, draw.Src)
		program.Stop(syscall.SIGTERM)
	}
	return both
}
