// Package app is the running program: the one loop that owns all state, and
// joins the creatures to the compositor, the desktop and the files.
package app

import (
	"fmt"
	"image"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"mochi/assets"
	"mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/cmd/mochi/internal/config"
	"mochi/cmd/mochi/internal/loop"
	"mochi/cmd/mochi/internal/state"
	"mochi/cmd/mochi/internal/watch"
	"mochi/portal/sound"
	"mochi/wl"
)

// Options are the flags of the command line.
type Options struct {
	Pets       []string // who is out for this run
	ConfigFile string
	Debug      bool
}

type app struct {
	options Options
	lock    displayLock
	loop    *loop.Loop
	now     time.Duration
	display *wl.Display
	world   *behavior.World
	library *assets.Library

	companions map[string]*companion // by their own ids
	packs      map[string]*openPack
	rosters    int          // counts the calls of bringOut, of which only the last holds
	reader     *loop.Worker // reads the config and packs, in the order asked
	decoders   decoders
	watcher    watch.Watcher // of the config and the packs that are out
	catalog    catalog

	config config.Config
	state  *state.State
	store  *state.Store
	saved  int // the world's revision when it was last saved

	peers
	windows    windows
	work       workState
	player     sound.Player
	menu       *openMenu
	views      []figure.View
	shown      []shownView
	standInDue time.Duration // the earliest standInAt to come, or 0
	scene      scene

	collector collector
	turns     turnTimer

	hidden       bool // by the user
	quitting     bool // once the goodbyes are over
	stopped      bool
	writeBlocked bool
	connected    atomic.Bool // the signal handler reads it
}

// Run shows the creatures until they are told to quit, or the compositor goes.
func Run(options Options) error {
	lock, err := lockDisplay(handover)
	if err != nil {
		return err
	}
	defer lock.release()
	tuneRuntime()

	a, err := newApp(options)
	if err != nil {
		return err
	}
	a.lock = lock
	if options.Debug {
		a.reportOnSignal()
	}
	a.collector.start(a.now, a.loop.NewWorker().Do)
	defer a.handleSignals()()
	if a.display, err = wl.Connect(input{a}); err != nil {
		a.loop.Close()
		return err
	}
	a.connected.Store(true)
	defer a.close()
	if err := a.start(); err != nil {
		return err
	}
	return a.run()
}

func newApp(options Options) (*app, error) {
	l, err := loop.New()
	if err != nil {
		return nil, err
	}
	a := &app{
		options: options, loop: l, now: loop.Now(), library: assets.NewLibrary(),
		companions: map[string]*companion{}, packs: map[string]*openPack{},
		reader: l.NewWorker(), decoders: decoders{quick: l.NewWorker(), slow: l.NewWorker()}, catalog: newCatalog(l),
	}
	a.player.Warn = warn
	a.work = newWorkState(l)
	a.world = behavior.NewWorld(a.host(), mind.Settings{}, rand.Uint64(), a.now)
	return a, nil
}

func (a *app) host() behavior.Host {
	return behavior.Host{
		Zoom:      a.zoom,
		Changed:   a.stateChanged,
		LongPress: func(id string, at image.Point) { a.openMenu(id, logical(at)) },
		Sound:     a.answerAloud,
		Date:      time.Now,
		GoToWork:  func() { a.startGoing(anySource) },
		// The world is in the middle of a step when it asks.
		Multiply: func(id string, memory behavior.Memory) { a.loop.Post(func() { a.multiply(id, memory) }) },
		Warn: func(pack string, err error) {
			if pack != "" {
				err = fmt.Errorf("pack %s: %w", pack, err)
			}
			warn(err)
		},
	}
}

func (a *app) start() error {
	a.connectPeers()
	a.watchWindows()
	a.openFiles()
	a.applyConfig()
	input{a}.OutputsChanged()
	a.awaitFirstLayout()
	if err := a.summonFirst(); err != nil {
		return err
	}
	a.welcome()
	a.serve()
	return a.loop.Watch(a.display.Fd())
}

func (a *app) close() {
	a.lock.leave()
	a.display.Close()
	a.save()
	a.store.Close()
	a.loop.Close()
	a.watcher.Close()
	a.windows.watcher.Close()
	a.session.Close()
}

// run is the loop: draw, sleep until the one deadline or an event, catch up.
func (a *app) run() error {
	for !a.stopped {
		a.followWindows()
		a.tendWork()
		a.tendSound()
		a.present()
		if a.quitting && len(a.views) == 0 {
			break
		}
		if err := a.flush(); err != nil {
			return err
		}
		a.tendBus()
		a.tellFollowers()
		if a.world.Revision() != a.saved && !a.world.Held() {
			a.save()
		}
		if err := a.wait(); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) flush() error {
	blocked, err := a.display.Flush()
	if err != nil {
		return a.reconnect(err)
	}
	if blocked == a.writeBlocked {
		return nil
	}
	a.writeBlocked = blocked
	return a.loop.WatchWrites(a.display.Fd(), blocked)
}

func (a *app) wait() error {
	deadline := a.deadline()
	a.tidyMemory(deadline)
	a.turns.end()
	for again := true; again; {
		if err := a.loop.Wait(deadline); err != nil {
			return err
		}
		again = !a.writeBlocked && a.loop.OnlyReady(a.display.Fd()) && a.display.TakeReleases()
	}
	a.turns.begin(a.options.Debug)
	a.now = loop.Now()
	a.world.Advance(a.now)
	// The compositor first: direct input always wins.
	if a.loop.Ready(a.display.Fd()) {
		if err := a.display.Dispatch(a.now); err != nil {
			return a.reconnect(err)
		}
	}
	a.loop.RunPosted()
	return nil
}

// deadline gives the earliest time that anything waits for, or 0.
func (a *app) deadline() time.Duration {
	var earliest time.Duration
	consider := func(due time.Duration, set bool) {
		if set && (earliest == 0 || due < earliest) {
			earliest = max(due, 1)
		}
	}
	consider(a.world.Deadline())
	consider(a.display.Deadline())
	consider(a.windows.deadline())
	consider(a.standInDue, a.standInDue != 0)
	return earliest
}
