// Bench measures what Mochi costs, and any other pet beside it. Run it through
// tests/bench; docs/contributing/performance.md explains the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"mochi/tests/internal/rig"
)

// rival is another pet, as a shell command that runs it in the foreground.
type rival struct{ name, command string }

type bench struct {
	window  time.Duration
	only    *regexp.Regexp
	rivals  []rival
	shimeji string // the stock character's folder

	mu       sync.Mutex
	rows     map[string]usage // by condition
	repaints []repaint
	figures  map[figure]float64
	failures []error
}

func main() {
	log.SetFlags(log.Ltime)
	b := &bench{only: regexp.MustCompile(""), rows: map[string]usage{}, figures: map[figure]float64{}}
	flag.DurationVar(&b.window, "time", 3*time.Minute, "how long each resting condition is measured")
	flag.Func("only", "measure just the conditions whose names match `REGEXP`", func(pattern string) (err error) {
		b.only, err = regexp.Compile(pattern)
		return err
	})
	flag.Func("rival", "also measure the pet `NAME=COMMAND`; the names "+bongocat+" and "+shimeji+" have goals", b.addRival)
	flag.Func("shimeji", "also measure the stock Shimeji, imported from `PATH`", func(path string) (err error) {
		b.shimeji, err = filepath.Abs(path)
		return err
	})
	flag.Parse()
	if flag.NArg() > 0 || b.window < time.Second {
		flag.Usage()
		os.Exit(2)
	}

	b.measure()
	rig.RemoveBinary()
	if len(b.rows)+len(b.repaints)+len(b.figures)+len(b.failures) == 0 {
		b.failures = append(b.failures, fmt.Errorf("no condition matches %q; docs/contributing/performance.md names them", b.only))
	}
	b.report(os.Stdout)
	if err := errors.Join(b.failures...); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (b *bench) addRival(value string) error {
	name, command, _ := strings.Cut(value, "=")
	if name == "" || command == "" {
		return errors.New("write NAME=COMMAND")
	}
	if slices.ContainsFunc(b.conditions(), func(c condition) bool { return c.name == name }) {
		return fmt.Errorf("the name %q is taken", name)
	}
	b.rivals = append(b.rivals, rival{name, command})
	return nil
}

// measure runs what disturbs others one after the other, and the rest together.
func (b *bench) measure() {
	var background sync.WaitGroup
	defer background.Wait()
	for _, c := range timedConditions {
		background.Go(func() { b.rest([]condition{c}) })
	}

	b.rest(b.conditions())
	b.scenario("binary", b.binary)
	b.scenario("start", b.start)
	b.scenario("hook", b.hook)
	b.scenario("500 packs", b.library)
	b.scenario("limits, illustration", func(t rig.T) { b.limits(t, "smooth", smoothTurn) })
	b.scenario("limits, pixel art", func(t rig.T) { b.limits(t, "pixel", pixelTurn) })
	b.scenario("twenty of a kind", b.kin)
	for _, c := range b.lateConditions() {
		b.rest([]condition{c})
	}
	b.scenario("drag", b.drag)
	b.scenario("allocations", b.allocations)
	for _, c := range slices.Concat([]condition{atRest}, b.rivalConditions()) {
		b.scenario("repaint "+c.name, func(t rig.T) { b.repaint(t, c) })
	}
}

func (b *bench) scenario(name string, play func(rig.T)) {
	if !b.only.MatchString(name) {
		return
	}
	log.Print(name)
	if err := rig.Run(name, play); err != nil {
		b.record(func() { b.failures = append(b.failures, fmt.Errorf("%s: %w", name, err)) })
	}
}

func (b *bench) record(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
}

func must(t rig.T, err error) {
	if err != nil {
		t.Fatalf("%v", err)
	}
}
