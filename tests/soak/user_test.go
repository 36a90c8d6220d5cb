package soak

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"mochi/tests/internal/rig"
)

const (
	service     = "org.mochi.Companion1"
	plainConfig = "ambient = \"off\"\n"
	leastSize   = 64
	// acrobat is a pack with routines.
	acrobat = "acrobat"
	// blob is a pack with only an idle pose.
	blob = "blob"
)

const acrobatsRoutines = `
[[routines]]
name = "Tour"
steps = [
  { move = "walk", on = "floor", x = "area.left" },
  { move = "climb", on = "wall", y = "area.top + random() * area.height" },
  { fall = "held" },
]

[[routines]]
name = "Pounce"
steps = [{ jump = "held", x = "area.left + random() * area.width", y = "area.top + area.height / 2" }, { fall = "held" }, { play = "wave" }]
`

var (
	workKeys   = []string{"build", "agent"}
	actsForTwo = []string{"nap_together", "chase", "dance_together"}
)

// user is someone with no patience and no plan.
type user struct {
	t      *testing.T
	d      *rig.Desktop
	m      *rig.Mochi
	proxy  *rig.Proxy
	mochi  dbus.BusObject
	random *rand.Rand
	bar    *rig.Process
	window *rig.Window
	down   map[rig.Button]bool
	played map[string]int
	// menuAsked says that a menu may be open or on its way, and strayed that the
	// pointer may have chosen another of its entries than the first.
	menuAsked, strayed bool
	tidied             int
}

func newUser(t *testing.T, d *rig.Desktop, m *rig.Mochi, proxy *rig.Proxy, seed uint64) *user {
	return &user{
		t: t, d: d, m: m, proxy: proxy,
		mochi:  d.DialBus().Object(service, "/org/mochi/Companion1"),
		random: rand.New(rand.NewPCG(seed, seed)),
		down:   map[rig.Button]bool{},
		played: map[string]int{},
	}
}

func oneOf[T any](u *user, choices ...T) T { return choices[u.random.IntN(len(choices))] }

func (u *user) play(n int) {
	acts := []struct {
		name   string
		weight int
		do     func()
	}{
		{"click", 130, u.click},
		{"grab", 110, func() { u.aim(); u.button(rig.Left, true); u.d.Pointer.Do(rig.By(0, -9)) }},
		{"move", 200, func() { u.stray(rig.To(u.anywhere())) }},
		{"release", 130, func() { u.button(rig.Left, false) }},
		{"wheel", 25, func() { u.stray(rig.To(u.body()), rig.Wheel(oneOf(u, -1, 1))) }},
		{"menu", 60, u.menu},
		{"key", 40, u.keys},
		{"command", 200, u.command},
		{"work", 25, u.work},
		{"mark", 20, u.clickMark},
		{"ball", 10, func() { u.call("Ball", oneOf(u, "on", "on", "on", "off", "toggle")) }},
		{"throw", 15, u.throwBall},
		{"catch", 15, u.grabBall},
		{"setup", 3, u.setUp},
		{"pause", 70, func() { time.Sleep(time.Duration(u.random.IntN(60)) * time.Millisecond) }},
		{"config", 15, u.config},
		{"output", 8, u.output},
		{"window", 6, u.toggleWindow},
		{"workspace", 5, func() { u.d.Sway("workspace %d", 1+u.random.IntN(3)) }},
		{"bar", 1, u.restartBar},
	}
	total := 0
	for _, act := range acts {
		total += act.weight
	}
	for range n {
		lot := u.random.IntN(total)
		for _, act := range acts {
			if lot -= act.weight; lot < 0 {
				u.played[act.name]++
				act.do()
				break
			}
		}
	}
}

func (u *user) button(b rig.Button, down bool) {
	switch {
	case down == u.down[b]:
	case down:
		u.d.Pointer.Do(rig.Down(b))
	default:
		u.d.Pointer.Do(rig.Up(b))
	}
	u.down[b] = down
}

// aim points at a companion, with no menu in the way: a click in it could choose Quit.
func (u *user) aim() {
	at := u.body()
	u.closeMenu()
	u.d.Pointer.Do(rig.To(at))
}

func (u *user) stray(steps ...rig.Step) {
	u.d.Pointer.Do(steps...)
	u.strayed = true
}

func (u *user) menu() {
	u.aim()
	u.button(rig.Right, true)
	u.button(rig.Right, false)
	u.menuAsked, u.strayed = true, false
}

// catchUp waits until the proxy has seen Mochi's answer to all input so far.
func (u *user) catchUp() {
	u.d.Pointer.Do() // after which sway has sent it
	u.d.WaitFor("the input to pass the proxy", u.proxy.Drained)
	u.m.Report() // answered in a turn of the loop that has read the input
	u.m.Report() // and in a later one
	u.d.WaitFor("the answer to pass the proxy", u.proxy.Drained)
}

func (u *user) closeMenu() {
	if !u.menuAsked {
		return
	}
	u.catchUp()
	u.d.WaitFor("Escape to close the menu", func() bool {
		// Mochi asks for the keyboard at once, and for the popup only when it has a stage.
		objects := u.proxy.Objects()
		if u.menuAsked = objects["wl_keyboard"]+objects["xdg_popup"] > 0; u.menuAsked {
			u.d.Keyboard.Type(rig.KeyEscape)
		}
		return !u.menuAsked
	})
}

func (u *user) click() {
	u.button(rig.Left, false)
	u.aim()
	for range oneOf(u, 1, 1, 2) {
		u.button(rig.Left, true)
		u.button(rig.Left, false)
	}
}

// keys goes down the menu, if one is open, but never as far as Quit.
func (u *user) keys() {
	for range u.random.IntN(int(rig.EntryReset) + 1) {
		u.d.Keyboard.Type(rig.KeyDown)
	}
	if last := oneOf(u, rig.KeyEnter, rig.KeyEscape); !u.strayed {
		u.d.Keyboard.Type(last)
	}
	u.closeMenu()
}

func (u *user) anywhere() image.Point {
	bounds := oneOf(u, u.d.Outputs()...).Bounds
	return bounds.Min.Add(image.Pt(u.random.IntN(bounds.Dx()), u.random.IntN(bounds.Dy())))
}

// body gives a point on a companion, where one was a moment ago.
func (u *user) body() image.Point {
	var hidden bool
	var companions []map[string]dbus.Variant
	if err := u.mochi.Call(service+".Status", 0).Store(&hidden, &companions); err != nil {
		u.t.Fatalf("asking for the status: %v", err)
	}
	if len(companions) > 0 {
		var x, y, size int
		c := oneOf(u, companions...)
		if err := errors.Join(c["x"].Store(&x), c["y"].Store(&y), c["size"].Store(&size)); err != nil {
			u.t.Fatal(err)
		}
		return u.onScreen(image.Pt(x, y-size/5))
	}
	return u.anywhere()
}

// onScreen gives another point for one that the pointer cannot reach.
func (u *user) onScreen(at image.Point) image.Point {
	if slices.ContainsFunc(u.d.Outputs(), func(o rig.Output) bool { return at.In(o.Bounds) }) {
		return at
	}
	return u.anywhere()
}

func (u *user) pointAt(at image.Point) { u.d.Pointer.Do(rig.To(u.onScreen(at))) }

// call takes a refusal for an answer, but not silence.
func (u *user) call(method string, args ...any) {
	var refusal dbus.Error
	err := u.mochi.Call(service+"."+method, 0, args...).Err
	if err != nil && (!errors.As(err, &refusal) || refusal.Name != service+".Error.Refused") {
		u.t.Fatalf("%s%v: %v", method, args, err)
	}
}

func (u *user) command() {
	pet := oneOf(u, "", "mochi", "ember")
	switch u.random.IntN(16) {
	case 12, 13:
		u.call("Go", oneOf(u, "floor", "left", "right", "ceiling", "bar", "home"), pet)
	case 14:
		u.call("Play", oneOf(u, append(actsForTwo, "tea", "kettle")...), pet)
	case 15:
		u.call(oneOf(u, "Summon", "Summon", "Summon", "Dismiss"), acrobat)
		u.call("Play", oneOf(u, "tour", "pounce"), acrobat)
	case 0, 1, 2:
		u.call("Do", oneOf(u, "walk", "sleep", "wake", "emote", "computer", "reset"), pet)
	case 3:
		u.call("Set", oneOf(u, "gravity", "stay-put"), "toggle", pet)
	case 4:
		u.call("Set", "click-through", oneOf(u, "on", "off", "off", "off", "off"), pet)
	case 5:
		u.call("Play", oneOf(u, "heart", "spin", "goodbye", "puff", "idle", "missing"), pet)
	case 6:
		u.call("Trigger", oneOf(u, "click", "double_click", "drop", "scroll", "stroke", "return", "ambient", "manual"), pet)
	case 7:
		at := u.anywhere()
		u.call("Move", int32(at.X), int32(at.Y), pet)
	case 8:
		u.call("Size", int32(leastSize+2+u.random.IntN(319)), pet)
	case 9:
		u.call("Summon", oneOf(u, "mochi", "ember"))
	case 10:
		u.call(oneOf(u, "Summon", "Summon", "Dismiss"), oneOf(u, "mochi", "ember"))
	default:
		u.call(oneOf(u, "Hide", "Show", "Show", "Show", "Show", "Show"))
	}
}

func (u *user) config() {
	u.d.WriteFile(rig.ConfigFile, oneOf(u,
		"ambient = \"lively\"\n",
		"size = 192\ntheme = \"dark\"\ntray = false\n",
		"hide_on_fullscreen = false\nbond = false\n",
		"away = false\nmusic = false\nreduced_motion = true\ntheme = \"light\"\n",
		"pets = [\"ember\", \"mochi\", \"gone\"]\n",
		fmt.Sprintf("output = %q\n", oneOf(u, u.d.Outputs()...).Name),
		"home = \"top-left\"\nfollow = true\n",
		"home = \"bar\"\nambient = \"lively\"\n",
		"manners = true\nmarks = false\n",
		"size = [broken\n",
	))
}

func (u *user) output() {
	u.d.Sway("output %s %s", u.d.Outputs()[1].Name, oneOf(u,
		"scale 1", "scale 2", "transform 90", "transform 0", "mode --custom 1024x768", "mode --custom 1280x720",
		"position 1280 0", "position -1400 -100", "position 200 720"))
}

func (u *user) toggleWindow() {
	switch {
	case u.window == nil:
		u.closeMenu() // or it would keep the keyboard from it
		u.window = u.d.OpenWindow()
	case u.random.IntN(3) == 0:
		u.window.SetFullscreen(u.random.IntN(2) == 0)
	default:
		u.closeWindow()
	}
}

func (u *user) closeWindow() {
	if u.window != nil {
		u.window.Close()
		u.window = nil
	}
}

func (u *user) stopBar() {
	if u.bar != nil {
		u.bar.Kill()
		u.bar = nil
	}
}

func (u *user) restartBar() {
	u.stopBar()
	config := u.d.WriteFile("waybar.json",
		fmt.Sprintf(`{"layer": "top", "position": %q, "height": 30, "modules-center": ["tray"]}`, oneOf(u, rig.Top, rig.Bottom)))
	u.bar = u.d.Spawn("waybar", "--config", config)
	u.d.WaitBusName("org.kde.StatusNotifierWatcher")
}

// recover tidies the desktop, and requires a click, a right-click and a drag to
// work on whoever the events have left there.
func (u *user) recover() {
	u.button(rig.Left, false)
	u.aim()
	u.stopBar()
	u.closeWindow()
	u.d.Sway("output %s scale 1 transform 0 mode --custom 1280x720 position 1280 0", u.d.Outputs()[1].Name)
	u.call("Show")
	u.reloadPlainConfig()
	u.call("Dismiss", "ember")
	u.call("Dismiss", acrobat)
	u.call("Dismiss", blob)
	u.call("Ball", "off")
	u.clearWork()
	u.d.Eventually(func() error {
		// A creature that is in the air or on its way out refuses some of these.
		u.call("Do", "wake", "")
		u.call("Set", "click-through", "off", "")
		u.call("Set", "gravity", "off", "")
		u.call("Size", int32(128), "")
		u.call("Move", int32(400), int32(330), "")
		if r := u.m.Report(); len(r.Companions) != 1 || r.Companions[0].Size != 128 || r.Companions[0].Feet() != image.Pt(400, 330) {
			return fmt.Errorf("not yet tidy: %+v", r)
		}
		return nil
	})
	u.m.Pet("mochi").Responds()
}

// reloadPlainConfig knows that no reload is still to come by a size that no event gives.
func (u *user) reloadPlainConfig() {
	u.tidied++
	size := leastSize + u.tidied%2
	u.d.WriteFile(rig.ConfigFile, fmt.Sprintf("%ssize = %d\n", plainConfig, size))
	u.d.WaitFor("the config to be read", func() bool {
		u.call("Summon", "mochi")
		return slices.ContainsFunc(u.m.Report().Companions, func(s rig.Status) bool { return s.ID == "mochi" && s.Size == size })
	})
}
