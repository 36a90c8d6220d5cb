package cli

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/cmd/mochi/internal/app"
	"mochi/cmd/mochi/internal/version"
	"mochi/portal/control"
)

// A Mochi that holds the lock but is not on the bus is starting or quitting, or
// has no bus. A second start looks again this often before it assumes the last.
const (
	secondLooks = 30
	secondPause = 100 * time.Millisecond
)

func rootCommand(run func(app.Options) error) *cobra.Command {
	var options app.Options
	var showVersion bool
	cmd := &cobra.Command{
		Use:   "mochi",
		Short: "A pixel-art companion for your Wayland desktop",
		Long: `Mochi is a pixel-art companion for your Wayland desktop.

Run "mochi" with no command to start it. Click it, drag it, or right-click it
for its menu. The commands below control the Mochi that is running.`,
		Example: `  mochi                            start
  mochi --pet mochi --pet ember    start with two companions
  mochi do sleep                   send all companions to sleep
  mochi toggle                     hide, or show again`,
		PreRunE: func(*cobra.Command, []string) error { return checkPets(options.Pets) },
		RunE: func(cmd *cobra.Command, _ []string) error {
			if showVersion {
				_, err := fmt.Fprintln(cmd.OutOrStdout(), "mochi", version.String())
				return err
			}
			return start(run, options, cmd.OutOrStdout())
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&options.Pets, "pet", nil, "show the pack `ID` in this run; repeat it for more")
	flags.StringVar(&options.ConfigFile, "config", "", "read `FILE` in place of ~/.config/mochi/config.toml")
	flags.BoolVar(&options.Debug, "debug", false, "log what happens to stderr")
	flags.BoolVar(&showVersion, "version", false, "print the version")
	_ = cmd.RegisterFlagCompletionFunc("pet", completePacks) // fails only for an unknown flag
	_ = cmd.MarkFlagFilename("config", "toml")
	return cmd
}

// start runs the program, or hands over to the one that is running.
func start(run func(app.Options) error, options app.Options, out io.Writer) error {
	for look := 1; ; look++ {
		if err := run(options); !errors.Is(err, app.ErrAlreadyRunning) {
			return err
		}
		client, err := control.Dial()
		if errors.Is(err, control.ErrNotRunning) {
			if look < secondLooks {
				time.Sleep(secondPause)
				continue
			}
			err = errors.New(`that Mochi is not on this session bus; quit it from its menu and start it again`)
		}
		fmt.Fprintln(out, "Mochi is already running.")
		if options.Debug || options.ConfigFile != "" {
			fmt.Fprintln(out, `--config and --debug work only when Mochi starts; run "mochi quit" first.`)
		}
		if err == nil {
			defer client.Close()
			return summon(client, options.Pets, out)
		}
		if len(options.Pets) > 0 {
			return fmt.Errorf("cannot ask the running Mochi to summon %s: %w", options.Pets[0], err)
		}
		return nil
	}
}

func summon(client *control.Client, pets []string, out io.Writer) error {
	var refusals []error
	for _, pet := range pets {
		if err := client.Execute(behavior.Command{Verb: behavior.Summon, ID: pet}); err != nil {
			refusals = append(refusals, err)
		} else {
			fmt.Fprintf(out, "Summoned %s.\n", plain.Text(pet))
		}
	}
	return errors.Join(refusals...)
}
