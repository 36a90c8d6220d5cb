package desktop

import (
	"errors"
	"fmt"
	"image"

	"mochi/assets/plain"
	"mochi/portal/internal/hyprland"
	"mochi/portal/internal/ipc"
	"mochi/portal/internal/sway"
)

type connection interface {
	ipc.Source
	Version() (string, error)
}

// senses is what only Hyprland adds to a connection.
type senses interface {
	Cursor() (image.Point, error)
	Captures() (flowing bool, started int)
}

type compositor struct {
	name string
	dial func(*ipc.Poller, ipc.Display) (connection, error)
}

// announced may list both, when one compositor was started from within the other.
func announced() []compositor {
	var found []compositor
	if hyprland.Announced() {
		found = append(found, compositor{"Hyprland", func(p *ipc.Poller, d ipc.Display) (connection, error) {
			return hyprland.Dial(p, d)
		}})
	}
	if sway.Announced() {
		found = append(found, compositor{"sway", func(p *ipc.Poller, d ipc.Display) (connection, error) {
			return sway.Dial(p, d)
		}})
	}
	return found
}

// connect takes the first that answers. It gives ipc.ErrForeign only if all are foreign.
func connect(among []compositor, p *ipc.Poller, display ipc.Display) (name string, c connection, err error) {
	for _, candidate := range among {
		c, failure := candidate.dial(p, display)
		if failure == nil {
			return candidate.name, c, nil
		}
		if err == nil || errors.Is(err, ipc.ErrForeign) {
			err = fmt.Errorf("%s's IPC: %w", candidate.name, failure)
		}
	}
	return "", nil, err
}

// Identify asks the compositor for its name and version. It may take a few seconds.
func Identify() (name, version string, err error) {
	among := announced()
	if len(among) == 0 {
		return "", "", errors.New("neither SWAYSOCK nor HYPRLAND_INSTANCE_SIGNATURE is set")
	}
	p, err := ipc.NewPoller()
	if err != nil {
		return "", "", err
	}
	defer p.Close()
	name, c, err := connect(among, p, ipc.FindDisplay(p))
	if err != nil {
		return "", "", err
	}
	defer c.Close()
	if version, err = c.Version(); err != nil {
		return "", "", fmt.Errorf("%s's IPC: %w", name, err)
	}
	return name, plain.Line(version, 80), nil
}
