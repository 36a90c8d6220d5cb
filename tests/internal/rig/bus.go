package rig

import (
	"os"
	"path/filepath"

	"github.com/godbus/dbus/v5"
)

// busConfig has no service folders, so nothing installed on the machine is activated.
// Any user may connect, since the rig may be root while the session is not.
const busConfig = `<busconfig>
  <type>session</type>
  <listen>unix:tmpdir=/tmp</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    <allow user="*"/>
    <allow own="*"/>
    <allow send_destination="*" eavesdrop="true"/>
    <allow eavesdrop="true"/>
  </policy>
  <limit name="max_replies_per_connection">50000</limit>
</busconfig>
`

// StartBus starts the session bus, at the same address each time. Start has called it once.
func (d *Desktop) StartBus() {
	d.t.Helper()
	socket := d.busSocket()
	config := d.WriteFile(filepath.Join(d.dir, "bus", "config"), busConfig)
	_ = os.Remove(socket) // a killed bus leaves it
	d.bus = d.Spawn("dbus-daemon", "--nofork", "--config-file", config, "--address", "unix:path="+socket)
	d.waitSocket(socket)
}

func (d *Desktop) busSocket() string { return filepath.Join(d.dir, "bus", "socket") }

// KillBus kills the session bus under its clients.
func (d *Desktop) KillBus() { d.bus.Kill() }

// DialBus connects to the session bus, to stand in for a peer or to call one.
func (d *Desktop) DialBus(options ...dbus.ConnOption) *dbus.Conn {
	d.t.Helper()
	conn, err := dbus.Connect("unix:path="+d.busSocket(), options...)
	d.must(err)
	d.t.Cleanup(func() { conn.Close() })
	return conn
}

// WaitBusName waits until someone owns a name.
func (d *Desktop) WaitBusName(name string) {
	d.t.Helper()
	conn := d.DialBus()
	defer conn.Close()
	d.Eventually(func() error {
		return conn.BusObject().Call("org.freedesktop.DBus.GetNameOwner", 0, name).Err
	})
}
