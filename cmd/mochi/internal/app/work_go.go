package app

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/behavior/work"
	"mochi/portal/pane"
	"mochi/render"
)

const (
	// visitWork is the verb of a menu's row for a source. The command's Name is that source's key.
	visitWork behavior.Verb = "work"
	// The menu lists this many sources at most, with names of this many characters.
	maxWorkRows, maxWorkLabel = 5, 40
)

// workItems gives a menu's rows for the sources that need the user.
func (a *app) workItems() (items []menuItem) {
	sources := needy(a.world.Board().AppendSources(nil))
	for _, s := range sources[:min(len(sources), maxWorkRows)] {
		items = append(items, menuItem{
			Label:  strings.ToUpper(string(s.Work[:1])) + string(s.Work[1:]) + ": " + plain.Line(s.Name, maxWorkLabel),
			Symbol: render.SymbolComputer,
			Action: behavior.Command{Verb: visitWork, Name: s.Key},
		})
	}
	if len(items) > 0 {
		items = append(items, separator)
	}
	return items
}

func (b backend) GoToWork() error { return b.app.goToWork(anySource) }

func anySource(work.Source) bool { return true }

// startGoing is goToWork for the loop, where nobody waits for an error.
func (a *app) startGoing(wanted func(work.Source) bool) {
	a.work.panes.Do(func() func() {
		if err := a.goToWork(wanted); err != nil {
			warn(err)
		}
		return nil
	})
}

// goToWork takes the user to the wanted source that needs them most, passing over those that are out of reach.
// It may wait for a pane's program, so it runs on any goroutine but the loop's.
func (a *app) goToWork(wanted func(work.Source) bool) (failure error) {
	var sources []work.Source
	a.loop.Call(func() { sources = needy(a.world.Board().AppendSources(nil)) })
	for _, s := range slices.DeleteFunc(sources, func(s work.Source) bool { return !wanted(s) }) {
		err := a.goTo(s)
		if err == nil || errors.Is(err, work.ErrNoWindow) {
			return err
		}
		failure = cmp.Or(failure, err)
	}
	return cmp.Or(failure, work.ErrNoNeed)
}

func (a *app) goTo(s work.Source) error {
	tellViewers := func() {}
	if s.Pane != (work.Pane{}) {
		tellViewers = a.askViewers(s.Pane)
	}
	var to work.Destination
	err := errQuitting
	a.loop.Call(func() {
		tellViewers()
		to, err = a.world.Board().Where(s.Key)
	})
	if err == nil && to.InPane {
		err = pane.Select(s.Pane, to.Client)
	}
	// Work with no window ends here too, or nothing could end it.
	if err == nil || errors.Is(err, work.ErrNoWindow) {
		a.loop.Call(func() {
			a.world.Board().Visit(s.Key)
			a.focusWindow(to.Window)
		})
	}
	return err
}

// lookAt asks after a pane's viewers. While its program has yet to answer, that answer will do.
func (a *app) lookAt(p work.Pane) {
	if a.work.looking[p] {
		return
	}
	a.work.looking[p] = true
	a.work.panes.Do(func() func() {
		tell := a.askViewers(p)
		return func() {
			delete(a.work.looking, p)
			tell()
		}
	})
}

// askViewers waits for a pane's program. What it gives tells the board, on the loop.
func (a *app) askViewers(p work.Pane) (tell func()) {
	viewers, err := pane.Viewers(p)
	if err != nil && !errors.Is(err, pane.ErrSlow) {
		return func() { a.world.Board().ForgetPane(p) }
	}
	return func() { a.world.Board().SetViewers(p, viewers) }
}
