// Package tray is the icon in the bar: a StatusNotifierItem with a dbusmenu.
package tray

import (
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"

	"mochi/behavior"
	"mochi/portal/bus"
	"mochi/portal/internal/session"
	"mochi/portal/internal/wire"
	"mochi/render"
)

const (
	itemInterface = "org.kde.StatusNotifierItem"
	itemPath      = "/StatusNotifierItem"
	watcherName   = "org.kde.StatusNotifierWatcher" // the interface has the same name
	watcherPath   = "/StatusNotifierWatcher"
	title         = "Mochi" // Waybar reads it as markup

	// The pauses between attempts to register double from the first to the last.
	firstRetry = 100 * time.Millisecond
	lastRetry  = 7 * time.Second
)

// Handler answers the bar. Its functions run on the session's goroutine, and may
// block briefly.
type Handler struct {
	// Menu is not asked until a bar wants the menu.
	Menu   func() render.Menu[behavior.Command]
	Choose func(behavior.Command)
	// OpenMenu is a right click on a bar without dbusmenu, such as swaybar. The
	// position is the bar's guess at global coordinates.
	OpenMenu func(x, y int)
	// Activate is a left click.
	Activate func()
}

// Tray is the icon. It starts disabled, and no method blocks.
type Tray struct {
	session *session.Session
	handler Handler
	name    string
	icon    atomic.Pointer[render.Picture]
	menu    *menu

	watcher  string // its unique name
	withdraw func() // nil while disabled
}

// New prepares the icon.
func New(on *bus.Session, h Handler) *Tray {
	s := (*session.Session)(on)
	t := &Tray{
		session: s,
		handler: h,
		name:    fmt.Sprintf("%s-%d-1", itemInterface, os.Getpid()),
		menu:    &menu{session: s, handler: h},
	}
	s.Do(func() {
		s.Export(itemPath, t.item())
		s.Export(menuPath, t.menu.dbusmenu())
	})
	return t
}

// SetIcon shows p. The same picture again costs nothing.
func (t *Tray) SetIcon(p *render.Picture) {
	if t.icon.Swap(p) != p {
		t.emit("NewIcon")
	}
}

// MenuChanged has the menu read again, if a bar has it. The bar hears only of
// real differences.
func (t *Tray) MenuChanged() { t.menu.invalidate() }

// SetEnabled puts the icon in the bar, now or when one starts, or takes it out.
func (t *Tray) SetEnabled(enabled bool) {
	t.session.Do(func() {
		switch {
		case enabled && t.withdraw == nil:
			t.offer()
		case !enabled && t.withdraw != nil:
			t.withdraw()
		}
	})
}

// offer registers a name of the item's own. There is no call to unregister: a bar
// drops an item when its name goes.
func (t *Tray) offer() {
	release := t.session.Own(t.name, nil)
	unwatch := t.session.WatchName(watcherName, func(owner string) {
		t.watcher = owner
		t.register(owner, firstRetry)
	})
	t.withdraw = func() {
		t.watcher, t.withdraw = "", nil
		t.emit("NewStatus", t.status()) // for a bar that follows the connection, not the name
		unwatch()
		release()
		t.menu.forget()
	}
	t.emit("NewStatus", t.status())
}

func (t *Tray) register(watcher string, retry time.Duration) {
	if watcher == "" || watcher != t.watcher {
		return
	}
	target := wire.Target{Name: watcher, Path: watcherPath, Interface: watcherName}
	t.session.Call(target, "RegisterStatusNotifierItem", func(_ []any, err error) {
		// Waybar can have the name before it has the object (Waybar issue 3468).
		if err != nil && retry <= lastRetry {
			time.AfterFunc(retry, func() { t.session.Do(func() { t.register(watcher, 2*retry) }) })
		}
	}, t.name)
}

func (t *Tray) status() string {
	if t.withdraw == nil {
		return "Passive"
	}
	return "Active"
}

func (t *Tray) emit(signal string, args ...any) {
	t.session.Emit(wire.Target{Path: itemPath, Interface: itemInterface}, signal, args...)
}

type toolTip struct {
	IconName    string
	Icon        []pixmap
	Title, Text string
}

func (t *Tray) item() session.Interface {
	ignore := func([]any) ([]any, error) { return nil, nil }
	return session.Interface{
		Name: itemInterface,
		Methods: []session.Method{
			{Name: "Activate", In: "i x, i y", Call: func([]any) ([]any, error) {
				t.handler.Activate()
				return nil, nil
			}},
			{Name: "ContextMenu", In: "i x, i y", Call: func(args []any) ([]any, error) {
				t.handler.OpenMenu(int(args[0].(int32)), int(args[1].(int32)))
				return nil, nil
			}},
			{Name: "SecondaryActivate", In: "i x, i y", Call: ignore},
			{Name: "Scroll", In: "i delta, s orientation", Call: ignore},
			{Name: "ProvideXdgActivationToken", In: "s token", Call: ignore}, // Plasma calls it before a click
		},
		Signals: []session.Signal{{Name: "NewIcon"}, {Name: "NewStatus", Args: "s status"}},
		Properties: []session.Property{
			session.Constant("Id", "mochi"),
			session.Constant("Category", "ApplicationStatus"),
			session.Constant("Title", title),
			{Name: "Status", Type: "s", Get: func() any { return t.status() }},
			// In quickshell any name hides the pixmap, even one that the theme lacks.
			session.Constant("IconName", ""),
			{Name: "IconPixmap", Type: "a(iiay)", Get: func() any { return pixmaps(t.icon.Load()) }},
			session.Constant("ToolTip", toolTip{Title: title}),
			session.Constant("Menu", dbus.ObjectPath(menuPath)),
			session.Constant("ItemIsMenu", false), // Waybar assumes true
			// swaybar asks for these one by one, and logs each that is missing.
			session.Constant("IconThemePath", ""),
			session.Constant("AttentionIconName", ""),
			session.Constant("AttentionIconPixmap", []pixmap{}),
			session.Constant("OverlayIconName", ""),
			session.Constant("OverlayIconPixmap", []pixmap{}),
			session.Constant("WindowId", int32(0)),
		},
	}
}
