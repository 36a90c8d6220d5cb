package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mochi/behavior"
)

// shield is put before a negative number, which would else be read as a flag.
const shield = " "

func shieldNegatives(args []string) []string {
	shielded := append([]string{}, args...) // never nil, which makes cobra read os.Args
	if len(args) > 0 && args[0] == "run" {  // its arguments are another program's
		return shielded
	}
	if slices.Contains(args, string(behavior.MoveTo)) || slices.Contains(args, string(behavior.Resize)) {
		for i, arg := range args {
			if _, err := strconv.ParseFloat(arg, 64); err == nil && arg[0] == '-' {
				shielded[i] = shield + arg
			}
		}
	}
	return shielded
}

func wholeNumber(what, arg string) (int, error) {
	arg = strings.TrimPrefix(arg, shield)
	n, err := strconv.Atoi(arg)
	if errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%s %.32q is out of range", what, arg)
	}
	if err != nil {
		return 0, fmt.Errorf("%s %.32q is not a whole number; give logical pixels, such as 200", what, arg)
	}
	return n, nil
}

// exactly checks the number of arguments, and shows the usage if it is wrong.
func exactly(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		usage := cmd.Parent().CommandPath() + " " + cmd.Use
		if cmd.Flag("pet") != nil {
			usage += " [--pet ID]"
		}
		switch {
		case len(args) < n:
			return fmt.Errorf("too few arguments; usage: %s", usage)
		case len(args) > n:
			return fmt.Errorf("unexpected argument %.64q; usage: %s", strings.TrimPrefix(args[n], shield), usage)
		}
		return nil
	}
}

// checkPets refuses what can be no pack's id. An empty one, as from an unset
// variable, must not pass for "everybody".
func checkPets(pets []string) error {
	for _, pet := range pets {
		if pet == "" {
			return errors.New(`--pet needs the id of a pack; "mochi pack list" shows them`)
		}
		if err := (behavior.Command{Verb: behavior.Summon, ID: pet}).Validate(); err != nil {
			return err
		}
	}
	return nil
}
