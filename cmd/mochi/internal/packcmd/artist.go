package packcmd

import (
	"bytes"
	"cmp"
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
	"mochi/assets/studio"
)

func newCommand() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:   "new ID",
		Short: "Make a working pack to paint over",
		Long: "Make a pack with one picture to paint over, and a pack.toml that shows what to add\n" +
			"next. The pack is installed at once. Mochi reloads it each time you save a file.",
		Example: "  mochi pack new blob\n  mochi pack new blue-flame --from ember",
		Args: cobra.MatchAll(oneArgument("an id for the pack"), func(_ *cobra.Command, args []string) error {
			return assets.CheckID(args[0])
		}),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, args []string) error { return runNew(cmd, args[0], from) },
	}
	cmd.Flags().StringVar(&from, "from", "", "copy all the clips, moves and licence files of this `PACK` instead")
	_ = cmd.RegisterFlagCompletionFunc("from", func(cmd *cobra.Command, _ []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return completePacks(cobra.ShellCompDirectiveNoFileComp, anyPack)(cmd, nil, prefix)
	})
	return cmd
}

func newPack(id, from string) (assets.Bundle, error) {
	if from == "" {
		return studio.Starter(id)
	}
	model, err := findPack(from)
	if err != nil {
		return assets.Bundle{}, err
	}
	return studio.Copy(id, model)
}

func runNew(cmd *cobra.Command, id, from string) error {
	bundle, err := newPack(id, from)
	if err != nil {
		return err
	}
	one := func(context.Context) iter.Seq2[assets.Bundle, error] { return assets.Bundles(bundle) }
	library := assets.NewLibrary()
	if _, err := install(cmd, library, one, false); errors.Is(err, assets.ErrExists) {
		return fmt.Errorf("%w; choose another id", err)
	} else if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	say(out, "Created %s", filepath.Join(library.Dirs()[0], id))
	say(out, "Bring it out, then paint over idle.png; pack.toml says what to add next:")
	say(out, "  mochi summon %s", id)
	say(out, "  mochi pack check %s", id)
	return nil
}

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check PATH",
		Short: "Find the faults in a pack",
		Long: "List the errors and warnings of a pack. Give the pack's folder or its id.\n" +
			"An error stops the pack from working, and makes the exit status 1. A warning is\n" +
			"about a smaller flaw, such as a background that was not erased.",
		Example:           "  mochi pack check ./blob\n  mochi pack check ember",
		Args:              oneArgument("a pack's folder or id"),
		ValidArgsFunction: completePacks(cobra.ShellCompDirectiveDefault, anyPack),
		RunE: func(cmd *cobra.Command, args []string) error {
			pack, err := findPack(args[0])
			if err != nil {
				return err
			}
			report, out := studio.Check(pack), cmd.OutOrStdout()
			for _, line := range report.Errors {
				say(out, "error: %s", line)
			}
			for _, line := range report.Warnings {
				say(out, "warning: %s", line)
			}
			if len(report.Errors) > 0 {
				return fmt.Errorf("pack %s has %s; fix this first: %s", pack.ID, count(len(report.Errors), "error"), report.Errors[0])
			}
			verdict := "no faults"
			if len(report.Warnings) > 0 {
				verdict = count(len(report.Warnings), "warning")
			}
			say(out, "%s is ok: %s, %s, %s", pack.ID, count(report.Clips, "clip"), count(report.Moves, "move"), verdict)
			return nil
		},
	}
}

func previewCommand() *cobra.Command {
	var output string
	var clips []string
	var write func(io.Writer, assets.Entry, []string) error
	cmd := &cobra.Command{
		Use:   "preview ID-or-PATH -o FILE",
		Short: "Draw a pack's frames as one picture (.png) or an animation (.gif)",
		Example: "  mochi pack preview ember -o ember.png\n" +
			"  mochi pack preview ./blob -o walk.gif --clip walk",
		Args: cobra.MatchAll(oneArgument("a pack's id or folder"), func(*cobra.Command, []string) error {
			switch strings.ToLower(filepath.Ext(output)) {
			case ".png":
				write = studio.WriteSheet
			case ".gif":
				write = studio.WriteAnimation
			default:
				return errors.New("pack preview needs -o FILE; end it in .png for one picture, or .gif for an animation")
			}
			return nil
		}),
		ValidArgsFunction: completePacks(cobra.ShellCompDirectiveDefault, anyPack),
		RunE: func(cmd *cobra.Command, args []string) error {
			pack, err := findPack(args[0])
			if err != nil {
				return err
			}
			if studio.Uses(pack, output) {
				return fmt.Errorf("%s is one of the pack's own images; choose another name", output)
			}
			var encoded bytes.Buffer // so that a failure leaves an earlier preview alone
			if err := write(&encoded, pack, clips); err != nil {
				return err
			}
			if err := os.WriteFile(output, encoded.Bytes(), 0o644); err != nil {
				return fmt.Errorf("cannot write %s: %w", output, cmp.Or(errors.Unwrap(err), err))
			}
			say(cmd.OutOrStdout(), "Wrote %s", output)
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write, ending in .png or .gif")
	cmd.Flags().StringSliceVar(&clips, "clip", nil, "show only this `CLIP`; may be repeated")
	_ = cmd.MarkFlagFilename("output", "png", "gif")
	_ = cmd.RegisterFlagCompletionFunc("clip", completeClips)
	return cmd
}
