package config

import (
	"slices"
	"strings"
)

// unknownKey suggests the nearest of the keys that belong here or in a pet's
// table. For a word that is like none, a guess would mislead, so it lists them.
func unknownKey(word string, here, inTable []string) string {
	name, edits := nearest(word, slices.Concat(here, inTable))
	switch {
	case edits > max(1, min(2, len(word)/2)):
		return "unknown key; use one of: " + strings.Join(here, ", ")
	case !slices.Contains(here, name):
		name += ", in a [pet.ID] table"
	}
	return "unknown key; did you mean " + name + "?"
}

// nearest picks the known name that the word most likely stands for.
func nearest(word string, known []string) (best string, least int) {
	word = word[:min(len(word), 64)]
	for _, name := range known {
		cost := editDistance(word, name)
		if len(word) >= 4 && (strings.Contains(name, word) || strings.Contains(word, name)) {
			cost = min(cost, 2) // "fullscreen" is far from hide_on_fullscreen by edits alone
		}
		if best == "" || cost < least {
			best, least = name, cost
		}
	}
	return best, least
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b string) int {
	var before, last []int
	for i := 0; i <= len(a); i++ {
		row := make([]int, len(b)+1)
		for j := range row {
			if i == 0 || j == 0 {
				row[j] = i + j
				continue
			}
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			row[j] = min(last[j]+1, row[j-1]+1, last[j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], before[j-2]+1)
			}
		}
		before, last = last, row
	}
	return last[len(b)]
}
