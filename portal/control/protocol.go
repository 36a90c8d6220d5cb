// Package control is both ends of the D-Bus interface org.mochi.Companion1.
package control

import (
	"reflect"
	"strings"

	"github.com/godbus/dbus/v5"

	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/portal/bus"
	"mochi/wl/wire"
)

const (
	busName       = "org.mochi.Companion1" // the interface has the same name
	objectPath    = "/org/mochi/Companion1"
	errorRefused  = busName + ".Error.Refused"
	stateChanged  = "StateChanged"
	reportChanged = "ReportChanged"
	queued        = "Queued"
)

func companionAt(owner string) bus.Target {
	return bus.Target{Name: owner, Path: objectPath, Interface: busName}
}

// request gives the method for a command, and its arguments.
func request(c behavior.Command) (method string, args []any) {
	name, id := plain.Text(c.Name), plain.Text(c.ID)
	switch c.Verb {
	case behavior.Do, behavior.Play, behavior.Fire, behavior.Go:
		args = []any{name, id}
	case behavior.Set:
		args = []any{name, string(c.Switch), id}
	case behavior.Ball:
		args = []any{string(c.Switch)}
	case behavior.MoveTo:
		args = []any{int32(c.X), int32(c.Y), id}
	case behavior.Resize:
		args = []any{int32(c.Size), id}
	case behavior.Summon, behavior.Dismiss:
		args = []any{id}
	}
	method = strings.ToUpper(string(c.Verb[:1])) + string(c.Verb[1:])
	if c.Another {
		method += "Another"
	}
	return method, args
}

// bare converts a field to the basic type that stands for it on the bus.
func bare(field reflect.Value) any {
	switch field.Kind() {
	case reflect.String:
		return plain.Text(field.String())
	case reflect.Int:
		return int32(field.Int())
	}
	return field.Interface()
}

// A status travels as a dictionary with the keys of its JSON form, so that the
// two cannot drift apart and a new key breaks no caller.
func eachField(status *behavior.Status, visit func(key string, field reflect.Value)) {
	fields := reflect.ValueOf(status).Elem()
	for i := range fields.NumField() {
		key, _, _ := strings.Cut(fields.Type().Field(i).Tag.Get("json"), ",")
		visit(key, fields.Field(i))
	}
}

func encodeStatus(status behavior.Status) map[string]dbus.Variant {
	dict := map[string]dbus.Variant{}
	eachField(&status, func(key string, field reflect.Value) { dict[key] = dbus.MakeVariant(bare(field)) })
	return dict
}

func decodeStatus(dict map[string]dbus.Variant) (status behavior.Status) {
	eachField(&status, func(key string, field reflect.Value) {
		if value := dict[key].Value(); reflect.TypeOf(value) == reflect.TypeOf(bare(field)) {
			field.Set(reflect.ValueOf(value).Convert(field.Type()))
		}
	})
	return status
}

// display is the socket of this process's Wayland display, or "".
func display() string {
	path, _ := wire.Socket()
	return plain.Text(path)
}
