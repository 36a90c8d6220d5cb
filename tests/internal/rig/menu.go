package rig

import (
	"image"
	"image/color"
	"slices"
)

// Entry is an entry of Mochi's context menu, counted in presses of the down arrow.
type Entry int

// The entries. A pack without a typing clip has no Computer.
const (
	EntryWalk Entry = iota + 1
	EntrySleepOrWake
	EntryEmote
	EntryComputer
	EntryGo
	EntrySize
	EntryStayPut
	EntryGravity
	EntryReset
	EntryBall
	EntrySound
	EntryCompanions
	EntryQuit
)

// Menu is an open context menu, as the screen shows it.
type Menu struct {
	Box   image.Rectangle
	Paper color.RGBA
	d     *Desktop
}

// FindMenu takes one look for a menu: a panel taller than a creature of the default size.
func (d *Desktop) FindMenu() (Menu, bool) {
	d.t.Helper()
	for _, shot := range d.Shots() {
		if box, paper := shot.Panel(shot.Output.Bounds); box.Dy() > 200 {
			return Menu{box, paper, d}, true
		}
	}
	return Menu{}, false
}

// WaitMenu waits until a menu is on screen.
func (d *Desktop) WaitMenu() (menu Menu) {
	d.t.Helper()
	d.WaitFor("a menu on screen", func() (found bool) {
		menu, found = d.FindMenu()
		return found
	})
	return menu
}

// WaitNoMenu waits until no menu is on screen.
func (d *Desktop) WaitNoMenu() {
	d.t.Helper()
	d.WaitFor("the menu to go", func() bool {
		_, found := d.FindMenu()
		return !found
	})
}

// OpenMenu right-clicks it and waits for the menu.
func (p *Pet) OpenMenu() Menu {
	p.d.t.Helper()
	p.d.Pointer.Click(p.Status().Body(), Right)
	return p.d.WaitMenu()
}

// Choose goes to an entry by the keyboard, types any further keys there, presses
// Enter, and waits until the menu is gone.
func (m Menu) Choose(entry Entry, then ...Key) {
	m.d.t.Helper()
	m.d.Keyboard.Type(slices.Concat(slices.Repeat([]Key{KeyDown}, int(entry)), then, []Key{KeyEnter})...)
	m.d.WaitNoMenu()
}
