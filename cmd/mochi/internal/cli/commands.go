package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"mochi/behavior"
	"mochi/behavior/species"
	"mochi/portal/control"
)

// remote makes cmd send the command that parse builds from its arguments, to
// each --pet if cmd has that flag. There is one completer for each argument.
func remote(cmd *cobra.Command, parse func(args []string) (behavior.Command, error), arguments ...cobra.CompletionFunc) *cobra.Command {
	var command behavior.Command
	cmd.ValidArgsFunction = byPosition(arguments)
	cmd.Args = cobra.MatchAll(exactly(len(arguments)), func(cmd *cobra.Command, args []string) (err error) {
		if command, err = parse(args); err != nil {
			return err
		}
		return cmp.Or(command.Validate(), checkPets(chosenPets(cmd)))
	})
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		client, err := control.Dial()
		if err != nil {
			return err
		}
		defer client.Close()
		pets := chosenPets(cmd)
		if len(pets) == 0 {
			return client.Execute(command)
		}
		var refusals []error
		for _, command.ID = range pets {
			refusals = append(refusals, client.Execute(command))
		}
		return errors.Join(refusals...)
	}
	return cmd
}

// forPets gives cmd the --pet flag.
func forPets(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringArray("pet", nil, "only the companion `ID`; repeat it for more (default: all)")
	_ = cmd.RegisterFlagCompletionFunc("pet", completeCompanions) // fails only for an unknown flag
	return cmd
}

func chosenPets(cmd *cobra.Command) []string {
	if flag := cmd.Flag("pet"); flag != nil {
		// GetStringArray would lose an empty id.
		return flag.Value.(interface{ GetSlice() []string }).GetSlice()
	}
	return nil
}

// named parses a command whose one argument is its Name.
func named(verb behavior.Verb) func([]string) (behavior.Command, error) {
	return func(args []string) (behavior.Command, error) {
		return behavior.Command{Verb: verb, Name: args[0]}, nil
	}
}

// ofPack parses a command whose one argument is its Pet.
func ofPack(verb behavior.Verb) func([]string) (behavior.Command, error) {
	return func(args []string) (behavior.Command, error) {
		return behavior.Command{Verb: verb, ID: args[0]}, nil
	}
}

func doCommand() *cobra.Command {
	return remote(forPets(&cobra.Command{
		Use:   "do " + strings.Join(behavior.Acts(), "|"),
		Short: "Walk, sleep, wake, emote, use the computer, or reset the position",
		Long: `Tell the companions to do one of these things. The menu has them too.

  walk       take a short walk
  sleep      fall asleep
  wake       wake up
  emote      play an emote
  computer   type on a little computer for a few seconds
  reset      go back to the home in the config`,
		Example: "  mochi do sleep\n  mochi do emote --pet ember",
	}), named(behavior.Do), completeWords(behavior.Acts()))
}

func setCommand() *cobra.Command {
	return remote(forPets(&cobra.Command{
		Use:   "set " + strings.Join(behavior.Options(), "|") + " VALUE",
		Short: "Switch gravity, stay-put, click-through or sound",
		Long: `Switch an option. Mochi remembers it until you change it here or in the config.

  gravity         the companion falls, and sits on windows
  stay-put        the companion does not walk away
  click-through   clicks go to the window beneath the companion; turn this
                  off with this command or from the tray

These three take on, off or toggle. Sound is set for all companions together:

  sound off       no sound
  sound work      a chime when work waits, is done or has failed
  sound all       also soft sounds when you play with a companion`,
		Example: "  mochi set gravity on --pet mochi\n  mochi set click-through toggle\n  mochi set sound work",
	}), func(args []string) (behavior.Command, error) {
		return behavior.Command{Verb: behavior.Set, Name: args[0], Switch: behavior.Switch(args[1])}, nil
	}, completeWords(behavior.Options()), func(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
		return completeWords(behavior.Values(args[0]))(cmd, args, prefix)
	})
}

func playCommand() *cobra.Command {
	return remote(forPets(&cobra.Command{
		Use:     "play CLIP",
		Short:   "Play one clip, or start a routine",
		Long:    "Play one clip (an animation) or routine of a companion's pack.\nIf the name is wrong, Mochi suggests names from the pack.",
		Example: "  mochi play wave\n  mochi play spin --pet ember",
	}), named(behavior.Play), completeClips)
}

func triggerCommand() *cobra.Command {
	return remote(forPets(&cobra.Command{
		Use:   "trigger TRIGGER",
		Short: "Make a companion react to an event, such as a click",
		Long: "Make a companion react as if an event had happened. Such an event is called a\ntrigger. The companion's pack chooses the reaction.\n\nThe triggers:\n  " +
			strings.Join(words(species.Triggers()), "\n  "),
		Example: "  mochi trigger double_click\n  mochi trigger scroll --pet ember",
	}), named(behavior.Fire), completeWords(species.Triggers()))
}

func moveCommand() *cobra.Command {
	return remote(forPets(&cobra.Command{
		Use:   "move X Y",
		Short: "Put a companion at a position",
		Long: `Put a companion's feet exactly at X, Y, and make that its home.

X and Y are logical pixels in the layout of all outputs, as "mochi status"
shows them. They may be negative. The companion always stays on screen.`,
		Example: "  mochi move 960 540\n  mochi move -100 200 --pet ember",
	}), func(args []string) (c behavior.Command, err error) {
		c.Verb = behavior.MoveTo
		if c.X, err = wholeNumber("X", args[0]); err == nil {
			c.Y, err = wholeNumber("Y", args[1])
		}
		return c, err
	}, cobra.NoFileCompletions, cobra.NoFileCompletions)
}

func sizeCommand() *cobra.Command {
	return remote(forPets(&cobra.Command{
		Use:   "size PX",
		Short: "Resize a companion",
		Long: fmt.Sprintf(`Set a companion's height, from %d to %d logical pixels. The
default is %d. Mochi may round the size, so that pixel art stays crisp.`,
			behavior.MinSize, behavior.MaxSize, behavior.DefaultSize),
		Example: "  mochi size 192\n  mochi size 64 --pet ember",
	}), func(args []string) (behavior.Command, error) {
		size, err := wholeNumber("size", args[0])
		return behavior.Command{Verb: behavior.Resize, Size: size}, err
	}, completeWords([]string{"64", "128", "192", "256", "320", "384"}))
}

func goCommand() *cobra.Command {
	return remote(forPets(&cobra.Command{
		Use:   "go " + strings.Join(behavior.Goals(), "|"),
		Short: "Send a companion to an edge of the screen, or home",
		Long: `Send a companion to one of these places. It walks, climbs or jumps there.

  floor         the bottom of the screen
  left, right   the screen's sides
  ceiling       beneath the top bar, or the top of the screen
  bar           into the bar
  home          the place where the companion lives`,
		Example: "  mochi go ceiling\n  mochi go home --pet ember",
	}), named(behavior.Go), completeWords(behavior.Goals()))
}

func ballCommand() *cobra.Command {
	cmd := remote(&cobra.Command{
		Use:   "ball [" + strings.Join(words(behavior.Switches()), "|") + "]",
		Short: "Bring out the ball, or put it away",
		Long: `Bring out the ball, or put it away. With no argument, the ball comes out.

Drag the ball and throw it. A companion brings it back. After a minute with no
throw, the ball is put away.`,
		Example: "  mochi ball\n  mochi ball off",
	}, func(args []string) (behavior.Command, error) {
		return behavior.Command{Verb: behavior.Ball, Switch: behavior.Switch(args[0])}, nil
	}, completeWords(behavior.Switches()))
	parse := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			args = []string{string(behavior.On)}
		}
		return parse(cmd, args)
	}
	return cmd
}

func summonCommand() *cobra.Command {
	var another bool
	cmd := &cobra.Command{
		Use:     "summon ID",
		Short:   "Bring a companion out",
		Long:    `Bring a companion out. "mochi pack list" shows the ids.`,
		Example: "  mochi summon ember\n  mochi summon ember --another    # ember:2",
	}
	cmd.Flags().BoolVar(&another, "another", false, "bring out one more companion of the same pack")
	return remote(cmd, func(args []string) (behavior.Command, error) {
		return behavior.Command{Verb: behavior.Summon, ID: args[0], Another: another}, nil
	}, completePacks)
}

func dismissCommand() *cobra.Command {
	return remote(&cobra.Command{
		Use:     "dismiss ID",
		Short:   "Send a companion away",
		Long:    "Send a companion away. Mochi remembers its place and its Bond.",
		Example: "  mochi dismiss ember",
	}, ofPack(behavior.Dismiss), completeCompanions)
}

// bareCommands are the ones without arguments.
func bareCommands() []*cobra.Command {
	bare := func(verb behavior.Verb, short, example string) *cobra.Command {
		return remote(&cobra.Command{Use: string(verb), Short: short, Example: "  " + example},
			func([]string) (behavior.Command, error) { return behavior.Command{Verb: verb}, nil })
	}
	return []*cobra.Command{
		bare(behavior.Hide, "Hide all companions", "mochi hide"),
		bare(behavior.Show, "Show all companions again", "mochi show"),
		bare(behavior.Toggle, "Hide all companions, or show them if they are hidden", "mochi toggle"),
		bare(behavior.Quit, "Say goodbye and exit", "mochi quit\n  mochi quit && mochi --debug"),
	}
}
