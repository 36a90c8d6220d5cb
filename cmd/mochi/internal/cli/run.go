package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"mochi/behavior"
	"mochi/cmd/mochi/internal/job"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [--] COMMAND [ARGUMENT]...",
		Short: "Run a command, and work beside it",
		Long: `Run a command. Mochi works while it runs, and then cheers or droops.

The command keeps its terminal, streams, signals, job control and exit status,
and runs just the same with no Mochi. Ctrl-C is no failure.`,
		Example: "  mochi run -- make test\n  mochi run sh -c 'make && make install'",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("too few arguments; usage: mochi run -- COMMAND [ARGUMENT]…")
			}
			return nil
		},
		Run: runBeside,
	}
	cmd.Flags().SetInterspersed(false)
	return cmd
}

// runBeside never returns: the process ends as the command did.
func runBeside(cmd *cobra.Command, args []string) {
	told := make(chan struct{}) // closed when all the news so far is out
	close(told)
	tell := func(status behavior.WorkStatus) {
		before, after := told, make(chan struct{})
		told = after
		go func() {
			defer close(after)
			<-before
			_ = tellWork(behavior.News{Key: fmt.Sprint("run:", os.Getpid()), Status: status}, os.Getpid())
		}()
		if status != behavior.WorkBusy { // this process is about to stop or end
			briefly(func() { <-after })
		}
	}
	tell(behavior.WorkBusy)
	end, err := job.Run(args, func(suspended bool) {
		if suspended {
			tell(behavior.WorkClear)
		} else {
			tell(behavior.WorkBusy)
		}
	})
	if err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "mochi:", errorLine(err))
	}
	switch {
	case end.Succeeded():
		tell(behavior.WorkDone)
	case end.Cancelled:
		tell(behavior.WorkClear)
	default:
		tell(behavior.WorkFailed)
	}
	end.Repeat()
}
