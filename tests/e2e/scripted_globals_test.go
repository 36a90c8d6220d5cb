package e2e

import (
	"image"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
	"mochi/wl/wltest"
)

func TestScriptedMissingLayerShellIsOneLine(t *testing.T) {
	d := desktop(t, rig.Options{})
	server := wltest.Start(t, wltest.Options{Versions: map[string]uint32{"zwlr_layer_shell_v1": 0}})
	wantOneLine(t, d.CLI("WAYLAND_DISPLAY="+server.Socket(), "SWAYSOCK="), 1, "layer-shell", "GNOME")
}

func TestScriptedMissingGlobalsLeaveADragWorking(t *testing.T) {
	versions := map[string]uint32{}
	for _, name := range []string{
		"wl_subcompositor", "wp_viewporter", "xdg_wm_base", "zxdg_output_manager_v1",
		"wp_fractional_scale_manager_v1", "wp_cursor_shape_manager_v1", "ext_idle_notifier_v1",
	} {
		versions[name] = 0
	}
	d, server, m, pet := scripted(t, wltest.Options{Outputs: []wltest.Output{laptop}, Versions: versions})
	body, feet, travel := waitBody(d, server, pet, laptop), pet.Status().Feet(), image.Pt(-301, -203)
	server.MovePointer(body)
	server.Press(wltest.Right) // there can be no menu, and that must not keep the input
	server.Release(wltest.Right)
	server.Press(wltest.Left)
	server.MovePointer(body.Add(travel))
	pet.Await("held")
	server.Release(wltest.Left)
	pet.UntilAt("idle", feet.Add(travel))
	waitBody(d, server, pet, laptop)
	wantCleanExit(t, m.Stop(syscall.SIGTERM))
}
