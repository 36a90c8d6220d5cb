//go:build matrix

package e2e

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"mochi/tests/internal/rig"
)

// Hyprland takes commands in the syntax of its config, so each is given here in
// both. All scenarios share one Hyprland, so each undoes what it changes.

// tellHyprland formats and runs the command that suits the config.
func tellHyprland(d *rig.Desktop, conf, lua string, args ...any) {
	command := conf
	if rig.AskHyprland[struct{ ConfigProvider string }](d, "status").ConfigProvider == "lua" {
		command = lua
	}
	d.Hyprland("%s", fmt.Sprintf(command, args...))
}

func showWorkspace(d *rig.Desktop, name string) {
	tellHyprland(d, "dispatch workspace %s", "dispatch hl.dsp.focus({ workspace = %q })", name)
}

func focusClass(d *rig.Desktop, class string) {
	tellHyprland(d, "dispatch focuswindow class:%s", `dispatch hl.dsp.focus({ window = "class:%s" })`, class)
}

// setGeneral changes a number of the section "general", which the lab's config has at 0, until the test ends.
func setGeneral(t *testing.T, d *rig.Desktop, name string, value int) {
	set := func(value int) {
		tellHyprland(d, "keyword general:%s %d", "eval hl.config({ general = { %s = %d } })", name, value)
	}
	set(value)
	t.Cleanup(func() { set(0) })
}

func setAnimation(d *rig.Desktop, leaf string, speed float64, curve, style string) {
	tellHyprland(d, "keyword animation %s, 1, %v, %s, %s",
		"eval hl.animation({ leaf = %q, enabled = true, speed = %v, bezier = %q, style = %q })", leaf, speed, curve, style)
}

type monitorRule struct {
	mode, position string
	scale          float64
	transform      int
}

var usualMonitor = monitorRule{mode: "800x600", position: "0x0", scale: 1}

func setMonitor(d *rig.Desktop, name string, r monitorRule) {
	tellHyprland(d, "keyword monitor %s, %s, %s, %v, transform, %d",
		"eval hl.monitor({ output = %q, mode = %q, position = %q, scale = %v, transform = %d })", name, r.mode, r.position, r.scale, r.transform)
}

// plugSecond adds a small output on the right.
func plugSecond(t *testing.T, d *rig.Desktop) rig.Output {
	return plugSecondAs(t, d, monitorRule{mode: "480x400", position: "auto", scale: 1}, image.Rect(800, 0, 1280, 400))
}

// plugSecondAs adds an output by a rule, which must result in those bounds.
func plugSecondAs(t *testing.T, d *rig.Desktop, rule monitorRule, bounds image.Rectangle) rig.Output {
	return plug(t, d, rig.Output{Name: "second", Bounds: bounds}, rule)
}

func plug(t *testing.T, d *rig.Desktop, output rig.Output, rule monitorRule) rig.Output {
	type monitor struct{ Name string }
	setMonitor(d, output.Name, rule)
	if !slices.Contains(rig.AskHyprland[[]monitor](d, "monitors all"), monitor{output.Name}) {
		d.Hyprland("output create headless %s", output.Name)
	}
	t.Cleanup(func() {
		if len(d.Outputs()) > 1 {
			unplug(d, output.Name)
		}
	})
	waitOutputs(d, "the added output", func(outputs []rig.Output) bool {
		return slices.ContainsFunc(outputs, func(o rig.Output) bool { return o.Name == output.Name && o.Bounds == output.Bounds })
	})
	return output
}

// unplug removes the one output that a scenario has added.
func unplug(d *rig.Desktop, name string) {
	// Hyprland 0.55.2's aquamarine 0.11 runs the queued frame of a headless output
	// after freeing it. One that is only turned off is just as gone for clients.
	if strings.HasPrefix(rig.AskHyprland[struct{ Version string }](d, "version").Version, "0.55.") {
		tellHyprland(d, "keyword monitor %s, disable", "eval hl.monitor({ output = %q, disabled = true })", name)
	} else {
		d.Hyprland("output remove %s", name)
	}
	waitOutputs(d, "the added output to go", func(outputs []rig.Output) bool { return len(outputs) == 1 })
}

// waitOutputs sets a decoration meanwhile, which repaints: a monitor's rule waits for the next frame.
func waitOutputs(d *rig.Desktop, what string, done func([]rig.Output) bool) {
	d.Eventually(func() error {
		if done(d.Outputs()) {
			return nil
		}
		tellHyprland(d, "keyword decoration:rounding %d", "eval hl.config({ decoration = { rounding = %d } })", 0)
		return fmt.Errorf("still waiting for %s: there are %v", what, d.Outputs())
	})
}

type hyprlandClient struct {
	Class    string
	At, Size [2]int
}

// hyprlandFrame is the box of a window without its border; empty while there is no such window.
func hyprlandFrame(d *rig.Desktop, class string) image.Rectangle {
	for _, c := range rig.AskHyprland[[]hyprlandClient](d, "clients") {
		if c.Class == class {
			return image.Rect(c.At[0], c.At[1], c.At[0]+c.Size[0], c.At[1]+c.Size[1])
		}
	}
	return image.Rectangle{}
}

// footOnHyprland opens a terminal that shows some lines of text.
func footOnHyprland(d *rig.Desktop, class string) *rig.Process {
	foot := d.Spawn("foot", "--app-id", class, "--override", "resize-by-cells=no",
		"sh", "-c", `printf %s "$0"; exec sleep infinity`, strings.Repeat(class+" says hello\n", 60))
	d.WaitFor("foot's window", func() bool { return !hyprlandFrame(d, class).Empty() })
	return foot
}
