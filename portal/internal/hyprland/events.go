package hyprland

import (
	"bytes"

	"mochi/portal/internal/ipc"
)

// maxLine is well above the 1024 bytes at which Hyprland cuts an event's data.
const maxLine = 8192

// eventStream takes the "name>>data" lines of the event socket in pieces of any size.
type eventStream struct {
	start    [48]byte // all of a line that is ever needed
	length   int      // of the line so far
	focused  []byte   // the active window's address
	reloaded bool

	captures        int
	capturesStarted int // while there was no other
}

func (e *eventStream) feed(data []byte) (ipc.News, error) {
	news := ipc.Silence
	for len(data) > 0 {
		piece, rest, ended := bytes.Cut(data, []byte("\n"))
		copy(e.start[min(e.length, len(e.start)):], piece)
		e.length, data = e.length+len(piece), rest
		if e.length > maxLine {
			return news, ipc.ErrGarbled
		}
		if ended {
			news = max(news, e.judge(e.start[:min(e.length, len(e.start))]))
			e.length = 0
			clear(e.start[:]) // may be the start of a title
		}
	}
	return news, nil
}

func (e *eventStream) judge(line []byte) ipc.News {
	name, data, _ := bytes.Cut(line, []byte(">>"))
	switch string(name) {
	case "configreloaded":
		e.reloaded = true
		return ipc.OutputsChanged
	case "workspace", "workspacev2", "moveworkspace", "moveworkspacev2", "activespecial", "activespecialv2",
		"focusedmon", "focusedmonv2", "monitoradded", "monitoraddedv2", "monitorremoved", "monitorremovedv2",
		"fullscreen", "openwindow", "closewindow", "movewindow", "movewindowv2":
		return ipc.OutputsChanged
	case "openlayer", "closelayer": // a bar, perhaps
		if string(data) != "mochi" {
			return ipc.OutputsChanged
		}
	case "changefloatingmode", "pin", "togglegroup", "moveintogroup", "moveoutofgroup", "minimized":
		return ipc.WindowsChanged
	case "activewindowv2": // sent again for each change of its title
		if !bytes.Equal(data, e.focused) {
			e.focused = append(e.focused[:0], data...)
			return ipc.WindowsChanged
		}
	case "screencast": // counted, since a screenshot may be taken during a call
		if bytes.HasPrefix(data, []byte("1")) {
			if e.captures++; e.captures == 1 {
				e.capturesStarted++
			}
		} else {
			e.captures = max(0, e.captures-1)
		}
	}
	return ipc.Noise
}
