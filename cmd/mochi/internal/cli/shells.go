package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// completionCommand replaces cobra's, whose help is about macOS and PowerShell too.
func completionCommand(root *cobra.Command) *cobra.Command {
	const described = true
	scripts := map[string]func(io.Writer) error{
		"bash": func(w io.Writer) error { return root.GenBashCompletionV2(w, described) },
		"fish": func(w io.Writer) error { return root.GenFishCompletion(w, described) },
		"zsh":  root.GenZshCompletion,
	}
	shells := slices.Sorted(maps.Keys(scripts))
	return &cobra.Command{
		Use:   "completion " + strings.Join(shells, "|"),
		Short: "Print the completions for a shell",
		Long: `Print the completions for a shell. They include pack ids and clip names.

The packages and meson install them. Otherwise, add the line for your shell to
its start-up file.`,
		Example: `  source <(mochi completion bash)    # needs the package bash-completion
  source <(mochi completion zsh)     # after compinit
  mochi completion fish | source`,
		Args: cobra.MatchAll(exactly(1), func(_ *cobra.Command, args []string) error {
			if scripts[args[0]] == nil {
				return fmt.Errorf("unknown shell %.64q; use one of: %s", args[0], strings.Join(shells, ", "))
			}
			return nil
		}),
		ValidArgsFunction: byPosition([]cobra.CompletionFunc{completeWords(shells)}),
		RunE:              func(cmd *cobra.Command, args []string) error { return scripts[args[0]](cmd.OutOrStdout()) },
	}
}
