package e2e

import (
	"image"
	"image/color"
	"slices"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

func TestClickDentsThenSquishes(t *testing.T) {
	d, _, pet := session(t)
	d.Pointer.Do(rig.To(pet.Status().Body()), rig.Down(rig.Left))
	pet.Until("dented while idle", func(s rig.Status) bool { return s.Pose == "press" && s.Is("idle/idle") })
	pet.SeenAlone("press")

	d.Pointer.Do(rig.By(3, 0), rig.Up(rig.Left)) // too little for a drag
	if s := pet.Expect("reacting/squish", "idle/idle"); s.Feet() != middle {
		t.Errorf("a click moved it to %v", s.Feet())
	}
	pet.Glimpse("squish", image.Point{}, pet.Click)
}

func TestDoubleClickIsAHeartWithNoSquish(t *testing.T) {
	d, _, pet := session(t)
	pet.DoubleClick()
	pet.Expect("reacting/heart", "idle/idle")
	d.Throughout(500*time.Millisecond, staysIn(pet, "idle"))
	pet.Glimpse("heart", image.Point{}, pet.DoubleClick)
}

func TestEveryInterruptionRecovers(t *testing.T) {
	t.Parallel()
	goal := middle.Add(image.Pt(150, -90))
	drag := func(pet *rig.Pet) {
		hand := pet.Grab()
		hand.Carry(goal)
		pet.SeenAlone()
		hand.Drop()
		pet.Expect("put_down", "idle")
	}
	paths := []struct {
		name string
		play func(*rig.Desktop, *rig.Mochi, *rig.Pet)
	}{
		{"immediate release", func(d *rig.Desktop, _ *rig.Mochi, pet *rig.Pet) {
			d.Pointer.Do(rig.To(pet.Status().Body()), rig.Down(rig.Left), rig.By(150, -90), rig.Up(rig.Left))
			pet.Expect("pickup", "put_down", "idle")
		}},
		{"long drag", func(d *rig.Desktop, _ *rig.Mochi, pet *rig.Pet) {
			hand := pet.Grab()
			for _, feet := range []image.Point{{120, 200}, {700, 560}, {650, 150}, goal} {
				d.Pointer.Glide(hand.Pointer(feet), 600*time.Millisecond)
			}
			hand.Drop()
			pet.Expect("put_down", "idle")
		}},
		{"fast drag", func(d *rig.Desktop, _ *rig.Mochi, pet *rig.Pet) {
			hand := pet.Grab()
			d.Pointer.Do(rig.To(image.Pt(5, 5)), rig.To(image.Pt(790, 590)), rig.To(hand.Pointer(goal)), rig.Up(rig.Left))
			pet.Expect("put_down", "idle")
		}},
		{"re-grab in put-down", func(d *rig.Desktop, _ *rig.Mochi, pet *rig.Pet) {
			pet.Grab().Carry(middle)
			pet.Seen()
			steps := []rig.Step{rig.Up(rig.Left)}
			if d.Getenv("SWAYSOCK") == "" { // with no motion labwc 0.8 sends the press to one surface, and the drag to another
				steps = append(steps, rig.By(1, 0))
			}
			d.Pointer.Do(append(steps, rig.Down(rig.Left), rig.By(150, -90))...)
			pet.Expect("put_down", "pickup", "held")
			d.Pointer.Do(rig.Up(rig.Left))
			pet.Expect("put_down", "idle")
		}},
		{"heart then drag", func(_ *rig.Desktop, _ *rig.Mochi, pet *rig.Pet) {
			pet.DoubleClick()
			pet.Expect("reacting/heart", "idle")
			drag(pet)
		}},
		{"computer then drag", func(_ *rig.Desktop, _ *rig.Mochi, pet *rig.Pet) {
			pet.OpenMenu().Choose(rig.EntryComputer)
			pet.Expect("typing/typing", "idle")
			drag(pet)
		}},
		{"menu then drag", func(d *rig.Desktop, _ *rig.Mochi, pet *rig.Pet) {
			pet.OpenMenu()
			d.Keyboard.Type(rig.KeyEscape)
			d.WaitNoMenu()
			drag(pet)
		}},
		{"drag while typing", func(_ *rig.Desktop, m *rig.Mochi, pet *rig.Pet) {
			m.Run("do", "computer")
			pet.Expect("typing")
			drag(pet)
		}},
		{"drag while asleep", func(_ *rig.Desktop, m *rig.Mochi, pet *rig.Pet) {
			m.Run("do", "sleep")
			pet.Expect("falling_asleep", "sleeping")
			drag(pet)
		}},
	}
	for _, path := range paths {
		t.Run(path.name, func(t *testing.T) {
			d, m, pet := session(t)
			path.play(d, m, pet)
			if s := pet.SeenAlone(); s.Feet() != goal {
				t.Fatalf("it ended at %v, want %v", s.Feet(), goal)
			}
			pet.Responds()
		})
	}
}

func TestSlowDragFollowsEveryPixel(t *testing.T) {
	d, _, pet := session(t)
	d.Pointer.Do(rig.To(pet.Status().Body()), rig.Down(rig.Left), rig.By(4, 0))
	pet.Expect("pickup", "held")
	feet := middle.Add(image.Pt(4, 0))
	for i := range 21 {
		step := image.Pt(1, -(i % 2))
		feet = feet.Add(step)
		d.Pointer.Do(rig.By(step.X, step.Y))
		pet.UntilAt("held", feet)
	}
	pet.SeenAlone()
	d.Pointer.Do(rig.Up(rig.Left))
	pet.Expect("put_down", "idle")
	if s := pet.SeenAlone(); s.Feet() != feet {
		t.Errorf("it landed at %v, want %v", s.Feet(), feet)
	}
}

func TestVeryFastDragLandsOnTheExactPixel(t *testing.T) {
	d, _, pet := session(t)
	far := screen(d).Max.Sub(image.Pt(101, 53))
	for _, goal := range []image.Point{{77, 141}, far} {
		// The whole gesture is over before the program can answer its first event.
		s := pet.Status()
		steps := []rig.Step{rig.To(s.Body()), rig.Down(rig.Left)}
		for i := range 100 {
			steps = append(steps, rig.To(image.Pt(i*373%far.X, i*211%far.Y)))
		}
		d.Pointer.Do(append(steps, rig.To(s.Body().Add(goal.Sub(s.Feet()))), rig.Up(rig.Left))...)
		pet.Await("put_down", "idle")
		if s := pet.SeenAlone(); s.Feet() != goal {
			t.Fatalf("it landed at %v, want %v", s.Feet(), goal)
		}
	}
}

func TestHeldBodyTrailsTheHand(t *testing.T) {
	d, _, pet := session(t)
	hand := pet.Grab()
	for pose, travel := range map[string]int{"held_left": 120, "held_right": -120} {
		d.WaitFor("the pose "+pose, func() bool {
			hand.Carry(middle)
			pet.Until("hanging still", func(s rig.Status) bool { return s.Pose == "held" })
			feet := middle.Add(image.Pt(travel, 0))
			d.Pointer.Do(rig.To(hand.Pointer(feet)))
			_, seen := d.Spot(rig.Sight{Pack: "mochi", Clips: []string{pose}, Feet: feet})
			return seen
		})
	}
	pet.SeenAlone("held")
}

func TestDropAtAnEdgeKeepsTheCanvasOnScreen(t *testing.T) {
	d, _, pet := session(t)
	size := screen(d).Max
	for pointer, feet := range map[image.Point]image.Point{
		{0, 0}:                   {64, 128},
		size.Sub(image.Pt(1, 1)): {size.X - 64, size.Y},
	} {
		hand := pet.Grab()
		d.Pointer.Do(rig.To(pointer))
		pet.Until("carried along", func(s rig.Status) bool { return hand.Pointer(s.Feet()) == pointer })
		pet.SeenAlone() // cropped, not squashed
		hand.Drop()
		pet.Expect("put_down", "idle")
		pet.UntilAt("idle", feet)
		pet.SeenAlone()
	}
}

// A creature that stays put moves to a surface of its own after about two seconds.
func TestOnlyItsOwnPixelsTakeClicks(t *testing.T) {
	d, _, pet := session(t)
	w := d.OpenWindow()
	canvas := pet.SeenAlone().Canvas()
	misses := []image.Point{
		{canvas.Min.X - 40, canvas.Max.Y - 20}, {canvas.Max.X + 1, canvas.Max.Y - 20}, {centre(canvas).X, canvas.Max.Y + 1},
		canvas.Min.Add(image.Pt(2, 2)), canvas.Max.Sub(image.Pt(3, 3)),
		{canvas.Max.X - 3, canvas.Min.Y + 2}, {canvas.Min.X + 2, canvas.Max.Y - 3},
	}
	for i, at := range misses {
		d.Pointer.Click(at, rig.Left)
		waitPress(d, w, i+1)
	}
	pet.DoubleClick()
	pet.Expect("reacting/heart", "idle") // and no reaction to the others before it

	// What a drag widens is narrowed again, and the old place is free.
	old := pet.Status().Body()
	hand := pet.Grab()
	hand.Carry(middle.Add(image.Pt(200, 0)))
	hand.Drop()
	pet.Expect("put_down", "idle")
	pet.Seen()
	waitPress(d, w, len(misses))
	d.Pointer.Click(old, rig.Left)
	waitPress(d, w, len(misses)+1)
}

func TestTheWindowKeepsTheKeyboard(t *testing.T) {
	d := desktop(t, rig.Options{})
	w := d.OpenWindow()
	_, pet := startInMiddle(d)
	typed := 0
	typeAKey := func(when string) {
		typed++
		d.Keyboard.Type(rig.KeyA)
		d.WaitFor("a key typed "+when, func() bool {
			return slices.Equal(w.Input().Keys, slices.Repeat([]rig.Key{rig.KeyA}, typed))
		})
	}
	d.Pointer.Do(rig.To(pet.Status().Body()))
	typeAKey("on hover")
	pet.Click()
	pet.Expect("reacting", "idle")
	typeAKey("after a click")
	hand := pet.Grab()
	typeAKey("in a drag")
	hand.Drop()
	pet.Expect("put_down", "idle")
	typeAKey("after a drag")
	if losses := w.Input().FocusLosses; losses != 0 {
		t.Errorf("the window lost the keyboard %d times", losses)
	}

	pet.OpenMenu()
	d.Keyboard.Type(rig.KeyDown, rig.KeyEscape)
	d.WaitNoMenu()
	d.WaitFor("the keyboard to return", func() bool { return w.Input().Focused })
	typeAKey("after the menu, whose keys are its own")
}

func TestSwayShowsTheUsersCursorThemeWithoutCursorShape(t *testing.T) {
	d := desktop(t, rig.Options{})
	magenta := color.RGBA{R: 0xff, B: 0xff, A: 0xff}
	d.SetCursorTheme(magenta)
	display := "WAYLAND_DISPLAY=" + d.StartProxy("wp_cursor_shape_manager_v1").Display
	m, pet := startInMiddle(d, display)
	body := pet.Status().Body()
	d.Pointer.Do(rig.To(body))
	d.WaitFor("the theme's cursor", func() bool { return d.Shot().At(body.Add(image.Pt(5, 5))) == magenta })

	// With no theme at all there is still a cursor over it.
	d.Pointer.Do(rig.To(image.Pt(2, 100)))
	m.Stop(syscall.SIGTERM)
	d.StartMochi(display, "XCURSOR_PATH="+d.Home).Pet("mochi").Seen()
	d.Pointer.Do(rig.To(body))
	d.WaitFor("an arrow", func() bool {
		black := func(c color.RGBA) bool { return c == color.RGBA{A: 0xff} }
		return !d.Shot().Where(image.Rectangle{Min: body, Max: body.Add(image.Pt(16, 16))}, black).Empty()
	})
}
