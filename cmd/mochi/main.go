// Mochi is a pixel-art companion for Wayland desktops. With no command it puts
// the creature on the screen; its commands control the one that is running.
package main

import (
	"os"

	"mochi/cmd/mochi/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}
