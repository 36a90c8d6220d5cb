// Package doctor tells what the desktop offers, and what Mochi can do with it.
package doctor

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"mochi/assets"
	"mochi/assets/plain"
	"mochi/cmd/mochi/internal/agent"
	"mochi/cmd/mochi/internal/config"
	"mochi/cmd/mochi/internal/connect"
	"mochi/cmd/mochi/internal/state"
	"mochi/cmd/mochi/internal/version"
	"mochi/portal/desktop"
	"mochi/portal/sound"
	"mochi/wl"
)

// findings is all that was asked of the desktop.
type findings struct {
	offer      wl.Offer
	displayErr error

	ipcName, ipcVersion string
	ipcErr              error

	peers      peers
	soundErr   error
	fontconfig bool
	config     string // how the file is
}

// Run prints the report. It fails, after printing, if Mochi could not start here.
func Run(w io.Writer) error {
	var f findings
	f.offer, f.displayErr = wl.Probe()
	f.ipcName, f.ipcVersion, f.ipcErr = desktop.Identify()
	f.peers, f.soundErr = findPeers(), sound.Check()
	_, err := exec.LookPath("fc-match")
	f.fontconfig, f.config = err == nil, judgeConfig()
	return cmp.Or(f.print(w), f.displayErr, f.offer.Unfit)
}

func judgeConfig() string {
	if mistakes, _ := config.Check(config.File()); len(mistakes) > 0 {
		return fmt.Sprintf("%d to fix; run `mochi config check`", len(mistakes))
	}
	if _, err := os.Stat(config.File()); err != nil {
		return "no file; the defaults apply"
	}
	return "no mistakes"
}

func (f *findings) print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i := range cells {
			cells[i] = plain.Text(cells[i])
		}
		fmt.Fprintln(table, strings.TrimRight("  "+strings.Join(cells, "\t"), "\t"))
	}
	fmt.Fprintf(table, "Mochi %s\n\nCompositor\n", version.String())
	if f.displayErr != nil {
		row("none found")
	} else {
		row("Name", f.compositor())
		row("Socket", f.offer.Socket)

		fmt.Fprintln(table, "\nOutputs")
		for _, o := range f.offer.Outputs {
			at, size := o.Bounds.Min, o.Bounds.Size()
			row(o.Name, fmt.Sprintf("%dx%d at %d,%d", size.X, size.Y, at.X, at.Y), "scale "+strconv.FormatFloat(o.Scale.Float(), 'g', 4, 64))
		}
		if len(f.offer.Outputs) == 0 {
			row("none; Mochi waits for one")
		}

		fmt.Fprintln(table, "\nProtocols")
		for _, name := range protocols {
			if v := f.version(name); v > 0 {
				row(name, fmt.Sprint("version ", v))
			} else {
				row(name, "missing")
			}
		}
	}
	fmt.Fprintln(table, "\nFiles")
	row("Config", config.File()+"  "+f.config)
	row("State", state.File())
	row("Packs", assets.NewLibrary().Dirs()[0])

	fmt.Fprintln(table, "\nFeatures")
	for _, feature := range slices.Concat(f.screenFeatures(), f.ipcFeatures(), f.peers.features(), f.soundFeatures()) {
		// Padded here, since a row without a note would end the table's column.
		row(feature.name, strings.TrimSpace(fmt.Sprintf("%-*s  %s", len(partly), feature.verdict, feature.note)))
	}
	fmt.Fprintln(table, "\nCoding agents")
	for _, a := range agent.All() {
		connected, note := connect.For(a, connect.Program()).Status()
		verdict := "not connected"
		if connected {
			verdict = "connected    "
		}
		row(a.Name, strings.TrimSpace(verdict+"  "+note))
	}
	return table.Flush()
}

func (f *findings) compositor() string {
	if f.ipcErr == nil {
		return f.ipcName + " " + f.ipcVersion
	}
	return cmp.Or(f.offer.Process, "unknown")
}

// version gives 0 for an interface that is not offered.
func (f *findings) version(name string) (newest uint32) {
	for _, g := range f.offer.Globals {
		if g.Interface == name {
			newest = max(newest, g.Version)
		}
	}
	return newest
}
