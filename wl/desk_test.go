package wl

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"mochi/render"
	"mochi/wl/internal/xcursor"
	"mochi/wl/wltest"
)

const canvasSide = 16

// art is a disc in which no two pixels have the same colour.
func art(blue uint8, radius int) *render.Picture {
	img := image.NewNRGBA(image.Rect(0, 0, canvasSide, canvasSide))
	for y := range canvasSide {
		for x := range canvasSide {
			if dx, dy := 2*x+1-canvasSide, 2*y+1-canvasSide; dx*dx+dy*dy <= 4*radius*radius {
				img.SetNRGBA(x, y, color.NRGBA{R: uint8(x * 16), G: uint8(y * 16), B: blue, A: 0xff})
			}
		}
	}
	return render.NewPicture(img, img.Rect, false)
}

var (
	breath   = []render.Sprite{{Picture: art(1, 8)}, {Picture: art(2, 7)}, {Picture: art(3, 6)}}
	stranger = render.Sprite{Picture: art(200, 8)}

	flavors = []wltest.Flavor{wltest.Sway, wltest.OldSway, wltest.Hyprland, wltest.KWin}
	pair    = []wltest.Output{{Name: "A", Bounds: image.Rect(0, 0, 480, 360)}, {Name: "B", Bounds: image.Rect(480, 0, 960, 360)}}

	home = image.Pt(200, 200) // of the feet
	body = image.Pt(200, 168)
)

func logical(p image.Point) Point { return point(int32(p.X), int32(p.Y)) }

func resting(feet image.Point) Figure {
	return Figure{ID: "a", Feet: logical(feet), Size: 64, Sprite: breath[0], Resting: breath}
}

// desk is a Display, a scripted compositor and a clock, which all move only when
// the test says so. As a Handler it logs, and drags as the program does.
type desk struct {
	*wltest.Server
	t     *testing.T
	d     *Display
	now   time.Duration
	scene Scene
	log   []string
	bars  int   // calls of BarsChanged
	grip  Point // from the pointer to the held feet
	// watch, if set, is called whenever the compositor could draw.
	watch   func()
	awaited [cursorShapeCount]chan xcursor.Cursor
}

func startServer(t *testing.T, options wltest.Options) *wltest.Server {
	t.Helper()
	options.ManualFrames = true
	if options.Outputs == nil {
		options.Outputs = pair
	}
	server := wltest.Start(t, options)
	t.Setenv("WAYLAND_DISPLAY", server.Socket())
	t.Setenv("XCURSOR_PATH", t.TempDir())
	return server
}

// newDesk starts with one figure at home.
func newDesk(t *testing.T, options wltest.Options) *desk {
	t.Helper()
	k := &desk{Server: startServer(t, options), t: t, now: time.Hour, scene: Scene{Figures: []Figure{resting(home)}}}
	var err error
	if k.d, err = Connect(k); err != nil {
		t.Fatal(err)
	}
	k.Freeze(true)
	t.Cleanup(func() {
		if list := k.Blemishes(); len(list) > 0 {
			t.Errorf("the picture was spoilt: %q", list)
		}
		k.d.Close()
	})
	k.frame()
	return k
}

func eachFlavor(t *testing.T, test func(*testing.T, *desk)) {
	for _, flavor := range flavors {
		t.Run(flavor.String(), func(t *testing.T) { test(t, newDesk(t, wltest.Options{Flavor: flavor})) })
	}
}

func (k *desk) figure() *Figure { return &k.scene.Figures[0] }

func (k *desk) note(format string, args ...any) { k.log = append(k.log, fmt.Sprintf(format, args...)) }

func (k *desk) OutputsChanged()                   { k.note("outputs") }
func (k *desk) BarsChanged()                      { k.bars++ }
func (k *desk) Unseen(output string, unseen bool) { k.note("unseen %s %t", output, unseen) }
func (k *desk) Key(key Key)                       { k.note("key %d", key) }
func (k *desk) MenuClosed()                       { k.note("closed") }
func (k *desk) Idle(idle bool)                    { k.note("idle %t", idle) }

func (k *desk) Activity(a Activity) { k.note("activity %d", a) }

func (k *desk) Pointer(e PointerEvent) {
	words := []string{[...]string{"motion", "press", "release", "leave", "wheel"}[e.Kind]}
	add := func(when bool, word string) {
		if when {
			words = append(words, word)
		}
	}
	add(e.Kind == Wheel, fmt.Sprint(e.Notches))
	add(e.Kind != Wheel && e.Kind != Leave, fmt.Sprintf("%d,%d", e.At.X, e.At.Y))
	add(e.Button != Left, [...]string{"", "right", "other"}[e.Button])
	add(e.Over != "", e.Over)
	add(e.Touch, "touch")
	add(e.InMenu, "menu")
	k.note("%s", strings.Join(words, " "))

	switch f := k.figure(); {
	case e.Kind == Press && e.Button == Left && e.Over == f.ID:
		k.scene.Held, k.grip = true, f.Feet.Sub(e.At)
	case e.Kind == Motion && k.scene.Held:
		f.Feet, f.Moving = e.At.Add(k.grip), true
	case e.Kind == Release || e.Kind == Leave:
		k.scene.Held, f.Moving = false, false
	}
}

func (k *desk) readable() bool {
	n, _ := unix.Poll([]unix.PollFd{{Fd: int32(k.d.Fd()), Events: unix.POLLIN}}, 0)
	return n > 0
}

// run is the program's loop, until both sides have nothing more to say.
func (k *desk) run() error {
	for range 50 {
		if k.readable() {
			if err := k.d.Dispatch(k.now); err != nil {
				return err
			}
		}
		k.d.Present(k.now, k.scene)
		if _, err := k.d.Flush(); err != nil {
			return err
		}
		if due, ok := k.d.Deadline(); ok && due <= k.now {
			return fmt.Errorf("the deadline is %v in the past", k.now-due)
		}
		if k.Sync(); k.watch != nil {
			k.watch()
		}
		if !k.readable() && !k.awaitCursors() {
			return nil
		}
	}
	return fmt.Errorf("the client and the compositor answer each other without end")
}

// awaitCursors reports whether the pointer's cursor was still being read.
func (k *desk) awaitCursors() (waited bool) {
	for i := range k.d.cursors {
		if reading := k.d.cursors[i].reading; reading != nil && reading != k.awaited[i] {
			reading <- <-reading
			k.awaited[i], waited = reading, true
		}
	}
	return waited
}

func (k *desk) settle() {
	k.t.Helper()
	if err := k.run(); err != nil {
		k.t.Fatal(err)
	}
}

// frame lets the compositor draw once.
func (k *desk) frame() {
	k.t.Helper()
	k.settle()
	k.Frame()
	k.settle()
}

// pass lets time go by, waking only for the Display's deadlines.
func (k *desk) pass(span time.Duration) {
	k.t.Helper()
	end := k.now + span
	for k.frame(); k.now < end; k.frame() {
		due, ok := k.d.Deadline()
		if k.now = end; ok {
			k.now = min(due, end)
		}
	}
}

// rest waits for the hand-over to the nests.
func (k *desk) rest() { k.pass(nestAfter + nestSettle) }

func (k *desk) stageCommits() (commits int) {
	for _, s := range k.Surfaces(wltest.Stage) {
		commits += s.Commits
	}
	return commits
}

func (k *desk) move(to image.Point) {
	k.t.Helper()
	k.MovePointer(to)
	k.frame()
}

func (k *desk) press(b wltest.Button) {
	k.t.Helper()
	k.Press(b)
	k.frame()
}

func (k *desk) release(b wltest.Button) {
	k.t.Helper()
	k.Release(b)
	k.frame()
}

// grab takes the first figure by its body, and clears the log.
func (k *desk) grab() {
	k.t.Helper()
	feet := k.figure().Feet
	k.move(image.Pt(int(feet.X), int(feet.Y)).Add(body.Sub(home)))
	if k.press(wltest.Left); !k.scene.Held {
		k.t.Fatalf("the figure cannot be grabbed: %q", k.log)
	}
	k.log = nil
}

// checkDrag shows that input works, whatever came before.
func (k *desk) checkDrag() {
	k.t.Helper()
	k.grab()
	k.move(body.Add(image.Pt(70, 90)))
	k.release(wltest.Left)
	if got, want := k.figure().Feet, logical(home.Add(image.Pt(70, 90))); got != want || k.scene.Held {
		k.t.Fatalf("a drag ended at %v (still held: %t), want %v", got, k.scene.Held, want)
	}
	k.checkScreen()
	k.checkUnclaimed()
	k.log = nil
}

func (k *desk) checkUnclaimed() {
	k.t.Helper()
	for _, o := range k.d.Outputs() {
		if k.TakesInput(image.Pt(int(o.Bounds.Min.X), int(o.Bounds.Min.Y))) {
			k.t.Errorf("the corner of %s takes input", o.Name)
		}
	}
	if k.HasKeyboard() {
		k.t.Error("the keyboard is still taken")
	}
}

func (k *desk) checkLog(want ...string) {
	k.t.Helper()
	if k.settle(); !slices.Equal(k.log, want) {
		k.t.Fatalf("the handler got\n%q, want\n%q", k.log, want)
	}
	k.log = nil
}

// expected draws the scene the slow and obvious way.
func (k *desk) expected(o Output) *image.RGBA {
	size := o.Scale.PointToDevice(o.Bounds.Size())
	screen := image.NewRGBA(image.Rect(0, 0, int(size.X), int(size.Y)))
	if k.scene.Hidden || !k.scene.Overlay && slices.Contains(k.scene.Fullscreen, o.Name) {
		return screen
	}
	for _, f := range k.scene.Figures {
		crop := screen.Rect
		if !f.Within.Empty() {
			within := o.Scale.RectToDevice(f.Within.Add(Point{}.Sub(o.Bounds.Min)))
			crop = image.Rect(int(within.Min.X), int(within.Min.Y), int(within.Max.X), int(within.Max.Y))
		}
		zoom, feet := int(render.Sizing{Height: canvasSide}.Zoom(f.Size, o.Scale)), o.Scale.PointToDevice(f.Feet.Sub(o.Bounds.Min))
		corner, picture := image.Pt(int(feet.X)-canvasSide*zoom/2, int(feet.Y)-canvasSide*zoom), f.Sprite.Picture.Image()
		for y := range canvasSide {
			for x := range canvasSide {
				square := image.Rect(x*zoom, y*zoom, (x+1)*zoom, (y+1)*zoom).Add(corner).Intersect(crop)
				draw.Draw(screen, square, image.NewUniform(picture.At(x, y)), image.Point{}, draw.Over)
			}
		}
	}
	return screen
}

func (k *desk) checkScreen() {
	k.t.Helper()
	k.frame()
	for _, o := range k.d.Outputs() {
		if got, want := k.Screenshot(o.Name), k.expected(o); string(got.Pix) != string(want.Pix) {
			k.t.Fatalf("%s does not show the scene %+v", o.Name, k.scene)
		}
	}
}

func (k *desk) painted(role wltest.Role) int {
	return len(slices.DeleteFunc(k.Surfaces(role), func(s wltest.Surface) bool { return !s.Painted }))
}

func (k *desk) checkPanes(sprites, nests int) {
	k.t.Helper()
	k.checkScreen()
	if s, n := k.painted(wltest.Sprite), k.painted(wltest.Nest); s != sprites || n != nests {
		k.t.Fatalf("%d sprites and %d nests show a picture, want %d and %d", s, n, sprites, nests)
	}
}

// card is a menu of one colour.
type card struct{ shade byte }

func (*card) Size() Point { return Point{X: 120, Y: 160} }

func (c *card) Paint(target render.Target) {
	for i := 0; i < len(target.Pix); i += 4 {
		copy(target.Pix[i:], []byte{c.shade, c.shade, c.shade, 0xff})
	}
}

// openMenu right-clicks the first figure at home, and clears the log.
func (k *desk) openMenu() *card {
	k.t.Helper()
	c := &card{shade: 10}
	k.move(body)
	k.press(wltest.Right)
	k.d.OpenMenu(logical(body.Add(image.Pt(4, 4))), "a", c)
	k.frame()
	k.release(wltest.Right)
	if k.painted(wltest.Popup) != 1 {
		k.t.Fatal("no menu is on screen")
	}
	k.log = nil
	return c
}
