package bus

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/introspect"
	"github.com/godbus/dbus/v5/prop"

	"mochi/assets/plain"
)

// Interface describes what an object offers.
type Interface struct {
	Name    string
	Methods []Method
	Signals map[string]Args
	// Properties are read-only. A dbus.Variant gives a value another signature than that of its type.
	Properties map[string]any
}

// Args lists arguments as pairs of type and name: "i x, i y, s pet".
type Args string

// Method is one method. Func takes In and returns Out and a *dbus.Error.
type Method struct {
	Name    string
	In, Out Args
	Func    any
}

// InvalidArgs is the standard error for arguments that are wrong in themselves.
func InvalidArgs(format string, args ...any) *dbus.Error {
	return dbus.NewError(dbus.ErrMsgInvalidArg.Name, []any{plain.Text(fmt.Sprintf(format, args...))})
}

// Export offers an object, or replaces it.
func (s *Session) Export(path dbus.ObjectPath, offered Interface) {
	s.objects[path] = offered
	if l := s.link.Load(); l != nil {
		l.export(path, offered)
	}
}

// export ignores godbus's errors, which are only for a malformed path.
func (l *link) export(path dbus.ObjectPath, offered Interface) {
	methods := map[string]any{}
	for _, m := range offered.Methods {
		methods[m.Name] = m.Func
	}
	_ = l.conn.ExportMethodTable(methods, path, offered.Name)
	// prop.Export would find its methods by reflection, and the linker would then keep every method of every type.
	properties := map[string]any{"Get": offered.get, "GetAll": offered.getAll, "Set": offered.set}
	_ = l.conn.ExportMethodTable(properties, path, prop.IntrospectData.Name)
	_ = l.conn.ExportMethodTable(map[string]any{"Introspect": offered.introspect}, path, introspect.IntrospectData.Name)
}

func (i Interface) getAll(name string) (map[string]dbus.Variant, *dbus.Error) {
	if name != i.Name && name != "" { // a caller may name no interface
		return nil, prop.ErrIfaceNotFound
	}
	all := map[string]dbus.Variant{}
	for key, value := range i.Properties {
		all[key] = variantOf(value)
	}
	return all, nil
}

func variantOf(value any) dbus.Variant {
	if variant, is := value.(dbus.Variant); is {
		return variant
	}
	return dbus.MakeVariant(value)
}

func (i Interface) get(name, property string) (dbus.Variant, *dbus.Error) {
	all, err := i.getAll(name)
	value, found := all[property]
	if !found {
		return value, cmp.Or(err, prop.ErrPropNotFound)
	}
	return value, nil
}

func (i Interface) set(name, property string, _ dbus.Variant) *dbus.Error {
	_, err := i.get(name, property)
	return cmp.Or(err, prop.ErrReadOnly)
}

func (i Interface) introspect() (string, *dbus.Error) {
	own := introspect.Interface{Name: i.Name}
	for _, m := range i.Methods {
		own.Methods = append(own.Methods, introspect.Method{Name: m.Name, Args: append(m.In.list("in"), m.Out.list("out")...)})
	}
	for _, name := range slices.Sorted(maps.Keys(i.Signals)) {
		own.Signals = append(own.Signals, introspect.Signal{Name: name, Args: i.Signals[name].list("")})
	}
	for _, name := range slices.Sorted(maps.Keys(i.Properties)) {
		property := (&prop.Prop{Value: false}).Introspection(name)
		property.Type = variantOf(i.Properties[name]).Signature().String()
		own.Properties = append(own.Properties, property)
	}
	return introspect.NewIntrospectable(&introspect.Node{Interfaces: []introspect.Interface{own, prop.IntrospectData}}).Introspect()
}

// checkTypes refuses a call with the wrong types, which godbus would convert:
// NaN to a number, or a number to a letter.
func (l *link) checkTypes(call *dbus.Message) {
	got := header[dbus.Signature](call, dbus.FieldSignature).String()
	offered := l.session.objects[header[dbus.ObjectPath](call, dbus.FieldPath)]
	if name := header[string](call, dbus.FieldInterface); name != "" && name != offered.Name {
		return
	}
	for _, m := range offered.Methods {
		if m.Name == header[string](call, dbus.FieldMember) && m.In.signature() != got {
			refusal := InvalidArgs("%s takes (%s), not the types %q", m.Name, m.In, got)
			call.Type = discarded
			l.conn.Send(&dbus.Message{Type: dbus.TypeError, Body: refusal.Body, Headers: map[dbus.HeaderField]dbus.Variant{
				dbus.FieldDestination: call.Headers[dbus.FieldSender],
				dbus.FieldReplySerial: dbus.MakeVariant(call.Serial()),
				dbus.FieldErrorName:   dbus.MakeVariant(refusal.Name),
				dbus.FieldSignature:   dbus.MakeVariant(dbus.SignatureOf(refusal.Body...)),
			}}, nil)
		}
	}
}

func (a Args) list(direction string) (list []introspect.Arg) {
	for arg := range strings.SplitSeq(string(a), ", ") {
		if kind, name, ok := strings.Cut(arg, " "); ok {
			list = append(list, introspect.Arg{Name: name, Type: kind, Direction: direction})
		}
	}
	return list
}

func (a Args) signature() (signature string) {
	for _, arg := range a.list("") {
		signature += arg.Type
	}
	return signature
}
