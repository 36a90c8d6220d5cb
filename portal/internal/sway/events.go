package sway

import (
	"bytes"
	"strconv"

	"mochi/portal/internal/ipc"
)

const (
	eventBit     = 1 << 31
	windowEvent  = eventBit | 3
	bindingEvent = eventBit | 5

	// peekSize covers `{ "change": "focus", "container": { "id": 7,` and a short
	// command in `{ "change": "run", "binding": { "command": "focus left",`, with
	// which sway begins an event. The rest, titles included, is skipped unread.
	peekSize = 80
)

// eventStream takes the bytes of the event socket in pieces of any size.
type eventStream struct {
	start      [headerSize + peekSize]byte
	have       int // bytes in start
	skip       int // bytes left of a message that has been judged
	subscribed bool
}

func (e *eventStream) feed(data []byte) (ipc.News, error) {
	var news ipc.News
	for {
		skipped := min(e.skip, len(data))
		e.skip, data = e.skip-skipped, data[skipped:]
		if !e.fill(&data, headerSize) {
			return news, nil
		}
		size, kind, err := parseHeader(e.start[:])
		if err != nil {
			return news, err
		}
		peeked := min(size, peekSize)
		if !e.fill(&data, headerSize+peeked) {
			return news, nil
		}
		payload := e.start[headerSize:e.have]
		e.have, e.skip = 0, size-peeked

		switch {
		case kind&eventBit != 0:
			news = news.Then(judge(kind, payload))
		case kind != subscribe, !e.subscribed && !bytes.Contains(payload, []byte("true")):
			return news, ipc.ErrGarbled
		case !e.subscribed:
			// Whatever happened before this moment sent no event.
			e.subscribed, news.Change = true, ipc.OutputsChanged
		}
	}
}

// fill moves bytes from data until start holds size of them, and tells whether it does.
func (e *eventStream) fill(data *[]byte, size int) bool {
	if e.have < size {
		n := copy(e.start[e.have:size], *data)
		e.have, *data = e.have+n, (*data)[n:]
	}
	return e.have >= size
}

func judge(kind uint32, payload []byte) ipc.News {
	change, _ := textAfter(payload, `"change":`)
	switch {
	case kind == bindingEvent:
		return ipc.News{Change: judgeBinding(payload)}
	case string(change) == "title", string(change) == "mark", string(change) == "urgent", string(change) == "rename":
		return ipc.News{Change: ipc.Noise}
	case kind == windowEvent && string(change) == "focus": // focus that moves to another output is a workspace event too
		_, rest, _ := bytes.Cut(payload, []byte(`"id":`))
		digits, _, whole := bytes.Cut(rest, []byte(","))
		if id, err := strconv.ParseUint(string(bytes.TrimSpace(digits)), 10, 64); whole && err == nil {
			return ipc.News{Change: ipc.Noise, Focus: id, TellsFocus: true}
		}
	case kind == windowEvent && string(change) == "floating":
		return ipc.News{Change: ipc.WindowsChanged}
	}
	return ipc.News{Change: ipc.OutputsChanged}
}

// judgeBinding takes a key binding as the cue that tiles may have changed, since
// resize, layout, gaps and border send no event of their own. The commonest
// commands do, or change no window.
func judgeBinding(payload []byte) ipc.Change {
	command, whole := textAfter(payload, `"command":`)
	verb, _, _ := bytes.Cut(command, []byte(" "))
	switch string(verb) {
	case "exec":
		return ipc.Noise
	case "focus", "workspace", "nop":
		if whole && !bytes.ContainsAny(command, ",;") {
			return ipc.Noise
		}
	}
	return ipc.WindowsChanged
}

// textAfter gives the JSON string that follows a key, or as much of it as there is.
func textAfter(payload []byte, key string) (text []byte, whole bool) {
	_, text, _ = bytes.Cut(payload, []byte(key))
	text, _, whole = bytes.Cut(bytes.TrimLeft(text, ` "`), []byte(`"`))
	return text, whole
}
