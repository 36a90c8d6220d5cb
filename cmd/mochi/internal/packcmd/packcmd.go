// Package packcmd is "mochi pack": the commands that make, bring in and manage
// character packs. Only import --summon needs a desktop.
package packcmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"mochi/assets"
	"mochi/assets/plain"
)

// stopSignals are held back while files are half written.
var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

var errInterrupted = errors.New("interrupted; the unfinished pack was not installed")

// New returns the pack command and its subcommands.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pack",
		Short: "Import, make and manage character packs",
		Long:  "A pack is a folder with a pack.toml and PNG strips. It holds one creature.",
		Example: "  mochi pack import ~/Downloads/shimeji.zip\n" +
			"  mochi pack new blob\n" +
			"  mochi pack list",
	}
	cmd.AddCommand(importCommand(), listCommand(), newCommand(), checkCommand(), previewCommand(), removeCommand())
	return cmd
}

// oneArgument accepts exactly one argument, which is not empty.
func oneArgument(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 || args[0] == "" {
			return fmt.Errorf("pack %s takes one argument, %s", cmd.Name(), what)
		}
		return nil
	}
}

// findPack takes a name for a folder if it is written as a path or holds a
// manifest, and otherwise for an id.
func findPack(name string) (assets.Entry, error) {
	info, statErr := os.Stat(name)
	_, manifestErr := os.Lstat(filepath.Join(name, "pack.toml"))
	if !strings.Contains(name, "/") && manifestErr != nil {
		if entry, err := assets.NewLibrary().Find(name); err == nil || statErr != nil {
			return entry, err
		}
	}
	if statErr != nil {
		return assets.Entry{}, fmt.Errorf("%s: %w", name, errors.Unwrap(statErr))
	}
	if !info.IsDir() {
		if !strings.EqualFold(filepath.Base(name), "pack.toml") {
			return assets.Entry{}, fmt.Errorf("%s is not a pack's folder; mochi pack import reads other formats", name)
		}
		name = filepath.Dir(name)
	}
	path, err := filepath.Abs(name)
	return assets.Entry{ID: filepath.Base(path), Path: path}, err
}

// install lets a signal end the work only where nothing stays behind.
func install(cmd *cobra.Command, library *assets.Library, bundles func(context.Context) iter.Seq2[assets.Bundle, error], replace bool) ([]assets.Replaced, error) {
	ctx, stop := signal.NotifyContext(cmd.Context(), stopSignals...)
	defer stop()
	replaced, err := library.Install(ctx, bundles(ctx), replace)
	if err != nil && ctx.Err() != nil {
		return nil, errInterrupted
	}
	return replaced, err
}

// say prints one line, whatever its arguments hold.
func say(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, plain.Text(fmt.Sprintf(format, args...)))
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
