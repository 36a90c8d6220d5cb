// Package bustest gives a test its own session bus.
package bustest

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
)

// Patience is how long a test waits for anything, on a loaded machine.
const Patience = 30 * time.Second

const config = `<busconfig>
  <type>session</type>
  <listen>unix:path=%[1]s/bus</listen>
  <servicedir>%[1]s</servicedir>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
  <limit name="max_replies_per_connection">50000</limit>
</busconfig>`

// Daemon is a private dbus-daemon.
type Daemon struct {
	// Dir holds its socket, and the .service files of what it may start.
	Dir string

	t       *testing.T
	process *exec.Cmd
}

// Prepare points the environment at a bus that is not running yet.
func Prepare(t *testing.T) *Daemon {
	t.Helper()
	dir, err := os.MkdirTemp("", "bus") // t.TempDir can be too long for a socket
	Must(t, err)
	d := &Daemon{Dir: dir, t: t}
	t.Cleanup(func() {
		d.Kill()
		os.RemoveAll(dir)
	})
	Must(t, os.WriteFile(filepath.Join(dir, "config"), fmt.Appendf(nil, config, dir), 0o600))
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", d.address())
	return d
}

// Start is Prepare and Run.
func Start(t *testing.T) *Daemon {
	t.Helper()
	d := Prepare(t)
	d.Run()
	return d
}

func (d *Daemon) address() string { return "unix:path=" + filepath.Join(d.Dir, "bus") }

// Run starts the daemon, and returns once it listens.
func (d *Daemon) Run() {
	d.t.Helper()
	process := exec.Command("dbus-daemon", "--nofork", "--print-address", "--config-file", filepath.Join(d.Dir, "config"))
	process.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	out, err := process.StdoutPipe()
	Must(d.t, err)
	if err := process.Start(); err != nil {
		d.t.Fatalf("%v; install the package dbus", err)
	}
	d.process = process
	if _, err := bufio.NewReader(out).ReadString('\n'); err != nil {
		d.t.Fatalf("dbus-daemon did not start: %v", err)
	}
}

// Kill ends the daemon as a crash would, leaving its socket behind.
func (d *Daemon) Kill() {
	if d.process != nil {
		_ = d.process.Process.Kill()
		_ = d.process.Wait()
		d.process = nil
	}
}

// Freeze makes the daemon hang.
func (d *Daemon) Freeze() { Must(d.t, d.process.Process.Signal(syscall.SIGSTOP)) }

// Thaw undoes Freeze.
func (d *Daemon) Thaw() { Must(d.t, d.process.Process.Signal(syscall.SIGCONT)) }

// Connect joins the bus as another program, whose signals keep their order.
func (d *Daemon) Connect() *dbus.Conn {
	d.t.Helper()
	conn, err := dbus.Connect(d.address(), dbus.WithSignalHandler(dbus.NewSequentialSignalHandler()))
	Must(d.t, err)
	d.t.Cleanup(func() { conn.Close() })
	return conn
}

// StandIn joins the bus, exports methods, and then takes a name.
func (d *Daemon) StandIn(name string, path dbus.ObjectPath, iface string, methods map[string]any) *dbus.Conn {
	d.t.Helper()
	conn := d.Connect()
	Must(d.t, conn.ExportMethodTable(methods, path, iface))
	_, err := conn.RequestName(name, 0)
	Must(d.t, err)
	return conn
}

// HasOwner says whether anybody has the name.
func HasOwner(t *testing.T, conn *dbus.Conn, name string) bool {
	t.Helper()
	var names []string
	Must(t, conn.BusObject().Call("org.freedesktop.DBus.ListNames", 0).Store(&names))
	return slices.Contains(names, name)
}

// Signals subscribes to every signal of an interface.
func Signals(t *testing.T, conn *dbus.Conn, iface string) <-chan *dbus.Signal {
	t.Helper()
	Must(t, conn.AddMatchSignal(dbus.WithMatchInterface(iface)))
	signals := make(chan *dbus.Signal, 16)
	conn.Signal(signals)
	return signals
}

// Receive waits for the next value.
func Receive[T any](t *testing.T, values <-chan T) T {
	t.Helper()
	select {
	case value := <-values:
		return value
	case <-time.After(Patience):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}

// Expect waits for the next value, and checks it.
func Expect[T comparable](t *testing.T, values <-chan T, want T) {
	t.Helper()
	if got := Receive(t, values); got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

// Eventually waits for a condition.
func Eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(Patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("never happened: %s", what)
		}
	}
}

// Must ends the test on an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
