// Package sway reads the desktop from the IPC socket of sway, or of its fork
// scroll. The only command that it sends is the one that focuses a window.
package sway

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"mochi/portal/internal/ipc"
)

const (
	magic      = "i3-ipc"
	headerSize = len(magic) + 8

	runCommand = 0
	subscribe  = 2
	getTree    = 4
	getVersion = 7
)

// Conn is an ipc.Source. Requests have a socket of their own, so that no event
// comes between a question and its answer.
type Conn struct {
	requests, events *ipc.Socket
	request          []byte
	answer           ipc.Answer
	stream           eventStream
}

// Announced tells whether the environment names a sway.
func Announced() bool { return os.Getenv("SWAYSOCK") != "" }

// Dial connects to the sway that serves the display.
func Dial(p *ipc.Poller, display ipc.Display) (*Conn, error) {
	path := socketPath(display)
	c := &Conn{requests: p.Socket(path), events: p.Socket(path)}
	if err := c.connect(display); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Conn) connect(display ipc.Display) error {
	if err := cmp.Or(c.requests.Connect(), c.events.Connect()); err != nil {
		return err
	}
	if isAnotherSway(c.requests.PeerPID(), display) {
		return ipc.ErrForeign
	}
	// Output events are asked for apart, because sway before 1.9 refuses them.
	subscriptions := appendMessage(nil, subscribe, `["workspace","window","binding"]`)
	return c.events.Send(appendMessage(subscriptions, subscribe, `["output"]`))
}

// socketPath is $SWAYSOCK, unless that is left over from an earlier sway, as in
// a tmux that outlived it, and the display's own lies beside it.
func socketPath(display ipc.Display) string {
	path := os.Getenv("SWAYSOCK")
	dir, name := filepath.Split(path)
	if program, _, usual := strings.Cut(name, "-ipc."); usual {
		own := fmt.Sprintf("%s%s-ipc.%d.%d.sock", dir, program, os.Getuid(), display.PID)
		if _, err := os.Stat(own); err == nil {
			return own
		}
	}
	return path
}

// isAnotherSway gives a relay such as socat the benefit of the doubt.
func isAnotherSway(pid int, display ipc.Display) bool {
	if pid == 0 || display.PID == 0 || pid == display.PID {
		return false
	}
	name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/comm", pid))
	return bytes.Contains(name, []byte("sway")) || bytes.Contains(name, []byte("scroll"))
}

func appendMessage(to []byte, kind uint32, payload string) []byte {
	to = append(to, magic...)
	to = binary.NativeEndian.AppendUint32(to, uint32(len(payload)))
	to = binary.NativeEndian.AppendUint32(to, kind)
	return append(to, payload...)
}

func parseHeader(header []byte) (size int, kind uint32, err error) {
	length := binary.NativeEndian.Uint32(header[len(magic):])
	switch {
	case string(header[:len(magic)]) != magic:
		return 0, 0, ipc.ErrGarbled
	case length > ipc.MaxAnswer:
		return 0, 0, ipc.ErrTooLarge
	}
	return int(length), binary.NativeEndian.Uint32(header[len(magic)+4:]), nil
}

// ask gives the answer's payload, which lasts until c.answer is wiped.
func (c *Conn) ask(kind uint32, payload string) ([]byte, error) {
	c.request = appendMessage(c.request[:0], kind, payload)
	if err := c.requests.Send(c.request); err != nil {
		return nil, err
	}
	deadline := c.requests.Deadline()
	if err := c.answer.ReadUpTo(c.requests, headerSize, deadline); err != nil {
		return nil, err
	}
	size, answered, err := parseHeader(c.answer.Bytes)
	if err != nil || answered != kind {
		return nil, cmp.Or(err, ipc.ErrGarbled)
	}
	err = c.answer.ReadUpTo(c.requests, headerSize+size, deadline)
	return c.answer.Bytes[headerSize:], err
}

// Snapshot implements ipc.Source.
func (c *Conn) Snapshot() (*ipc.Snapshot, error) {
	defer c.answer.Wipe()
	tree, err := c.ask(getTree, "")
	if err != nil || c.answer.Repeats() {
		return nil, err
	}
	return parseTree(tree)
}

// Focus implements ipc.Source.
func (c *Conn) Focus(window uint64) error {
	defer c.answer.Wipe()
	_, err := c.ask(runCommand, fmt.Sprintf("[con_id=%d] focus", window))
	return err
}

// Version asks for sway's version.
func (c *Conn) Version() (string, error) {
	defer c.answer.Wipe()
	answer, err := c.ask(getVersion, "")
	if err != nil {
		return "", err
	}
	var version struct {
		Text string `json:"human_readable"`
	}
	if json.Unmarshal(answer, &version) != nil {
		return "", ipc.ErrGarbled
	}
	return version.Text, nil
}

// Events implements ipc.Source.
func (c *Conn) Events() *ipc.Socket { return c.events }

// ReadEvents implements ipc.Source.
func (c *Conn) ReadEvents() (ipc.News, error) { return c.events.Drain(c.stream.feed) }

// Close implements ipc.Source.
func (c *Conn) Close() {
	c.requests.Close()
	c.events.Close()
}
