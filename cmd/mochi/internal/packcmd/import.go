package packcmd

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mochi/assets"
	"mochi/assets/importer"
	"mochi/behavior/species"
)

// importHeap makes the collector keep up with an import, which may take 256 MiB
// in all. By itself it lets the heap grow to twice what is in use.
const importHeap = 160 << 20

// importFlags is the command line of pack import.
type importFlags struct {
	id, cell, faces, encoding string
	rows                      []string
	force, installed, summon  bool
}

func importCommand() *cobra.Command {
	var flags importFlags
	var options importer.Options
	cmd := &cobra.Command{
		Use:   "import {PATH | - | --installed}",
		Short: "Import a character from another desktop pet",
		Long: "Convert a folder, an archive (zip, rar, 7z or tar) or a single file, and install the\n" +
			"result. The path - reads an archive or a picture from standard input.\n\n" +
			"Mochi finds the format itself: Shimeji and Shimeji-ee, Codex pets, Desktop Ponies, clawd\n" +
			"themes, DyberPet roles, oneko sheets, Aseprite JSON, animated GIF, PNG or WebP, numbered\n" +
			"PNG frames, or a Mochi pack. A plain sprite sheet needs --cell and --rows. Mochi runs\n" +
			"no code from the imported files.",
		Example: "  mochi pack import ~/Downloads/shimeji.rar --summon\n" +
			"  curl -L URL | mochi pack import -\n" +
			"  mochi pack import --installed\n" +
			"  mochi pack import oneko.gif --id cat\n" +
			"  mochi pack import fox.png --cell 32x32 --rows idle,walk,sleep",
		Args: cobra.MatchAll(flags.checkSource, func(cmd *cobra.Command, _ []string) (err error) {
			if options, err = flags.options(); err == nil && cmd.Flags().Changed("id") {
				err = assets.CheckID(flags.id)
			}
			return err
		}),
		RunE: func(cmd *cobra.Command, args []string) error { return runImport(cmd, args, flags, options) },
	}
	set := cmd.Flags()
	set.StringVar(&flags.id, "id", "", "install under this `ID`; with several characters, it is the prefix of their ids")
	set.BoolVarP(&flags.force, "force", "f", false, "replace a pack that has the same id; the old one moves to the folder .removed")
	set.BoolVar(&flags.installed, "installed", false, "import the new pets of Codex, petdex, Omarchy Pets and Shijima")
	set.BoolVar(&flags.summon, "summon", false, "bring the result out at once; this starts Mochi if it is not running")
	set.StringVar(&flags.cell, "cell", "", "cut a plain sheet into cells of `WxH` pixels")
	set.StringSliceVar(&flags.rows, "rows", nil, "the `NAMES` of that sheet's rows, from the top, such as idle,walk; the name - skips a row")
	set.StringVar(&flags.faces, "faces", "", "the `WAY` that the art faces, if its file names do not say: left, right or front")
	set.StringVar(&flags.encoding, "encoding", "", "the `CODEPAGE` of file names that are not UTF-8, such as shift_jis or gbk")
	for flag, words := range map[string]string{
		"id": "", "cell": "", "rows": "", "faces": "left right front", "encoding": "shift_jis gbk big5 euc-kr cp866 cp850",
	} {
		_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(strings.Fields(words), cobra.ShellCompDirectiveNoFileComp))
	}
	return cmd
}

func (f *importFlags) checkSource(cmd *cobra.Command, args []string) error {
	switch {
	case f.installed && (len(args) > 0 || f.id != "" || f.cell != ""):
		return errors.New("--installed takes no path, --id or --cell")
	case f.installed:
		return nil
	case slices.Equal(args, []string{"-"}) && isTerminal(os.Stdin):
		return errors.New("the path - reads from a pipe; use it as in curl -L URL | mochi pack import -")
	}
	return oneArgument("the folder, archive or file to import")(cmd, args)
}

func (f *importFlags) options() (options importer.Options, err error) {
	options.Faces = species.Facing(strings.ToLower(f.faces))
	if !slices.Contains([]species.Facing{"", species.FacesLeft, species.FacesRight, species.FacesFront}, options.Faces) {
		return options, fmt.Errorf("--faces takes left, right or front, not %q", f.faces)
	}
	if options.Rows = f.rows; f.cell != "" {
		width, height, _ := strings.Cut(strings.ToLower(f.cell), "x")
		w, _ := strconv.ParseInt(width, 10, 16) // what is no number gives 0
		h, _ := strconv.ParseInt(height, 10, 16)
		if options.Cell = image.Pt(int(w), int(h)); w < 1 || h < 1 {
			return options, fmt.Errorf("--cell takes a width and a height in pixels, such as 32x32, not %q", f.cell)
		}
	} else if f.rows != nil {
		return options, errors.New("--rows needs --cell, such as --cell 32x32")
	}
	if f.encoding != "" {
		options.Encoding, err = importer.Encoding(f.encoding)
	}
	return options, err
}

func runImport(cmd *cobra.Command, args []string, flags importFlags, options importer.Options) (err error) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(importHeap))
	var ids []string
	if flags.installed {
		ids, err = importInstalled(cmd, flags, options)
	} else {
		ids, err = importPath(cmd, args[0], options, flags.force, flags.rename)
	}
	if ids == nil || errors.Is(err, errInterrupted) {
		return err
	}
	out := cmd.OutOrStdout()
	if flags.summon {
		if failed := summon(out, ids); failed != nil {
			return errors.Join(err, fmt.Errorf("imported, but not summoned: %w", failed))
		}
		return err
	}
	say(out, "To bring it out:")
	for _, id := range ids {
		say(out, "  mochi summon %s", id)
	}
	return err
}

func (f *importFlags) rename(c *importer.Character, among int) {
	if f.id != "" && among == 1 {
		c.ID = f.id
	} else if f.id != "" {
		c.ID = f.id + "-" + c.ID
	}
}

// importPath installs the characters of one source, and reports on them. prepare may change each one first.
func importPath(cmd *cobra.Command, path string, options importer.Options, replace bool, prepare func(c *importer.Character, among int)) (ids []string, err error) {
	source, err := importer.Open(path, options)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	library := assets.NewLibrary()
	var characters []*importer.Character
	replaced, err := install(cmd, library, func(ctx context.Context) iter.Seq2[assets.Bundle, error] {
		return func(yield func(assets.Bundle, error) bool) {
			line := newProgress(cmd.ErrOrStderr(), source.Len())
			defer line.clear()
			for c, err := range source.Characters(ctx, line.show) {
				if err != nil {
					yield(assets.Bundle{}, err)
					return
				}
				prepare(c, source.Len())
				if dir := filepath.Join(library.Dirs()[0], c.ID); path != "-" && overlaps(path, dir) {
					err = fmt.Errorf("installing to %s would replace the files to import; move them elsewhere, or choose another id with --id", dir)
				}
				if !yield(c.Bundle, err) {
					return
				}
				c.Files, characters = nil, append(characters, c) // only the account is kept
			}
		}
	}, replace)
	if errors.Is(err, assets.ErrExists) {
		return nil, fmt.Errorf("%w; replace it with --force, or choose another id with --id", err)
	} else if err != nil {
		return nil, err
	}

	out := cmd.OutOrStdout()
	for _, character := range characters {
		describe(out, character, filepath.Join(library.Dirs()[0], character.ID))
		ids = append(ids, character.ID)
	}
	for _, warning := range source.Warnings() {
		say(out, "warning: %s", warning)
	}
	for _, old := range replaced {
		say(out, "The earlier %s is kept in %s", old.ID, old.Path)
	}
	return ids, nil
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
	if c.Routines > 0 {
		say(out, "  routines:  %s, in routines.toml", count(c.Routines, "routine"))
	}
	if len(c.Fallbacks) > 0 {
		say(out, "  missing:   %s (other clips are used instead)", strings.Join(c.Fallbacks, ", "))
	}
	for _, guess := range c.Guessed {
		say(out, "  guessed:   %s", guess)
	}
	for _, skipped := range c.Skipped {
		say(out, "  skipped:   %s", skipped)
	}
	for _, warning := range c.Warnings {
		say(out, "  warning:   %s", warning)
	}
	fmt.Fprintln(out)
}
