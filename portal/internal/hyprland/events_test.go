package hyprland

import (
	"slices"
	"strings"
	"testing"

	"mochi/portal/internal/ipc"
)

func (e *eventStream) feedInPieces(text string, size int) (news ipc.News, err error) {
	for piece := range slices.Chunk([]byte(text), size) {
		more, err := e.feed(piece)
		if news = news.Then(more); err != nil {
			return news, err
		}
	}
	return news, nil
}

func TestEventsInPiecesOfAnySize(t *testing.T) {
	for _, size := range []int{1, 5, 4096} {
		var stream eventStream
		for _, step := range []struct {
			text     string
			news     ipc.Change
			captures int
		}{
			{"activewindowv2>>55c1\n", ipc.Noise, 0},
			{"windowtitlev2>>55c1," + strings.Repeat("workspace>>", 90) + "\nactivewindowv2>>55c1\n", ipc.Noise, 0},
			{"openlayer>>mochi\nsomethingnew\n", ipc.Noise, 0},
			{"openlayer>>waybar\n", ipc.OutputsChanged, 0},
			{"works", ipc.Silence, 0},
			{"pace>>2\n", ipc.OutputsChanged, 0},
			{"screencast>>0,0\nscreencast>>1,monitor\nscreencastv2>>1,monitor,DP-1\n", ipc.Noise, 1},
			{"screencast>>1,region\nscreencast>>0,region\n", ipc.Noise, 1},
			{"screencast>>0,window\n", ipc.Noise, 1},
			{"screencast>>0,monitor\n", ipc.Noise, 0},
			{"screencast>>1,window\nscreencast>>1,1\n", ipc.Noise, 0},
			{"submap>>\n", ipc.WindowsChanged, 0},
		} {
			if news, err := stream.feedInPieces(step.text, size); news.Change != step.news || err != nil || stream.captures != step.captures {
				t.Errorf("%.50q in pieces of %d: %v, %v, %d captures", step.text, size, news, err, stream.captures)
			}
		}
		if _, err := stream.feedInPieces(strings.Repeat("x", maxLine+1), size); err == nil {
			t.Error("an endless line was accepted")
		}
	}
}

func TestTheLastFocusOfABatchCounts(t *testing.T) {
	for text, want := range map[string]uint64{
		"activewindowv2>>55c1\nactivewindowv2>>55c2\nwindowtitle>>55c1\n": 0x55c2,
		"activewindowv2>>55c1\nactivewindowv2>>\n":                        0,
	} {
		if news, _ := new(eventStream).feedInPieces(text, 7); !news.TellsFocus || news.Focus != want {
			t.Errorf("%q: %+v", text, news)
		}
	}
}

func FuzzEvents(f *testing.F) {
	f.Add("activewindowv2>>1\nscreencast>>1,0\nfullscreen>>1\n", uint8(3))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		var whole, split eventStream
		wholeNews, _ := whole.feedInPieces(text, len(text)+1)
		splitNews, _ := split.feedInPieces(text, int(size)+1)
		if wholeNews != splitNews || whole.captures != split.captures {
			t.Errorf("in pieces %v, whole %v", splitNews, wholeNews)
		}
	})
}
