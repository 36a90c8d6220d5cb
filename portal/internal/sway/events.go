package sway

import (
	"bytes"

	"mochi/portal/internal/ipc"
)

const (
	eventBit    = 1 << 31
	windowEvent = eventBit | 3

	// peekSize covers `{ "change": "fullscreen_mode"`, with which sway begins an
	// event. The rest, a whole container or workspace, is skipped unread.
	peekSize = 40
)

// eventStream takes the bytes of the event socket in pieces of any size.
type eventStream struct {
	start      [headerSize + peekSize]byte
	have       int // bytes in start
	skip       int // bytes left of a message that has been judged
	subscribed bool
}

func (e *eventStream) feed(data []byte) (ipc.News, error) {
	news := ipc.Silence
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
			news = max(news, judge(kind, payload))
		case kind != subscribe, !e.subscribed && !bytes.Contains(payload, []byte("true")):
			return news, ipc.ErrGarbled
		case !e.subscribed:
			// Whatever happened before this moment sent no event.
			e.subscribed, news = true, ipc.OutputsChanged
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
	_, change, _ := bytes.Cut(payload, []byte(`"change":`))
	change, _, _ = bytes.Cut(bytes.TrimLeft(change, ` "`), []byte(`"`))
	switch string(change) {
	case "title", "mark", "urgent", "rename":
		return ipc.Noise
	case "focus", "floating":
		if kind == windowEvent { // focus that moves to another output is a workspace event too
			return ipc.WindowsChanged
		}
	}
	return ipc.OutputsChanged
}
