package wl

import (
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// How long a compositor may take to answer during set-up.
var connectTimeout = 6 * time.Second

// Hyprland 0.55 runs its autostart commands well before it answers them.
const hyprlandPatience = 5

// Global is an interface that the compositor offers.
type Global struct {
	Interface string
	Version   uint32
	name      uint32
}

// Offer is what a compositor has.
type Offer struct {
	Socket  string
	Process string // the compositor's command name, if it can be told
	Globals []Global
	Outputs []Output
	// Which devices any seat has at the moment.
	Pointer, Keyboard, Touch bool
	// Unfit says why Connect would refuse this compositor, if it would.
	Unfit error
}

// Connect joins the compositor that the environment names.
func Connect(h Handler) (*Display, error) {
	timeout := connectTimeout
	if os.Getenv("HYPRLAND_INSTANCE_SIGNATURE") != "" {
		timeout *= hyprlandPatience
	}
	d, err := dial(timeout)
	if err != nil {
		return nil, err
	}
	if err := d.unfit(); err != nil {
		d.Close()
		return nil, err
	}
	d.handler = h
	return d, nil
}

// Probe asks the compositor what it has, and shows nothing.
func Probe() (Offer, error) {
	d, err := dial(connectTimeout)
	if err != nil {
		return Offer{}, err
	}
	defer d.Close()
	offer := Offer{Socket: d.socket, Globals: d.globals, Outputs: d.Outputs(), Unfit: d.unfit()}
	for _, s := range d.seats {
		offer.Pointer = offer.Pointer || s.has(protocol.SeatCapabilityPointer)
		offer.Keyboard = offer.Keyboard || s.has(protocol.SeatCapabilityKeyboard)
		offer.Touch = offer.Touch || s.has(protocol.SeatCapabilityTouch)
	}
	name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/comm", d.peer)) // absent from another PID namespace
	offer.Process = strings.TrimSpace(string(name))
	return offer, nil
}

func dial(timeout time.Duration) (*Display, error) {
	path, err := wire.Socket()
	if err != nil {
		return nil, err
	}
	d := &Display{}
	if err := d.open(path, timeout); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Display) open(path string, timeout time.Duration) error {
	conn, err := wire.Dial(path)
	if err != nil {
		return fmt.Errorf("no Wayland display at %q (%w); check WAYLAND_DISPLAY, and that the compositor is running", path, err)
	}
	d.conn, d.socket, d.display = conn, path, protocol.Display{Object: conn.Display()}
	if peer, err := unix.GetsockoptUcred(conn.Fd(), unix.SOL_SOCKET, unix.SO_PEERCRED); err == nil {
		d.peer = peer.Pid
	}
	d.blanks = map[image.Point]blank{}
	d.menuGone.Done = func(uint32) { d.menusClosing--; d.menusClosed++ }
	d.registry = d.display.GetRegistry()
	d.registry.Listen(&protocol.RegistryEvents{Global: d.addGlobal, GlobalRemove: d.removeGlobal})
	if err = conn.Roundtrip(timeout); err == nil {
		d.bindAll()
		err = conn.Roundtrip(timeout)
	}
	d.settleOutputs()
	return explain(err)
}

// explain turns the end of the connection into a line for the user.
func explain(err error) error {
	_, refused := errors.AsType[*wire.ProtocolError](err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, wire.ErrClosed):
		return fmt.Errorf("the Wayland compositor has gone away (%w); start Mochi again when it is back", err)
	case errors.Is(err, wire.ErrTimeout), errors.Is(err, wire.ErrStalled):
		return fmt.Errorf("the Wayland compositor does not respond (%w); check that it is not frozen, and start Mochi again", err)
	case refused, errors.Is(err, wire.ErrMalformed):
		return fmt.Errorf("lost the Wayland compositor: %w; please report this, with the output of `mochi doctor`", err)
	}
	return err
}

func (d *Display) unfit() error {
	switch {
	case !d.layerShell.Exists():
		return errors.New("this compositor has no layer-shell (zwlr_layer_shell_v1), as on GNOME; Mochi needs one that does, such as sway, Hyprland, KWin or labwc")
	case d.compositorVersion < 4 || !d.shm.Exists():
		return errors.New("this compositor lacks wl_shm or version 4 of wl_compositor; Mochi needs a newer one")
	}
	return nil
}

func (d *Display) addGlobal(name uint32, kind string, version uint32) {
	g := Global{Interface: kind, Version: version, name: name}
	d.globals = append(d.globals, g)
	if d.bound {
		d.plug(g)
	}
}

func (d *Display) removeGlobal(name uint32) {
	d.globals = slices.DeleteFunc(d.globals, func(g Global) bool { return g.name == name })
	if i := slices.IndexFunc(d.outputs, func(o *output) bool { return o.global == name }); i >= 0 {
		d.outputs[i].destroy()
		d.outputs = slices.Delete(d.outputs, i, i+1)
		d.outputsDirty = true
	}
	if i := slices.IndexFunc(d.seats, func(s *seat) bool { return s.global == name }); i >= 0 {
		d.seats[i].destroy()
		d.seats = slices.Delete(d.seats, i, i+1)
		d.renewIdle()
	}
}

// plug binds the globals that can come and go.
func (d *Display) plug(g Global) {
	switch g.Interface {
	case protocol.OutputInterface.Name:
		d.outputs = append(d.outputs, newOutput(d, g))
	case protocol.SeatInterface.Name:
		d.seats = append(d.seats, newSeat(d, g))
		d.renewIdle()
	}
}

// bind gives the null object, and version 0, for an interface that is not offered.
func (d *Display) bind(kind *wire.Interface, newest uint32) (_ wire.Object, version uint32) {
	for _, g := range d.globals {
		if g.Interface == kind.Name {
			version = min(g.Version, newest)
			return d.registry.Bind(g.name, kind, version), version
		}
	}
	return wire.Object{}, 0
}

// release gives up an object, by request if its version has one for that.
func release(hasRequest bool, object wire.Object, request func()) {
	if hasRequest {
		request()
	} else {
		object.Forget()
	}
}

func (d *Display) offers(prefix string) bool {
	return slices.ContainsFunc(d.globals, func(g Global) bool { return strings.HasPrefix(g.Interface, prefix) })
}

func (d *Display) bindAll() {
	d.compositor.Object, d.compositorVersion = d.bind(&protocol.CompositorInterface, 4)
	d.layerShell.Object, d.layerShellVersion = d.bind(&protocol.LayerShellInterface, 4)
	d.shm.Object, _ = d.bind(&protocol.ShmInterface, 1)
	d.subcompositor.Object, _ = d.bind(&protocol.SubcompositorInterface, 1)
	d.viewporter.Object, _ = d.bind(&protocol.ViewporterInterface, 1)
	d.xdgOutputs.Object, _ = d.bind(&protocol.XdgOutputManagerInterface, 3)
	d.fractionalScales.Object, _ = d.bind(&protocol.FractionalScaleManagerInterface, 1)
	d.cursorShapes.Object, _ = d.bind(&protocol.CursorShapeManagerInterface, 1)
	d.idle.notifier.Object, d.idle.version = d.bind(&protocol.IdleNotifierInterface, 2)
	d.idle.kde.Object, _ = d.bind(&protocol.KwinIdleInterface, 1)
	d.wmBase.Object, _ = d.bind(&protocol.XdgWmBaseInterface, 1)
	d.wmBase.Listen(&protocol.XdgWmBaseEvents{Ping: d.wmBase.Pong})
	// Visible regions came with version 2.
	if manager, version := d.bind(&protocol.HyprlandSurfaceManagerInterface, 2); version == 2 {
		d.hyprlandSurfaces.Object = manager
	}
	d.hyprland, d.kwin = d.offers("hyprland_"), d.offers("org_kde_plasma_shell")
	d.oldSway = !d.hyprland && !d.kwin && !d.offers("ext_foreign_toplevel_list")
	d.niri = os.Getenv("NIRI_SOCKET") != ""
	// Without xdg-output, only a stage tells an output's size.
	d.keepsStages = d.hyprland || !d.xdgOutputs.Exists() || !d.subcompositor.Exists()
	d.movesLayers = !d.keepsStages && !d.kwin // KWin 6.3 moves it later, on a timer
	for _, g := range d.globals {
		d.plug(g)
	}
	d.bound = true
}
