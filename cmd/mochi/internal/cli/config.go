package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"mochi/assets/plain"
	"mochi/cmd/mochi/internal/config"
)

func configCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "config", Short: "Check the config file", Example: "  mochi config check"}
	cmd.AddCommand(&cobra.Command{
		Use:   "check [FILE]",
		Short: "List the mistakes in a config file",
		Long: `List the mistakes in FILE, or in ~/.config/mochi/config.toml, one on each line.
The exit status is 1 if there is a mistake. Mochi does not have to be running.

` + config.KeyList(),
		Example: "  mochi config check\n  mochi config check ~/dotfiles/mochi/config.toml",
		Args:    cobra.MaximumNArgs(1),
		ValidArgsFunction: byPosition([]cobra.CompletionFunc{
			cobra.FixedCompletions([]string{"toml"}, cobra.ShellCompDirectiveFilterFileExt),
		}),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := append(args, config.File())[0]
			say := func(line string) { fmt.Fprintln(cmd.OutOrStdout(), plain.Text(line)) }
			if _, err := os.Lstat(path); os.IsNotExist(err) {
				if len(args) > 0 {
					return fmt.Errorf("%s does not exist", cmp.Or(path, `""`))
				}
				say(path + " does not exist, so the defaults apply.")
				return nil
			}
			mistakes, usable := config.Check(path)
			for _, mistake := range mistakes {
				say(mistake.Error())
			}
			switch {
			case !usable:
				return fmt.Errorf("all of %s is ignored until you fix it", path)
			case len(mistakes) > 0:
				return fmt.Errorf("%s has mistakes; Mochi uses the other settings in it", path)
			}
			say(path + " has no mistakes.")
			return nil
		},
	})
	return cmd
}
