package rig

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"time"
)

// Hyprland runs a hyprctl command, which must succeed.
func (d *Desktop) Hyprland(format string, args ...any) {
	d.t.Helper()
	command := fmt.Sprintf(format, args...)
	if answer := d.hyprctl(command); strings.TrimSpace(answer) != "ok" {
		d.t.Fatalf("hyprctl %s: %s", command, answer)
	}
}

// AskHyprland gives the answer to a hyprctl query, such as "monitors".
func AskHyprland[Answer any](d *Desktop, query string) (answer Answer) {
	d.t.Helper()
	text := d.hyprctl("j/" + query)
	if err := json.Unmarshal([]byte(text), &answer); err != nil {
		d.t.Fatalf("hyprctl %s: %v in %q", query, err, text)
	}
	return answer
}

// hyprctl speaks to the socket itself: the emulated machine takes long to start a program.
func (d *Desktop) hyprctl(request string) string {
	d.t.Helper()
	instance := d.env["HYPRLAND_INSTANCE_SIGNATURE"]
	if instance == "" {
		d.t.Fatalf("this scenario needs Hyprland; tests/matrix runs it there")
	}
	conn, err := net.Dial("unix", filepath.Join(d.env["XDG_RUNTIME_DIR"], "hypr", instance, ".socket.sock"))
	d.must(err)
	defer conn.Close()
	d.must(conn.SetDeadline(time.Now().Add(Timeout())))
	_, err = io.WriteString(conn, request)
	d.must(err)
	answer, err := io.ReadAll(conn)
	d.must(err)
	return string(answer)
}

// Modifiers is a set of modifier keys, as the rig's keymap numbers them.
type Modifiers uint32

// The modifiers.
const (
	Alt   Modifiers = 1 << 3
	Super Modifiers = 1 << 6
)

// Chord taps a key while modifiers are held.
func (k *Keyboard) Chord(held Modifiers, key Key) {
	k.d.t.Helper()
	k.d.seat.do(func() { k.device.Modifiers(uint32(held), 0, 0, 0) })
	k.Type(key)
	k.d.seat.do(func() { k.device.Modifiers(0, 0, 0, 0) })
}
