package bus

import (
	"encoding/xml"
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/introspect"

	"mochi/portal/internal/bustest"
)

const (
	testName = "org.mochi.Test"
	testPath = "/org/mochi/Test"
)

// open starts a session that offers an echo, and returns its warnings.
func open(t *testing.T) (*Session, <-chan string) {
	warnings := make(chan string, 100)
	s := Open(func(err error) { warnings <- err.Error() })
	t.Cleanup(s.Close)
	s.Do(func() {
		s.Export(testPath, Interface{
			Name:       testName,
			Methods:    []Method{{"Echo", "s text", "s echo", func(text string) (string, *dbus.Error) { return text, nil }}},
			Properties: map[string]any{"Answer": int32(42)},
		})
		s.Own(testName, nil)
	})
	return s, warnings
}

func awaitEcho(t *testing.T, daemon *bustest.Daemon) *dbus.Conn {
	t.Helper()
	conn := daemon.Connect()
	bustest.Eventually(t, "an echo", func() bool {
		var echo string
		return conn.Object(testName, testPath).Call(testName+".Echo", 0, "hi").Store(&echo) == nil && echo == "hi"
	})
	return conn
}

func expectWarning(t *testing.T, warnings <-chan string, want string) {
	t.Helper()
	if got := bustest.Receive(t, warnings); !strings.Contains(got, want) {
		t.Fatalf("warning %q lacks %q", got, want)
	}
}

func TestBusStartsLateAndRestarts(t *testing.T) {
	daemon := bustest.Prepare(t)
	s, warnings := open(t)
	owners := make(chan string, 10)
	s.Do(func() { s.WatchName("org.mochi.Peer", func(owner string) { owners <- owner }) })
	expectWarning(t, warnings, "no session bus")
	for range 2 {
		daemon.Run()
		awaitEcho(t, daemon)
		peer := daemon.StandIn("org.mochi.Peer", "/", "org.mochi.Peer", nil)
		bustest.Expect(t, owners, peer.Names()[0])
		daemon.Kill()
		bustest.Expect(t, owners, "")
		expectWarning(t, warnings, "has gone")
	}
	s.Close()
	if len(warnings) > 0 {
		t.Errorf("repeated warning: %s", <-warnings)
	}
}

func TestANewSocketEndsTheLongestPause(t *testing.T) {
	daemon := bustest.Prepare(t)
	s := &Session{ended: t.Context(), turn: make(chan struct{}, 1)}
	found := make(chan *link, 1)
	go func() { found <- s.redial(time.Hour) }()
	bustest.Eventually(t, "a connection", func() bool {
		daemon.Kill() // the watch may have begun after the last start
		daemon.Run()
		select {
		case l := <-found:
			return l != nil
		case <-time.After(200 * time.Millisecond):
			return false
		}
	})
}

func TestNoAddressIsInert(t *testing.T) {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
	s, warnings := open(t)
	expectWarning(t, warnings, "names no Unix socket")
	s.Emit(Target{Path: testPath, Interface: testName}, "Nothing")
	outcome := make(chan error, 1)
	s.Do(func() { s.Call(Daemon(), "GetId", func(_ []any, err error) { outcome <- err }) })
	bustest.Expect(t, outcome, errNoBus)
}

func TestHungBusDelaysNeitherOpenNorClose(t *testing.T) {
	daemon := bustest.Start(t)
	daemon.Freeze()
	abandoned, _ := open(t)
	abandoned.Close()
	open(t)
	daemon.Thaw()
	awaitEcho(t, daemon)
}

func TestLostBusFailsPendingCalls(t *testing.T) {
	daemon := bustest.Start(t)
	s, _ := open(t)
	awaitEcho(t, daemon)
	daemon.Freeze()
	outcome := make(chan error, 1)
	s.Do(func() {
		s.Call(Target{Name: "org.mochi.Nobody", Path: "/", Interface: testName}, "Echo", func(_ []any, err error) { outcome <- err })
		daemon.Kill()
	})
	if err := bustest.Receive(t, outcome); err == nil {
		t.Error("the call succeeded")
	}
}

func TestWrongCallsAreExplained(t *testing.T) {
	daemon := bustest.Start(t)
	open(t)
	conn := awaitEcho(t, daemon)
	const properties = "org.freedesktop.DBus.Properties"
	for _, test := range []struct {
		path             dbus.ObjectPath
		method           string
		args             []any
		wantName, wantIn string
	}{
		{testPath, testName + ".Echo", []any{1.5}, "InvalidArgs", "takes (s text)"},
		{testPath, testName + ".Echo", nil, "InvalidArgs", "takes (s text)"},
		{testPath, testName + ".Echo", []any{int32(65)}, "InvalidArgs", "takes (s text)"},
		{testPath, testName + ".Ekko", nil, "UnknownMethod", "Ekko"},
		{testPath, "org.mochi.Other.Echo", nil, "UnknownInterface", "org.mochi.Other"},
		{"/nowhere", testName + ".Echo", nil, "UnknownInterface", testName},
		{testPath, properties + ".Get", []any{testName, "Question"}, "PropertyNotFound", ""},
		{testPath, properties + ".Set", []any{testName, "Answer", dbus.MakeVariant(1)}, "ReadOnly", ""},
	} {
		// One that wants no answer must end its turn too.
		conn.Object(testName, test.path).Call(test.method, dbus.FlagNoReplyExpected, test.args...)
		err := conn.Object(testName, test.path).Call(test.method, 0, test.args...).Err
		got, _ := errors.AsType[dbus.Error](err)
		if !strings.HasSuffix(got.Name, "."+test.wantName) || !strings.Contains(got.Error(), test.wantIn) {
			t.Errorf("%s: got %s: %v; want %s with %q", test.method, got.Name, err, test.wantName, test.wantIn)
		}
	}
	if err := conn.Object(testName, testPath).Call("Echo", 0, "with no interface").Err; err != nil {
		t.Error(err)
	}
}

func TestIntrospectionLeadsFromTheRoot(t *testing.T) {
	daemon := bustest.Start(t)
	open(t)
	conn := awaitEcho(t, daemon)
	path := ""
	for {
		var text string
		bustest.Must(t, conn.Object(testName, dbus.ObjectPath(max(path, "/"))).Call("org.freedesktop.DBus.Introspectable.Introspect", 0).Store(&text))
		var node introspect.Node
		bustest.Must(t, xml.Unmarshal([]byte(text), &node))
		if len(node.Children) == 0 {
			own := node.Interfaces[0]
			if path != testPath || own.Methods[0].Args[1] != (introspect.Arg{Name: "echo", Type: "s", Direction: "out"}) || own.Properties[0].Type != "i" {
				t.Fatalf("at %s:\n%s", path, text)
			}
			return
		}
		path += "/" + node.Children[0].Name
	}
}

func TestFloodWaitsInTheBusAndGetsNoUnwantedAnswers(t *testing.T) {
	daemon := bustest.Start(t)
	s, _ := open(t)
	awaitEcho(t, daemon)
	taken := make(chan int32)
	exported := make(chan bool)
	s.Do(func() {
		s.Export("/flood", Interface{Name: testName, Methods: []Method{{Name: "Take", In: "i n", Func: func(n int32) *dbus.Error {
			taken <- n
			return nil
		}}}})
		close(exported)
	})
	<-exported
	var answers atomic.Int32
	conn, err := Dial(t.Context(), dbus.WithIncomingInterceptor(func(m *dbus.Message) {
		if m.Type != dbus.TypeSignal {
			answers.Add(1)
		}
	}))
	bustest.Must(t, err)
	const calls = 300
	before := runtime.NumGoroutine()
	for n := range int32(calls) {
		conn.Object(testName, "/flood").Call(testName+".Take", dbus.FlagNoReplyExpected, n)
	}
	for n := range int32(calls) {
		bustest.Expect(t, taken, n)
		if more := runtime.NumGoroutine() - before; more > calls/10 {
			t.Fatalf("%d goroutines have piled up", more)
		}
	}
	bustest.Must(t, conn.Object(testName, testPath).Call(testName+".Echo", 0, "").Err)
	if got := answers.Load(); got != 2 {
		t.Errorf("%d answers came; want those to Hello and Echo", got)
	}
}

func TestWhenGone(t *testing.T) {
	daemon := bustest.Start(t)
	s, _ := open(t)
	peer := awaitEcho(t, daemon)
	gone := make(chan string, 10)
	for _, name := range []string{peer.Names()[0], ":1.999"} {
		s.Do(func() { s.WhenGone(name, func() { gone <- name }) })
	}
	bustest.Expect(t, gone, ":1.999")
	peer.Close()
	bustest.Expect(t, gone, peer.Names()[0])
}
