package e2e

import (
	"errors"
	"image"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/prop"

	"mochi/tests/internal/rig"
)

func TestAwayByTheIdleProtocol(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, quiet+"away = false\n") // or it could be asleep before it is followed
	m := d.StartMochi("MOCHI_AWAY_AFTER=3s")
	pet := m.Pet("mochi")
	d.WriteFile(rig.ConfigFile, quiet)
	stir := func() { d.Pointer.Do(rig.To(image.Pt(10, 100)), rig.By(5, 5)) }
	pet.Await("falling_asleep", "sleeping")
	pet.SeenAlone("sleep")
	stir()
	pet.Expect("waking", "idle")

	// The user's return ends only a sleep that their absence began.
	m.Run("do", "sleep")
	pet.Await("sleeping")
	d.Throughout(3500*time.Millisecond, staysIn(pet, "sleeping"))
	stir()
	d.Throughout(time.Second, staysIn(pet, "sleeping"))

	d.WriteFile(rig.ConfigFile, sized(130)+"away = false\n")
	waitSize(pet, 130)
	m.Run("do", "wake")
	pet.Expect("waking", "idle")
	d.Throughout(4*time.Second, staysIn(pet, "idle"))
}

func own(t *testing.T, conn *dbus.Conn, name string) {
	t.Helper()
	_, err := conn.RequestName(name, dbus.NameFlagDoNotQueue)
	check(t, err)
}

// startPlayer stands in for a media player, and gives its play button.
func startPlayer(t *testing.T, d *rig.Desktop, status string) (play func()) {
	const player = "org.mpris.MediaPlayer2.Player"
	var answered atomic.Bool
	conn := d.DialBus(dbus.WithOutgoingInterceptor(func(m *dbus.Message) {
		if m.Type == dbus.TypeMethodReply {
			answered.Store(true)
		}
	}))
	properties, err := prop.Export(conn, "/org/mpris/MediaPlayer2", prop.Map{
		player: {"PlaybackStatus": {Value: status, Emit: prop.EmitTrue}},
	})
	check(t, err)
	own(t, conn, "org.mpris.MediaPlayer2.standin")
	return func() {
		// godbus answers on another goroutine, and an old answer must not overtake the signal.
		d.WaitFor("Mochi to ask for the status", answered.Load)
		check(t, conn.BusObject().Call("org.freedesktop.DBus.Peer.Ping", 0).Err)
		properties.SetMust(player, "PlaybackStatus", "Playing")
	}
}

func TestMusicMakesItDance(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, "ambient = \"calm\"\n")
	pet := d.StartMochi().Pet("mochi")
	startPlayer(t, d, "Paused")()
	pet.Await("reacting/dance")
	pet.Click() // and the dance yields
	pet.Await("reacting/squish", "idle")
}

func TestMusicCanBeTurnedOff(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, "music = false\n")
	startPlayer(t, d, "Playing")
	pet := d.StartMochi().Pet("mochi")
	d.Throughout(11*time.Second, func() error {
		if slices.ContainsFunc(pet.History(), func(s rig.Status) bool { return s.Clip == "dance" }) {
			return errors.New("it danced")
		}
		return nil
	})
	d.WriteFile(rig.ConfigFile, "music = true\n")
	pet.Await("reacting/dance")
}

// settingsPortal stands in for the desktop's Settings portal.
type settingsPortal struct {
	t      *testing.T
	conn   *dbus.Conn
	mu     sync.Mutex
	values map[string]dbus.Variant
}

const (
	portalPath, portalInterface = "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings"
	appearance                  = "org.freedesktop.appearance"
	preferDark, preferLight     = 1, 2
)

func startPortal(t *testing.T, d *rig.Desktop, key string, value uint32) *settingsPortal {
	p := &settingsPortal{t: t, conn: d.DialBus(), values: map[string]dbus.Variant{key: dbus.MakeVariant(value)}}
	check(t, p.conn.Export(p, portalPath, portalInterface))
	own(t, p.conn, "org.freedesktop.portal.Desktop")
	return p
}

func (p *settingsPortal) ReadAll([]string) (map[string]map[string]dbus.Variant, *dbus.Error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return map[string]map[string]dbus.Variant{appearance: maps.Clone(p.values)}, nil
}

func (p *settingsPortal) set(key string, value uint32) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.values[key] = dbus.MakeVariant(value)
	check(p.t, p.conn.Emit(portalPath, portalInterface+".SettingChanged", appearance, key, p.values[key]))
}

func TestMenuFollowsTheTheme(t *testing.T) {
	d := desktop(t, rig.Options{})
	portal := startPortal(t, d, "color-scheme", preferDark)
	_, pet := startInMiddle(d)
	waitMenu := func(theme string) {
		d.WaitFor("a "+theme+" menu", func() bool {
			paper := pet.OpenMenu().Paper
			d.Keep(theme)
			d.Keyboard.Type(rig.KeyEscape)
			d.WaitNoMenu()
			return (paper.G < 0x80) == (theme == "dark")
		})
	}
	waitMenu("dark")
	portal.set("color-scheme", preferLight)
	waitMenu("light")

	portal.conn.Close()
	startPortal(t, d, "color-scheme", preferDark)
	waitMenu("dark")

	d.WriteFile(rig.ConfigFile, quiet+"theme = \"light\"\n")
	waitMenu("light")
}

func TestReducedMotionEndsJumping(t *testing.T) {
	d, m, ember := emberSession(t, "")
	floor := screen(d).Max.Y
	// A jump can be missed between two looks, so only seeing one is proof.
	leavesTheFloor := func() (lifted bool) {
		ember.Settle()
		m.Run("trigger", "double_click")
		ember.Next()
		ember.Until("idle again", func(s rig.Status) bool {
			_, seen := d.Spot(rig.Sight{Pack: "ember", Clips: []string{"happy"}, Feet: image.Pt(middle.X, floor-110), Reach: image.Pt(0, 100)})
			lifted = lifted || seen
			return s.Is("idle")
		})
		return lifted
	}
	d.WaitFor("a jump", leavesTheFloor)

	portal := startPortal(t, d, "reduced-motion", 1)
	d.WaitFor("jumps to end", func() bool { return !leavesTheFloor() })
	for range 2 {
		if leavesTheFloor() {
			t.Fatal("it jumps despite reduced motion")
		}
	}
	portal.set("reduced-motion", 0)
	d.WaitFor("a jump", leavesTheFloor)
}
