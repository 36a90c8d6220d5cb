package app

import (
	"slices"

	"mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/work"
	"mochi/portal/control"
)

// followed is what the followers were told last, and room for the next report.
type followed struct {
	told, next control.Report
	newcomer   bool
}

func (b backend) Followed() { b.app.loop.Post(func() { b.app.followed.newcomer = true }) }

// fillReport allocates nothing in a report that is used again. Its lists are never nil, which JSON would call null.
func (a *app) fillReport(report *control.Report) {
	if report.Sources == nil {
		report.Companions, report.Sources = []behavior.Status{}, []work.Source{}
	}
	a.world.FillReport(&report.Report)
	report.Sources = a.world.Board().AppendSources(report.Sources[:0])
}

// tellFollowers sends the report if it has changed. It is compared at every turn
// of the loop, so that no kind of change can be forgotten.
func (a *app) tellFollowers() {
	if a.service == nil || !a.service.HasFollowers() {
		return
	}
	f := &a.followed
	a.fillReport(&f.next)
	// A position is news once it holds still.
	moving := a.world.Held() || slices.ContainsFunc(a.views, func(view figure.View) bool { return view.Moving })
	same := func(told, next behavior.Status) bool {
		if moving {
			next.X, next.Y = told.X, told.Y
		}
		return told == next
	}
	told, next := f.told.Ball, f.next.Ball
	sameBall := told == next || told != nil && next != nil && (moving || *told == *next)
	if f.newcomer || !sameBall || f.told.Hidden != f.next.Hidden || !slices.EqualFunc(f.told.Sources, f.next.Sources, sameSource) ||
		!slices.EqualFunc(f.told.Companions, f.next.Companions, same) {
		f.told, f.next, f.newcomer = f.next, f.told, false
		a.service.ReportChanged(&f.told)
	}
}
