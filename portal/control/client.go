package control

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"time"

	"github.com/godbus/dbus/v5"

	"mochi/behavior"
	"mochi/portal/internal/wire"
)

// answerTime is how long a client waits for the bus or for Mochi.
const answerTime = 10 * time.Second

// ErrNotRunning says that the bus is there, and Mochi is not on it.
var ErrNotRunning = errors.New(`Mochi is not running; start it with "mochi"`) //nolint:staticcheck // a proper name

// Client is a script's end of the interface, for one goroutine.
type Client struct {
	conn     *wire.Conn
	owner    string // the unique name of the Mochi that is meant
	patience time.Duration
	signals  []*wire.Message // those that came while a reply was awaited
}

// Dial finds the running Mochi: of several, the one on the caller's display.
func Dial() (*Client, error) { return dial(answerTime) }

func dial(patience time.Duration) (*Client, error) {
	sockets, err := wire.SessionSockets()
	if err != nil {
		return nil, noBus(err)
	}
	conn, err := wire.Dial(sockets)
	if err != nil {
		return nil, noBus(err)
	}
	c := &Client{conn: conn, patience: patience}
	conn.SetDeadline(time.Now().Add(patience))
	if err = conn.Greet(); err != nil {
		err = noBus(err)
	} else {
		err = c.findOwner()
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return c, nil
}

func noBus(cause error) error {
	if errors.Is(cause, os.ErrDeadlineExceeded) {
		cause = errors.New("it does not answer")
	}
	return fmt.Errorf("cannot reach the session bus (%w); run this inside your desktop session, or start the compositor with dbus-run-session", cause)
}

func (c *Client) findOwner() error {
	results, err := c.call(wire.Bus(), "ListQueuedOwners", busName)
	if err != nil {
		return err
	}
	owners := wire.Arg[[]string](results, 0)
	if len(owners) == 0 {
		return ErrNotRunning
	}
	c.owner = owners[0]
	for _, queued := range owners[1:] {
		results, err := c.call(companionAt(queued).Properties(), "Get", busName, "Display")
		if there, _ := wire.Arg[dbus.Variant](results, 0).Value().(string); err == nil && there == display() {
			c.owner = queued
			break
		}
	}
	return nil
}

// Close leaves the bus.
func (c *Client) Close() { c.conn.Close() }

// Execute has the command carried out. Quit returns once Mochi has left the bus.
func (c *Client) Execute(command behavior.Command) error {
	if err := command.Validate(); err != nil {
		return err
	}
	if command.Verb == behavior.Quit {
		return c.quit()
	}
	for _, m := range methods(&command) {
		if m.verb == command.Verb && m.another == command.Another {
			args := make([]any, len(m.fields))
			for i, field := range m.fields {
				args[i] = plain(reflect.ValueOf(field).Elem())
			}
			_, err := c.call(companionAt(c.owner), m.name, args...)
			return err
		}
	}
	return fmt.Errorf("%q has no D-Bus method", command.Verb)
}

func (c *Client) quit() error {
	if err := c.subscribe(wire.OwnerChanges(c.owner)); err != nil {
		return err
	}
	if _, err := c.call(companionAt(c.owner), "Quit"); err != nil {
		return err
	}
	for {
		m, err := c.nextSignal()
		if err != nil || c.isFarewell(m) {
			return err
		}
	}
}

// Report asks how everybody is.
func (c *Client) Report() (report behavior.Report, err error) {
	results, err := c.call(companionAt(c.owner), "Report")
	if err == nil {
		err = json.Unmarshal([]byte(wire.Arg[string](results, 0)), &report)
	}
	return report, err
}

// TellWork passes on news. If pid is not 0, the work is over when that process is.
func (c *Client) TellWork(news behavior.News, pid int) error {
	_, err := c.call(companionAt(c.owner), "Work", string(news.Status), wire.Text(news.Key), int32(pid))
	return err
}

// Watch calls each with every companion's present status, and then with every
// change. It returns nil when Mochi quits, and otherwise the error of each, of
// ctx or of the bus. The client is then spent.
func (c *Client) Watch(ctx context.Context, each func(behavior.Status) error) error {
	defer context.AfterFunc(ctx, c.Close)()
	err := c.watch(each)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (c *Client) watch(each func(behavior.Status) error) error {
	if err := c.subscribe(wire.OwnerChanges(c.owner), wire.Match{From: companionAt(c.owner), Member: stateChanged}); err != nil {
		return err
	}
	report, err := c.Report()
	if err != nil {
		return err
	}
	for _, status := range report.Companions {
		c.forgetUpTo(status)
		if err := each(status); err != nil {
			return err
		}
	}
	c.conn.SetDeadline(time.Time{})
	for {
		m, err := c.nextSignal()
		if err != nil || c.isFarewell(m) {
			return err
		}
		if status, ok := c.change(m); ok {
			if err := each(status); err != nil {
				return err
			}
		}
	}
}

// forgetUpTo drops the changes that led up to a reported status. Those that came
// after it can also overtake the reply, and must stay.
func (c *Client) forgetUpTo(reported behavior.Status) {
	passed := false
	for i, m := range slices.Backward(c.signals) {
		if status, ok := c.change(m); ok && status.ID == reported.ID {
			if passed = passed || status.State == reported.State && status.Clip == reported.Clip; passed {
				c.signals = slices.Delete(c.signals, i, i+1)
			}
		}
	}
}

func (c *Client) change(m *wire.Message) (behavior.Status, bool) {
	return decodeStatus(wire.Arg[map[string]dbus.Variant](m.Body, 3)), m.Sender == c.owner && m.Member == stateChanged
}

func (c *Client) isFarewell(m *wire.Message) bool {
	name, owner, ok := m.OwnerChange()
	return ok && name == c.owner && owner == ""
}

func (c *Client) subscribe(matches ...wire.Match) error {
	for _, match := range matches {
		if _, err := c.call(wire.Bus(), "AddMatch", match.Rule()); err != nil {
			return err
		}
	}
	return nil
}

func (c *Client) nextSignal() (*wire.Message, error) {
	if len(c.signals) > 0 {
		m := c.signals[0]
		c.signals = c.signals[1:]
		return m, nil
	}
	for {
		if m, err := c.read(); err != nil || m.Type == dbus.TypeSignal {
			return m, err
		}
	}
}

func (c *Client) call(to wire.Target, member string, args ...any) ([]any, error) {
	c.conn.SetDeadline(time.Now().Add(c.patience))
	serial, err := c.conn.Call(to, member, args...)
	if err != nil {
		return nil, err
	}
	for {
		m, err := c.read()
		switch {
		case err != nil:
			return nil, err
		case m.Type == dbus.TypeSignal:
			c.signals = append(c.signals, m)
		case m.ReplyTo != serial:
		case m.Type == dbus.TypeError:
			return nil, explain(m.Err())
		default:
			return m.Body, nil
		}
	}
}

func (c *Client) read() (*wire.Message, error) {
	m, err := c.conn.Read()
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, fmt.Errorf("no answer from Mochi in %v; if it is stuck, end its process and start it again", c.patience)
	case err != nil:
		return nil, errors.New("the session bus has gone; try again when it is back")
	case m.Type == dbus.TypeMethodCall:
		// Tools such as "busctl tree" ask every connection, and would wait.
		c.conn.Reply(m, nil, dbus.ErrMsgUnknownMethod)
	}
	return m, nil
}

func explain(err error) error {
	named, _ := errors.AsType[dbus.Error](err)
	switch named.Name {
	case "org.freedesktop.DBus.Error.NameHasNoOwner", "org.freedesktop.DBus.Error.ServiceUnknown", "org.freedesktop.DBus.Error.NoReply":
		return ErrNotRunning
	}
	return err
}
