package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"mochi/cmd/mochi/internal/agent"
	"mochi/cmd/mochi/internal/connect"
	"mochi/portal/process"
)

// calledAsHook tells an agent's call from a person's. An agent would take
// output for instructions, and exit status 2 for a veto, so it gets neither.
func calledAsHook(args []string) bool {
	byPerson := func(arg string) bool {
		return slices.Contains([]string{"--install", "--remove", "--print", "--help", "-h"}, arg)
	}
	if len(args) == 0 || args[0] != "hook" || slices.ContainsFunc(args, byPerson) {
		return false
	}
	_, err := unix.IoctlGetTermios(unix.Stdin, unix.TCGETS)
	return err != nil
}

func hook(args []string, input io.Reader) {
	briefly(func() {
		if from, known := agent.Find(strings.Join(args, " ")); known {
			if news, ok := from.Read(input); ok {
				var lineage []process.Process
				news.Process, lineage = from.Locate(ownLineage())
				_ = tellWork(news, lineage)
			}
		}
		_, _ = io.Copy(io.Discard, input) // or the agent's write would fail
	})
}

func hookCommand() *cobra.Command {
	var names []string
	for _, a := range agent.All() {
		names = append(names, a.Name)
	}
	var chosen agent.Agent
	var install, remove, printSettings bool
	cmd := &cobra.Command{
		Use:   "hook " + strings.Join(names, "|"),
		Short: "Connect a coding agent to Mochi",
		Long: `Connect a coding agent, so that Mochi shows its work. --install adds Mochi's
plugin to the agent. "mochi doctor" says which agents are connected.

The plugin itself runs this command with no flag. The command then reads one
event on stdin and prints nothing. It always exits with 0 within half a second.`,
		Example: "  mochi hook claude --install\n  mochi hook codex --remove",
		Args: cobra.MatchAll(exactly(1), func(cmd *cobra.Command, args []string) error {
			var known bool
			if chosen, known = agent.Find(args[0]); !known {
				return fmt.Errorf("unknown agent %.64q; use one of: %s", args[0], strings.Join(names, ", "))
			}
			if cmd.Flags().NFlag() != 1 || !install && !remove && !printSettings {
				return errors.New("give one of --install, --remove and --print; only an agent runs this command with no flag")
			}
			return nil
		}),
		ValidArgsFunction: byPosition([]cobra.CompletionFunc{completeWords(names)}),
		RunE: func(cmd *cobra.Command, _ []string) error {
			plugin, out := connect.For(chosen, connect.Program()), cmd.OutOrStdout()
			switch {
			case install:
				return plugin.Install(out)
			case remove:
				return plugin.Remove(out)
			}
			_, err := io.WriteString(out, plugin.Settings)
			return err
		},
	}
	cmd.Flags().BoolVar(&install, "install", false, "connect the agent, or update its plugin")
	cmd.Flags().BoolVar(&remove, "remove", false, "undo --install")
	cmd.Flags().BoolVar(&printSettings, "print", false, "print the settings, to paste them yourself")
	return cmd
}
