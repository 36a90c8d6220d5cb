package cli

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mochi/assets"
	"mochi/assets/plain"
	"mochi/cmd/mochi/internal/packcmd"
)

// completionPatience is how long the Tab key waits for the running Mochi.
const completionPatience = time.Second

const noFiles = cobra.ShellCompDirectiveNoFileComp

func byPosition(arguments []cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
		if len(args) >= len(arguments) {
			return nil, noFiles
		}
		return arguments[len(args)](cmd, args, prefix)
	}
}

func words[S ~string](names []S) []string {
	plain := make([]string, len(names))
	for i, name := range names {
		plain[i] = string(name)
	}
	return plain
}

func completeWords[S ~string](names []S) cobra.CompletionFunc {
	return cobra.FixedCompletions(words(names), noFiles|cobra.ShellCompDirectiveKeepOrder)
}

// completePacks offers the packs that can be summoned.
func completePacks(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return packcmd.Completions(func(entry assets.Entry) bool { return entry.Err == nil }), noFiles
}

// completeCompanions offers who is out, or else every pack.
func completeCompanions(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	if out := whoIsOut(); len(out) > 0 {
		return out, noFiles
	}
	return completePacks(cmd, args, prefix)
}

// completeClips offers the clips and routines of each --pet, or else of who is out.
func completeClips(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	ids := chosenPets(cmd)
	if len(ids) == 0 {
		ids = whoIsOut()
	}
	if len(ids) == 0 {
		ids = []string{assets.DefaultPack}
	}
	library := assets.NewLibrary()
	var clips []string
	for _, id := range ids {
		id, _, _ = strings.Cut(id, ":") // one of several of a kind
		if pack, err := library.Open(id); err == nil {
			clips = slices.AppendSeq(clips, maps.Keys(pack.Species.Clips))
			clips = append(clips, pack.Species.Routines.Visible()...)
		}
	}
	slices.Sort(clips)
	return slices.Compact(clips), noFiles
}

func whoIsOut() []string {
	answer := make(chan []string, 1)
	go func() {
		report, _ := fetchReport() // empty on failure
		var ids []string
		for _, status := range report.Companions {
			ids = append(ids, plain.Text(status.ID))
		}
		answer <- ids
	}()
	select {
	case ids := <-answer:
		return ids
	case <-time.After(completionPatience):
		return nil
	}
}
