// Package rig runs the real mochi binary on a real compositor and plays its user.
//
// [Start] gives a private desktop: headless sway, a session bus, an empty home, a
// pointer and a keyboard. Nothing of the caller's own session is used. The
// environment can change that:
//
//	MOCHI_TEST_BINARY      a prebuilt mochi, instead of building the checkout
//	MOCHI_TEST_PACKS       a copy of assets/packs, where there is no checkout
//	MOCHI_TEST_COMPOSITOR  "running" for the one at $WAYLAND_DISPLAY; or a command
//	                       that starts one with $LAB_OUTPUTS outputs, prints
//	                       "export NAME=VALUE..." and runs until SIGTERM
//	MOCHI_TEST_TIMEOUT     how long one wait may take; default 40s
//	MOCHI_TEST_KEEP        a folder for pictures of key moments; without it only
//	                       failures leave any, in $TMPDIR/mochi-failures
//
// A compositor without virtual input or screencopy can run full-screen in one that
// has them, named by OUTER_WAYLAND_DISPLAY.
package rig

import (
	"cmp"
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// Options shape a Desktop. The zero value is one 1280x720 output.
type Options struct {
	Outputs int
	// Nested shows sway in a window on the caller's Wayland or X display, with one output.
	Nested bool
	// NewUser leaves Home empty. Otherwise it has the state of someone who has started mochi before.
	NewUser bool
}

// Desktop is one user's session.
type Desktop struct {
	// Home is the user's home folder.
	Home     string
	Pointer  *Pointer
	Keyboard *Keyboard

	t         T
	dir       string
	env       map[string]string
	user      *syscall.Credential // nil: the caller's own
	bus       *Process
	server    *Process // the compositor; nil if it is not ours
	seat      *client
	inner     *client // to a nested compositor; else nil
	processes []*Process
	latest    *Mochi
	arts      map[string]*art
	// cursorHidden says that the compositor uses the rig's transparent cursors.
	cursorHidden bool
}

// nobody owns the session when the caller is root, since sway 1.7 refuses root.
const nobody = 65534

// sharedCompositor lets one Desktop at a time use a compositor that was already running.
var sharedCompositor sync.Mutex

// Start brings up a desktop, which lasts until t cleans up.
func Start(t T, o Options) *Desktop {
	t.Helper()
	d := &Desktop{t: t, arts: map[string]*art{}}
	kind := os.Getenv("MOCHI_TEST_COMPOSITOR")
	if kind == "running" {
		sharedCompositor.Lock()
		t.Cleanup(sharedCompositor.Unlock)
	}
	if kind == "" && os.Getuid() == 0 {
		d.user = &syscall.Credential{Uid: nobody, Gid: nobody}
	}

	var err error
	d.dir, err = publicTempDir()
	d.must(err)
	t.Cleanup(func() { d.must(removeAll(d.dir)) })
	d.Home = filepath.Join(d.dir, "home")
	d.env = map[string]string{
		"PATH":            "/usr/local/bin:/usr/bin:/bin:" + os.Getenv("PATH"),
		"HOME":            d.Home,
		"LANG":            "C.UTF-8",
		"XDG_RUNTIME_DIR": filepath.Join(d.dir, "run"),
		"NO_AT_BRIDGE":    "1",
	}
	d.mkdir(d.Home)
	d.mkdir(d.env["XDG_RUNTIME_DIR"])
	if !o.NewUser {
		d.WriteFile(StateFile, `{"format": 2}`) // which every release that is measured can read
	}
	d.SetCursorTheme(color.RGBA{})
	d.env["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=" + d.busSocket()

	switch outputs := max(1, o.Outputs); kind {
	case "":
		d.startSway(outputs, o.Nested)
	case "running":
		d.adopt(os.Getenv)
	default:
		d.launch(kind, outputs)
	}
	d.StartBus()
	d.joinNested()
	d.plugSeat()
	d.tidySway()
	if !d.cursorHidden { // pictures must know where it is
		d.Pointer.Do(To(d.Outputs()[0].Bounds.Min.Add(image.Pt(2, 100))))
	}
	return d
}

// Getenv gives a variable of the session.
func (d *Desktop) Getenv(name string) string { return d.env[name] }

// Setenv changes a variable for programs started from now on. An empty value unsets it.
func (d *Desktop) Setenv(name, value string) {
	if value == "" {
		delete(d.env, name)
		return
	}
	d.env[name] = value
}

// Path resolves a name below Home.
func (d *Desktop) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(d.Home, name)
}

// WriteFile writes a file below Home in place, as the session's user, and gives its path.
func (d *Desktop) WriteFile(name, content string) string {
	d.t.Helper()
	path := d.Path(name)
	d.mkdir(filepath.Dir(path))
	d.must(os.WriteFile(path, []byte(content), 0o644))
	d.own(path)
	return path
}

// ReadFile reads a file below Home; a missing one is empty.
func (d *Desktop) ReadFile(name string) string {
	d.t.Helper()
	content, err := os.ReadFile(d.Path(name))
	if !os.IsNotExist(err) {
		d.must(err)
	}
	return string(content)
}

func (d *Desktop) mkdir(path string) {
	d.t.Helper()
	if _, err := os.Stat(path); err == nil {
		return
	}
	d.mkdir(filepath.Dir(path))
	d.must(os.Mkdir(path, 0o700))
	d.own(path)
}

func (d *Desktop) own(path string) {
	d.t.Helper()
	if d.user != nil {
		d.must(os.Lchown(path, int(d.user.Uid), int(d.user.Gid)))
	}
}

func (d *Desktop) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatalf("%v", err)
	}
}

func (d *Desktop) environ() []string {
	var env []string
	for name, value := range d.env {
		env = append(env, name+"="+value)
	}
	slices.Sort(env)
	return env
}

// Keep saves every output's picture for a person to look at, if MOCHI_TEST_KEEP
// asks for pictures or the scenario has failed.
func (d *Desktop) Keep(label string) {
	d.t.Helper()
	dir := os.Getenv("MOCHI_TEST_KEEP")
	if dir == "" && !d.t.Failed() {
		return
	}
	dir = cmp.Or(dir, filepath.Join(os.TempDir(), "mochi-failures"))
	for _, output := range d.seat.knownOutputs() {
		name := strings.ReplaceAll(d.t.Name(), "/", "-") + "." + label + "." + output.Name + ".png"
		shot, err := d.grab(output)
		if err == nil {
			err = shot.Save(filepath.Join(dir, name))
		}
		if err != nil {
			d.t.Logf("no picture of %s: %v", output.Name, err)
			continue
		}
		d.t.Logf("picture: %s", filepath.Join(dir, name))
	}
}

// publicTempDir makes a folder that the session's user can enter. Root's own
// TMPDIR may be closed to others.
func publicTempDir() (string, error) {
	parent := ""
	if os.Getuid() == 0 {
		parent = "/tmp"
	}
	dir, err := os.MkdirTemp(parent, "mochi-")
	if err != nil {
		return "", err
	}
	return dir, os.Chmod(dir, 0o755)
}

// removeAll also removes what a scenario has made read-only.
func removeAll(dir string) error {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
