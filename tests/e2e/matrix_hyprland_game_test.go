//go:build matrix

package e2e

import (
	"fmt"
	"image"
	"slices"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

// scanoutBlockers gives Hyprland's reasons for not treating the first output's
// window as the only thing on it, which direct scanout and tearing need.
func scanoutBlockers(d *rig.Desktop) []string {
	return rig.AskHyprland[[]struct{ SolitaryBlockedBy []string }](d, "monitors")[0].SolitaryBlockedBy
}

func unblocked(d *rig.Desktop) func() error {
	return func() error {
		if reasons := scanoutBlockers(d); len(reasons) > 0 {
			return fmt.Errorf("solitaryBlockedBy is %q", reasons)
		}
		return nil
	}
}

// waitUnblocked takes pictures in place of a game's own frames: Hyprland forgets
// one destroyed layer surface with each frame that it draws.
func waitUnblocked(d *rig.Desktop) {
	d.Eventually(func() error {
		d.Shot()
		return unblocked(d)()
	})
}

func startGame(d *rig.Desktop) *rig.Window {
	game := d.OpenWindow()
	game.SetFullscreen(true)
	waitUnblocked(d)
	return game
}

// wantOutOfTheWay watches for longer than the creature takes to settle.
func wantOutOfTheWay(t *testing.T, d *rig.Desktop, game *rig.Window) {
	t.Helper()
	d.Throughout(5*time.Second, unblocked(d))
	if box := d.Shot().Drawn(); !box.Empty() {
		t.Fatalf("something is drawn over the game at %v", box)
	}
	clickThrough(d, game, middle.Sub(image.Pt(0, 25)))
}

func TestHyprlandGameIsNeverDisturbed(t *testing.T) {
	t.Parallel()
	// Without IPC Mochi knows of no game, and it is the way it maps surfaces that keeps it beneath.
	for name, env := range map[string][]string{"with IPC": nil, "without IPC": {"HYPRLAND_INSTANCE_SIGNATURE="}} {
		t.Run(name, func(t *testing.T) {
			d := desktop(t, rig.Options{})
			m, _ := startInMiddle(d, env...)
			m.Stop(syscall.SIGTERM)
			game := startGame(d)

			// It starts during the game.
			m = d.StartMochi(env...)
			pet := m.Pet("mochi")
			wantOutOfTheWay(t, d, game)
			pet.Until("paused", func(s rig.Status) bool { return s.Paused })

			// It gains an output, and lives there.
			second := plugSecond(t, d)
			m.Run("move", "1000", "300")
			waitOn(pet, second.Name)
			waitNest(d, pet)
			d.Keep("beside")
			wantOutOfTheWay(t, d, game)

			// It settles behind the game.
			m.Run("move", "400", "330")
			pet.UntilAt("idle", middle)
			wantOutOfTheWay(t, d, game)
			unplug(d, second.Name)

			game.SetFullscreen(false)
			waitOn(pet, d.Outputs()[0].Name)

			// The game begins while it is about to settle.
			m.Run("move", "401", "330")
			game.SetFullscreen(true)
			waitUnblocked(d)
			wantOutOfTheWay(t, d, game)
			game.Close()
			waitOn(pet, d.Outputs()[0].Name)
		})
	}
}

func TestHyprlandStaysOverAGameWhenToldTo(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, quiet+"hide_on_fullscreen = false\n")
	game := startGame(d)
	m, pet := startInMiddle(d)
	waitNest(d, pet)
	pet.SeenAlone()
	d.Keep("over")
	if reasons := scanoutBlockers(d); !slices.Equal(reasons, []string{"OVERLAYS"}) {
		t.Errorf("solitaryBlockedBy is %q, want the price of staying in view", reasons)
	}
	dragTo(t, pet, image.Pt(600, 200), d.Outputs()[0])
	clickThrough(d, game, image.Pt(40, 100))

	m.Run("hide")
	waitUnblocked(d)
	m.Run("show")
	pet.SeenAlone()
	d.WriteFile(rig.ConfigFile, quiet)
	waitUnblocked(d)
	d.WaitBare()
}

// Named workspaces have no id from 0.57, and a window that is scrolled aside stays fullscreen from 0.56.
func TestHyprlandFullscreenOutOfSightHidesNothing(t *testing.T) {
	d := desktop(t, rig.Options{})
	setLayout := func(name string) {
		tellHyprland(d, "keyword general:layout %s", "eval hl.config({ general = { layout = %q } })", name)
	}
	setLayout("scrolling")
	t.Cleanup(func() {
		setLayout("dwindle")
		showWorkspace(d, "1")
	})
	_, pet := startInMiddle(d)
	hidden := func() { pet.Until("paused", func(s rig.Status) bool { return s.Paused }) }
	showWorkspace(d, "name:games")
	d.OpenWindow()
	d.OpenWindow().SetFullscreen(true)
	hidden()

	showWorkspace(d, "name:mail")
	waitOn(pet, d.Outputs()[0].Name)
	showWorkspace(d, "name:games")
	hidden()

	tellHyprland(d, "dispatch layoutmsg %s", "dispatch hl.dsp.layout(%q)", "focus l")
	pet.Until("back", func(s rig.Status) bool { return !s.Paused })
	pet.Seen()
	d.Keep("aside")
}
