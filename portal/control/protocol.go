// Package control is both ends of the D-Bus interface org.mochi.Companion1.
package control

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/godbus/dbus/v5"

	"mochi/behavior"
	"mochi/portal/internal/session"
	"mochi/portal/internal/wire"
)

const (
	busName      = "org.mochi.Companion1" // the interface has the same name
	objectPath   = "/org/mochi/Companion1"
	errorRefused = busName + ".Error.Refused"
	stateChanged = "StateChanged"
)

func companionAt(owner string) wire.Target {
	return wire.Target{Name: owner, Path: objectPath, Interface: busName}
}

// method is the D-Bus form of one verb.
type method struct {
	name string
	verb behavior.Verb
	args session.Args
	// fields points at where each argument belongs in a command.
	fields []any
	// another is the value of Command.Another that the method stands for.
	another bool
}

// methods lists the methods, with their fields pointing into c.
func methods(c *behavior.Command) []method {
	return []method{
		{"Do", behavior.Do, "s act, s pet", []any{&c.Name, &c.ID}, false},
		{"Set", behavior.Set, "s option, s value, s pet", []any{&c.Name, &c.Switch, &c.ID}, false},
		{"Play", behavior.Play, "s clip, s pet", []any{&c.Name, &c.ID}, false},
		{"Trigger", behavior.Fire, "s trigger, s pet", []any{&c.Name, &c.ID}, false},
		{"Move", behavior.MoveTo, "i x, i y, s pet", []any{&c.X, &c.Y, &c.ID}, false},
		{"Go", behavior.Go, "s place, s pet", []any{&c.Name, &c.ID}, false},
		{"Size", behavior.Resize, "i pixels, s pet", []any{&c.Size, &c.ID}, false},
		{"Summon", behavior.Summon, "s id", []any{&c.ID}, false},
		{"SummonAnother", behavior.Summon, "s id", []any{&c.ID}, true},
		{"Dismiss", behavior.Dismiss, "s id", []any{&c.ID}, false},
		{"Hide", behavior.Hide, "", nil, false},
		{"Show", behavior.Show, "", nil, false},
		{"Toggle", behavior.Toggle, "", nil, false},
		{"Quit", behavior.Quit, "", nil, false},
	}
}

// plain converts a field to the basic type that stands for it on the bus.
func plain(field reflect.Value) any {
	switch field.Kind() {
	case reflect.String:
		return wire.Text(field.String())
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
	eachField(&status, func(key string, field reflect.Value) { dict[key] = dbus.MakeVariant(plain(field)) })
	return dict
}

func decodeStatus(dict map[string]dbus.Variant) (status behavior.Status) {
	eachField(&status, func(key string, field reflect.Value) {
		if value := dict[key].Value(); reflect.TypeOf(value) == reflect.TypeOf(plain(field)) {
			field.Set(reflect.ValueOf(value).Convert(field.Type()))
		}
	})
	return status
}

// display is the socket of this process's Wayland display, or "".
func display() string {
	name := os.Getenv("WAYLAND_DISPLAY")
	if name == "" || filepath.IsAbs(name) {
		return wire.Text(name)
	}
	return wire.Text(filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), name))
}
