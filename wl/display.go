package wl

import (
	"image"
	"slices"
	"time"

	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// fallbackFrame paces a Smooth figure that no output shows.
const fallbackFrame = time.Second / 60

// Display is a connection to the compositor, and all that is shown through it.
type Display struct {
	conn    *wire.Conn
	socket  string
	peer    int32 // the compositor's process
	handler Handler
	// full says that the socket took only part of the last Flush.
	full          bool
	reconnectFrom time.Duration

	display  protocol.Display
	registry protocol.Registry
	globals  []Global
	bound    bool
	// Which compositor this is, as far as its globals tell.
	hyprland, kwin, niri bool
	// keepsStages says that every output has a stage all the time, which takes all
	// input. Hyprland 0.55 would animate a new one, but can be told not to draw it.
	keepsStages bool
	// movesLayers says that a layer surface's place and picture change as one.
	movesLayers bool
	// oldSway may be sway up to 1.9. The global that tells it from 1.10 is missing elsewhere too.
	oldSway bool
	// measuresBars says that the caller wants WorkAreas.
	measuresBars bool

	compositor        protocol.Compositor
	compositorVersion uint32
	layerShell        protocol.LayerShell
	layerShellVersion uint32
	shm               protocol.Shm
	// Any of these may be null.
	subcompositor    protocol.Subcompositor
	viewporter       protocol.Viewporter
	xdgOutputs       protocol.XdgOutputManager
	fractionalScales protocol.FractionalScaleManager
	cursorShapes     protocol.CursorShapeManager
	wmBase           protocol.XdgWmBase
	hyprlandSurfaces protocol.HyprlandSurfaceManager

	outputs      []*output
	outputsDirty bool
	listed       []Output // as last told to the handler
	goneUnseen   []string // outputs that went while unseen; one of the same name starts afresh
	orphans      []*stage
	everMapped   bool
	echo         echo
	blanks       map[image.Point]blank // by size

	seats   []*seat
	input   inputQueue
	pressed *device // the one with a button or finger down
	// The latest press, which a menu's grab must name.
	pressSeat   *seat
	pressSerial uint32
	cursors     [cursorShapeCount]cursorSurface
	idle        idleWatches
	toplevels   toplevels

	menu                      *menu
	menuGone                  protocol.CallbackEvents
	menusClosing, menusClosed int

	now         time.Duration
	deadline    time.Duration
	hasDeadline bool
	starved     bool // a picture has found no free buffer since the last Dispatch
}

// Fd gives the socket, for polling.
func (d *Display) Fd() int { return d.conn.Fd() }

// Outputs lists the screens. A list once given is never changed.
func (d *Display) Outputs() []Output { return d.listed }

// Dispatch reads what has arrived and calls the Handler. An error goes to Reconnect.
func (d *Display) Dispatch(now time.Duration) error {
	d.now, d.starved = now, false
	if err := d.conn.Dispatch(); err != nil {
		return explain(err)
	}
	// The handler is called only now, so it never sees half of a change.
	for _, name := range d.goneUnseen {
		d.handler.Unseen(name, false)
	}
	d.goneUnseen = nil
	if d.settleOutputs() {
		d.handler.OutputsChanged()
	}
	for _, o := range d.outputs {
		o.report()
	}
	d.reportIdle()
	for ; d.menusClosed > 0; d.menusClosed-- {
		d.handler.MenuClosed()
	}
	d.deliverInput()
	return nil
}

// TakeReleases may be called before Dispatch. It reports true if all that has
// arrived is buffers coming back, for which no picture waits. Then neither
// Dispatch nor Present has anything to do: that is half of all wake-ups at rest.
func (d *Display) TakeReleases() bool {
	return !d.starved && d.conn.DispatchOnly(&protocol.BufferInterface)
}

// Present brings the screen in line with scene. Call it after every wake-up:
// what has to wait for the compositor is sent by a later call.
func (d *Display) Present(now time.Duration, scene Scene) {
	d.now, d.hasDeadline = now, false
	if d.full {
		if blocked, _ := d.Flush(); blocked { // the caller's own Flush gives the error
			return // frames are skipped until the compositor has caught up
		}
	}
	d.toplevels.want(d, scene.FindFullscreen && !scene.Overlay && !scene.Hidden, scene.FindWindows)
	d.dropOrphans()
	for _, o := range d.outputs {
		o.allow(&scene)
	}
	claim := d.claim(&scene)
	for _, o := range d.outputs {
		o.present(&scene, claim)
		o.tendPulse(scene.Recorded)
	}
	d.presentMenu()
	for _, s := range d.seats {
		s.pointer.showCursor(scene.Held)
	}
	if scene.Hidden && d.menu == nil {
		d.dropCursors()
	}
	for i := range scene.Figures {
		if f := &scene.Figures[i]; f.Smooth && !scene.Hidden && !d.onAnyOutput(f) {
			d.due(now + fallbackFrame)
		}
	}
}

func (d *Display) onAnyOutput(f *Figure) bool {
	return slices.ContainsFunc(d.outputs, func(o *output) bool { return o.reaches(f) })
}

// Flush sends what is queued. If it is blocked, go round the loop again when
// Fd is writable. An error goes to Reconnect.
func (d *Display) Flush() (blocked bool, err error) {
	if d.echo.open {
		d.toggleEcho()
	}
	d.full, err = d.conn.Flush()
	return d.full, explain(err)
}

// Deadline gives the time by which Present must be called again, if there is
// one. It is always later than the last Present.
func (d *Display) Deadline() (time.Duration, bool) { return d.deadline, d.hasDeadline }

// due reports whether t has come, and otherwise makes it a deadline.
func (d *Display) due(t time.Duration) bool {
	if d.now >= t {
		return true
	}
	if !d.hasDeadline || t < d.deadline {
		d.deadline, d.hasDeadline = t, true
	}
	return false
}

// wake brings about a Dispatch, for news that arose outside one.
func (d *Display) wake() { d.display.Sync() }

// Close removes everything from the screen and ends the connection.
func (d *Display) Close() {
	if d.conn == nil {
		return
	}
	d.conn.Close()
	d.CloseMenu()
	for _, o := range d.outputs {
		o.destroy()
	}
	d.dropCursors()
	d.outputs = nil
}
