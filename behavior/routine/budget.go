package routine

import (
	"fmt"
	"time"
)

// The most work that all routines together may do, in terms evaluated. A term takes some 30 ns.
const (
	maxAtOnce    = 250_000
	maxInASecond = 1_000_000
)

// Budget is shared by all runners, so that no pack can keep the program from answering.
// When it runs out, the routine that took the most is dropped, and the others wait.
type Budget struct {
	warn    func(pack string, err error)
	dropped map[*Routine]bool
	warned  map[*Set]bool

	instant, second   time.Duration // that the sums are of
	atOnce, inASecond int
	spent             map[*Routine]spending // in that second
}

type spending struct {
	runner *Runner
	cost   int
}

// NewBudget gives a budget that tells of the first routine that it drops from each pack.
func NewBudget(warn func(pack string, err error)) *Budget {
	return &Budget{warn: warn, dropped: map[*Routine]bool{}, warned: map[*Set]bool{}, spent: map[*Routine]spending{}}
}

func (b *Budget) exhausted() bool { return b.atOnce > maxAtOnce || b.inASecond > maxInASecond }

// afford charges a routine with what was evaluated since the last call, and reports whether it may go on.
func (r *Runner) afford(routine *Routine) bool {
	b, now, cost := r.budget, r.clock.Now, r.cost+1
	if now != b.instant {
		b.instant, b.atOnce = now, 0
	}
	if now-b.second >= time.Second {
		b.second, b.inASecond = now, 0
		clear(b.spent)
	}
	r.cost = 0
	if b.exhausted() || b.dropped[routine] {
		return false
	}
	b.atOnce, b.inASecond = b.atOnce+cost, b.inASecond+cost
	b.spent[routine] = spending{r, b.spent[routine].cost + cost}
	if !b.exhausted() {
		return true
	}
	for other, spent := range b.spent {
		if spent.cost > b.spent[routine].cost {
			routine = other
		}
	}
	b.spent[routine].runner.drop(routine, "its conditions and steps take too long to compute")
	delete(b.spent, routine)
	return false
}

func (r *Runner) drop(routine *Routine, why string) {
	b := r.budget
	b.dropped[routine] = true
	if !b.warned[r.set] {
		b.warned[r.set] = true
		b.warn(r.pack, fmt.Errorf("routine %q is turned off: %s", routine.Name, why))
	}
}
