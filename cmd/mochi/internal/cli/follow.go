package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/work"
	"mochi/portal/control"
)

// form prints a report, which is nil while Mochi is not running.
type form func(out io.Writer, report *control.Report) error

// follow prints the report whenever it reads differently in this form.
func follow(ctx context.Context, out io.Writer, write form) error {
	var last, next bytes.Buffer
	return whileRead(ctx, out, func(ctx context.Context) error {
		return control.Follow(ctx, func(report *control.Report) error {
			next.Reset()
			if err := write(&next, report); err != nil || bytes.Equal(next.Bytes(), last.Bytes()) {
				return err
			}
			last, next = next, last
			_, err := out.Write(last.Bytes())
			return err
		})
	})
}

// whileRead runs stream, and ends it without an error when nothing reads out any more.
func whileRead(ctx context.Context, out io.Writer, stream func(context.Context) error) error {
	signal.Ignore(unix.SIGPIPE) // so that a write fails, and does not kill
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if file, ok := out.(*os.File); ok {
		// A sleeping creature gives nothing to write, and "watch | head -1" must still end.
		go cancelOnHangUp(int32(file.Fd()), cancel)
	}
	err := stream(ctx)
	if errors.Is(err, context.Canceled) || errors.Is(err, unix.EPIPE) {
		return nil
	}
	return err
}

func cancelOnHangUp(fd int32, cancel func()) {
	for {
		// With no events asked for, poll reports only errors and hang-ups.
		_, err := unix.Poll([]unix.PollFd{{Fd: fd}}, -1)
		if err == nil {
			cancel()
		}
		if !errors.Is(err, unix.EINTR) {
			return
		}
	}
}

func tableForm(out io.Writer, report *control.Report) error {
	if report == nil {
		fmt.Fprintln(out, "Mochi is not running.")
	} else if err := printReport(out, *report); err != nil {
		return err
	}
	_, err := fmt.Fprintln(out)
	return err
}

// jsonForm has every key even with no Mochi, so that one filter serves for all lines.
func jsonForm(out io.Writer, report *control.Report) error {
	line := struct {
		Running bool `json:"running"`
		control.Report
	}{}
	line.Work = work.None
	if report != nil {
		line.Running, line.Report = true, *report
	}
	line.Companions = append([]behavior.Status{}, line.Companions...) // never null
	line.Sources = append([]work.Source{}, line.Sources...)
	return json.NewEncoder(out).Encode(line)
}

// waybarModule is a line for a custom module with "return-type": "json".
type waybarModule struct {
	Text    string   `json:"text"`
	Alt     string   `json:"alt"`
	Tooltip string   `json:"tooltip"`
	Class   []string `json:"class"`
	Running bool     `json:"running"`
}

func waybarForm(out io.Writer, report *control.Report) error {
	module := waybarModule{Alt: "stopped", Class: []string{"stopped"}} // with no text, Waybar hides it
	if report != nil {
		module = moduleOf(*report)
	}
	// Both are Pango markup.
	module.Text, module.Tooltip = html.EscapeString(module.Text), html.EscapeString(module.Tooltip)
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	return lines.Encode(module)
}

func moduleOf(report control.Report) waybarModule {
	var classes, tooltip []string
	if report.Work != work.None {
		classes = append(classes, string(report.Work))
	}
	if report.Hidden {
		classes = append(classes, "hidden")
	}
	if len(report.Companions) == 0 {
		classes = append(classes, "nobody")
	}
	// The label is the first of those. It does not follow the states, which change whenever a companion fidgets.
	label := string(graph.Sleeping)
	if len(classes) > 0 {
		label = classes[0]
	} else if slices.ContainsFunc(report.Companions, func(s behavior.Status) bool { return s.State != graph.Sleeping }) {
		label = string(graph.Idle)
	}
	for _, s := range report.Sources {
		tooltip = append(tooltip, plain.Text(s.Name+": "+string(s.Work)))
	}
	for _, s := range report.Companions {
		if !slices.Contains(classes, string(s.State)) {
			classes = append(classes, string(s.State))
		}
		if len(report.Sources) == 0 {
			tooltip = append(tooltip, plain.Text(s.ID+": "+string(s.State)))
		}
	}
	return waybarModule{label, label, strings.Join(tooltip, "\n"), classes, true}
}
