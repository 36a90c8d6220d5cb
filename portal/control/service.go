package control

import (
	"errors"
	"sync"

	"github.com/godbus/dbus/v5"

	"mochi/behavior"
	"mochi/portal/bus"
	"mochi/portal/internal/wire"
)

// Backend carries out what callers ask. It gets one call at a time, in the order
// of arrival, and only valid commands. It may block briefly.
type Backend interface {
	Execute(behavior.Command) error
	Report() behavior.Report
}

// Service is the program's end of the interface.
type Service struct {
	session *bus.Session
}

// Serve offers b on the bus for as long as the session lasts.
func Serve(s *bus.Session, b Backend) *Service {
	here := display()
	s.Do(func() {
		s.Export(objectPath, bus.Interface{
			Name:       busName,
			Methods:    append(commandMethods(b), statusMethod(b)),
			Signals:    []bus.Signal{{Name: stateChanged, Args: "s id, s state, s clip, a{sv} status"}},
			Properties: []bus.Property{bus.Constant("Display", here)},
		})
		s.Own(busName, sync.OnceFunc(func() {
			s.Warn(errors.New("a Mochi on another display has the bus name " + busName + "; this one takes it over when that one quits"))
		}))
	})
	return &Service{s}
}

// StateChanged tells every watcher, in order. It never blocks, and wakes no
// other goroutine.
func (s *Service) StateChanged(status behavior.Status) {
	s.session.Emit(companionAt(""), stateChanged,
		wire.Text(status.ID), string(status.State), wire.Text(status.Clip), encodeStatus(status))
}

func commandMethods(b Backend) []bus.Method {
	var command behavior.Command // shared, as calls come one at a time
	var offered []bus.Method
	for _, m := range methods(&command) {
		offered = append(offered, bus.Method{Name: m.name, In: m.args, Call: func(args []any) ([]any, error) {
			command = behavior.Command{Verb: m.verb}
			err := dbus.Store(args, m.fields...)
			if err == nil {
				err = command.Validate()
			}
			if err != nil {
				return nil, bus.InvalidArgs("%v", err)
			}
			if err := b.Execute(command); err != nil {
				return nil, dbus.Error{Name: errorRefused, Body: []any{err.Error()}}
			}
			return nil, nil
		}})
	}
	return offered
}

func statusMethod(b Backend) bus.Method {
	return bus.Method{Name: "Status", Out: "b hidden, aa{sv} companions", Call: func([]any) ([]any, error) {
		report := b.Report()
		companions := make([]map[string]dbus.Variant, len(report.Companions))
		for i, status := range report.Companions {
			companions[i] = encodeStatus(status)
		}
		return []any{report.Hidden, companions}, nil
	}}
}
