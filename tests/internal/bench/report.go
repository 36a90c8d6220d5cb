package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// report prints Markdown tables, of whatever was measured.
func (b *bench) report(w io.Writer) {
	var rows [][]string
	for _, c := range slices.Concat(timedConditions, b.conditions()[1:], b.lateConditions()) {
		if u, measured := b.rows[c.name]; measured {
			extra := u.compositorCPU - b.row(bare.name).compositorCPU
			if c.window != 0 {
				extra = math.NaN() // measured at another time than the bare desktop
			}
			rows = append(rows, []string{c.name, number(u.cpu), number(u.wakeUps), number(u.resident), number(u.own), number(extra)})
		}
	}
	table(w, rows, "Condition", "CPU, ms/s", "Wake-ups/s", "RSS, MiB", "Anonymous and shared, MiB", "sway's extra CPU, ms/s")

	rows = nil
	for _, r := range b.rivals {
		for _, c := range []condition{atRest, withActs, perched} {
			if u, other := b.row(c.name), b.row(r.name); !math.IsNaN(u.cpu + other.cpu) {
				rows = append(rows, []string{
					c.name + " / " + r.name, number(u.cpu / other.cpu), number(u.wakeUps / other.wakeUps),
					number(u.resident / other.resident), number(u.own / other.own),
				})
			}
		}
	}
	table(w, rows, "Ratio", "CPU", "Wake-ups", "RSS", "Anonymous and shared")

	rows = nil
	for _, r := range b.repaints {
		rows = append(rows, []string{r.name, number(r.without), number(r.under), number(r.under / r.without)})
	}
	table(w, rows, "Over a repainting window", "sway's CPU without it, ms a frame", "With it", "Ratio")

	rows = nil
	for _, g := range b.goals() {
		if !math.IsNaN(g.value) {
			rows = append(rows, []string{string(g.what), number(g.value), strings.TrimSuffix(number(g.limit), ".00"), g.verdict()})
		}
	}
	table(w, rows, "Figure", "Measured", "At most", "Goal")
}

func table(w io.Writer, rows [][]string, heads ...string) {
	if len(rows) == 0 {
		return
	}
	rows = slices.Insert(rows, 0, heads, slices.Repeat([]string{"---"}, len(heads)))
	widths := make([]int, len(heads))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len(cell))
		}
	}
	for _, row := range rows {
		for i, cell := range row {
			fmt.Fprintf(w, "| %-*s ", widths[i], cell)
		}
		fmt.Fprintln(w, "|")
	}
	fmt.Fprintln(w)
}
