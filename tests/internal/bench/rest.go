package main

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"time"

	"mochi/tests/internal/rig"
)

// settle lets a pet finish arriving before it is measured.
const settle = 20 * time.Second

// usage is the cost of one condition.
type usage struct {
	cpu, compositorCPU float64 // ms/s
	wakeUps            float64 // a second
	memory
}

// rest measures the conditions over the same stretch of time, each on a desktop of its own.
func (b *bench) rest(conditions []condition) {
	var ready, measured, ended sync.WaitGroup
	ready.Add(len(conditions))
	measured.Add(len(conditions))
	// One at a time, or the desktops that start together would starve each other.
	var preparing sync.Mutex
	for _, c := range conditions {
		ended.Go(func() {
			isReady, isMeasured := sync.OnceFunc(ready.Done), sync.OnceFunc(measured.Done)
			defer isReady()
			defer isMeasured()
			b.scenario(c.name, func(t rig.T) {
				s := func() *session {
					preparing.Lock()
					defer preparing.Unlock()
					return newSession(t)
				}()
				c.prepare(s)
				isReady()
				ready.Wait()
				s.pass(cmp.Or(c.settle, settle), c.hands)
				u := s.watch(cmp.Or(c.window, b.window), c.hands)
				isMeasured()
				measured.Wait()
				s.confirm(c)
				b.record(func() { b.rows[c.name] = u })
			})
		})
	}
	ended.Wait()
}

// hands is what the user does at every beat.
type hands func(s *session, elapsed time.Duration)

// pass lets time go by, in which the user's hands, if there are any, go on where they were.
func (s *session) pass(period time.Duration, work hands) {
	end := time.Now().Add(period)
	for work != nil && time.Until(end) >= beat/2 {
		next := time.Now().Add(beat)
		work(s, s.worked)
		s.worked += beat
		time.Sleep(time.Until(next))
	}
	time.Sleep(time.Until(end))
}

// watch measures the pet, if there is one, and the compositor.
func (s *session) watch(window time.Duration, work hands) (u usage) {
	var pids []int
	if s.pet != nil {
		pids = family(s.pet.Pid())
	}
	read := func() (pet, compositor counters) {
		compositor, err := readCounters(s.CompositorPid())
		must(s.t, err)
		if pids != nil {
			pet, err = readCounters(pids...)
			must(s.t, err)
		}
		return pet, compositor
	}

	start := time.Now()
	petBefore, compositorBefore := read()
	const samples = 15
	var resident, own []float64
	for i := range time.Duration(samples) {
		s.pass(time.Until(start.Add((i+1)*window/samples)), work)
		m := readMemory(pids...)
		resident, own = append(resident, m.resident), append(own, m.own)
	}
	pet, compositor := read()
	seconds := time.Since(start).Seconds()
	return usage{
		cpu:           milliseconds(pet.cpu-petBefore.cpu) / seconds,
		compositorCPU: milliseconds(compositor.cpu-compositorBefore.cpu) / seconds,
		wakeUps:       float64(pet.wakeUps-petBefore.wakeUps) / seconds,
		memory:        memory{resident: percentile(resident, 50), own: percentile(own, 50)},
	}
}

// percentile is by the nearest rank, of at least one value.
func percentile(values []float64, p float64) float64 {
	rank := int(math.Ceil(p * float64(len(values)) / 100))
	return slices.Sorted(slices.Values(values))[max(rank, 1)-1]
}
