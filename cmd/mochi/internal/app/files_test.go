package app

import (
	"testing"

	"github.com/adrg/xdg"
)

func TestWithTildes(t *testing.T) {
	const text = "/home/a/x is in /mnt/home/a/x, /home/ab/x and /home/a/y"
	t.Cleanup(xdg.Reload)
	for home, want := range map[string]string{"/home/a/": "~/x is in /mnt/home/a/x, /home/ab/x and ~/y", "/": text} {
		xdg.Home = home
		if got := withTildes(text); got != want {
			t.Errorf("with the home %s: %q, want %q", home, got, want)
		}
	}
}
