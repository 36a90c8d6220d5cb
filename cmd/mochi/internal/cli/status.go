package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/behavior/work"
	"mochi/cmd/mochi/internal/doctor"
	"mochi/portal/control"
)

func statusCommand() *cobra.Command {
	var asJSON, forWaybar, following bool
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show where the companions are and what they do",
		Long: `Show where the companions are, what they do, and the status of your work.

With --follow, the command prints the status again at every change. It keeps
running while Mochi is stopped. It ends when nothing reads its output.`,
		Example: `  mochi status
  mochi status --json | jq -r '.companions[0].state'
  mochi status --follow --json | jq --unbuffered -r .work
  mochi status --follow --waybar`,
		Args:              exactly(0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			out := cmd.OutOrStdout()
			switch {
			case following && asJSON:
				return follow(cmd.Context(), out, jsonForm)
			case following && forWaybar:
				return follow(cmd.Context(), out, waybarForm)
			case following:
				return follow(cmd.Context(), out, tableForm)
			}
			report, err := fetchReport()
			switch {
			case err != nil:
				return err
			case asJSON:
				return json.NewEncoder(out).Encode(report)
			case forWaybar:
				return waybarForm(out, &report)
			}
			return printReport(out, report)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON object on one line")
	cmd.Flags().BoolVar(&forWaybar, "waybar", false, "print a line for a custom module of Waybar")
	cmd.Flags().BoolVar(&following, "follow", false, "print it again at every change")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if asJSON && forWaybar {
			return errors.New("--json and --waybar cannot be used together; give one of them")
		}
		return nil
	}
	return cmd
}

func fetchReport() (control.Report, error) {
	client, err := control.Dial()
	if err != nil {
		return control.Report{}, err
	}
	defer client.Close()
	return client.Report()
}

func printReport(out io.Writer, report control.Report) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if len(report.Companions) == 0 {
		fmt.Fprintln(table, `Nobody is out; bring a companion with "mochi summon mochi".`)
	} else {
		fmt.Fprintln(table, "PET\tSTATE\tCLIP\tPOSITION\tOUTPUT\tSIZE\tBOND\tNOTES")
	}
	for _, s := range report.Companions {
		fmt.Fprintf(table, "%s\t%s\t%s\t%d,%d\t%s\t%d\t%d\t%s\n",
			cell(s.ID), cell(string(s.State)), cell(s.Clip), s.X, s.Y, cell(s.Output), s.Size, s.Bond, cell(notes(s)))
	}
	if report.Work != work.None {
		fmt.Fprintf(table, "Work: %s.\n", cell(string(report.Work)))
	}
	if ball := report.Ball; ball != nil {
		fmt.Fprintf(table, "The ball is at %d,%d.\n", ball.X, ball.Y)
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
	return plain.Text(text)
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
	note(s.On != "", "on "+s.On)
	note(s.Tucked, "tucked")
	note(s.Mark != "", "mark "+string(s.Mark))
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

	lines := json.NewEncoder(out)
	return whileRead(ctx, out, func(ctx context.Context) error {
		return client.Watch(ctx, func(status behavior.Status) error { return lines.Encode(status) })
	})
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
