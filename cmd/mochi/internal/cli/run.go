package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"mochi/behavior/work"
	"mochi/cmd/mochi/internal/job"
)

func runCommand() *cobra.Command {
	news := work.News{Status: work.Busy}
	cmd := &cobra.Command{
		Use:   "run [--] COMMAND [ARGUMENT]...",
		Short: "Run a command, and let Mochi show its result",
		Long: `Run a command. Mochi works while the command runs. It cheers if the command
succeeds, and looks sad if the command fails.

The command keeps its terminal, streams, signals, job control and exit status.
It also runs when Mochi is not running. Ctrl-C does not count as a failure.`,
		Example: "  mochi run -- make test\n  mochi run sh -c 'make && make install'",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("too few arguments; usage: mochi run -- COMMAND [ARGUMENT]…")
			}
			return news.Validate()
		},
		Run: func(cmd *cobra.Command, args []string) { runBeside(news, args, cmd.ErrOrStderr()) },
	}
	cmd.Flags().StringVar(&news.Name, "name", "", "list the work as `NAME` (default: its folder's name)")
	_ = cmd.RegisterFlagCompletionFunc("name", cobra.NoFileCompletions) // fails only for an unknown flag
	cmd.Flags().SetInterspersed(false)
	return cmd
}

// runBeside never returns: the process becomes the command, or ends as the command did.
func runBeside(news work.News, args []string, stderr io.Writer) {
	news.Key, news.Process, news.Watched = fmt.Sprint("run:", os.Getpid()), os.Getpid(), true
	answer := make(chan bool, 1)
	briefly(func() { answer <- needsParent(news) })
	stays := len(answer) == 1 && <-answer
	run := job.Become
	if stays {
		run = job.Run
	}
	end, err := run(args)
	if err != nil {
		fmt.Fprintln(stderr, "mochi:", errorLine(err))
	}
	if stays {
		result := news
		result.Status = end.Work()
		briefly(func() { _ = tellWork(result, ownLineage()) })
	}
	end.Repeat()
}

// needsParent tells Mochi of the command. It reports whether Mochi has heard, and yet cannot find out the result.
func needsParent(news work.News) bool {
	followed := news
	followed.Command = true
	if tellWork(followed, ownLineage()) == nil {
		return !job.KernelTellsEnds()
	}
	return tellWork(news, ownLineage()) == nil // as from another PID namespace
}
