package hyprland

import (
	"encoding/json"
	"strconv"
	"strings"

	"mochi/portal/internal/ipc"
)

// desktop is the answer to desktopRequest.
type desktop struct {
	monitors []monitor
	clients  []client // back to front, within each kind
	active   struct{ Address string }
	border   int
	tiling   string            // the layout of the focused workspace; not in older versions
	layers   map[string]layers // by output name
}

type monitor struct {
	Name             string
	X, Y             int
	Width, Height    int // the mode's pixels
	Scale            float64
	Transform        int
	Reserved         [4]float64 // left, top, right, bottom
	Focused          bool
	ActiveWorkspace  workspace
	SpecialWorkspace workspace // empty while none is open
}

// workspace has an id up to 0.56. From 0.57 it has an address, and an id only if it is numbered.
type workspace struct {
	ID      int64
	Address string
}

func (w workspace) key() string {
	if w.Address != "" || w.ID == 0 {
		return w.Address
	}
	return strconv.FormatInt(w.ID, 10)
}

// client is a window. Its title is not read.
type client struct {
	Address               string
	PID                   int
	Mapped, Hidden        bool
	Visible               *bool // not in older versions
	At, Size              [2]int
	Workspace             workspace
	Floating, Pinned      bool
	Fullscreen            number // 1 maximized, 2 fullscreen
	FullscreenMode        *int   // up to 0.41, beside a boolean Fullscreen: 0 fullscreen, 1 maximized
	OverFullscreen        *bool  // in 0.55
	AllowedOverFullscreen *bool  // from 0.56
	FocusHistoryID        int
	Grouped               []string
}

// number is a value that is a boolean in some versions.
type number int

func (n *number) UnmarshalJSON(text []byte) error {
	value, _ := strconv.ParseInt(string(text), 10, 16)
	if string(text) == "true" {
		value = 1
	}
	*n = number(value)
	return nil
}

func parseDesktop(answer []byte) (*desktop, error) {
	var d desktop
	monitors, rest := nextValue(answer)
	clients, rest := nextValue(rest)
	active, rest := nextValue(rest)
	if json.Unmarshal(monitors, &d.monitors) != nil || json.Unmarshal(clients, &d.clients) != nil ||
		json.Unmarshal(active, &d.active) != nil {
		return nil, ipc.ErrGarbled
	}
	d.border = parseOptions(rest)["general:border_size"]
	for value, rest := nextValue(rest); value != nil; value, rest = nextValue(rest) {
		var focused struct{ TiledLayout string }
		var surfaces map[string]layers
		if json.Unmarshal(value, &surfaces) == nil {
			d.layers = surfaces
		} else if json.Unmarshal(value, &focused) == nil {
			d.tiling = focused.TiledLayout
		}
	}
	return &d, nil
}

// nextValue cuts the first JSON object or array off a batch's answer. What
// stands between them differs by version, and may be "no such option".
func nextValue(text []byte) (value, rest []byte) {
	start, depth, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"' && depth > 0:
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			if depth++; depth == 1 {
				start = i
			}
		case (c == '}' || c == ']') && depth > 0:
			if depth--; depth == 0 {
				return text[start : i+1], text[i+1:]
			}
		}
	}
	return nil, nil
}

// parseOptions reads answers to getoption that are switches or small lengths.
func parseOptions(answer []byte) map[string]int {
	options := map[string]int{}
	for value, rest := nextValue(answer); value != nil; value, rest = nextValue(rest) {
		var option struct {
			Option    string
			Int, Bool number
		}
		if json.Unmarshal(value, &option) == nil {
			options[option.Option] = int(min(max(option.Int, option.Bool, 0), 200))
		}
	}
	return options
}

// id is the same for all windows of a group, so that a change of tab is no change of perch.
func (c *client) id() uint64 {
	if len(c.Grouped) > 0 {
		return parseAddress(c.Grouped[0])
	}
	return parseAddress(c.Address)
}

// parseAddress gives 0 for what is no address. Events leave out the "0x".
func parseAddress(address string) uint64 {
	id, _ := strconv.ParseUint(strings.TrimPrefix(address, "0x"), 16, 64)
	return id
}

func (c *client) isFullscreen() bool {
	if c.FullscreenMode != nil {
		return c.Fullscreen != 0 && *c.FullscreenMode == 0
	}
	return c.Fullscreen&2 != 0
}
