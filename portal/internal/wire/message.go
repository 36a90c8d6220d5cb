package wire

import (
	"github.com/godbus/dbus/v5"
)

// The name, which is also the interface, and the path of the bus itself.
const (
	BusName = "org.freedesktop.DBus"
	busPath = "/org/freedesktop/DBus"
)

// Message is a message that has arrived.
type Message struct {
	Type                      dbus.Type
	Sender, Interface, Member string
	Path                      dbus.ObjectPath
	Signature                 string
	Body                      []any
	// ReplyTo is the serial of the call that a reply or an error answers.
	ReplyTo uint32
	// Oversized says that the body was over MaxBody, and was skipped.
	Oversized bool

	errorName  string
	serial     uint32
	wantsReply bool
}

func received(m *dbus.Message) *Message {
	return &Message{
		Type:       m.Type,
		Sender:     header[string](m, dbus.FieldSender),
		Interface:  header[string](m, dbus.FieldInterface),
		Member:     header[string](m, dbus.FieldMember),
		Path:       header[dbus.ObjectPath](m, dbus.FieldPath),
		Signature:  header[dbus.Signature](m, dbus.FieldSignature).String(),
		Body:       m.Body,
		ReplyTo:    header[uint32](m, dbus.FieldReplySerial),
		errorName:  header[string](m, dbus.FieldErrorName),
		serial:     m.Serial(),
		wantsReply: m.Flags&dbus.FlagNoReplyExpected == 0,
	}
}

func header[T any](m *dbus.Message, field dbus.HeaderField) T {
	value, _ := m.Headers[field].Value().(T)
	return value
}

// Arg returns argument i, or the zero value if a peer sent none of that type.
func Arg[T any](body []any, i int) (value T) {
	if i < len(body) {
		value, _ = body[i].(T)
	}
	return value
}

// Err returns the dbus.Error that the message carries, or nil.
func (m *Message) Err() error {
	if m.Type != dbus.TypeError {
		return nil
	}
	return dbus.Error{Name: m.errorName, Body: m.Body}
}

// OwnerChange reports whether this is the bus's word that a name changed hands.
// The owner is "" if the name has none now.
func (m *Message) OwnerChange() (name, owner string, ok bool) {
	ok = m.Type == dbus.TypeSignal && m.Sender == BusName && m.Member == "NameOwnerChanged"
	return Arg[string](m.Body, 0), Arg[string](m.Body, 2), ok
}

// Target is one interface of one object.
type Target struct {
	// Name is who has the object. It is empty for the source of a signal.
	Name      string
	Path      dbus.ObjectPath
	Interface string
}

// Bus is the bus itself.
func Bus() Target { return Target{BusName, busPath, BusName} }

// Properties is the standard property interface of the same object.
func (t Target) Properties() Target {
	t.Interface = "org.freedesktop.DBus.Properties"
	return t
}

func (t Target) message(kind dbus.Type, member string, body []any) *dbus.Message {
	m := &dbus.Message{Type: kind, Flags: dbus.FlagNoAutoStart, Body: body, Headers: map[dbus.HeaderField]dbus.Variant{
		dbus.FieldPath:      dbus.MakeVariant(t.Path),
		dbus.FieldInterface: dbus.MakeVariant(t.Interface),
		dbus.FieldMember:    dbus.MakeVariant(member),
	}}
	if t.Name != "" {
		m.Headers[dbus.FieldDestination] = dbus.MakeVariant(t.Name)
	}
	return m
}

func (m *Message) answer(kind dbus.Type, body []any) *dbus.Message {
	return &dbus.Message{Type: kind, Body: body, Headers: map[dbus.HeaderField]dbus.Variant{
		dbus.FieldDestination: dbus.MakeVariant(m.Sender),
		dbus.FieldReplySerial: dbus.MakeVariant(m.serial),
	}}
}

// Match selects signals. An empty field selects everything.
type Match struct {
	From   Target
	Member string
	Arg0   string
	// Namespace selects a first argument that is this bus name or lies under it.
	Namespace string
}

// OwnerChanges selects the changes of owner of one name.
func OwnerChanges(name string) Match {
	return Match{From: Bus(), Member: "NameOwnerChanged", Arg0: name}
}

// Rule is the match as AddMatch takes it.
func (m Match) Rule() string {
	rule := "type='signal'"
	for _, term := range [][2]string{
		{"sender", m.From.Name}, {"path", string(m.From.Path)}, {"interface", m.From.Interface},
		{"member", m.Member}, {"arg0", m.Arg0}, {"arg0namespace", m.Namespace},
	} {
		if term[1] != "" {
			rule += "," + term[0] + "='" + term[1] + "'"
		}
	}
	return rule
}
