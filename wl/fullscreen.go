package wl

import (
	"encoding/binary"
	"slices"

	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// toplevels learns of fullscreen from wlr-foreign-toplevel. It is bound only
// while that is asked for, since every change of a title is a wake-up.
type toplevels struct {
	wanted  bool
	manager protocol.ForeignToplevelManager
	list    []*toplevel
}

// toplevel is another program's window. Its title is never read.
type toplevel struct {
	handle           protocol.ForeignToplevelHandle
	pending, current toplevelState
}

type toplevelState struct {
	outputs []wire.ID
	// The protocol also calls a window of a hidden workspace fullscreen, so only
	// the active one is known to cover its output.
	covering bool
}

func (t *toplevels) want(d *Display, wanted bool) {
	if wanted == t.wanted {
		return
	}
	t.manager.Stop()
	for _, w := range t.list {
		w.handle.Destroy()
	}
	if *t = (toplevels{wanted: wanted}); wanted {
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
	w := &toplevel{handle: handle}
	t.list = append(t.list, w)
	handle.Listen(&protocol.ForeignToplevelHandleEvents{
		OutputEnter: func(output wire.ID) { w.pending.outputs = append(w.pending.outputs, output) },
		OutputLeave: w.pending.leave,
		State:       func(states []byte) { w.pending.covering = covering(states) },
		Done: func() {
			w.current = toplevelState{append(w.current.outputs[:0], w.pending.outputs...), w.pending.covering}
		},
		Closed: func() {
			handle.Destroy()
			t.list = slices.DeleteFunc(t.list, func(other *toplevel) bool { return other == w })
		},
	})
}

func (s *toplevelState) leave(output wire.ID) {
	s.outputs = slices.DeleteFunc(s.outputs, func(id wire.ID) bool { return id == output })
}

func covering(states []byte) bool {
	has := func(state uint32) bool {
		for word := range slices.Chunk(states, 4) {
			if len(word) == 4 && binary.NativeEndian.Uint32(word) == state {
				return true
			}
		}
		return false
	}
	return has(protocol.ForeignToplevelHandleStateFullscreen) && has(protocol.ForeignToplevelHandleStateActivated) &&
		!has(protocol.ForeignToplevelHandleStateMinimized)
}

func (t *toplevels) cover(o *output) bool {
	return slices.ContainsFunc(t.list, func(w *toplevel) bool {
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
