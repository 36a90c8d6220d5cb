package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"mochi/behavior/work"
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
	tell := func(status work.Status) {
		before, after := told, make(chan struct{})
		told = after
		go func() {
			defer close(after)
			<-before
			_ = tellWork(work.News{Key: fmt.Sprint("run:", os.Getpid()), Status: status, Process: os.Getpid(), Watched: true}, ownLineage())
		}()
		if status != work.Busy { // this process is about to stop or end
			briefly(func() { <-after })
		}
	}
	tell(work.Busy)
	end, err := job.Run(args, func(suspended bool) {
		if suspended {
			tell(work.Clear)
		} else {
			tell(work.Busy)
		}
	})
	if err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "mochi:", errorLine(err))
	}
	switch {
	case end.Succeeded():
		tell(work.Done)
	case end.Cancelled:
		tell(work.Clear)
	default:
		tell(work.Failed)
	}
	end.Repeat()
}
