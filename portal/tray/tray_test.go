package tray

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/godbus/dbus/v5"

	"mochi/behavior"
	"mochi/portal/bus"
	"mochi/portal/internal/bustest"
	"mochi/render"
)

type model = render.Menu[behavior.Command]

// fixture is a tray, with a bar's end of the bus.
type fixture struct {
	*Tray
	t       *testing.T
	daemon  *bustest.Daemon
	bar     *dbus.Conn
	model   atomic.Pointer[model]
	asked   atomic.Int32
	chosen  chan behavior.Command
	clicked chan image.Point // the zero point for Activate
}

func newFixture(t *testing.T, items ...item) *fixture {
	f := &fixture{t: t, daemon: bustest.Start(t), chosen: make(chan behavior.Command, 10), clicked: make(chan image.Point, 10)}
	f.model.Store(&model{Items: items})
	s := bus.Open(func(error) {})
	t.Cleanup(s.Close)
	f.Tray = New(s, Handler{
		Menu:     func() model { f.asked.Add(1); return *f.model.Load() },
		Choose:   func(c behavior.Command) { f.chosen <- c },
		OpenMenu: func(x, y int) { f.clicked <- image.Pt(x, y) },
		Activate: func() { f.clicked <- image.Point{} },
	})
	f.SetEnabled(true)
	f.bar = f.daemon.Connect()
	bustest.Eventually(t, "the item's name", func() bool { return bustest.HasOwner(t, f.bar, f.name) })
	return f
}

// startWatcher returns what gets registered, after some refusals.
func (f *fixture) startWatcher(refusals int32) (*dbus.Conn, <-chan string) {
	registered := make(chan string, 10)
	var calls atomic.Int32
	return f.daemon.StandIn(watcherName, watcherPath, watcherName, map[string]any{
		"RegisterStatusNotifierItem": func(service string) *dbus.Error {
			if calls.Add(1) <= refusals {
				return &dbus.ErrMsgNoObject
			}
			registered <- service
			return nil
		},
	}), registered
}

func (f *fixture) property(name string, value any) {
	f.t.Helper()
	bustest.Must(f.t, f.bar.Object(f.name, itemPath).StoreProperty(itemInterface+"."+name, value))
}

// swatch is a wide block of one colour, which leaves a square icon's corners clear.
func swatch() *render.Picture {
	img := image.NewNRGBA(image.Rect(0, 0, 16, 8))
	draw.Draw(img, img.Rect, image.NewUniform(color.NRGBA{10, 20, 30, 255}), image.Point{}, draw.Src)
	return render.NewPicture(img, img.Rect, false)
}

func TestRegistersWithEveryNewBar(t *testing.T) {
	f := newFixture(t)
	watcher, registered := f.startWatcher(0)
	bustest.Expect(t, registered, f.name)
	bustest.Eventually(t, "the icon is shown", f.Shown)
	watcher.Close()
	bustest.Eventually(t, "the icon has gone", func() bool { return !f.Shown() })
	_, registered = f.startWatcher(2)
	bustest.Expect(t, registered, f.name)
	f.daemon.Kill()
	f.daemon.Run()
	_, registered = f.startWatcher(0)
	bustest.Expect(t, registered, f.name)
}

func TestDisablingGivesUpTheName(t *testing.T) {
	f := newFixture(t)
	_, registered := f.startWatcher(0)
	bustest.Expect(t, registered, f.name)
	f.SetEnabled(false)
	bustest.Eventually(t, "the name's release", func() bool { return !bustest.HasOwner(t, f.bar, f.name) })
	f.SetEnabled(true)
	bustest.Expect(t, registered, f.name)
	var status string
	if f.property("Status", &status); status != "Active" {
		t.Errorf("status %q", status)
	}
}

func TestItemSuitsEveryHost(t *testing.T) {
	f := newFixture(t)
	var all map[string]dbus.Variant
	bustest.Must(t, f.bar.Object(f.name, itemPath).Call("org.freedesktop.DBus.Properties.GetAll", 0, itemInterface).Store(&all))
	for name, want := range map[string]any{
		"Id": "mochi", "Category": "ApplicationStatus", "Title": "Mochi", "Status": "Active",
		"IconName": "", "ItemIsMenu": false, "Menu": dbus.ObjectPath(menuPath),
	} {
		if got := all[name].Value(); got != want {
			t.Errorf("%s is %#v, want %#v", name, got, want)
		}
	}

	signals := bustest.Signals(t, f.bar, itemInterface)
	f.SetIcon(swatch())
	for bustest.Receive(t, signals).Name != itemInterface+".NewIcon" {
		continue
	}
	var icons []receivedPixmap
	if f.property("IconPixmap", &icons); len(icons) == 0 {
		t.Fatal("no pixmaps")
	}
	for _, icon := range icons {
		side := int(icon.Width)
		if icon.Height != icon.Width || len(icon.Pixels) != 4*side*side {
			t.Fatalf("%dx%d has %d bytes", icon.Width, icon.Height, len(icon.Pixels))
		}
		corner, middle := icon.Pixels[:4], icon.Pixels[4*(side*side/2+side/2):][:4]
		if !bytes.Equal(corner, []byte{0, 0, 0, 0}) || !bytes.Equal(middle, []byte{255, 10, 20, 30}) {
			t.Errorf("side %d: corner %v, middle %v", side, corner, middle)
		}
	}
}

func TestClicksOnTheIcon(t *testing.T) {
	f := newFixture(t)
	icon := f.bar.Object(f.name, itemPath)
	bustest.Must(t, icon.Call(itemInterface+".Scroll", 0, int32(1), "vertical").Err)
	bustest.Must(t, icon.Call(itemInterface+".ContextMenu", 0, int32(-3), int32(9)).Err)
	bustest.Expect(t, f.clicked, image.Pt(-3, 9))
	bustest.Must(t, icon.Call(itemInterface+".Activate", 0, int32(1), int32(2)).Err)
	bustest.Expect(t, f.clicked, image.Point{})
}

func TestWaitingNeedsAttention(t *testing.T) {
	f := newFixture(t)
	f.SetIcon(swatch())
	signals := bustest.Signals(t, f.bar, itemInterface)
	for _, want := range []string{"NeedsAttention", "Active"} {
		f.SetWaiting(want != "Active")
		for !slices.Contains(bustest.Receive(t, signals).Body, any(want)) {
			continue
		}
		var status string
		var icons []receivedPixmap
		f.property("AttentionIconPixmap", &icons)
		if f.property("Status", &status); status != want || len(icons) == 0 {
			t.Errorf("status %q with %d icons, want %q", status, len(icons), want)
		}
	}
}

// receivedPixmap is a pixmap as a bar reads it.
type receivedPixmap struct {
	Width, Height int32
	Pixels        []byte
}
