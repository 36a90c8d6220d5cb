package bus

import (
	"reflect"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"mochi/portal/internal/bustest"
)

func TestEmittedSignalsDecodeAtEveryAlignment(t *testing.T) {
	daemon := bustest.Start(t)
	signals := bustest.Signals(t, daemon.Connect(), "a.b")
	s, _ := open(t)
	awaitEcho(t, daemon)
	for length := range 9 {
		text := strings.Repeat("x", length)
		dict := map[string]dbus.Variant{"n" + text: dbus.MakeVariant(int32(-7)), "b": dbus.MakeVariant(true), "s": dbus.MakeVariant(text)}
		e := s.NewEmitter(Target{Path: "/a", Interface: "a.b"}, "M"+text, "", dict)
		for range 2 {
			e.String(text + "\x00")
			e.Dict([]Field{{"n" + text, reflect.ValueOf(-7)}, {"s", reflect.ValueOf(text)}, {"b", reflect.ValueOf(true)}})
			e.Emit()
			if m, want := bustest.Receive(t, signals), []any{text + "\uFFFD", dict}; m.Name != "a.b.M"+text || !reflect.DeepEqual(m.Body, want) {
				t.Errorf("got %+v, want the body %v", m, want)
			}
		}
	}
}
