package control

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/godbus/dbus/v5"

	"mochi/behavior"
	"mochi/behavior/work"
	"mochi/portal/bus"
)

const (
	// answerTime is how long a client waits for the bus or for Mochi.
	answerTime = 10 * time.Second
	// Signals beyond this many unread ones wait in the bus.
	maxUnread = 1024
)

// ErrNotRunning says that the bus is there, and Mochi is not on it.
var ErrNotRunning = errors.New(`Mochi is not running; start it with "mochi"`) //nolint:staticcheck // a proper name

var errBusGone = errors.New("the session bus has gone; try again when it is back")

// Client is a script's end of the interface, for one goroutine.
type Client struct {
	conn     *dbus.Conn
	owner    string // the unique name of the Mochi that is meant
	patience time.Duration
	signals  chan *dbus.Signal
	hangUp   func()
}

// Dial finds the running Mochi: of several, the one on the caller's display.
func Dial() (*Client, error) { return dial(answerTime) }

func dial(patience time.Duration) (*Client, error) {
	c, err := join(patience)
	if err != nil {
		return nil, err
	}
	if c.owner, err = c.findOwner(); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func join(patience time.Duration) (*Client, error) {
	ctx, hangUp := context.WithCancel(context.Background())
	c := &Client{patience: patience, signals: make(chan *dbus.Signal, maxUnread), hangUp: hangUp}
	timer := time.AfterFunc(patience, hangUp)
	var err error
	// By the time of a reply, every signal that came before it is queued.
	c.conn, err = bus.Dial(ctx, dbus.WithSignalHandler(bus.SignalFunc(func(m *dbus.Signal) {
		select {
		case c.signals <- m:
		case <-ctx.Done():
		}
	})))
	if !timer.Stop() {
		err = errors.New("it does not answer")
	}
	if err != nil {
		hangUp()
		return nil, fmt.Errorf("cannot reach the session bus (%w); run this inside your desktop session, or start the compositor with dbus-run-session", err)
	}
	return c, nil
}

func (c *Client) findOwner() (string, error) {
	results, err := c.call(bus.Daemon(), "ListQueuedOwners", busName)
	if err != nil {
		return "", err
	}
	owners := bus.Arg[[]string](results, 0)
	if len(owners) == 0 {
		return "", ErrNotRunning
	}
	for _, other := range owners[1:] {
		results, err := c.call(companionAt(other).Properties(), "Get", busName, "Display")
		if there, _ := bus.Arg[dbus.Variant](results, 0).Value().(string); err == nil && there == display() {
			return other, nil
		}
	}
	return owners[0], nil
}

// Close leaves the bus.
func (c *Client) Close() { c.hangUp() }

// Execute has the command carried out. Quit returns once Mochi has left the bus.
func (c *Client) Execute(command behavior.Command) error {
	if err := command.Validate(); err != nil {
		return err
	}
	if command.Verb == behavior.Quit {
		return c.quit()
	}
	method, args := request(command)
	_, err := c.call(companionAt(c.owner), method, args...)
	return err
}

func (c *Client) quit() error {
	if err := c.subscribe(bus.OwnerChanges(c.owner)); err != nil {
		return err
	}
	if _, err := c.call(companionAt(c.owner), "Quit"); err != nil {
		return err
	}
	timer := time.AfterFunc(c.patience, c.Close)
	err := c.listen(func(*dbus.Signal) error { return nil })
	if !timer.Stop() {
		return c.errSilent()
	}
	return err
}

// Report asks how everybody is.
func (c *Client) Report() (report Report, err error) {
	results, err := c.call(companionAt(c.owner), "Report")
	if err == nil {
		err = json.Unmarshal([]byte(bus.Arg[string](results, 0)), &report)
	}
	return report, err
}

// TellWork passes on news.
func (c *Client) TellWork(news work.News) error {
	text, _ := json.Marshal(news) // it has only strings, numbers and booleans
	_, err := c.call(companionAt(c.owner), "Tell", string(text))
	return err
}

// GoToWork takes the user to the work that needs them most.
func (c *Client) GoToWork() error {
	_, err := c.call(companionAt(c.owner), "GoToWork")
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
	if err := c.subscribe(bus.OwnerChanges(c.owner), bus.Match{From: companionAt(c.owner), Member: stateChanged}); err != nil {
		return err
	}
	report, err := c.Report()
	if err != nil {
		return err
	}
	var early []*dbus.Signal
	for range len(c.signals) {
		early = append(early, <-c.signals)
	}
	for _, status := range report.Companions {
		early = c.forgetUpTo(status, early)
		if err := each(status); err != nil {
			return err
		}
	}
	return c.listen(func(m *dbus.Signal) error {
		if status, ok := c.change(m); ok {
			return each(status)
		}
		return nil
	}, early...)
}

// forgetUpTo drops the changes that led up to a reported status. Those that came
// after it can also overtake the reply, and must stay.
func (c *Client) forgetUpTo(reported behavior.Status, signals []*dbus.Signal) []*dbus.Signal {
	passed := false
	for i, m := range slices.Backward(signals) {
		if status, ok := c.change(m); ok && status.ID == reported.ID {
			if passed = passed || status.State == reported.State && status.Clip == reported.Clip; passed {
				signals = slices.Delete(signals, i, i+1)
			}
		}
	}
	return signals
}

func (c *Client) change(m *dbus.Signal) (behavior.Status, bool) {
	return decodeStatus(bus.Arg[map[string]dbus.Variant](m.Body, 3)), m.Sender == c.owner && m.Name == busName+"."+stateChanged
}

func (c *Client) subscribe(matches ...bus.Match) error {
	for _, match := range matches {
		if _, err := c.call(bus.Daemon(), "AddMatch", match.Rule()); err != nil {
			return err
		}
	}
	return nil
}

// listen passes on the early signals and then all others, until Mochi leaves the bus.
func (c *Client) listen(each func(*dbus.Signal) error, early ...*dbus.Signal) (err error) {
	for err == nil {
		var m *dbus.Signal
		if len(early) > 0 {
			m, early = early[0], early[1:]
		} else if m, err = c.nextSignal(); err != nil {
			break
		}
		if name, owner, ok := bus.OwnerChange(m); ok && name == c.owner && owner == "" {
			break
		}
		err = each(m)
	}
	return err
}

func (c *Client) nextSignal() (*dbus.Signal, error) {
	select {
	case m := <-c.signals:
		return m, nil
	case <-c.conn.Context().Done():
	}
	if len(c.signals) > 0 { // they came before the end
		return <-c.signals, nil
	}
	return nil, errBusGone
}

func (c *Client) call(to bus.Target, member string, args ...any) ([]any, error) {
	ctx, cancel := context.WithTimeout(c.conn.Context(), c.patience)
	defer cancel()
	call := to.On(c.conn).CallWithContext(ctx, to.Interface+"."+member, dbus.FlagNoAutoStart, args...)
	named, refused := errors.AsType[dbus.Error](call.Err)
	switch {
	case call.Err == nil:
		return call.Body, nil
	case errors.Is(call.Err, context.DeadlineExceeded):
		return nil, c.errSilent()
	case !refused:
		return nil, errBusGone
	}
	switch named.Name {
	case "org.freedesktop.DBus.Error.NameHasNoOwner", "org.freedesktop.DBus.Error.ServiceUnknown", "org.freedesktop.DBus.Error.NoReply":
		return nil, ErrNotRunning
	case dbus.ErrMsgUnknownMethod.Name:
		return nil, errors.New(`the running Mochi is older than this command; restart it with "mochi quit && mochi"`)
	}
	return nil, named
}

func (c *Client) errSilent() error {
	return fmt.Errorf("no answer from Mochi in %v; if it is stuck, end its process and start it again", c.patience)
}
