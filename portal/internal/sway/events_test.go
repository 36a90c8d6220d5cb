package sway

import (
	"slices"
	"strings"
	"testing"

	"mochi/portal/internal/ipc"
)

func feedInPieces(data []byte, size int) (news ipc.News, err error) {
	var stream eventStream
	for piece := range slices.Chunk(data, size) {
		more, err := stream.feed(piece)
		if news = news.Then(more); err != nil {
			return news, err
		}
	}
	return news, nil
}

func TestEventsInPiecesOfAnySize(t *testing.T) {
	event := func(kind uint32, change string) []byte {
		return appendMessage(nil, kind, `{ "change": "`+change+`", "container": { "name": "`+strings.Repeat("i3-ipc", 900)+`" } }`)
	}
	title := event(windowEvent, "title")
	focus := func(id string) []byte {
		return appendMessage(nil, windowEvent, `{ "change": "focus", "container": { "id": `+id+`, "type": "con", "orientation": "none", "percent": 0.5 } }`)
	}
	binding := func(command string) []byte {
		return appendMessage(nil, bindingEvent, `{ "change": "run", "binding": { "command": "`+command+`", "event_state_mask": [ "Mod4" ] } }`)
	}
	accepted := appendMessage(nil, subscribe, `{"success": true}`)
	refused := appendMessage(nil, subscribe, `{"success": false}`)
	for name, c := range map[string]struct {
		data  []byte
		news  ipc.Change
		focus uint64
		fails bool
	}{
		"titles":           {data: slices.Concat(title, title), news: ipc.Noise},
		"focus":            {data: slices.Concat(focus("7"), title, focus("12"), title), news: ipc.Noise, focus: 12},
		"focus, no id":     {data: event(windowEvent, "focus"), news: ipc.OutputsChanged},
		"a key to focus":   {data: binding("focus left"), news: ipc.Noise},
		"a key to exec":    {data: binding("exec " + strings.Repeat("foot ", 40)), news: ipc.Noise},
		"a key to resize":  {data: binding("resize shrink width 10px"), news: ipc.WindowsChanged},
		"a key to do both": {data: binding("focus parent; layout tabbed"), news: ipc.WindowsChanged},
		"a long command":   {data: binding("workspace " + strings.Repeat("x", 80) + "; gaps inner all set 0"), news: ipc.WindowsChanged},
		"workspace":        {data: event(eventBit, "focus"), news: ipc.OutputsChanged},
		"fullscreen":       {data: event(windowEvent, "fullscreen_mode"), news: ipc.OutputsChanged},
		"empty":            {data: appendMessage(nil, eventBit|1, ""), news: ipc.OutputsChanged},
		"no output event":  {data: slices.Concat(accepted, refused), news: ipc.OutputsChanged},
		"refusal":          {data: refused, fails: true},
		"garbage":          {data: []byte("HTTP/1.1 400 Bad Request"), fails: true},
	} {
		for _, size := range []int{1, 7, 54, 4096} {
			if news, err := feedInPieces(c.data, size); news != (ipc.News{Change: c.news, Focus: c.focus, TellsFocus: c.focus != 0}) || (err != nil) != c.fails {
				t.Errorf("%s in pieces of %d: %v, %v", name, size, news, err)
			}
		}
	}
}

func FuzzEvents(f *testing.F) {
	f.Add(appendMessage(appendMessage(nil, subscribe, "true"), windowEvent, `{"change":"title"}`), uint8(3))
	f.Fuzz(func(t *testing.T, data []byte, size uint8) {
		whole, wholeErr := feedInPieces(data, len(data)+1)
		if split, err := feedInPieces(data, int(size)+1); split != whole || (err == nil) != (wholeErr == nil) {
			t.Errorf("in pieces %v, %v; whole %v, %v", split, err, whole, wholeErr)
		}
	})
}
