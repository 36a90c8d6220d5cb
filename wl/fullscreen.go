package wl

import (
	"encoding/binary"
	"slices"
	"sync/atomic"

	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// toplevels learns of fullscreen and of the focus from wlr-foreign-toplevel. It is bound only
// while that is asked for, since every change of a title is a wake-up.
type toplevels struct {
	wanted  bool
	covers  bool // fullscreen is asked for
	changed bool // since Windows was last called
	manager protocol.ForeignToplevelManager
	list    []*toplevel
}

// toplevelIDs numbers the windows of all connections, since the protocol's own ids are used again.
var toplevelIDs atomic.Uint64

// toplevel is another program's window. Its title is never read.
type toplevel struct {
	id               uint64
	handle           protocol.ForeignToplevelHandle
	pending, current toplevelState
}

type toplevelState struct {
	outputs []wire.ID
	// The protocol also calls a window of a hidden workspace fullscreen, so only
	// the active one is known to cover its output.
	covering  bool
	activated bool
}

func (t *toplevels) want(d *Display, fullscreen, windows bool) {
	if fullscreen != t.covers {
		t.covers = fullscreen
		d.wake()
	}
	wanted := fullscreen || windows
	if wanted == t.wanted {
		return
	}
	t.manager.Stop()
	for _, w := range t.list {
		w.handle.Destroy()
	}
	*t = toplevels{wanted: wanted, covers: fullscreen}
	if wanted {
		t.bind(d)
	}
	d.wake()
}

func (t *toplevels) bind(d *Display) {
	object, _ := d.bind(&protocol.ForeignToplevelManagerInterface, 2) // fullscreen came with version 2
	manager := protocol.ForeignToplevelManager{Object: object}
	t.manager = manager
	manager.Listen(&protocol.ForeignToplevelManagerEvents{
		Toplevel: func(id wire.ID) {
			handle := protocol.ForeignToplevelHandle{Object: d.conn.Adopt(id, &protocol.ForeignToplevelHandleInterface)}
			if t.manager == manager {
				t.add(handle)
			} else { // it crossed with the request to stop
				handle.Destroy()
			}
		},
		Finished: func() {
			if t.manager == manager {
				t.manager = protocol.ForeignToplevelManager{}
			}
		},
	})
}

func (t *toplevels) add(handle protocol.ForeignToplevelHandle) {
	w := &toplevel{id: toplevelIDs.Add(1), handle: handle}
	t.changed = true
	t.list = append(t.list, w)
	handle.Listen(&protocol.ForeignToplevelHandleEvents{
		OutputEnter: func(output wire.ID) { w.pending.outputs = append(w.pending.outputs, output) },
		OutputLeave: w.pending.leave,
		State:       w.pending.setStates,
		Done: func() {
			t.changed = t.changed || w.current.activated != w.pending.activated
			w.current = toplevelState{append(w.current.outputs[:0], w.pending.outputs...), w.pending.covering, w.pending.activated}
		},
		Closed: func() {
			handle.Destroy()
			t.changed = true
			t.list = slices.DeleteFunc(t.list, func(other *toplevel) bool { return other == w })
		},
	})
}

func (s *toplevelState) leave(output wire.ID) {
	s.outputs = slices.DeleteFunc(s.outputs, func(id wire.ID) bool { return id == output })
}

func (s *toplevelState) setStates(states []byte) {
	has := func(state uint32) bool {
		for word := range slices.Chunk(states, 4) {
			if len(word) == 4 && binary.NativeEndian.Uint32(word) == state {
				return true
			}
		}
		return false
	}
	s.activated = has(protocol.ForeignToplevelHandleStateActivated) && !has(protocol.ForeignToplevelHandleStateMinimized)
	s.covering = s.activated && has(protocol.ForeignToplevelHandleStateFullscreen)
}

func (t *toplevels) cover(o *output) bool {
	return t.covers && slices.ContainsFunc(t.list, func(w *toplevel) bool {
		return w.current.covering && slices.Contains(w.current.outputs, o.wl.ID)
	})
}

// forget is called as an output goes: its id will be another object's.
func (t *toplevels) forget(o *output) {
	for _, w := range t.list {
		w.pending.leave(o.wl.ID)
		w.current.leave(o.wl.ID)
	}
}

// Windows gives the other programs' windows and the one with the focus, if they have changed since the last call.
func (d *Display) Windows() (focused uint64, all []uint64, changed bool) {
	t := &d.toplevels
	if !t.changed {
		return 0, nil, false
	}
	t.changed = false
	for _, w := range t.list {
		all = append(all, w.id)
		if w.current.activated {
			focused = w.id
		}
	}
	return focused, all, true
}

// Activate gives the focus to one of the Windows, unless it has closed.
func (d *Display) Activate(window uint64) {
	if i := slices.IndexFunc(d.toplevels.list, func(w *toplevel) bool { return w.id == window }); i >= 0 && len(d.seats) > 0 {
		d.toplevels.list[i].handle.Activate(d.seats[0].wl)
	}
}
