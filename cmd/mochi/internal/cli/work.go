package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"mochi/behavior"
	"mochi/portal/control"
)

func workCommand() *cobra.Command {
	var news behavior.News
	var pid int32
	cmd := &cobra.Command{
		Use:     "work " + strings.Join(words(behavior.WorkStatuses()), "|"),
		Short:   "Say how a piece of work stands",
		Example: "  mochi work busy --key backup --pid $$\n  mochi work done --key backup",
		Args: cobra.MatchAll(exactly(1), func(_ *cobra.Command, args []string) error {
			news.Status = behavior.WorkStatus(args[0])
			return news.Validate()
		}),
		ValidArgsFunction: byPosition([]cobra.CompletionFunc{completeWords(behavior.WorkStatuses())}),
		RunE: func(*cobra.Command, []string) error {
			client, err := control.Dial()
			if err != nil {
				return err
			}
			defer client.Close()
			return client.TellWork(news, int(pid))
		},
	}
	cmd.Flags().StringVar(&news.Key, "key", "", "name the work `KEY`, to tell it from other work")
	cmd.Flags().Int32Var(&pid, "pid", 0, "clear the work when the process `PID` ends")
	return cmd
}
