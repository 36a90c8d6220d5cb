package behavior

import (
	"slices"

	"mochi/behavior/work"
)

// Board gives the work, with its clock at the present. The companions learn of a change at its deadline.
func (w *World) Board() *work.Board {
	w.work.SetTime(w.clock.Now)
	return w.work
}

// TellWork passes on news. It is refused if there are too many sources.
func (w *World) TellWork(news work.News) error { return w.Board().Tell(news) }

// Covered reports that nobody can be seen, though somebody whom the user has not put to sleep would call.
func (w *World) Covered() bool {
	return slices.ContainsFunc(w.companions, func(c *Companion) bool { return !c.mind.Agenda.Sleep }) &&
		!slices.ContainsFunc(w.companions, func(c *Companion) bool { return !c.paused() })
}

// Hushed reports that nothing may sound: they are hidden, or nobody is out who is not under the user's Sleep.
func (w *World) Hushed() bool {
	return w.sight.hidden || !slices.ContainsFunc(w.companions, func(c *Companion) bool { return !c.mind.Agenda.Sleep })
}
