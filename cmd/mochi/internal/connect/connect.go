// Package connect installs Mochi's hooks as a plugin of a coding agent.
//
// It never edits an agent's settings. Hooks that a user has pasted there go on
// working beside the plugin, since an event that comes twice counts once.
package connect

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"mochi/assets/plain"
)

// maxFile is the size of the largest file of an agent that is read, in bytes.
const maxFile = 4 << 20

// Plugin connects one agent.
type Plugin struct {
	// Settings do the plugin's job when a user pastes them into the agent's file.
	Settings string

	agent, file string
	path        string            // of the plugin's folder, or of its only file
	files       map[string]string // by their paths below that
	// These are arguments for the agent's own program, if it does not find a plugin by itself.
	register, unregister [][]string
	checks               []check
}

// check looks for a pattern in one of the agent's files. The plugin does not run unless it finds what it wants.
type check struct {
	file, pattern string
	want          bool
	remedy        string
}

// Program gives the word by which a shell can start this program.
func Program() string {
	if _, err := exec.LookPath("mochi"); err != nil {
		if path, err := os.Executable(); err == nil {
			return plain.Word(path)
		}
	}
	return "mochi"
}

// Install writes the plugin or brings it up to date, and says what it did.
func (p Plugin) Install(out io.Writer) error {
	if _, err := exec.LookPath(p.agent); err != nil && p.register != nil {
		return fmt.Errorf("%s is not in PATH; install it first, or paste what --print gives into %s", p.agent, p.file)
	}
	if err := p.backUp(out); err != nil {
		return err
	}
	for file, text := range p.files {
		path := filepath.Join(p.path, file)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return err
		}
	}
	if err := p.ask(p.register); err != nil {
		return err
	}
	fmt.Fprintf(out, "Installed the plugin %s.\nNow %s.\n", p.path, cmp.Or(p.trouble(), "start "+p.agent+" again"))
	if p.pasted() {
		fmt.Fprintf(out, "You can delete Mochi's lines in %s. They do no harm.\n", p.file)
	}
	return nil
}

// Remove deletes the plugin's files and no others, and says what it did.
func (p Plugin) Remove(out io.Writer) error {
	if !p.installed() {
		fmt.Fprintf(out, "There is no plugin at %s.\n", p.path)
	} else if err := p.uninstall(out); err != nil {
		return err
	}
	if p.pasted() {
		fmt.Fprintf(out, "%s still calls Mochi. Delete those lines to disconnect %s.\n", p.file, p.agent)
	}
	return nil
}

func (p Plugin) uninstall(out io.Writer) error {
	if err := p.backUp(out); err != nil {
		return err
	}
	if _, missing := exec.LookPath(p.agent); missing == nil { // the agent may have been uninstalled first
		if err := p.ask(p.unregister); err != nil {
			return err
		}
	}
	for file := range p.files {
		path := filepath.Join(p.path, file)
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for folder := filepath.Dir(path); strings.HasPrefix(folder, p.path); folder = filepath.Dir(folder) {
			_ = syscall.Rmdir(folder) // it stays if it holds anything else
		}
	}
	fmt.Fprintf(out, "Removed the plugin %s.\n", p.path)
	return nil
}

// backUp copies a file of the user's that has the plugin's path.
func (p Plugin) backUp(out io.Writer) error {
	if p.file != p.path {
		return nil
	}
	text, err := plain.ReadFile(p.file, maxFile)
	if errors.Is(err, fs.ErrNotExist) || ours(text) {
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot back up %s: %w", p.file, err)
	}
	backup, err := os.CreateTemp(filepath.Dir(p.file), filepath.Base(p.file)+".*.bak")
	if err != nil {
		return err
	}
	_, err = backup.Write(text)
	if err = errors.Join(err, backup.Close()); err == nil {
		fmt.Fprintf(out, "Kept your file as %s.\n", backup.Name())
	}
	return err
}

func ours(script []byte) bool { return bytes.HasPrefix(script, []byte(`// Written by "mochi hook`)) }

func (p Plugin) ask(commands [][]string) error {
	for _, args := range commands {
		if out, err := exec.Command(p.agent, args...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s %s: %w: %s", p.agent, strings.Join(args, " "), err, out)
		}
	}
	return nil
}

// Status says whether the agent calls Mochi. The note says what the user should still do.
func (p Plugin) Status() (connected bool, note string) {
	switch trouble := p.trouble(); {
	case trouble == "":
		return true, ""
	case p.pasted():
		return true, "by the lines in " + p.file + "; for the plugin, " + trouble
	case p.installed():
		return !slices.ContainsFunc(p.checks, check.fails), trouble
	default:
		return false, trouble
	}
}

func (p Plugin) installed() bool {
	for file := range p.files {
		if _, err := os.Lstat(filepath.Join(p.path, file)); err == nil {
			return true
		}
	}
	return false
}

// pasted reports whether the user's own file calls Mochi.
func (p Plugin) pasted() bool {
	return !ours(read(p.file)) && holds(p.file, `mochi\S* (hook `+p.agent+`|work \$)`)
}

// trouble says what the user must do for the plugin to work fully, or is empty.
func (p Plugin) trouble() string {
	for file, text := range p.files {
		if string(read(filepath.Join(p.path, file))) != text {
			return p.reinstall()
		}
	}
	if i := slices.IndexFunc(p.checks, check.fails); i >= 0 {
		return p.checks[i].remedy
	}
	return ""
}

func (c check) fails() bool { return holds(c.file, c.pattern) != c.want }

func (p Plugin) reinstall() string { return "run `mochi hook " + p.agent + " --install`" }

func holds(file, pattern string) bool { return regexp.MustCompile(pattern).Match(read(file)) }

// read gives nothing for a file that cannot be read, which the agent cannot use either.
func read(file string) []byte {
	text, _ := plain.ReadFile(file, maxFile)
	return plain.UTF8(text)
}
