// Package hyprland reads the desktop from Hyprland's IPC sockets. The only
// thing that it dispatches is the focus of a window.
package hyprland

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"path/filepath"
	"strconv"

	"mochi/portal/internal/ipc"
)

// One batch, so that its parts tell of the same moment and cost one connection.
// The border's size is among them because changing it sends no event.
const desktopRequest = "[[BATCH]]j/monitors;j/clients;j/activewindow;j/getoption general:border_size;j/activeworkspace;j/layers"

// Conn is an ipc.Source.
type Conn struct {
	requests, events *ipc.Socket
	request          []byte
	answer           ipc.Answer
	stream           eventStream
	groupBar         *groupBar // asked for when the first group is seen
}

// Dial connects to the Hyprland that serves the display.
func Dial(p *ipc.Poller, display ipc.Display) (*Conn, error) {
	dir, err := instanceDir(display)
	if err != nil {
		return nil, err
	}
	c := &Conn{requests: p.Socket(filepath.Join(dir, ".socket.sock")), events: p.Socket(filepath.Join(dir, ".socket2.sock"))}
	if err := c.events.Connect(); err != nil {
		return nil, err
	}
	return c, nil
}

// ask gives an answer that lasts until c.answer is wiped.
func (c *Conn) ask(request string) ([]byte, error) {
	c.request = append(c.request[:0], request...)
	// Up to 0.56.2 Hyprland freezes while a client is connected and silent, so
	// nothing may come between these two.
	if err := c.requests.Connect(); err != nil {
		return nil, err
	}
	defer c.requests.Close()
	if err := c.requests.Send(c.request); err != nil {
		return nil, err
	}
	err := c.answer.ReadAll(c.requests, c.requests.Deadline())
	return c.answer.Bytes, err
}

// Snapshot implements ipc.Source.
func (c *Conn) Snapshot() (*ipc.Snapshot, error) {
	defer c.answer.Wipe()
	answer, err := c.ask(desktopRequest)
	if err != nil || c.answer.Repeats() && !c.stream.reloaded {
		return nil, err
	}
	d, err := parseDesktop(answer)
	if err != nil {
		return nil, err
	}
	if c.stream.reloaded {
		c.stream.reloaded, c.groupBar = false, nil
	}
	if c.groupBar == nil && d.hasGroups() {
		c.answer.Wipe()
		if answer, err = c.ask(groupBarRequest); err != nil {
			return nil, err
		}
		c.groupBar = parseGroupBar(answer)
	}
	return d.snapshot(c.groupBar), nil
}

// Focus implements ipc.Source. The syntax depends on the kind of the user's
// config. Lua comes first, since a .conf Hyprland refuses it in known words.
func (c *Conn) Focus(window uint64) error {
	defer c.answer.Wipe()
	answer, err := c.ask(fmt.Sprintf(`dispatch hl.dsp.focus({ window = "address:%#x" })`, window))
	if err == nil && bytes.HasPrefix(answer, []byte("Invalid dispatcher")) {
		c.answer.Wipe()
		_, err = c.ask(fmt.Sprintf("dispatch focuswindow address:%#x", window))
	}
	return err
}

// Cursor asks where the pointer is, in global logical coordinates.
func (c *Conn) Cursor() (image.Point, error) {
	defer c.answer.Wipe()
	answer, err := c.ask("cursorpos")
	if err != nil {
		return image.Point{}, err
	}
	left, right, _ := bytes.Cut(answer, []byte(","))
	x, xErr := strconv.ParseInt(string(bytes.TrimSpace(left)), 10, 32)
	y, yErr := strconv.ParseInt(string(bytes.TrimSpace(right)), 10, 32)
	if xErr != nil || yErr != nil {
		return image.Point{}, ipc.ErrGarbled
	}
	return image.Pt(int(x), int(y)), nil
}

// Captures tells, by the events read so far, whether frames go to a recorder or
// a screenshot now, and how often that has begun.
func (c *Conn) Captures() (flowing bool, started int) {
	return c.stream.captures > 0, c.stream.capturesStarted
}

// Version asks for Hyprland's version.
func (c *Conn) Version() (string, error) {
	defer c.answer.Wipe()
	answer, err := c.ask("j/version")
	if err != nil {
		return "", err
	}
	var build struct{ Version, Tag string }
	if json.Unmarshal(answer, &build) != nil {
		return "", ipc.ErrGarbled
	}
	return cmp.Or(build.Version, build.Tag), nil
}

// Events implements ipc.Source.
func (c *Conn) Events() *ipc.Socket { return c.events }

// ReadEvents implements ipc.Source.
func (c *Conn) ReadEvents() (ipc.News, error) { return c.events.Drain(c.stream.feed) }

// Close implements ipc.Source.
func (c *Conn) Close() { c.events.Close() }
