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

// Handler answers the bar. Its functions run in the session's turn, and may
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
	session *bus.Session
	handler Handler
	name    string
	icon    atomic.Pointer[render.Picture]
	waiting atomic.Bool
	shown   atomic.Bool
	menu    *menu

	drawn    *render.Picture
	pixmaps  []pixmap // of drawn
	watcher  string   // its unique name
	withdraw func()   // nil while disabled
}

// New prepares the icon.
func New(s *bus.Session, h Handler) *Tray {
	t := &Tray{
		session: s,
		handler: h,
		name:    fmt.Sprintf("%s-%d-1", itemInterface, os.Getpid()),
		menu:    &menu{session: s, handler: h},
	}
	s.Do(func() {
		t.export()
		s.Export(menuPath, t.menu.dbusmenu())
	})
	return t
}

// SetIcon shows p. The same picture again costs nothing.
func (t *Tray) SetIcon(p *render.Picture) {
	if t.icon.Swap(p) != p {
		t.session.Do(func() {
			t.export()
			t.emit("NewIcon")
			t.emit("NewAttentionIcon")
		})
	}
}

// SetWaiting says whether work waits for the user. The same again costs nothing.
func (t *Tray) SetWaiting(waiting bool) {
	if t.waiting.Swap(waiting) != waiting {
		t.session.Do(func() {
			t.export()
			t.emit("NewStatus", t.status())
			t.emit("NewToolTip")
		})
	}
}

// Shown says whether a bar has taken the icon, and is still there.
func (t *Tray) Shown() bool { return t.shown.Load() }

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
		t.shown.Store(false)
		t.register(owner, firstRetry)
	})
	t.withdraw = func() {
		t.watcher, t.withdraw = "", nil
		t.shown.Store(false)
		t.export()
		t.emit("NewStatus", t.status()) // for a bar that follows the connection, not the name
		unwatch()
		release()
		t.menu.forget()
	}
	t.export()
	t.emit("NewStatus", t.status())
}

func (t *Tray) register(watcher string, retry time.Duration) {
	if watcher == "" || watcher != t.watcher {
		return
	}
	target := bus.Target{Name: watcher, Path: watcherPath, Interface: watcherName}
	t.session.Call(target, "RegisterStatusNotifierItem", func(_ []any, err error) {
		if err == nil && watcher == t.watcher {
			t.shown.Store(true)
		}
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
	if t.waiting.Load() {
		return "NeedsAttention"
	}
	return "Active"
}

func (t *Tray) emit(signal string, args ...any) {
	t.session.Emit(bus.Target{Path: itemPath, Interface: itemInterface}, signal, args...)
}

type toolTip struct {
	IconName    string
	Icon        []pixmap
	Title, Text string
}

// export offers the item as it is now.
func (t *Tray) export() {
	if icon := t.icon.Load(); icon != t.drawn && t.withdraw != nil {
		t.drawn, t.pixmaps = icon, pixmaps(icon)
	}
	tip := toolTip{Title: title}
	if t.waiting.Load() {
		tip.Text = "Work is waiting for you"
	}
	t.session.Export(itemPath, bus.Interface{
		Name: itemInterface,
		Methods: []bus.Method{
			{Name: "Activate", In: "i x, i y", Func: func(_, _ int32) *dbus.Error {
				t.handler.Activate()
				return nil
			}},
			{Name: "ContextMenu", In: "i x, i y", Func: func(x, y int32) *dbus.Error {
				t.handler.OpenMenu(int(x), int(y))
				return nil
			}},
			{Name: "SecondaryActivate", In: "i x, i y", Func: func(_, _ int32) *dbus.Error { return nil }},
			{Name: "Scroll", In: "i delta, s orientation", Func: func(int32, string) *dbus.Error { return nil }},
			// Plasma calls it before a click.
			{Name: "ProvideXdgActivationToken", In: "s token", Func: func(string) *dbus.Error { return nil }},
		},
		Signals: map[string]bus.Args{"NewIcon": "", "NewAttentionIcon": "", "NewToolTip": "", "NewStatus": "s status"},
		Properties: map[string]any{
			"Id":       "mochi",
			"Category": "ApplicationStatus",
			"Title":    title,
			"Status":   t.status(),
			// In quickshell any name hides the pixmap, even one that the theme lacks.
			"IconName":            "",
			"IconPixmap":          iconOf(t.pixmaps),
			"AttentionIconPixmap": iconOf(t.pixmaps), // swaybar shows only this one while the item needs attention
			"ToolTip":             dbus.MakeVariantWithSignature(tip, dbus.ParseSignatureMust("(sa(iiay)ss)")),
			"Menu":                dbus.ObjectPath(menuPath),
			"ItemIsMenu":          false, // Waybar assumes true
			// swaybar asks for these one by one, and logs each that is missing.
			"IconThemePath":     "",
			"AttentionIconName": "",
			"OverlayIconName":   "",
			"OverlayIconPixmap": iconOf(nil),
			"WindowId":          int32(0),
		},
	})
}
