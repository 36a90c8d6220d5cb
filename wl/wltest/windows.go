package wltest

import (
	"encoding/binary"
	"slices"

	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// Window is another program's, as wlr-foreign-toplevel tells of it.
type Window struct {
	Output                           string
	Activated, Fullscreen, Minimized bool
}

// foreignWindow is the one window that a Server can have.
type foreignWindow struct {
	window            *Window
	managers, handles group
}

func (s *Server) serveToplevels(manager *resource) {
	s.managers.add(manager)
	manager.handle = func(request) { manager.send("finished") }
	if s.window != nil {
		s.announceWindow(manager)
	}
}

func (s *Server) announceWindow(manager *resource) {
	if !manager.alive() {
		return
	}
	id := wire.ID(firstServerID)
	for manager.client.objects[id] != nil {
		id++
	}
	handle := manager.client.create(id, &protocol.ForeignToplevelHandleInterface, manager.version)
	s.handles.add(handle)
	manager.send("toplevel", handle)
	handle.send("title", "a window")
	for _, output := range s.findOutput(s.window.Output).wl {
		if output.alive() && output.client == manager.client {
			handle.send("output_enter", output)
		}
	}
	s.describeWindow(group{handle})
}

func (s *Server) describeWindow(to group) {
	var states []byte
	for state, has := range map[uint32]bool{
		protocol.ForeignToplevelHandleStateActivated:  s.window.Activated,
		protocol.ForeignToplevelHandleStateFullscreen: s.window.Fullscreen,
		protocol.ForeignToplevelHandleStateMinimized:  s.window.Minimized,
	} {
		if has {
			states = binary.NativeEndian.AppendUint32(states, state)
		}
	}
	to.send("state", states)
	to.send("done")
}

// SetWindow changes the window, or opens a new one if its output differs. Nil closes it.
func (s *Server) SetWindow(w *Window) {
	s.do(func() {
		old := s.window
		if s.window = w; old != nil && w != nil && old.Output == w.Output {
			s.describeWindow(s.handles)
			return
		}
		s.handles.send("closed")
		if s.handles = nil; w != nil {
			for _, manager := range slices.Clone(s.managers) {
				s.announceWindow(manager)
			}
		}
	})
}
