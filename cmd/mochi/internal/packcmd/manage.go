package packcmd

import (
	"encoding/json"
	"fmt"
	"io"
	"os/signal"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"mochi/assets"
	"mochi/assets/plain"
)

func listCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the packs, broken ones too",
		Example: "  mochi pack list\n  mochi pack list --json | jq -r '.[].id'",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("pack list takes no arguments, but got %q", args[0])
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			packs := assets.NewLibrary().List()
			if asJSON {
				return listAsJSON(cmd.OutOrStdout(), packs)
			}
			defer mentionInstalled(cmd, packs)
			return listAsTable(cmd.OutOrStdout(), packs)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON array")
	return cmd
}

func listAsJSON(out io.Writer, entries []assets.Entry) error {
	type row struct {
		ID          string `json:"id"`
		Name        string `json:"name"`
		Description string `json:"description"`
		Path        string `json:"path,omitempty"`
		BuiltIn     bool   `json:"built_in"`
		Error       string `json:"error,omitempty"`
	}
	rows := make([]row, len(entries))
	for i, e := range entries {
		rows[i] = row{ID: e.ID, Name: e.Name, Description: e.Description, Path: e.Path, BuiltIn: e.BuiltIn}
		if e.Err != nil {
			rows[i].Error = e.Err.Error()
		}
	}
	return json.NewEncoder(out).Encode(rows)
}

// listAsTable puts the name last, since the width of other scripts is unknown.
func listAsTable(out io.Writer, entries []assets.Entry) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tWHERE\tNAME")
	for _, e := range entries {
		where, name := plain.Text(e.Path), e.Name
		if e.BuiltIn {
			where = "built in"
		}
		if e.Err != nil {
			name = fmt.Sprintf("%s (broken: %v)", name, e.Err)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", e.ID, where, name)
	}
	return table.Flush()
}

func removeCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "remove ID",
		Short:   "Remove one of your packs",
		Long:    "Remove one of your packs. Its files move to the folder .removed among your packs,\nso you can restore it. Its saved Bond is kept.",
		Example: "  mochi pack remove blob",
		Args:    oneArgument("the id of a pack"),
		ValidArgsFunction: completePacks(cobra.ShellCompDirectiveNoFileComp, func(e assets.Entry) bool {
			return filepath.Dir(e.Path) == assets.NewLibrary().Dirs()[0]
		}),
		RunE: func(cmd *cobra.Command, args []string) error {
			_, resume := signal.NotifyContext(cmd.Context(), stopSignals...)
			defer resume()
			library := assets.NewLibrary()
			kept, err := library.Remove(args[0])
			if err != nil {
				return err
			}
			say(cmd.OutOrStdout(), "Removed %s; its files are kept in %s", args[0], kept)
			say(cmd.OutOrStdout(), "To restore it:")
			say(cmd.OutOrStdout(), "  mv -T %s %s", plain.Word(kept), plain.Word(filepath.Join(library.Dirs()[0], strings.ToLower(args[0]))))
			return nil
		},
	}
}
