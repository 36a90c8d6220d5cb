package wire

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

var everything = Interface{Name: "everything", Events: []Signature{
	{Name: "plain", Args: "uifsa"},
	{Name: "file", Args: "h"},
	{Name: "last", Destructor: true},
}}

type receiverFunc func(*Message)

func (f receiverFunc) Receive(m *Message) { f(m) }

func connect(t *testing.T) (client, server *Conn) {
	t.Helper()
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		t.Fatal(err)
	}
	client, server = NewConn(fds[0]), NewConn(fds[1])
	t.Cleanup(client.Close)
	t.Cleanup(server.Close)
	return client, server
}

func send(c *Conn, object ID, opcode uint16, args ...uint32) {
	c.Begin(object, opcode)
	for _, arg := range args {
		c.PutUint(arg)
	}
	c.End()
}

func pass(t *testing.T, from, to *Conn) {
	t.Helper()
	if _, err := from.Flush(); err != nil {
		t.Fatal(err)
	}
	if err := to.Dispatch(); err != nil {
		t.Fatal(err)
	}
}

func TestArgumentsSurviveArrivingByteByByte(t *testing.T) {
	client, server := connect(t)
	texts, got := []string{"", "a", "abc", "abcd", "猫"}, 0
	o := client.NewObject(&everything)
	o.SetReceiver(receiverFunc(func(m *Message) {
		u, i, f, s, a := m.Uint(), m.Int(), m.Fixed(), m.Text(), m.Array()
		if u != 7 || i != -1 || f.Floor() != -2 || s != texts[got] || string(a) != s || !m.OK() {
			t.Errorf("got %v %v %v %q %q", u, i, f, s, a)
		}
		got++
	}))
	for _, text := range texts {
		server.Begin(o.ID, 0)
		server.PutUint(7)
		server.PutUint(1<<32 - 1)
		server.PutUint(uint32(FixedOf(-1.25)))
		server.PutText(text)
		server.PutArray([]byte(text))
		server.End()
	}
	for _, b := range server.out {
		if _, err := unix.Write(server.fd, []byte{b}); err != nil {
			t.Fatal(err)
		}
		if err := client.Dispatch(); err != nil {
			t.Fatal(err)
		}
	}
	if got != len(texts) {
		t.Errorf("%d messages arrived", got)
	}
}

func TestDescriptorsStayInStepAndDoNotLeak(t *testing.T) {
	client, server := connect(t)
	openFiles := func() int {
		entries, err := os.ReadDir("/proc/self/fd")
		if err != nil {
			t.Fatal(err)
		}
		return len(entries)
	}
	heard, dead, got := client.NewObject(&everything), client.NewObject(&everything), int64(0)
	dead.Forget()
	heard.SetReceiver(receiverFunc(func(m *Message) {
		fd := m.FD()
		defer unix.Close(fd)
		if size, _ := unix.Seek(fd, 0, unix.SEEK_END); size != 2*got {
			t.Errorf("message %d has the file of size %d", got, size)
		}
		got++
	}))
	openFiles() // the first use opens the runtime's poller
	before := openFiles()
	const count = 3 * fdsPerCall
	for i := range count {
		fd, err := unix.MemfdCreate("test", 0)
		if err = errors.Join(err, unix.Ftruncate(fd, int64(i))); err != nil {
			t.Fatal(err)
		}
		server.Begin([]ID{heard.ID, dead.ID}[i%2], 1)
		server.PutFD(fd)
		server.End()
		unix.Close(fd)
	}
	pass(t, server, client)
	if after := openFiles(); got != count/2 || after != before {
		t.Errorf("%d messages arrived, and %d descriptors leaked", got, after-before)
	}
}

func TestIDIsReusedOnlyWhenBothSidesAreDone(t *testing.T) {
	client, server := connect(t)
	o := client.NewObject(&everything)
	o.Forget()
	if client.NewObject(&everything).ID == o.ID {
		t.Error("reused before delete_id")
	}
	live := client.NewObject(&everything)
	send(server, displayID, eventDeleteID, uint32(o.ID))
	send(server, displayID, eventDeleteID, uint32(live.ID))
	pass(t, server, client)
	if first, second := client.NewObject(&everything), client.NewObject(&everything); first.ID != o.ID || second.ID == live.ID {
		t.Errorf("got ids %d and %d", first.ID, second.ID)
	}
}

func TestMalformedInputIsAStickyError(t *testing.T) {
	for name, words := range map[string][]uint32{
		"short":          {2, 4 << 16},
		"unaligned":      {2, 9 << 16, 0},
		"huge":           {2, 0xfff0 << 16},
		"unknown opcode": {2, 8<<16 | 9},
		"no argument":    {2, 8 << 16},
		"long string":    {2, 12 << 16, 1<<32 - 1},
		"unterminated":   {2, 16 << 16, 4, 0x61616161},
	} {
		client, server := connect(t)
		client.NewObject(&everything).SetReceiver(receiverFunc(func(m *Message) { m.Text() }))
		for _, word := range words {
			server.PutUint(word)
		}
		_, sendErr := server.Flush()
		err := client.Dispatch()
		if _, again := client.Flush(); sendErr != nil || !errors.Is(err, ErrMalformed) || !errors.Is(again, err) {
			t.Errorf("%s: %v, and then %v", name, err, again)
		}
	}
}

func TestOverlongMessageIsRefused(t *testing.T) {
	client, _ := connect(t)
	client.Begin(2, 0)
	client.PutText(strings.Repeat("x", maxMessage))
	client.End()
	if _, err := client.Flush(); !errors.Is(err, ErrMalformed) {
		t.Error(err)
	}
}

func TestFullSocketBlocksAndLosesNothing(t *testing.T) {
	client, server := connect(t)
	sent, got := uint32(0), uint32(0)
	o := client.NewObject(&everything)
	o.SetReceiver(receiverFunc(func(m *Message) {
		if n := m.Uint(); n != got {
			t.Fatalf("message %d came as number %d", n, got)
		}
		got++
	}))
	for blocked := false; !blocked && server.Err() == nil; blocked, _ = server.Flush() {
		for range 1000 {
			send(server, o.ID, 0, sent)
			sent++
		}
	}
	for got < sent {
		pass(t, server, client)
	}
	for server.Err() == nil {
		send(server, o.ID, 0, 0)
	}
	if !errors.Is(server.Err(), ErrStalled) {
		t.Error(server.Err())
	}
}

func TestRoundtripEnds(t *testing.T) {
	client, server := connect(t)
	if err := client.Roundtrip(time.Millisecond); !errors.Is(err, ErrTimeout) {
		t.Errorf("with a silent peer: %v", err)
	}
	server.Close()
	if err := client.Roundtrip(time.Minute); !errors.Is(err, ErrClosed) {
		t.Errorf("with no peer: %v", err)
	}
}

func TestNoAllocationPerMessage(t *testing.T) {
	client, server := connect(t)
	o, sum := client.NewObject(&everything), uint32(0)
	o.SetReceiver(receiverFunc(func(m *Message) { sum += m.Uint() }))
	allocations := testing.AllocsPerRun(100, func() {
		send(server, o.ID, 0, 1)
		pass(t, server, client)
	})
	if allocations > 0 || sum == 0 {
		t.Errorf("%v allocations, sum %d", allocations, sum)
	}
}

func FuzzDispatch(f *testing.F) {
	seed := NewConn(-1)
	seed.Begin(2, 0)
	seed.PutText("text")
	seed.PutArray([]byte{1})
	seed.End()
	send(seed, 3, 2)
	send(seed, displayID, eventDeleteID, 3)
	f.Add(seed.out, uint8(5))
	send(seed, 2, 1)
	f.Add(seed.out, uint8(0))
	f.Add([]byte("\x01\x00\x00\x00\x00\x00\x14\x00\x02\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00"), uint8(200))
	f.Fuzz(func(t *testing.T, data []byte, chunk uint8) {
		client, server := connect(t)
		client.NewObject(&everything).SetReceiver(receiverFunc(func(m *Message) {
			if len(m.Text())+len(m.Array()) > maxMessage {
				t.Error("an argument is longer than a message")
			}
		}))
		client.NewObject(&everything)
		var first error
		for len(data) > 0 && first == nil {
			n, err := unix.Write(server.fd, data[:min(len(data), int(chunk)+1)])
			if err != nil {
				t.Fatal(err)
			}
			data, first = data[n:], client.Dispatch()
		}
		if first != nil && (!errors.Is(client.Dispatch(), first) || strings.Contains(first.Error(), "\n")) {
			t.Errorf("%q is not one sticky line", first)
		}
		if a, b := client.NewObject(&everything).ID, client.NewObject(&everything).ID; a == b || min(a, b) <= displayID {
			t.Errorf("ids %d and %d were given out", a, b)
		}
	})
}

func TestAnErrorReadEarlierOutranksTheHangUp(t *testing.T) {
	client, server := connect(t)
	send(server, displayID, 0, uint32(displayID), 3, 1, 0) // wl_display.error with an empty text
	if _, err := server.Flush(); err != nil {
		t.Fatal(err)
	}
	server.Close()
	if client.DispatchOnly(&Interface{Name: "other"}) {
		t.Fatal("the error was taken for one of another kind")
	}
	if _, ok := errors.AsType[*ProtocolError](client.Dispatch()); !ok {
		t.Fatalf("got %v, want the protocol error", client.Err())
	}
}
