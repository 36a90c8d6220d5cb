package app

import (
	"errors"
	"maps"
	"os"
	"slices"

	"mochi/behavior/work"
	"mochi/cmd/mochi/internal/job"
	"mochi/cmd/mochi/internal/loop"
	"mochi/portal/process"
)

// workState is what app keeps beside the board of work.
type workState struct {
	namespace string
	processes map[int]*os.File // a pidfd for each that the board follows
	panes     *loop.Worker
	looking   map[work.Pane]bool
	listed    []work.Source // the sources that need the user, as the tray last heard of them
	scratch   []work.Source
	unseen    map[string]bool // by output
	hasIPC    bool

	noticed      int // the latest wait that has had its notification
	noticeStands bool
}

func newWorkState(l *loop.Loop) workState {
	return workState{
		namespace: process.Namespace(), processes: map[int]*os.File{}, panes: l.NewWorker(),
		looking: map[work.Pane]bool{}, unseen: map[string]bool{},
	}
}

func (b backend) TellWork(news work.News) (err error) {
	tell := b.app.tellWork
	if news.Command {
		tell = b.app.followCommand
	}
	if !b.app.loop.Call(func() { err = tell(news) }) {
		return errQuitting
	}
	return err
}

func (a *app) tellWork(news work.News) error {
	if news.Namespace != "" && news.Namespace != a.work.namespace {
		news.Process, news.Origin = 0, work.Origin{Folder: news.Folder}
	}
	if news.Status != work.Busy && news.Status != work.Waiting {
		news.Process = 0
	}
	defer a.releaseProcesses()
	if err := a.watchProcess(news.Process); err != nil {
		return err
	}
	if a.watchProcess(news.Pane.Root) != nil {
		news.Pane = work.Pane{} // it has closed
	}
	return a.world.TellWork(news)
}

// followCommand tells the news of a command from its start to its result.
func (a *app) followCommand(news work.News) error {
	if news.Namespace != a.work.namespace {
		return errors.New("the command is in another PID namespace")
	}
	id := news.Process
	pidfd, err := process.Open(id)
	if err != nil {
		return err
	}
	news.Process = 0 // or the board would end the work before the result is known
	if err := a.tellWork(news); err != nil {
		pidfd.Close()
		return err
	}
	go job.Follow(id, pidfd, func(status work.Status) {
		next := news
		next.Status = status
		if status == work.Clear {
			next.Cue = work.CueTool // it leaves a result that the command's parent has told
		}
		a.loop.Post(func() { _ = a.tellWork(next) }) // with too many sources it is left out
	})
	return nil
}

func (a *app) watchProcess(id int) error {
	if id == 0 || a.work.processes[id] != nil {
		return nil
	}
	pidfd, err := process.Watch(id, func(pidfd *os.File) {
		a.loop.Post(func() {
			if a.work.processes[id] == pidfd {
				a.processEnded(id)
			}
		})
	})
	if err == nil {
		a.work.processes[id] = pidfd
	}
	return err
}

func (a *app) processEnded(id int) {
	a.world.Board().Ended(id)
	a.releaseProcesses()
}

func (a *app) releaseProcesses() {
	maps.DeleteFunc(a.work.processes, func(id int, pidfd *os.File) bool {
		if a.world.Board().Follows(id) {
			return false
		}
		pidfd.Close()
		return true
	})
}

// tendWork does what the board wants done. It runs at every turn of the loop, and allocates nothing at rest.
func (a *app) tendWork() {
	a.followUser()
	a.tendNotice()
	w, board := &a.work, a.world.Board()
	for _, p := range board.Looks() {
		a.lookAt(p)
	}
	w.scratch = needy(board.AppendSources(w.scratch[:0]))
	if !slices.EqualFunc(w.scratch, w.listed, sameSource) {
		w.scratch, w.listed = w.listed, w.scratch
		a.tray.MenuChanged()
	}
}

// needy keeps the sources that need the user.
func needy(sources []work.Source) []work.Source {
	return slices.DeleteFunc(sources, func(s work.Source) bool { return !s.Work.NeedsUser() })
}

// sameSource leaves out the seconds, which change all the time.
func sameSource(a, b work.Source) bool {
	a.Seconds = b.Seconds
	return a == b
}
