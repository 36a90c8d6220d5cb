-- hyprland.conf in the Lua syntax of Hyprland 0.55 and later.
hl.monitor({ output = "", mode = "800x600", position = "auto", scale = 1 })
hl.config({
  decoration = { blur = { enabled = false }, shadow = { enabled = false } },
  xwayland = { enabled = false },
  cursor = { invisible = true, no_warps = true },
  general = { gaps_in = 0, gaps_out = 0, border_size = 0 },
  misc = {
    disable_hyprland_logo = true,
    disable_splash_rendering = true,
    disable_watchdog_warning = true,
    disable_hyprland_guiutils_check = true,
    enable_anr_dialog = false,
    background_color = "rgb(304050)",
  },
  ecosystem = { no_update_news = true, no_donation_nag = true },
  animations = { enabled = true },
})

hl.curve("easeOut", { type = "bezier", points = { { 0.23, 1 }, { 0.32, 1 } } })
hl.animation({ leaf = "global", enabled = true, speed = 4, bezier = "easeOut" })
hl.animation({ leaf = "layersIn", enabled = true, speed = 4, bezier = "easeOut", style = "fade" })
hl.animation({ leaf = "layersOut", enabled = true, speed = 1.5, bezier = "easeOut", style = "fade" })
hl.animation({ leaf = "fadeLayersIn", enabled = true, speed = 1.79, bezier = "easeOut" })
hl.animation({ leaf = "fadeLayersOut", enabled = true, speed = 1.39, bezier = "easeOut" })
hl.animation({ leaf = "workspaces", enabled = true, speed = 1.94, bezier = "easeOut", style = "fade" })
