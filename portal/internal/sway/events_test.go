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
		if news = max(news, more); err != nil {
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
	accepted := appendMessage(nil, subscribe, `{"success": true}`)
	refused := appendMessage(nil, subscribe, `{"success": false}`)
	for name, c := range map[string]struct {
		data  []byte
		news  ipc.News
		fails bool
	}{
		"titles":          {data: slices.Concat(title, title), news: ipc.Noise},
		"focus":           {data: slices.Concat(title, event(windowEvent, "focus"), title), news: ipc.WindowsChanged},
		"workspace":       {data: event(eventBit, "focus"), news: ipc.OutputsChanged},
		"fullscreen":      {data: event(windowEvent, "fullscreen_mode"), news: ipc.OutputsChanged},
		"empty":           {data: appendMessage(nil, eventBit|1, ""), news: ipc.OutputsChanged},
		"no output event": {data: slices.Concat(accepted, refused), news: ipc.OutputsChanged},
		"refusal":         {data: refused, fails: true},
		"garbage":         {data: []byte("HTTP/1.1 400 Bad Request"), fails: true},
	} {
		for _, size := range []int{1, 7, 54, 4096} {
			if news, err := feedInPieces(c.data, size); news != c.news || (err != nil) != c.fails {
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
