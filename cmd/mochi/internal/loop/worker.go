package loop

import (
	"runtime"
	"sync"
	"time"
)

// Worker does slow jobs off the loop, one at a time and in order. It has a
// goroutine only while it has jobs.
type Worker struct {
	loop  *Loop
	mutex sync.Mutex
	jobs  []Job // the first is running
}

// Job runs off the loop. What it returns, unless nil, then runs on the loop.
type Job func() (then func())

// NewWorker gives a worker whose results go to l.
func (l *Loop) NewWorker() *Worker { return &Worker{loop: l} }

// Do queues a job. It never blocks, and any goroutine may call it.
func (w *Worker) Do(job Job) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.jobs = append(w.jobs, job); len(w.jobs) == 1 {
		go w.run(job)
	}
}

func (w *Worker) run(job Job) {
	for job != nil {
		var then func()
		Beside(func() { then = job() })
		if then != nil {
			w.loop.Post(then)
		}
		job = w.next()
	}
}

func (w *Worker) next() Job {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.jobs[0] = nil
	if w.jobs = w.jobs[1:]; len(w.jobs) == 0 {
		return nil
	}
	return w.jobs[0]
}

// longJob is how long a job may share the loop's processor.
const longJob = 5 * time.Millisecond

var processors sync.Mutex // guards changes of GOMAXPROCS

// Beside runs f on this goroutine, and lends it a processor of its own if it
// takes long. On a shared one the loop would get a turn only every 10 to 20 ms.
func Beside(f func()) {
	lent := make(chan struct{})
	timer := time.AfterFunc(longJob, func() {
		addProcessors(1)
		close(lent)
	})
	f()
	if !timer.Stop() {
		<-lent
		addProcessors(-1)
	}
}

func addProcessors(n int) {
	processors.Lock()
	defer processors.Unlock()
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + n)
}
