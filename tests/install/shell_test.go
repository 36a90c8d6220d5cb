package install

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"mochi/tests/internal/rig"
)

// completesNames requires each shell to find the completions below a prefix, and to offer packs and clips.
func completesNames(t *testing.T, prefix, zshFolder string) {
	home := t.TempDir()
	env := []string{
		"HOME=" + home, "TERM=dumb", "LANG=C.UTF-8",
		"PATH=" + filepath.Join(prefix, "bin") + ":" + os.Getenv("PATH"),
		"XDG_DATA_DIRS=" + filepath.Join(prefix, "share"), "XDG_RUNTIME_DIR=" + home,
	}
	alone := func(args ...string) string {
		return run(t, nil, "env", append(append([]string{"-i"}, env...), args...)...)
	}
	alone("mochi", "pack", "new", "zebra")

	bash := openShell(t, env, ". /usr/share/bash-completion/bash_completion", "bash", "--norc")
	zsh := openShell(t, env,
		fmt.Sprintf("fpath=('%s' $fpath); autoload compinit; compinit -u; bindkey -e", filepath.Join(prefix, zshFolder)),
		"zsh", "-f")
	for typed, word := range map[string]string{
		"mochi summ":                "summon",
		"mochi summon emb":          "ember",
		"mochi --pet zeb":           "zebra",
		"mochi play squi":           "squish",
		"mochi play --pet ember fl": "flare",
	} {
		want := typed[:strings.LastIndex(typed, " ")+1] + word
		for name, sh := range map[string]*shell{"bash": bash, "zsh": zsh} {
			if got := sh.complete(t, typed); got != want {
				t.Errorf("%s completes %q to %q, want %q", name, typed, got, want)
			}
		}
		// Unlike the others, fish can say what Tab would offer.
		offer := alone("fish", "-c", "complete -C '"+typed+"'")
		if !strings.HasPrefix(offer, word+"\t") && !strings.HasPrefix(offer, word+"\n") {
			t.Errorf("fish completes %q with %q, want %q", typed, offer, word)
		}
	}
}

// shell is an interactive shell on a terminal of its own.
type shell struct {
	terminal *os.File
	screen   *bufio.Reader
}

func openShell(t *testing.T, env []string, setup, name string, args ...string) *shell {
	t.Helper()
	terminal, tty := openTerminal(t)
	defer tty.Close()
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Dir = env, t.TempDir()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	sh := &shell{terminal, bufio.NewReader(terminal)}
	// The quotes keep the echo of this line from looking like the prompt.
	sh.enter(t, setup+"; PS1='ready''>'")
	return sh
}

func openTerminal(t *testing.T) (terminal, tty *os.File) {
	t.Helper()
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	must(t, err)
	terminal = os.NewFile(uintptr(fd), "terminal")
	t.Cleanup(func() { terminal.Close() })
	must(t, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	must(t, unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 50, Col: 400}))
	number, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
	must(t, err)
	tty, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	return terminal, tty
}

// complete types a line and Tab, and gives what the line has become.
func (sh *shell) complete(t *testing.T, typed string) string {
	t.Helper()
	const home = "\x01"
	shown := sh.enter(t, typed+"\t"+home+"echo got'': ")
	_, line, _ := strings.Cut(shown, "got: ")
	line, _, _ = strings.Cut(line, "\r")
	return line
}

// enter types a line, and gives what the terminal shows until the prompt after it.
func (sh *shell) enter(t *testing.T, line string) (shown string) {
	t.Helper()
	must(t, sh.terminal.SetDeadline(time.Now().Add(rig.Timeout())))
	_, err := sh.terminal.WriteString(line + "\r")
	must(t, err)
	// A prompt before the end of the line is only redrawn.
	for !strings.Contains(shown, "\n") || !strings.HasSuffix(shown, "ready>") {
		more, err := sh.screen.ReadString('>')
		if shown += more; err != nil {
			t.Fatalf("after %q: %v; the terminal shows %q", line, err, shown)
		}
	}
	return shown
}
