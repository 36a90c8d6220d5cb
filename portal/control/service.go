package control

import (
	"encoding/json"
	"errors"
	"reflect"
	"sync"

	"github.com/godbus/dbus/v5"

	"mochi/behavior"
	"mochi/portal/bus"
	"mochi/portal/internal/session"
	"mochi/portal/internal/wire"
)

// Backend carries out what callers ask. It gets one call at a time, in the order
// of arrival, and only valid commands. It may block briefly.
type Backend interface {
	Execute(behavior.Command) error
	Report() behavior.Report
	// TellWork passes on news. If pid is not 0, the work is over when that process is.
	TellWork(news behavior.News, pid int) error
}

// Service is the program's end of the interface.
type Service struct {
	session *session.Session

	// Every blink is two signals, so what they are made from is kept.
	mu      sync.Mutex
	encoder wire.Encoder
	status  behavior.Status
	fields  []statusField // of status
}

type statusField struct {
	key   string
	value reflect.Value
}

// Serve offers b on the bus for as long as the session lasts.
func Serve(on *bus.Session, b Backend) *Service {
	s := (*session.Session)(on)
	here := display()
	s.Do(func() {
		s.Export(objectPath, session.Interface{
			Name:       busName,
			Methods:    append(commandMethods(b), statusMethod(b), reportMethod(b), workMethod(b)),
			Signals:    []session.Signal{{Name: stateChanged, Args: "s id, s state, s clip, a{sv} status"}},
			Properties: []session.Property{session.Constant("Display", here)},
		})
		s.Own(busName, sync.OnceFunc(func() {
			s.Warn(errors.New("a Mochi on another display has the bus name " + busName + "; this one takes it over when that one quits"))
		}))
	})
	service := &Service{session: s}
	eachField(&service.status, func(key string, value reflect.Value) {
		service.fields = append(service.fields, statusField{key, value})
	})
	return service
}

// StateChanged tells every watcher, in order. It never blocks, wakes no other
// goroutine and allocates nothing.
func (s *Service) StateChanged(status behavior.Status) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.status = status
	e := &s.encoder
	e.BeginSignal(companionAt(""), stateChanged, "sssa{sv}")
	e.String(status.ID)
	e.String(string(status.State))
	e.String(status.Clip)
	dict := e.BeginDict()
	for _, field := range s.fields {
		e.Key(field.key)
		switch field.value.Kind() {
		case reflect.Int:
			e.Signature("i")
			e.Int(int32(field.value.Int()))
		case reflect.Bool:
			e.Signature("b")
			e.Bool(field.value.Bool())
		case reflect.String:
			e.Signature("s")
			e.String(field.value.String())
		default:
			panic("no D-Bus form for the status field " + field.key)
		}
	}
	e.EndDict(dict)
	s.session.EmitEncoded(e)
}

func commandMethods(b Backend) []session.Method {
	var command behavior.Command // shared, as calls come one at a time
	var offered []session.Method
	for _, m := range methods(&command) {
		offered = append(offered, session.Method{Name: m.name, In: m.args, Call: func(args []any) ([]any, error) {
			command = behavior.Command{Verb: m.verb, Another: m.another}
			err := dbus.Store(args, m.fields...)
			if err == nil {
				err = command.Validate()
			}
			if err != nil {
				return nil, session.InvalidArgs("%v", err)
			}
			if err := b.Execute(command); err != nil {
				return nil, dbus.Error{Name: errorRefused, Body: []any{err.Error()}}
			}
			return nil, nil
		}})
	}
	return offered
}

func statusMethod(b Backend) session.Method {
	return session.Method{Name: "Status", Out: "b hidden, aa{sv} companions", Call: func([]any) ([]any, error) {
		report := b.Report()
		companions := make([]map[string]dbus.Variant, len(report.Companions))
		for i, status := range report.Companions {
			companions[i] = encodeStatus(status)
		}
		return []any{report.Hidden, companions}, nil
	}}
}

func reportMethod(b Backend) session.Method {
	return session.Method{Name: "Report", Out: "s json", Call: func([]any) ([]any, error) {
		text, err := json.Marshal(b.Report())
		return []any{string(text)}, err
	}}
}

func workMethod(b Backend) session.Method {
	return session.Method{Name: "Work", In: "s status, s key, i pid", Call: func(args []any) ([]any, error) {
		var news behavior.News
		var pid int
		err := dbus.Store(args, &news.Status, &news.Key, &pid)
		if err == nil {
			err = news.Validate()
		}
		if err != nil {
			return nil, session.InvalidArgs("%v", err)
		}
		if err := b.TellWork(news, pid); err != nil {
			return nil, dbus.Error{Name: errorRefused, Body: []any{err.Error()}}
		}
		return nil, nil
	}}
}
