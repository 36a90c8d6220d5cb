// Package pane finds and selects the panes of tmux and kitty, through their own commands.
//
// The commands are those of tmux 3.3a and kitty 0.26.5. zellij 0.43 has no command that selects a pane by its id.
package pane

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"mochi/behavior/work"
	"mochi/portal/process"
)

// answerTime is how long a command may take.
const answerTime = 4 * time.Second

// ErrSlow says that a program did not answer in time. It may the next time.
var ErrSlow = errors.New("no answer in time")

// program is one that has panes.
type program struct {
	// name is that of its command, and the start of its server's name.
	name string
	// These variables of a process in a pane give the server's address and the pane's id.
	address, id string
	// reach gives the arguments that lead to a server.
	reach   func(address string) []string
	viewers func(ask command, pane work.Pane) ([]work.Viewer, error)
	choose  func(id, client string) []string
}

// command runs the program for one server, and gives its output.
type command func(args ...string) (string, error)

var programs = []program{
	{"tmux", "TMUX", "TMUX_PANE",
		func(address string) []string { return []string{"-S", strings.Split(address, ",")[0]} },
		tmuxViewers,
		// With a pane as its target, this selects the session, the window and the pane.
		func(id, client string) []string { return []string{"switch-client", "-c", client, "-t", id} }},
	{"kitty", "KITTY_LISTEN_ON", "KITTY_WINDOW_ID",
		func(address string) []string {
			return []string{"@", "--to=unix:" + strings.TrimPrefix(address, "unix:")}
		},
		kittyViewers,
		func(id, _ string) []string { return []string{"focus-window", "--match=id:" + id} }},
}

// Of gives the pane of the first process of a lineage, or the zero Pane.
// Variables alone do not tell: they are inherited far beyond their pane.
func Of(lineage []process.Process) work.Pane {
	for i := 1; i < len(lineage); i++ {
		for _, p := range programs {
			if !strings.HasPrefix(lineage[i].Name, p.name) {
				continue
			}
			pane := work.Pane{Program: p.name, Address: lineage[0].Getenv(p.address), ID: lineage[0].Getenv(p.id), Server: lineage[i].ID, Root: lineage[i-1].ID}
			if pane.Address != "" && len(pane.Address) <= work.MaxNameLength && isID(pane.ID) {
				return pane
			}
		}
	}
	return work.Pane{}
}

func isID(id string) bool {
	_, err := strconv.ParseUint(strings.TrimPrefix(id, "%"), 10, 32)
	return err == nil
}

func programOf(pane work.Pane) (program, command, error) {
	i := slices.IndexFunc(programs, func(p program) bool { return p.name == pane.Program })
	if i < 0 || !isID(pane.ID) {
		return program{}, nil, fmt.Errorf("%q has no pane %q", pane.Program, pane.ID)
	}
	p := programs[i]
	return p, func(args ...string) (string, error) {
		ctx, cancel := context.WithTimeout(context.Background(), answerTime)
		defer cancel()
		cmd := exec.CommandContext(ctx, p.name, append(p.reach(pane.Address), args...)...)
		cmd.WaitDelay = 100 * time.Millisecond // a stopped tmux server holds its client's output open
		output, err := cmd.Output()
		if err != nil && ctx.Err() != nil {
			err = ErrSlow
		}
		if err != nil {
			return "", fmt.Errorf("cannot reach the pane with %s: %w", p.name, err)
		}
		return string(output), nil
	}, nil
}

// Viewers asks who can show a pane, and gives the best first. It blocks.
func Viewers(pane work.Pane) ([]work.Viewer, error) {
	p, ask, err := programOf(pane)
	if err != nil {
		return nil, err
	}
	return p.viewers(ask, pane)
}

// Select makes a pane the active one of a viewer's client. It blocks.
func Select(pane work.Pane, client string) error {
	p, ask, err := programOf(pane)
	if err == nil {
		_, err = ask(p.choose(pane.ID, client)...)
	}
	return err
}

// tmuxViewers puts the clients of the pane's session first, and then the last used.
func tmuxViewers(ask command, pane work.Pane) (viewers []work.Viewer, err error) {
	output, err := ask("display-message", "-p", "-t", pane.ID, "#{session_id}", ";",
		"list-clients", "-F", "#{session_id} #{client_activity} #{client_pid} #{pane_id} #{client_name}")
	session, lines, _ := strings.Cut(output, "\n")
	type client struct {
		elsewhere, used, id int
		pane, name          string
	}
	var clients []client
	for line := range strings.Lines(lines) {
		var c client
		var on string
		if _, err := fmt.Sscan(line, &on, &c.used, &c.id, &c.pane, &c.name); err != nil {
			continue
		}
		if on != session {
			c.elsewhere = 1
		}
		clients = append(clients, c)
	}
	slices.SortFunc(clients, func(a, b client) int { return cmp.Or(a.elsewhere-b.elsewhere, b.used-a.used) })
	for _, c := range clients {
		viewers = append(viewers, work.Viewer{Client: c.name, Ancestors: process.IDs(process.Lineage(c.id, work.MaxAncestors)), Active: c.pane == pane.ID})
	}
	return viewers, err
}

// kittyViewers gives kitty itself. It calls a pane a window.
func kittyViewers(ask command, pane work.Pane) ([]work.Viewer, error) {
	output, err := ask("ls")
	if err != nil {
		return nil, err
	}
	type node struct {
		ID            int
		Focused       bool `json:"is_focused"`
		Tabs, Windows []node
	}
	var frames []node
	err = json.Unmarshal([]byte(output), &frames)
	active := slices.ContainsFunc(frames, func(frame node) bool {
		return frame.Focused && slices.ContainsFunc(frame.Tabs, func(tab node) bool {
			return tab.Focused && slices.ContainsFunc(tab.Windows, func(w node) bool { return w.Focused && strconv.Itoa(w.ID) == pane.ID })
		})
	})
	return []work.Viewer{{Ancestors: []int{pane.Server}, Active: active}}, err
}
