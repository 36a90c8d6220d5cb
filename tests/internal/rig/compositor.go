package rig

import (
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// startSway starts the default compositor.
func (d *Desktop) startSway(outputs int, nested bool) {
	d.t.Helper()
	runtime := d.env["XDG_RUNTIME_DIR"]
	d.env["SWAYSOCK"] = filepath.Join(runtime, "sway.sock")
	config := d.WriteFile(filepath.Join(runtime, "sway.conf"), "xwayland disable\nswaybg_command -\n")
	cmd := d.command("sway", "--unsupported-gpu", "--config", config)
	cmd.Env = append(cmd.Env, "WLR_BACKENDS=headless", "WLR_RENDERER=pixman",
		"WLR_HEADLESS_OUTPUTS="+strconv.Itoa(outputs))
	if nested {
		d.nest(cmd)
	}
	d.server = d.keep(cmd)
	d.server.vital = true
	d.cursorHidden = true
	d.env["WAYLAND_DISPLAY"] = "wayland-1" // sway never takes wayland-0
	d.env["XDG_CURRENT_DESKTOP"] = "sway"
	d.waitSocket(d.socket("WAYLAND_DISPLAY"))
	d.waitSocket(d.env["SWAYSOCK"])
}

// launch starts a compositor by a command that prints its clients' environment.
func (d *Desktop) launch(command string, outputs int) {
	d.t.Helper()
	cmd := d.command("sh", "-c", "exec "+command)
	cmd.Dir = ""
	cmd.Env = append(os.Environ(), "LAB_OUTPUTS="+strconv.Itoa(outputs), "LAB_CURSORS="+d.env["XCURSOR_PATH"])
	d.cursorHidden = true
	cmd.SysProcAttr.Pdeathsig = syscall.SIGTERM
	d.server = d.keep(cmd)
	d.server.vital = true
	d.WaitFor(command+" to print its environment", func() bool { return strings.Contains(d.server.Stdout(), "\n") })
	env := map[string]string{}
	for field := range strings.FieldsSeq(d.server.Stdout()) {
		name, value, _ := strings.Cut(strings.ReplaceAll(field, "'", ""), "=")
		env[name] = value
	}
	d.adopt(func(name string) string { return env[name] })
}

// adopt joins a compositor that someone else started.
func (d *Desktop) adopt(getenv func(string) string) {
	d.t.Helper()
	for _, name := range []string{
		"XDG_RUNTIME_DIR", "WAYLAND_DISPLAY", "OUTER_WAYLAND_DISPLAY",
		"SWAYSOCK", "HYPRLAND_INSTANCE_SIGNATURE", "XDG_CURRENT_DESKTOP",
	} {
		d.Setenv(name, getenv(name))
	}
	if d.env["WAYLAND_DISPLAY"] == "" {
		d.t.Fatalf("MOCHI_TEST_COMPOSITOR gives no WAYLAND_DISPLAY")
	}
	if os.Getuid() != 0 {
		return
	}
	// Root may write anywhere, as no user may: hand the session to the compositor's owner.
	var socket syscall.Stat_t
	d.must(syscall.Stat(d.socket("WAYLAND_DISPLAY"), &socket))
	d.user = &syscall.Credential{Uid: socket.Uid, Gid: socket.Gid}
	d.must(filepath.WalkDir(d.dir, func(path string, _ fs.DirEntry, err error) error {
		d.own(path)
		return err
	}))
}

// StopCompositor ends the compositor under its clients.
func (d *Desktop) StopCompositor() {
	d.t.Helper()
	if d.server == nil {
		d.t.Fatalf("this scenario needs a compositor of its own; unset MOCHI_TEST_COMPOSITOR")
	}
	d.server.Stop(syscall.SIGTERM)
}

// socket is the path of the display that a variable names.
func (d *Desktop) socket(variable string) string {
	if filepath.IsAbs(d.env[variable]) {
		return d.env[variable]
	}
	return filepath.Join(d.env["XDG_RUNTIME_DIR"], d.env[variable])
}

// seatSocket is the display that takes input and gives screenshots.
func (d *Desktop) seatSocket() string {
	if d.env["OUTER_WAYLAND_DISPLAY"] != "" {
		return d.socket("OUTER_WAYLAND_DISPLAY")
	}
	return d.socket("WAYLAND_DISPLAY")
}

func (d *Desktop) waitSocket(path string) {
	d.t.Helper()
	d.Eventually(func() error {
		conn, err := net.Dial("unix", path)
		if err != nil {
			return err
		}
		return conn.Close()
	})
}
