package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"mochi/behavior"
	"mochi/cmd/mochi/internal/doctor"
	"mochi/cmd/mochi/internal/terminal"
	"mochi/portal/control"
)

func statusCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "status",
		Short:             "Show who is out, where, and doing what",
		Example:           "  mochi status\n  mochi status --json | jq -r '.companions[0].state'",
		Args:              exactly(0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report, err := fetchReport()
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(report)
			}
			return printReport(cmd.OutOrStdout(), report)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func fetchReport() (behavior.Report, error) {
	client, err := control.Dial()
	if err != nil {
		return behavior.Report{}, err
	}
	defer client.Close()
	return client.Report()
}

func printReport(out io.Writer, report behavior.Report) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if len(report.Companions) == 0 {
		fmt.Fprintln(table, `Nobody is out; "mochi summon mochi" changes that.`)
	} else {
		fmt.Fprintln(table, "PET\tSTATE\tCLIP\tPOSITION\tOUTPUT\tSIZE\tBOND\tON\tNOTES")
	}
	for _, s := range report.Companions {
		fmt.Fprintf(table, "%s\t%s\t%s\t%d,%d\t%s\t%d\t%d\t%s\t%s\n",
			cell(s.ID), cell(string(s.State)), cell(s.Clip), s.X, s.Y, cell(s.Output), s.Size, s.Bond, cell(s.On), cell(notes(s)))
	}
	if report.Work != behavior.WorkNone {
		fmt.Fprintf(table, "Work: %s.\n", cell(string(report.Work)))
	}
	if report.Hidden {
		fmt.Fprintln(table, `Hidden; "mochi show" brings everybody back.`)
	}
	return table.Flush()
}

// cell never leaves a column empty, so that awk finds the next one.
func cell(text string) string {
	if text == "" {
		return "-"
	}
	return terminal.Line(text)
}

func notes(s behavior.Status) string {
	var names []string
	note := func(on bool, name string) {
		if on {
			names = append(names, name)
		}
	}
	note(s.Gravity, behavior.OptionGravity)
	note(s.StayPut, behavior.OptionStayPut)
	note(s.ClickThrough, behavior.OptionClickThrough)
	note(s.Perched, "perched")
	note(s.Paused, "paused")
	note(s.Tucked, "tucked")
	note(s.Routine != "", "routine "+s.Routine)
	return strings.Join(names, ", ")
}

func watchCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "watch",
		Short: "Print a JSON line for every change of state or clip",
		Long: `Print a JSON line for each companion, and then one for every change of state or
clip. It ends when Mochi quits, or when nothing reads its output any more.`,
		Example:           "  mochi watch\n  mochi watch | jq --unbuffered -r '.id + \" is \" + .state'",
		Args:              exactly(0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return watch(cmd.Context(), cmd.OutOrStdout()) },
	}
}

func watch(ctx context.Context, out io.Writer) error {
	client, err := control.Dial()
	if err != nil {
		return err
	}
	defer client.Close()

	signal.Ignore(unix.SIGPIPE) // so that a write fails, and does not kill
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if file, ok := out.(*os.File); ok {
		// A sleeping creature gives nothing to write, and "watch | head -1" must still end.
		go cancelOnHangUp(int32(file.Fd()), cancel)
	}
	lines := json.NewEncoder(out)
	err = client.Watch(ctx, func(status behavior.Status) error { return lines.Encode(status) })
	if errors.Is(err, context.Canceled) || errors.Is(err, unix.EPIPE) {
		return nil
	}
	return err
}

func cancelOnHangUp(fd int32, cancel func()) {
	for {
		// With no events asked for, poll reports only errors and hang-ups.
		_, err := unix.Poll([]unix.PollFd{{Fd: fd}}, -1)
		if err == nil {
			cancel()
		}
		if !errors.Is(err, unix.EINTR) {
			return
		}
	}
}

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "doctor",
		Short:             "Say what this desktop offers, and what is missing",
		Example:           "  mochi doctor",
		Args:              exactly(0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return doctor.Run(cmd.OutOrStdout()) },
	}
}
