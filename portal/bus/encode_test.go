package bus

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
)

func TestEncodedSignalsDecodeAtEveryAlignment(t *testing.T) {
	var e Encoder
	for length := range 9 {
		text := strings.Repeat("x", length)
		e.BeginSignal(Target{Path: "/a", Interface: "a.b"}, "M"+text, "sa{sv}")
		e.String(text + "\x00")
		dict := e.BeginDict()
		e.Key("n" + text)
		e.Signature("i")
		e.Int(-7)
		e.Key("b")
		e.Signature("b")
		e.Bool(true)
		e.EndDict(dict)

		decoded, err := dbus.DecodeMessage(bytes.NewReader(e.finish(1)))
		if err != nil {
			t.Fatal(err)
		}
		want := []any{text + "\uFFFD", map[string]dbus.Variant{"n" + text: dbus.MakeVariant(int32(-7)), "b": dbus.MakeVariant(true)}}
		if m := SignalOf(decoded); decoded.Type != dbus.TypeSignal || m.Member != "M"+text || m.From.Path != "/a" || !reflect.DeepEqual(m.Body, want) {
			t.Errorf("got %+v, want the body %v", m, want)
		}
	}
}
