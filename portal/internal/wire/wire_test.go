package wire

import (
	"errors"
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
		got, err := SessionSockets()
		if !slices.Equal(got, test.want) || (err != nil) != (test.want == nil) {
			t.Errorf("%q: got %q, %v; want %q", test.address, got, err, test.want)
		}
	}
}

func TestHungBusBoundsTheBacklogAndLosesNoOrder(t *testing.T) {
	daemon := bustest.Start(t)
	source := Target{Path: "/test", Interface: "org.mochi.Test"}
	signals := bustest.Signals(t, daemon.Connect(), source.Interface)
	sockets, err := SessionSockets()
	bustest.Must(t, err)
	conn, err := Dial(sockets)
	bustest.Must(t, err)
	defer conn.Close()
	bustest.Must(t, conn.Greet())

	daemon.Freeze()
	padding := strings.Repeat("x", 3001) // no multiple of the socket's buffer
	var accepted int32
	for ; accepted < 10_000; accepted++ {
		if err = conn.Emit(source, "Count", accepted, padding); err != nil {
			break
		}
	}
	if !errors.Is(err, errBacklog) {
		t.Fatalf("after %d signals to a hung bus: %v", accepted, err)
	}
	daemon.Thaw()
	for i := range accepted {
		if got := bustest.Receive(t, signals).Body[0]; got != i {
			t.Fatalf("signal %d came in place of %d", got, i)
		}
	}
	conn.Flush()
	bustest.Must(t, conn.Emit(source, "Count", accepted, ""))
	if got := bustest.Receive(t, signals).Body[0]; got != accepted {
		t.Fatalf("after the hang came %d, want %d", got, accepted)
	}
}
