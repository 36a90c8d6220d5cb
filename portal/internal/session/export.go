package session

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"

	"mochi/portal/internal/wire"
)

// Interface describes what an object offers, for calls and for introspection.
type Interface struct {
	Name       string
	Methods    []Method
	Signals    []Signal
	Properties []Property
}

// Args lists arguments as pairs of type and name: "i x, i y, s pet".
type Args string

// Method is one method. Call gets only arguments of exactly the types of In.
type Method struct {
	Name    string
	In, Out Args
	Call    func(args []any) (results []any, err error)
}

// Signal is one signal.
type Signal struct {
	Name string
	Args Args
}

// Property is one read-only property.
type Property struct {
	Name, Type string
	Get        func() any
}

// Constant is a property that never changes.
func Constant(name string, value any) Property {
	return Property{name, dbus.SignatureOf(value).String(), func() any { return value }}
}

// InvalidArgs is the standard error for arguments that are wrong in themselves.
func InvalidArgs(format string, args ...any) error {
	return standardError("InvalidArgs", format, args...)
}

func standardError(name, format string, args ...any) error {
	return dbus.Error{Name: "org.freedesktop.DBus.Error." + name, Body: []any{fmt.Sprintf(format, args...)}}
}

// Export offers an object, with the standard interfaces beside the given one.
func (s *Session) Export(path dbus.ObjectPath, offered Interface) {
	s.objects[path] = []Interface{offered, properties(offered)}
}

func (s *Session) interfacesAt(path dbus.ObjectPath) []Interface {
	return append(slices.Clone(s.objects[path]),
		Interface{Name: "org.freedesktop.DBus.Introspectable", Methods: []Method{
			{"Introspect", "", "s xml_data", func([]any) ([]any, error) { return []any{s.introspect(path)}, nil }},
		}},
		Interface{Name: "org.freedesktop.DBus.Peer", Methods: []Method{
			{"Ping", "", "", func([]any) ([]any, error) { return nil, nil }},
			{"GetMachineId", "", "s machine_uuid", func([]any) ([]any, error) {
				id, err := os.ReadFile("/etc/machine-id")
				return []any{strings.TrimSpace(string(id))}, err
			}},
		}})
}

func (s *Session) serve(call *wire.Message) ([]any, error) {
	var known []string
	for _, offered := range s.interfacesAt(call.Path) {
		if call.Interface != "" && call.Interface != offered.Name {
			continue
		}
		for _, method := range offered.Methods {
			switch {
			case method.Name != call.Member:
				known = append(known, method.Name)
			case call.Oversized:
				return nil, InvalidArgs("the arguments are too long; the limit is %d bytes", wire.MaxBody)
			case call.Signature != method.In.signature():
				return nil, InvalidArgs("%s takes (%s), not the types %q", method.Name, method.In, call.Signature)
			default:
				return method.Call(call.Body)
			}
		}
	}
	switch {
	case s.objects[call.Path] == nil:
		return nil, standardError("UnknownObject", "no object at %.100s", call.Path)
	case known == nil:
		return nil, standardError("UnknownInterface", "no interface %s; use %s", call.Interface, s.objects[call.Path][0].Name)
	}
	return nil, standardError("UnknownMethod", "no method %s; use one of: %s", call.Member, strings.Join(known, ", "))
}

func properties(of Interface) Interface {
	listed := func(args []any) []Property {
		if name := args[0].(string); name == "" || name == of.Name {
			return of.Properties
		}
		return nil
	}
	return Interface{Name: wire.Target{}.Properties().Interface, Methods: []Method{
		{"Get", "s interface_name, s property_name", "v value", func(args []any) ([]any, error) {
			for _, p := range listed(args) {
				if p.Name == args[1].(string) {
					return []any{dbus.MakeVariant(p.Get())}, nil
				}
			}
			return nil, standardError("UnknownProperty", "no property %.100q", args[1])
		}},
		{"GetAll", "s interface_name", "a{sv} properties", func(args []any) ([]any, error) {
			all := map[string]dbus.Variant{}
			for _, p := range listed(args) {
				all[p.Name] = dbus.MakeVariant(p.Get())
			}
			return []any{all}, nil
		}},
		{"Set", "s interface_name, s property_name, v value", "", func([]any) ([]any, error) {
			return nil, standardError("PropertyReadOnly", "every property is read-only")
		}},
	}}
}

func (a Args) each(visit func(kind, name string)) {
	for arg := range strings.SplitSeq(string(a), ", ") {
		if kind, name, ok := strings.Cut(arg, " "); ok {
			visit(kind, name)
		}
	}
}

func (a Args) signature() (signature string) {
	a.each(func(kind, _ string) { signature += kind })
	return signature
}
