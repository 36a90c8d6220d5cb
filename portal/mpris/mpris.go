// Package mpris tells whether any media player is playing. It asks for nothing
// but the playback status, and keeps nothing else that a player announces.
package mpris

import (
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"

	"mochi/portal/bus"
)

const (
	namespace       = "org.mpris.MediaPlayer2"
	playerPath      = "/org/mpris/MediaPlayer2"
	playerInterface = namespace + ".Player"
	statusProperty  = "PlaybackStatus"
)

// isMirror reports a name that stands for a player elsewhere. playerctld mirrors a
// local player, and can outlive it. The others mirror the players of a paired phone.
func isMirror(name string) bool {
	program := strings.TrimPrefix(name, namespace+".")
	if end := strings.IndexAny(program, "._"); end >= 0 {
		program = program[:end]
	}
	return slices.Contains([]string{"playerctld", "kdeconnect", "GSConnect", "Valent"}, program)
}

type player struct {
	owner   string
	playing bool
	signals int // that gave its status
}

type watcher struct {
	session *bus.Session
	changed func(bool)
	players map[string]*player // by well-known name
	playing bool
}

// Watch calls playing, in the session's turn, when the first player starts
// and when the last one stops or goes away.
func Watch(s *bus.Session, playing func(bool)) (stop func()) {
	w := &watcher{session: s, changed: playing, players: map[string]*player{}}
	var unsubscribe, unwatch func()
	s.Do(func() {
		unsubscribe = s.Subscribe(bus.Match{From: propertiesOf(""), Member: "PropertiesChanged", Arg0: playerInterface}, w.propertiesChanged)
		unwatch = s.WatchNamespace(namespace, w.ownerChanged)
	})
	return func() {
		s.Do(func() {
			clear(w.players)
			unsubscribe()
			unwatch()
		})
	}
}

func propertiesOf(owner string) bus.Target {
	return bus.Target{Name: owner, Path: playerPath}.Properties()
}

func (w *watcher) ownerChanged(name, owner string) {
	delete(w.players, name)
	if owner != "" && !isMirror(name) {
		w.players[name] = &player{owner: owner}
		w.ask(name)
	}
	w.report()
}

func (w *watcher) ask(name string) {
	p := w.players[name]
	signals := p.signals
	w.session.Call(propertiesOf(p.owner), "Get", func(results []any, err error) {
		// A player with threads can send a newer signal ahead of this reply.
		if err == nil && w.players[name] == p && p.signals == signals {
			w.set(p, bus.Arg[dbus.Variant](results, 0))
		}
	}, playerInterface, statusProperty)
}

func (w *watcher) propertiesChanged(m *dbus.Signal) {
	status, announced := bus.Arg[map[string]dbus.Variant](m.Body, 1)[statusProperty]
	stale := slices.Contains(bus.Arg[[]string](m.Body, 2), statusProperty)
	for name, p := range w.players {
		switch {
		case p.owner != m.Sender:
		case announced:
			p.signals++
			w.set(p, status)
		case stale:
			w.ask(name)
		}
	}
}

func (w *watcher) set(p *player, status dbus.Variant) {
	text, _ := status.Value().(string)
	p.playing = text == "Playing"
	w.report()
}

func (w *watcher) report() {
	playing := false
	for _, p := range w.players {
		playing = playing || p.playing
	}
	if playing != w.playing {
		w.playing = playing
		w.changed(playing)
	}
}
