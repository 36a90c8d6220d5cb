package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"mochi/assets/plain"
	"mochi/cmd/mochi/internal/agent"
)

// calledAsHook tells an agent's call from a person's. An agent would take
// output for instructions, and exit status 2 for a veto, so it gets neither.
func calledAsHook(args []string) bool {
	if len(args) == 0 || args[0] != "hook" ||
		slices.ContainsFunc(args, func(arg string) bool { return arg == "--print" || arg == "--help" || arg == "-h" }) {
		return false
	}
	_, err := unix.IoctlGetTermios(unix.Stdin, unix.TCGETS)
	return err != nil
}

func hook(args []string, input io.Reader) {
	briefly(func() {
		if from, known := agent.Find(strings.Join(args, " ")); known {
			if news, ok := from.Read(input); ok {
				lineage := ownLineage()
				news.Process = from.Process(lineage)
				_ = tellWork(news, lineage)
			}
		}
		_, _ = io.Copy(io.Discard, input) // or the agent's write would fail
	})
}

func hookCommand() *cobra.Command {
	var names []string
	var files strings.Builder
	for _, a := range agent.All() {
		names = append(names, a.Name)
		fmt.Fprintf(&files, "\n  %-8s %s", a.Name, a.File)
	}
	var chosen agent.Agent
	var printSettings bool
	cmd := &cobra.Command{
		Use:   "hook " + strings.Join(names, "|"),
		Short: "Follow a coding agent, as its hook",
		Long: `Read one hook event of a coding agent on stdin, and tell Mochi how its work
stands. It prints nothing and exits 0 within half a second, whatever happens.
Only the event's kind and hashes of the session's ids are passed on.

--print gives the settings to add to the agent's file:
` + files.String(),
		Example: "  mochi hook claude --print\n  mochi hook codex --print",
		Args: cobra.MatchAll(exactly(1), func(_ *cobra.Command, args []string) error {
			var known bool
			if chosen, known = agent.Find(args[0]); !known {
				return fmt.Errorf("unknown agent %.64q; use one of: %s", args[0], strings.Join(names, ", "))
			}
			if !printSettings {
				return fmt.Errorf(`this reads an agent's event on stdin; "mochi hook %s --print" gives the settings for that`, args[0])
			}
			return nil
		}),
		ValidArgsFunction: byPosition([]cobra.CompletionFunc{completeWords(names)}),
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), chosen.Settings(ownCommand()))
			return err
		},
	}
	cmd.Flags().BoolVar(&printSettings, "print", false, "print the settings to paste")
	return cmd
}

// ownCommand is how a shell can start this program.
func ownCommand() string {
	if _, err := exec.LookPath("mochi"); err != nil {
		if path, err := os.Executable(); err == nil {
			return plain.Word(path)
		}
	}
	return "mochi"
}
