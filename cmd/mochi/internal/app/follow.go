package app

import (
	"slices"

	"mochi/behavior"
)

// followed is what the followers were told last, and room for the next report.
type followed struct {
	told, next behavior.Report
	newcomer   bool
}

func (b backend) Followed() { b.app.loop.Post(func() { b.app.followed.newcomer = true }) }

// tellFollowers sends the report if it has changed. It is compared at every turn
// of the loop, so that no kind of change can be forgotten.
func (a *app) tellFollowers() {
	if a.service == nil || !a.service.HasFollowers() {
		return
	}
	f := &a.followed
	a.world.FillReport(&f.next)
	// A position is news once it holds still.
	moving := a.world.Held() || slices.ContainsFunc(a.views, func(view behavior.View) bool { return view.Moving })
	same := func(told, next behavior.Status) bool {
		if moving {
			next.X, next.Y = told.X, told.Y
		}
		return told == next
	}
	if f.newcomer || f.told.Hidden != f.next.Hidden || f.told.Work != f.next.Work || !slices.EqualFunc(f.told.Companions, f.next.Companions, same) {
		f.told, f.next, f.newcomer = f.next, f.told, false
		a.service.ReportChanged(&f.told)
	}
}
