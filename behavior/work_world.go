package behavior

import "mochi/behavior/work"

// Board gives the work, with its clock at the present. The companions learn of a change at its deadline.
func (w *World) Board() *work.Board {
	w.work.SetTime(w.now)
	return w.work
}

// TellWork passes on news. It is refused if there are too many sources.
func (w *World) TellWork(news work.News) error { return w.Board().Tell(news) }

// Work gives what needs the user most.
func (w *World) Work() work.Status { return w.work.Top() }
