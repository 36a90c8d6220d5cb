package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mochi/behavior/work"
	"mochi/portal/control"
)

// briefTime is how long a hook or a command of "mochi run" may be held up. With
// the start of the process it stays under half a second.
const briefTime = 350 * time.Millisecond

// briefly runs f, and leaves it behind if it takes too long.
func briefly(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	select {
	case <-done:
	case <-time.After(briefTime):
	}
}

func tellWork(news work.News, pid int) error {
	client, err := control.Dial()
	if err != nil {
		return err
	}
	defer client.Close()
	return client.TellWork(news, pid)
}

func workCommand() *cobra.Command {
	var news work.News
	var pid int32
	cmd := &cobra.Command{
		Use:   "work " + strings.Join(words(work.Statuses()), "|"),
		Short: "Say how a piece of work stands",
		Long: fmt.Sprintf(`Say how a piece of work stands.

  busy      it works too
  waiting   it waves, and waits for you; a click on it takes you to the work
  done      it cheers
  failed    it droops
  clear     it forgets the work

Without --pid, busy is forgotten after %v h and waiting after %v h.`, work.BusyExpiry.Hours(), work.WaitingExpiry.Hours()),
		Example: "  mochi work busy --key backup --pid $$\n  mochi work done --key backup",
		Args: cobra.MatchAll(exactly(1), func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("pid") && pid <= 0 {
				return fmt.Errorf("%d is no process id; give one such as the shell's $$", pid)
			}
			news.Status = work.Status(args[0])
			return news.Validate()
		}),
		ValidArgsFunction: byPosition([]cobra.CompletionFunc{completeWords(work.Statuses())}),
		RunE:              func(*cobra.Command, []string) error { return tellWork(news, int(pid)) },
	}
	cmd.Flags().StringVar(&news.Key, "key", "", "name the work `KEY`, to tell it from other work")
	cmd.Flags().Int32Var(&pid, "pid", 0, "clear the work when the process `PID` ends")
	for _, flag := range []string{"key", "pid"} {
		_ = cmd.RegisterFlagCompletionFunc(flag, cobra.NoFileCompletions) // fails only for an unknown flag
	}
	return cmd
}
