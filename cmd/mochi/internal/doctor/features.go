package doctor

const (
	layerShell      = "zwlr_layer_shell_v1"
	subcompositor   = "wl_subcompositor"
	seat            = "wl_seat"
	wmBase          = "xdg_wm_base"
	xdgOutput       = "zxdg_output_manager_v1"
	viewporter      = "wp_viewporter"
	fractionalScale = "wp_fractional_scale_manager_v1"
	cursorShape     = "wp_cursor_shape_manager_v1"
	idleNotifier    = "ext_idle_notifier_v1"
	kdeIdle         = "org_kde_kwin_idle"
	foreignToplevel = "zwlr_foreign_toplevel_manager_v1"
	hyprlandSurface = "hyprland_surface_manager_v1"
)

// protocols lists the globals that Mochi has a use for.
var protocols = []string{
	"wl_compositor", "wl_shm", layerShell, subcompositor, seat, wmBase, xdgOutput,
	viewporter, fractionalScale, cursorShape, idleNotifier, kdeIdle, foreignToplevel, hyprlandSurface,
}

// partly is the longest verdict.
const partly = "partly"

type feature struct{ name, verdict, note string }

// either gives a feature that is there, or is not and has the note why.
func either(name string, there bool, why string) feature {
	if there {
		return feature{name: name, verdict: "yes"}
	}
	return feature{name, "no", why}
}

// degraded gives a feature that has a lesser form, which the note describes.
func degraded(name string, whole bool, how string) feature {
	if whole {
		return feature{name: name, verdict: "yes"}
	}
	return feature{name, partly, how}
}

func (f *findings) screenFeatures() []feature {
	const onScreen = "Showing companions"
	switch {
	case f.displayErr != nil:
		return []feature{either(onScreen, false, "needs a Wayland compositor")}
	case f.offer.Unfit != nil:
		return []feature{either(onScreen, false, "needs "+layerShell+", wl_shm and version 4 of wl_compositor")}
	}
	has := func(name string) bool { return f.version(name) > 0 }

	const crisp = "Fractional scales"
	scales := either(crisp, false, "blurred without "+viewporter+"; whole scales are crisp")
	if has(viewporter) {
		scales = degraded(crisp, has(fractionalScale), "may be blurred without "+fractionalScale+"; whole scales are crisp")
	}
	features := []feature{
		either(onScreen, true, ""),
		degraded("Smooth motion", has(subcompositor), "without "+subcompositor+" the compositor may lag or animate each move"),
		either("Pointer", f.offer.Pointer, "none is attached now"),
		either("Touch", f.offer.Touch, "no touchscreen is attached now"),
		either("Context menu", has(wmBase), "needs "+wmBase+"; use the tray or the commands"),
		either("Keys in the menu", has(wmBase) && f.offer.Keyboard, "needs the menu and a keyboard"),
		degraded("Several outputs", has(xdgOutput), "their arrangement is guessed without "+xdgOutput),
		scales,
		degraded("Cursors", has(cursorShape), "read from XCURSOR_THEME, without "+cursorShape),
		either("Sleep while you are away", has(seat) && (has(idleNotifier) || has(kdeIdle)), "needs "+idleNotifier+" or "+kdeIdle),
		either("Typing along", has(seat) && f.version(idleNotifier) >= 2, "needs version 2 of "+idleNotifier),
		degraded("Names in other scripts", f.fontconfig, "without fc-match, the menu shows a pack's id in place of such a name"),
	}
	if f.ipcName == "Hyprland" || has(hyprlandSurface) {
		features = append(features, degraded("Low compositor load", f.version(hyprlandSurface) >= 2,
			"Hyprland blends a transparent surface into every frame without version 2 of "+hyprlandSurface))
	}
	return features
}

func (f *findings) ipcFeatures() []feature {
	const same = "needs the same IPC"
	connected, why := f.ipcErr == nil, ""
	if !connected {
		why = "needs sway's or Hyprland's IPC: " + f.ipcErr.Error()
	}
	fullscreen := "only if the compositor stops asking for frames"
	if f.version(foreignToplevel) >= 2 {
		fullscreen = "while the fullscreen window has the focus"
	}
	return []feature{
		either("Perching on windows", connected, why),
		degraded("Climbing and hanging", connected, "on the screen's four edges; windows need the same IPC"),
		either("Living in the bar", connected, same),
		either("Keeping out of the way", connected && f.version(idleNotifier)+f.version(kdeIdle) > 0, same+", and an idle protocol"),
		either("Following the focus", connected, same),
		either("Going to the work's window", connected || f.version(foreignToplevel) >= 2, same+", or "+foreignToplevel),
		either("Workspace switches", connected, same),
		degraded("Pause under fullscreen", connected, fullscreen),
		either("Noticing a nearby cursor", f.ipcName == "Hyprland", "needs Hyprland's IPC"),
		either("Hiding from screen sharing", f.ipcName == "Hyprland", "needs Hyprland's IPC; elsewhere run `mochi hide`"),
	}
}

func (p peers) features() []feature {
	const commands = "Commands and work (session bus)"
	if p.err != nil {
		const needsBus = "needs the session bus"
		return []feature{
			either(commands, false, p.err.Error()),
			either("Tray icon", false, needsBus),
			either("Notifications", false, needsBus),
			either("Desktop theme", false, needsBus),
			either("Dancing to music", false, needsBus),
		}
	}
	return []feature{
		either(commands, true, ""),
		either("Tray icon", p.tray, "no tray host is running; the icon appears when one starts"),
		either("Notifications", p.notifications, "no notification daemon is running, though the bus may start one"),
		either("Desktop theme", p.settings, "no desktop portal is running; set `theme` in the config"),
		either("Dancing to music", true, ""),
	}
}

func (f *findings) soundFeatures() []feature {
	if f.soundErr != nil {
		return []feature{either("Sound", false, f.soundErr.Error())}
	}
	return []feature{{"Sound", "yes", "`mochi set sound off|work|all` chooses which sounds play"}}
}
