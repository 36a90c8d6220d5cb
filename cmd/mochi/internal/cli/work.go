package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"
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

func workCommand() *cobra.Command {
	news := work.News{Watched: true}
	var pid int32
	cmd := &cobra.Command{
		Use:   "work " + strings.Join(words(work.Statuses()), "|"),
		Short: "Report the status of your work, list the work, or go to it",
		Long: fmt.Sprintf(`Tell Mochi the status of some work, such as a build or a backup.

  busy      Mochi works too
  waiting   Mochi waves at you; click it to go to the work
  done      Mochi cheers, and shows a mark until you see the work's window
  failed    Mochi looks sad, and shows a mark in the same way
  clear     Mochi forgets the work

Without --pid, Mochi forgets busy work after %v h, and waiting work after %v h.`, work.BusyExpiry.Hours(), work.WaitingExpiry.Hours()),
		Example: "  mochi work busy --key backup --pid $$\n  mochi work done --key backup\n  mochi work go",
		Args: cobra.MatchAll(exactly(1), func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("pid") && pid <= 0 {
				return fmt.Errorf("%d is not a process id; for the shell's own, use $$", pid)
			}
			news.Status, news.Process = work.Status(args[0]), int(pid)
			return news.Validate()
		}),
		ValidArgsFunction: byPosition([]cobra.CompletionFunc{completeWords(work.Statuses())}),
		RunE:              func(*cobra.Command, []string) error { return tellWork(news, ownLineage()) },
	}
	cmd.Flags().StringVar(&news.Key, "key", "", "use `KEY` to keep this work separate from other work")
	cmd.Flags().StringVar(&news.Name, "name", "", "list the work as `NAME` (default: its folder's name)")
	cmd.Flags().Int32Var(&pid, "pid", 0, "clear the work when the process `PID` ends")
	for _, flag := range []string{"key", "name", "pid"} {
		_ = cmd.RegisterFlagCompletionFunc(flag, cobra.NoFileCompletions) // fails only for an unknown flag
	}
	cmd.AddCommand(workGoCommand(), workListCommand())
	return cmd
}

func workGoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "go",
		Short: "Go to the work that needs you most",
		Long: `Focus the window of the work that needs you most. The longest wait comes first,
then failed work, then finished work. In tmux and kitty, Mochi also selects the
pane. The exit status is 1 if there is nowhere to go.`,
		Example:           "  mochi work go",
		Args:              exactly(0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			client, err := control.Dial()
			if err != nil {
				return err
			}
			defer client.Close()
			return client.GoToWork()
		},
	}
}

func workListCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "list",
		Short:             "List the work, the most urgent first",
		Example:           "  mochi work list\n  mochi work list --json | jq -r '.[].name'",
		Args:              exactly(0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report, err := fetchReport()
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(append([]work.Source{}, report.Sources...))
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, s := range report.Sources {
				fmt.Fprintf(table, "%s\t%v\t%s\n", cell(string(s.Work)), time.Duration(s.Seconds)*time.Second, cell(s.Name))
			}
			return table.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array of objects with name, work and seconds")
	return cmd
}
