// Package protocol holds generated client bindings for the Wayland interfaces
// that Mochi and its tests use.
//
// An object is a small value. Its requests are methods, and its events go to a
// struct of functions given to Listen:
//
//	registry := protocol.Display{Object: conn.Display()}.GetRegistry()
//	registry.Listen(&protocol.RegistryEvents{Global: func(name uint32, kind string, _ uint32) {
//		if kind == protocol.SeatInterface.Name {
//			seat = protocol.Seat{Object: registry.Bind(name, &protocol.SeatInterface, 1)}
//		}
//	}})
//	err := conn.Roundtrip(time.Second)
//
// To add an interface, name it below and run go generate with
// WAYLAND_PROTOCOL_PATH set to the folders that hold the protocol XML.
package protocol

//go:generate go run ../internal/scanner wl_display wl_registry wl_callback wl_compositor wl_surface wl_region wl_subcompositor wl_subsurface wl_shm wl_shm_pool wl_buffer wl_output wl_seat wl_pointer wl_keyboard wl_touch xdg_wm_base xdg_positioner xdg_surface xdg_toplevel xdg_popup zwlr_layer_shell_v1 zwlr_layer_surface_v1 zxdg_output_manager_v1 zxdg_output_v1 wp_viewporter wp_viewport wp_fractional_scale_manager_v1 wp_fractional_scale_v1 wp_cursor_shape_manager_v1 wp_cursor_shape_device_v1 ext_idle_notifier_v1 ext_idle_notification_v1 org_kde_kwin_idle org_kde_kwin_idle_timeout hyprland_surface_manager_v1 hyprland_surface_v1 zwlr_foreign_toplevel_manager_v1 zwlr_foreign_toplevel_handle_v1 zwlr_virtual_pointer_manager_v1 zwlr_virtual_pointer_v1 zwp_virtual_keyboard_manager_v1 zwp_virtual_keyboard_v1 zwlr_screencopy_manager_v1 zwlr_screencopy_frame_v1
