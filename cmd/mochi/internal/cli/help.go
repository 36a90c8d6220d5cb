package cli

import "github.com/spf13/cobra"

// helpCommand replaces cobra's, for which an unknown command is no error.
func helpCommand() *cobra.Command {
	var topic *cobra.Command
	return &cobra.Command{
		Use:     "help [COMMAND]",
		Short:   "Explain a command",
		Example: "  mochi help move\n  mochi help pack import",
		GroupID: groupProgram,
		Args: func(cmd *cobra.Command, args []string) (err error) {
			if topic, args, err = cmd.Root().Find(args); err != nil || !topic.HasSubCommands() {
				return err
			}
			return noUnknownCommand(topic, args)
		},
		ValidArgsFunction: func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			parent, _, _ := cmd.Root().Find(args)
			return commandNames(parent), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(*cobra.Command, []string) error {
			topic.InitDefaultHelpFlag()
			return topic.Help()
		},
	}
}
