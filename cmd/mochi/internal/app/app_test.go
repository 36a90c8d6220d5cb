package app

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/adrg/xdg"

	"mochi/behavior"
	"mochi/wl"
	"mochi/wl/wltest"
)

// home is a user's folders, and a scripted compositor. It has no session bus.
type home struct {
	t      *testing.T
	dir    string
	server *wltest.Server
}

// newHome has the packs block and brick, and a config with these lines.
func newHome(t *testing.T, config string) *home {
	h := &home{t: t, dir: t.TempDir()}
	h.server = wltest.Start(t, wltest.Options{Outputs: []wltest.Output{{Name: "DP-1", Bounds: image.Rect(0, 0, 1280, 720)}}})
	t.Cleanup(xdg.Reload)
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"} {
		t.Setenv(name, h.dir)
	}
	xdg.Reload()
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(h.dir, "no-bus"))
	t.Setenv("WAYLAND_DISPLAY", h.server.Socket())
	t.Setenv("SWAYSOCK", "")
	t.Setenv("HYPRLAND_INSTANCE_SIGNATURE", "")
	h.configure(config)
	h.install("block", red)
	h.install("brick", red)
	return h
}

var red, blue = color.NRGBA{R: 0xff, A: 0xff}, color.NRGBA{B: 0xff, A: 0xff}

const blockManifest = "format = 2\ncanvas = [16, 16]\n[clips.idle]\nms = 60000\n"

func (h *home) write(name, content string) {
	h.t.Helper()
	path := filepath.Join(h.dir, "mochi", name)
	check(h.t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(h.t, os.WriteFile(path, []byte(content), 0o644))
}

func (h *home) configure(lines string) { h.write("config.toml", "ambient = 'off'\n"+lines) }

func (h *home) install(id string, coat color.NRGBA) {
	h.write("packs/"+id+"/idle.png", square(16, coat))
	h.write("packs/"+id+"/pack.toml", blockManifest)
}

func square(side int, coat color.NRGBA) string {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(img, img.Rect, image.NewUniform(coat), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, img) // a buffer takes everything
	return file.String()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// running is the program, with its loop on a goroutine of its own.
type running struct {
	*home
	app  *app
	stop func()
}

func (h *home) start(options Options) *running {
	h.t.Helper()
	a, err := newApp(options)
	check(h.t, err)
	a.collector.start(a.now, a.loop.NewWorker().Do)
	a.display, err = wl.Connect(input{a})
	check(h.t, err)
	check(h.t, a.start())
	ended := make(chan error)
	go func() {
		err := a.run()
		a.close()
		ended <- err
	}()
	r := &running{home: h, app: a, stop: sync.OnceFunc(func() {
		a.loop.Post(func() { a.stopped = true })
		if err := <-ended; err != nil {
			h.t.Error(err)
		}
		a.collector.alarm.Stop()
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(math.MaxInt64)
	})}
	h.t.Cleanup(r.stop)
	return r
}

// ask gives what f finds on the loop.
func ask[T any](r *running, f func(*app) T) (answer T) {
	r.app.loop.Call(func() { answer = f(r.app) })
	return answer
}

func (r *running) until(what string, done func(*app) bool) {
	r.t.Helper()
	for limit := time.Now().Add(time.Minute); !ask(r, done); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(limit) {
			r.t.Fatalf("still waiting for %s", what)
		}
	}
}

func (r *running) do(commands ...behavior.Command) {
	r.t.Helper()
	for _, command := range commands {
		check(r.t, r.app.submit(command))
	}
}

func (r *running) refuses(command behavior.Command, cause string) {
	r.t.Helper()
	if err := r.app.submit(command); err == nil || !strings.Contains(err.Error(), cause) {
		r.t.Errorf("%+v: got %v, want %q", command, err, cause)
	}
}

func (r *running) wantOut(ids ...string) {
	r.t.Helper()
	if out := ask(r, func(a *app) []string { return a.world.Out() }); !slices.Equal(out, ids) {
		r.t.Errorf("out are %q, want %q", out, ids)
	}
}

func (r *running) status(id string) behavior.Status {
	return ask(r, func(a *app) behavior.Status { return a.world.Companion(id).Status() })
}

func summon(id string) behavior.Command  { return behavior.Command{Verb: behavior.Summon, ID: id} }
func dismiss(id string) behavior.Command { return behavior.Command{Verb: behavior.Dismiss, ID: id} }

func another(id string) behavior.Command {
	return behavior.Command{Verb: behavior.Summon, ID: id, Another: true}
}
