package desktop

import (
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// scene is one output with window 7, which floats, and two tiles.
type scene struct{ workspace, x int }

// scripted plays sway or Hyprland on real sockets.
type scripted struct {
	t   *testing.T
	dir string

	mu        sync.Mutex
	scene     scene
	fault     func(net.Conn) // replaces every answer
	polls     int
	margin    int      // above sway's workspace
	commands  []string // that were carried out
	lua       bool
	listeners []net.Listener
	conns     []net.Conn
	listening []net.Conn // for events
	isSway    bool
}

func newScripted(t *testing.T, name string) *scripted {
	dir, err := os.MkdirTemp("", "ipc") // t.TempDir is too long for a socket's path
	if err != nil {
		t.Fatal(err)
	}
	s := &scripted{t: t, dir: dir, scene: scene{1, 10}, isSway: name == "sway"}
	t.Cleanup(func() { s.stop(); os.RemoveAll(dir) })
	t.Setenv("XDG_RUNTIME_DIR", dir)
	t.Setenv("WAYLAND_DISPLAY", "none")
	t.Setenv("SWAYSOCK", "")
	t.Setenv("HYPRLAND_INSTANCE_SIGNATURE", "")
	switch name {
	case "sway":
		t.Setenv("SWAYSOCK", dir+"/sway")
	case "Hyprland":
		t.Setenv("HYPRLAND_INSTANCE_SIGNATURE", "x")
	}
	return s
}

func (s *scripted) locked(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *scripted) start() {
	if s.isSway {
		s.listen("sway", s.serveSway)
		return
	}
	s.listen("hypr/x/.socket.sock", s.serveHyprland)
	s.listen("hypr/x/.socket2.sock", func(c net.Conn) { s.locked(func() { s.listening = append(s.listening, c) }) })
}

func (s *scripted) listen(name string, serve func(net.Conn)) {
	path := filepath.Join(s.dir, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o700) // Listen tells
	listener, err := net.Listen("unix", path)
	if err != nil {
		s.t.Fatal(err)
	}
	s.listeners = append(s.listeners, listener)
	go func() {
		for c, err := listener.Accept(); err == nil; c, err = listener.Accept() {
			s.locked(func() { s.conns = append(s.conns, c) })
			go serve(c)
		}
	}()
}

func (s *scripted) stop() {
	for _, listener := range s.listeners {
		listener.Close()
	}
	s.locked(func() {
		for _, c := range s.conns {
			c.Close()
		}
		s.listeners, s.conns, s.listening = nil, nil, nil
	})
}

func (s *scripted) poll() (now scene, fault func(net.Conn)) {
	s.locked(func() { s.polls++; now, fault = s.scene, s.fault })
	return now, fault
}

func swayMessage(kind uint32, payload string) string {
	header := binary.NativeEndian.AppendUint32([]byte("i3-ipc"), uint32(len(payload)))
	return string(binary.NativeEndian.AppendUint32(header, kind)) + payload
}

func (s *scripted) serveSway(c net.Conn) {
	for header := make([]byte, 14); ; {
		if _, err := io.ReadFull(c, header); err != nil {
			return
		}
		payload := make([]byte, binary.NativeEndian.Uint32(header[6:]))
		if _, err := io.ReadFull(c, payload); err != nil {
			return
		}
		switch kind := binary.NativeEndian.Uint32(header[10:]); kind {
		case 0:
			s.locked(func() { s.commands = append(s.commands, string(payload)) })
			fmt.Fprint(c, swayMessage(kind, `[{"success": true}]`))
		case 2:
			known := !strings.Contains(string(payload), "output") // as sway 1.7
			fmt.Fprint(c, swayMessage(kind, fmt.Sprintf(`{"success": %t}`, known)))
			if known {
				s.locked(func() { s.listening = append(s.listening, c) })
			}
		case 4:
			now, fault := s.poll()
			if fault != nil {
				fault(c)
				continue
			}
			var margin int
			s.locked(func() { margin = s.margin })
			fmt.Fprint(c, swayMessage(kind, fmt.Sprintf(`{"type": "root", "focus": [2], "nodes": [{"id": 2, "name": "A",
				"rect": {"width": 800, "height": 600}, "current_workspace": "w", "nodes": [{"id": %d, "name": "w", "focus": [8], "rect": {"y": %d},
				"nodes": [{"id": 8, "rect": {"width": 400, "height": 600}}, {"id": 9, "rect": {"x": 400, "width": 400, "height": 600}}],
				"floating_nodes": [{"id": 7, "name": %q, "rect": {"x": %d, "width": 50, "height": 50}}]}]}]}`,
				now.workspace, margin, strings.Repeat("long ", 5000), now.x)))
		case 7:
			fmt.Fprint(c, swayMessage(kind, `{"human_readable": "1.2\u001b"}`))
		default:
			s.t.Errorf("unexpected request %d", kind)
		}
	}
}

func (s *scripted) serveHyprland(c net.Conn) {
	buffer := make([]byte, 1023)
	n, _ := c.Read(buffer)
	switch request := string(buffer[:n]); {
	case request == "": // the watcher was closed just as it connected
	case request == "cursorpos":
		fmt.Fprint(c, "-5, 300")
	case strings.HasPrefix(request, "dispatch "):
		switch isLua := strings.HasPrefix(request, "dispatch hl."); {
		case isLua == s.lua:
			s.locked(func() { s.commands = append(s.commands, request) })
			fmt.Fprint(c, "ok")
		case isLua:
			fmt.Fprint(c, "Invalid dispatcher")
		default:
			s.t.Errorf("%q is an error in Lua", request)
		}
	case request == "j/version":
		fmt.Fprint(c, `{"version": "1.2"}`)
	case strings.HasPrefix(request, "[[BATCH]]j/monitors;"):
		now, fault := s.poll()
		if fault != nil {
			fault(c)
			return
		}
		fmt.Fprintf(c, `[{"name": "A", "width": 800, "height": 600, "scale": 1, "focused": true, "activeWorkspace": {"id": %[1]d}}]
			[{"address": "0x7", "mapped": true, "floating": true, "at": [%d, 0], "size": [50, 50], "workspace": {"id": %[1]d}},
			{"address": "0x9", "mapped": true, "at": [400, 0], "size": [400, 600], "workspace": {"id": %[1]d}},
			{"address": "0x8", "mapped": true, "at": [0, 0], "size": [400, 600], "workspace": {"id": %[1]d}}] {"address": "0x8"}`, now.workspace, now.x)
	default:
		s.t.Errorf("unexpected request %q", request)
	}
	c.Close()
}

// emit sends the event that suits the compositor.
func (s *scripted) emit(swayKind uint32, swayChange, hyprlandLine string) {
	s.send(swayMessage(1<<31|swayKind, `{ "change": "`+swayChange+`" }`), hyprlandLine)
}

func (s *scripted) emitFocus(window int) {
	s.send(swayMessage(1<<31|3, fmt.Sprintf(`{ "change": "focus", "container": { "id": %d, "type": "con" } }`, window)),
		fmt.Sprintf("activewindowv2>>%x", window))
}

func (s *scripted) send(swayEvent, hyprlandLine string) {
	event := hyprlandLine + "\n"
	if s.isSway {
		event = swayEvent
	}
	var to net.Conn
	until(s.t, "a subscriber", func() bool {
		s.locked(func() {
			if n := len(s.listening); n > 0 {
				to = s.listening[n-1]
			}
		})
		return to != nil
	})
	fmt.Fprint(to, event)
}
