package control

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/godbus/dbus/v5"

	"mochi/behavior"
	"mochi/portal/bus"
)

// Service is the program's end of the interface.
type Service struct {
	session *bus.Session
	backend Backend

	followers map[dbus.Sender]bool
	followed  atomic.Bool

	// Every blink is two signals, so what they are made from is kept.
	mu              sync.Mutex
	states, reports *bus.Emitter
	text            bytes.Buffer
	json            *json.Encoder // into text
	changed         behavior.Status
	fields          []bus.Field // of changed
}

// Serve offers b on the bus for as long as the session lasts.
func Serve(session *bus.Session, b Backend) *Service {
	s := &Service{session: session, backend: b, followers: map[dbus.Sender]bool{}}
	eachField(&s.changed, func(key string, value reflect.Value) { s.fields = append(s.fields, bus.Field{Key: key, Value: value}) })
	s.states = session.NewEmitter(companionAt(""), stateChanged, "", "", "", map[string]dbus.Variant{})
	s.reports = session.NewEmitter(companionAt(""), reportChanged, "")
	s.json = json.NewEncoder(&s.text)
	here := display()
	session.Do(func() {
		session.Export(objectPath, bus.Interface{
			Name:       busName,
			Methods:    s.methods(),
			Signals:    map[string]bus.Args{stateChanged: "s id, s state, s clip, a{sv} status", reportChanged: "s json", queued: ""},
			Properties: map[string]any{"Display": here},
		})
		warn := sync.OnceFunc(func() {
			session.Warn(errors.New("a Mochi on another display has the bus name " + busName + "; this one takes it over when that one quits"))
		})
		session.Own(busName, func() {
			session.Emit(companionAt(""), queued)
			warn()
		})
	})
	return s
}

// StateChanged tells every watcher, in order. It never blocks, wakes no other
// goroutine and allocates nothing.
func (s *Service) StateChanged(status behavior.Status) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changed = status
	s.states.String(status.ID)
	s.states.String(string(status.State))
	s.states.String(status.Clip)
	s.states.Dict(s.fields)
	s.states.Emit()
}
