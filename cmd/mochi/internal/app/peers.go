package app

import (
	"fmt"
	"os"

	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/portal/bus"
	"mochi/portal/control"
	"mochi/portal/notify"
	"mochi/portal/tray"
)

// peers are the programs on the session bus. All of them are optional.
type peers struct {
	session  *bus.Session
	service  *control.Service
	notifier *notify.Notifier
	tray     *tray.Tray
	trayIcon trayIcon
	followed followed
	senses
}

func (a *app) connectPeers() {
	a.session = bus.New(warn)
	a.notifier = notify.New(a.session)
	a.tray = tray.New(a.session, a.trayHandler())
}

// tendBus waits for the first picture. The bus and the tray would take its processor, and put it off by 2 ms.
func (a *app) tendBus() {
	if len(a.shown) > 0 || len(a.views) == 0 {
		a.updateTray()
		a.session.Connect()
	}
}

// serve takes the bus name last: whoever sees it finds the companions out.
func (a *app) serve() { a.service = control.Serve(a.session, backend{a}) }

// backend answers D-Bus on the loop.
type backend struct{ app *app }

func (b backend) Execute(command behavior.Command) error { return b.app.submit(command) }

func (b backend) Report() (report control.Report) {
	b.app.loop.Call(func() { b.app.fillReport(&report) })
	return report
}

func (a *app) stateChanged(status behavior.Status) {
	if a.options.Debug {
		a.logChange(status)
	}
	if a.service != nil {
		a.service.StateChanged(status)
	}
	a.noteSleep(status)
}

// warn writes a line to the log. Any goroutine may call it.
func warn(err error) { fmt.Fprintln(os.Stderr, "mochi:", plain.Text(err.Error())) }

// alert is warn for what the user must know: started by the compositor, Mochi
// has no terminal. Any goroutine may call it.
func (a *app) alert(summary string, err error) {
	warn(err)
	a.notifier.Send(summary, withTildes(err.Error())) // mako shows only four short lines
}
