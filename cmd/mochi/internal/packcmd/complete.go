package packcmd

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"mochi/assets"
	"mochi/assets/plain"
)

// Completions gives the ids of the packs that keep accepts, described by their names.
func Completions(keep func(assets.Entry) bool) (ids []cobra.Completion) {
	for _, entry := range assets.NewLibrary().List() {
		if keep(entry) {
			ids = append(ids, cobra.CompletionWithDesc(entry.ID, plain.Text(entry.Name)))
		}
	}
	return ids
}

// completePacks offers Completions for the first argument.
func completePacks(directive cobra.ShellCompDirective, keep func(assets.Entry) bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return Completions(keep), directive
	}
}

func anyPack(assets.Entry) bool { return true }

func completeClips(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	pack, err := assets.NewLibrary().Open(args[0])
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return slices.Sorted(maps.Keys(pack.Species.Clips)), cobra.ShellCompDirectiveNoFileComp
}
