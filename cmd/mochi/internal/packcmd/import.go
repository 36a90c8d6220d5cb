package packcmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"mochi/assets"
	"mochi/assets/importer"
)

func importCommand() *cobra.Command {
	var id string
	var force bool
	cmd := &cobra.Command{
		Use:   "import PATH",
		Short: "Bring over a character from another desktop pet",
		Long: "Convert a folder, a zip archive or a single file, and install the result.\n\n" +
			"The format is found by itself: Shimeji and Shimeji-ee, Codex pets, oneko sheets,\n" +
			"Aseprite JSON, animated GIFs, or a Mochi pack. Nothing in the source is run.",
		Example: "  mochi pack import ~/Downloads/shimeji.zip\n" +
			"  mochi pack import ~/.codex/pets/carrot\n" +
			"  mochi pack import oneko.gif --id cat\n" +
			"  mochi pack import knight.json --force",
		Args: cobra.MatchAll(oneArgument("the folder, zip or file to import"), func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("id") {
				return assets.CheckID(id)
			}
			return nil
		}),
		RunE: func(cmd *cobra.Command, args []string) error { return runImport(cmd, args[0], id, force) },
	}
	cmd.Flags().StringVar(&id, "id", "", "install under this `ID`; with several characters it goes before each one's")
	cmd.Flags().BoolVarP(&force, "force", "f", false, "replace a pack that has the same id; the old one is kept aside")
	_ = cmd.RegisterFlagCompletionFunc("id", cobra.NoFileCompletions)
	return cmd
}

func runImport(cmd *cobra.Command, path, id string, force bool) error {
	result, err := importer.Read(path)
	if err != nil {
		return err
	}
	library := assets.NewLibrary()
	bundles := make([]assets.Bundle, len(result.Characters))
	for i, character := range result.Characters {
		if id != "" && len(bundles) == 1 {
			character.ID = id
		} else if id != "" {
			character.ID = id + "-" + character.ID
		}
		if dir := filepath.Join(library.Dirs()[0], character.ID); overlaps(path, dir) {
			return fmt.Errorf("installing to %s would replace the files to import; move them elsewhere, or choose another id with --id", dir)
		}
		bundles[i] = character.Bundle
	}
	replaced, err := install(cmd, library, func(context.Context) iter.Seq2[assets.Bundle, error] { return assets.Bundles(bundles...) }, force)
	if errors.Is(err, assets.ErrExists) {
		return fmt.Errorf("%w; replace it with --force, or choose another id with --id", err)
	} else if err != nil {
		return err
	}

	out := cmd.OutOrStdout()
	for _, character := range result.Characters {
		describe(out, character, filepath.Join(library.Dirs()[0], character.ID))
	}
	for _, warning := range result.Warnings {
		say(out, "warning: %s", warning)
	}
	for _, old := range replaced {
		say(out, "The earlier %s is kept in %s", old.ID, old.Path)
	}
	say(out, "To bring it out:")
	for _, character := range result.Characters {
		say(out, "  mochi summon %s", character.ID)
	}
	return nil
}

// overlaps reports whether the source lies in a pack's folder, or that folder
// among what is imported. A linked pack is safe, since only the link is replaced.
func overlaps(source, pack string) bool {
	if info, err := os.Lstat(pack); err != nil || !info.IsDir() {
		return false
	}
	resolve := func(path string) string {
		path, _ = filepath.Abs(path)
		path, _ = filepath.EvalSymlinks(path)
		return strings.TrimSuffix(path, "/") + "/"
	}
	source, pack = resolve(source), resolve(pack)
	below, isBelow := strings.CutPrefix(pack, source)
	// Hidden folders are not imported, so ~/.local is no part of ~.
	return strings.HasPrefix(source, pack) || isBelow && !strings.Contains("/"+below, "/.")
}

func describe(out io.Writer, c *importer.Character, dir string) {
	art := "pixel art"
	if c.Smooth {
		art = "illustration"
	}
	say(out, "Imported %s (%s, %s) to %s", c.Name, c.Format, art, dir)
	width := 0
	for _, m := range c.Mapped {
		width = max(width, len(m.Clip))
	}
	for _, m := range c.Mapped {
		say(out, "  mapped:    %-*s  from %s (%s)", width, m.Clip, m.From, count(m.Frames, "frame"))
	}
	if len(c.Fallbacks) > 0 {
		say(out, "  fell back: %s (other clips stand in)", strings.Join(c.Fallbacks, ", "))
	}
	for _, skipped := range c.Skipped {
		say(out, "  skipped:   %s", skipped)
	}
	for _, warning := range c.Warnings {
		say(out, "  warning:   %s", warning)
	}
	fmt.Fprintln(out)
}
