package bus

import (
	"slices"
	"strings"
	"testing"

	"mochi/portal/internal/bustest"
)

func TestSessionSockets(t *testing.T) {
	for _, test := range []struct {
		address, runtimeDir string
		want                []string
	}{
		{"unix:path=/run/a%20b/bus,guid=01", "", []string{"/run/a b/bus"}},
		{"tcp:host=localhost,port=1;unix:abstract=/tmp/x;unix:path=/y", "", []string{"@/tmp/x", "/y"}},
		{"", "/run/user/7", []string{"/run/user/7/bus"}},
		{"autolaunch:", "/run/user/7", []string{"/run/user/7/bus"}},
		{"disabled:", "/run/user/7", nil},
		{"unix:path=%zz", "", nil},
		{"unix:path=", "", nil},
		{"", "", nil},
	} {
		t.Setenv("DBUS_SESSION_BUS_ADDRESS", test.address)
		t.Setenv("XDG_RUNTIME_DIR", test.runtimeDir)
		if got := sessionSockets(); !slices.Equal(got, test.want) {
			t.Errorf("%q: got %q, want %q", test.address, got, test.want)
		}
	}
}

func TestHungBusBoundsTheBacklogAndLosesNoOrder(t *testing.T) {
	daemon := bustest.Start(t)
	source := Target{Path: "/test", Interface: "org.mochi.Test"}
	signals := bustest.Signals(t, daemon.Connect(), source.Interface)
	s, _ := open(t)
	awaitEcho(t, daemon)

	daemon.Freeze()
	padding := strings.Repeat("x", 3001) // no multiple of the socket's buffer
	const sent, last = 2000, int32(-1)
	for i := range int32(sent) {
		s.Emit(source, "Count", i, padding)
	}
	daemon.Thaw()
	s.link.Load().socket.flush(t.Context())
	s.Emit(source, "Count", last, "")
	var kept int32
	for got := bustest.Receive(t, signals).Body[0]; got != last; got = bustest.Receive(t, signals).Body[0] {
		if got != kept {
			t.Fatalf("signal %d came in place of %d", got, kept)
		}
		kept++
	}
	if int(kept) < maxBacklog/4000 || kept == sent {
		t.Errorf("a hung bus got %d of %d signals", kept, sent)
	}
}
