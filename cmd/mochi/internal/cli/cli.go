// Package cli is the command line: its commands, help, completions and exit status.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/cmd/mochi/internal/app"
	"mochi/cmd/mochi/internal/packcmd"
)

// The exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// The sections of the help.
const (
	groupCompanion = "companion"
	groupWork      = "work"
	groupProgram   = "program"
)

// Main runs the command that args name, and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	if calledAsHook(args) {
		hook(args[1:], os.Stdin)
		return exitDone
	}
	return execute(app.Run, args, stdout, stderr)
}

func execute(run func(app.Options) error, args []string, stdout, stderr io.Writer) int {
	root := rootCommand(run)
	root.SetArgs(shieldNegatives(args))
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SilenceErrors, root.SilenceUsage = true, true

	// No template is set anywhere: one would link text/template, and with it
	// every method of every type.
	root.AddGroup(
		&cobra.Group{ID: groupCompanion, Title: "Commands for the companions:"},
		&cobra.Group{ID: groupWork, Title: "Commands for builds and coding agents:"},
		&cobra.Group{ID: groupProgram, Title: "Commands for the program:"})
	addAll(root, groupCompanion, doCommand(), setCommand(), playCommand(), triggerCommand(),
		moveCommand(), goCommand(), ballCommand(), sizeCommand(), summonCommand(), dismissCommand())
	addAll(root, groupWork, runCommand(), workCommand(), hookCommand())
	addAll(root, groupProgram, statusCommand(), watchCommand())
	addAll(root, groupProgram, bareCommands()...)
	addAll(root, groupProgram, packcmd.New(), configCommand(), doctorCommand(), completionCommand(root))
	root.SetHelpCommand(helpCommand())
	root.InitDefaultHelpCmd()
	separateFailures(root)

	cmd, err := root.ExecuteC()
	if err == nil {
		return exitDone
	}
	if _, failed := errors.AsType[failure](err); failed {
		fmt.Fprintln(stderr, "mochi:", errorLine(err))
		return exitFailed
	}
	line := errorLine(err)
	if !strings.Contains(line, "; ") { // it names no remedy
		line += fmt.Sprintf(`; see "%s --help"`, cmd.CommandPath())
	}
	fmt.Fprintln(stderr, "mochi:", line)
	return exitUsage
}

// errorLine puts an error, or several joined ones, on one line of bounded length.
func errorLine(err error) string {
	const limit = 2000 // bytes; a long list of clips still fits
	text := strings.ReplaceAll(strings.TrimSpace(err.Error()), "\n", "; ")
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return plain.Text(text)
}

// failure is an error of a command that was used correctly.
type failure struct{ error }

// separateFailures marks the errors that come from running a command. Every
// other error is about its flags or arguments.
func separateFailures(cmd *cobra.Command) {
	if cmd.HasSubCommands() && cmd.Args == nil {
		cmd.Args = noUnknownCommand
		if !cmd.Runnable() { // cobra would not check its arguments
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			if err := run(cmd, args); err != nil {
				return failure{err}
			}
			return nil
		}
	}
	for _, child := range cmd.Commands() {
		separateFailures(child)
	}
}

func noUnknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	// The menu has Sleep and Walk beside Hide and Quit, so they are taken for commands.
	if !cmd.HasParent() && slices.Contains(behavior.Acts(), args[0]) {
		return fmt.Errorf(`unknown command %q; use "mochi do %s"`, args[0], args[0])
	}
	return fmt.Errorf("unknown command %.64q; use one of: %s", args[0], strings.Join(commandNames(cmd), ", "))
}

func commandNames(cmd *cobra.Command) (names []string) {
	for _, child := range cmd.Commands() {
		if child.IsAvailableCommand() {
			names = append(names, child.Name())
		}
	}
	return names
}

func addAll(root *cobra.Command, group string, commands ...*cobra.Command) {
	for _, cmd := range commands {
		cmd.GroupID = group
		root.AddCommand(cmd)
	}
}
