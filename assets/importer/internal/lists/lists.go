// Package lists has the few things that every importer does with a slice.
package lists

import (
	"fmt"
	"slices"

	"mochi/assets/plain"
)

func First[T any](list []T, n int) []T { return list[:min(n, len(list))] }

// Note adds a line to a report, unless it is there already or the report is full.
func Note(list *[]string, format string, args ...any) {
	const maxLines = 100
	line := plain.Line(fmt.Sprintf(format, args...), 400)
	if len(*list) >= maxLines {
		line = "and more"
	}
	if !slices.Contains(*list, line) {
		*list = append(*list, line)
	}
}

func Span(from, count int) []int {
	cells := make([]int, count)
	for i := range cells {
		cells[i] = from + i
	}
	return cells
}

// Map gives what change makes of each item.
func Map[T, U any](list []T, change func(T) U) (changed []U) {
	for _, item := range list {
		changed = append(changed, change(item))
	}
	return changed
}

// Filter gives the items that keep is true of.
func Filter[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) })
}
