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
	reloaded bool

	captures        int
	capturesStarted int // while there was no other
}

func (e *eventStream) feed(data []byte) (ipc.News, error) {
	var news ipc.News
	for len(data) > 0 {
		piece, rest, ended := bytes.Cut(data, []byte("\n"))
		copy(e.start[min(e.length, len(e.start)):], piece)
		e.length, data = e.length+len(piece), rest
		if e.length > maxLine {
			return news, ipc.ErrGarbled
		}
		if ended {
			news = news.Then(e.judge(e.start[:min(e.length, len(e.start))]))
			e.length = 0
			clear(e.start[:]) // may be the start of a title
		}
	}
	return news, nil
}

func (e *eventStream) judge(line []byte) ipc.News {
	name, data, _ := bytes.Cut(line, []byte(">>"))
	news := ipc.News{Change: ipc.Noise}
	switch string(name) {
	case "configreloaded":
		e.reloaded, news.Change = true, ipc.OutputsChanged
	case "workspace", "workspacev2", "moveworkspace", "moveworkspacev2", "activespecial", "activespecialv2",
		"focusedmon", "focusedmonv2", "monitoradded", "monitoraddedv2", "monitorremoved", "monitorremovedv2",
		"fullscreen", "openwindow", "closewindow", "movewindow", "movewindowv2":
		news.Change = ipc.OutputsChanged
	case "openlayer", "closelayer": // a bar, perhaps
		if string(data) != namespace {
			news.Change = ipc.OutputsChanged
		}
	case "changefloatingmode", "pin", "togglegroup", "moveintogroup", "moveoutofgroup", "minimized",
		"submap": // resizing sends no event, but is often done in a submap
		news.Change = ipc.WindowsChanged
	case "activewindowv2": // sent again for each change of its title
		news.Focus, news.TellsFocus = parseAddress(string(data)), true
	case "screencast":
		e.countCapture(data)
	}
	return news
}

// countCapture counts, since a screenshot may be taken during a call.
func (e *eventStream) countCapture(data []byte) {
	switch state, subject, _ := bytes.Cut(data, []byte(",")); {
	case string(subject) == "window", string(subject) == "1": // a number in older versions
		// A shared window shows nothing of what lies above it.
	case string(state) == "1":
		if e.captures++; e.captures == 1 {
			e.capturesStarted++
		}
	default:
		e.captures = max(0, e.captures-1)
	}
}
