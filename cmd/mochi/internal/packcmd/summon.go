package packcmd

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"mochi/behavior"
	"mochi/portal/control"
)

// summon brings packs out. If Mochi is not running, it starts it.
func summon(out io.Writer, ids []string) error {
	client, err := control.Dial()
	if errors.Is(err, control.ErrNotRunning) {
		say(out, `Starting Mochi; "mochi quit" ends it.`)
		client, err = start()
	}
	if err != nil {
		return err
	}
	defer client.Close()
	for _, id := range ids {
		if err := client.Execute(behavior.Command{Verb: behavior.Summon, ID: id}); err != nil {
			return err
		}
		say(out, "Summoned %s.", id)
	}
	return nil
}

// start starts a Mochi that outlives this command and its terminal.
// It gives no --pet, since Mochi would then not save who is summoned or dismissed.
func start() (*control.Client, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	mochi := exec.Command(self)
	mochi.Dir, mochi.SysProcAttr = "/", &syscall.SysProcAttr{Setsid: true}
	ended := make(chan error, 1)
	go func() { ended <- mochi.Run() }()
	for deadline := time.Now().Add(10 * time.Second); len(ended) == 0 && time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if client, err := control.Dial(); !errors.Is(err, control.ErrNotRunning) {
			return client, err
		}
	}
	return nil, errors.New(`Mochi did not start; run "mochi" to see why`) //nolint:staticcheck // Mochi is a name
}
