package control

import (
	"encoding/json"
	"strings"

	"github.com/godbus/dbus/v5"

	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/behavior/work"
	"mochi/portal/bus"
)

// maxNews is in bytes.
const maxNews = 16 << 10

// Report is the whole program as scripts see it.
type Report struct {
	behavior.Report
	Sources []work.Source `json:"sources"`
}

// Backend carries out what callers ask. It gets one call at a time, in the order
// of arrival, and only valid commands and news. It may block briefly.
type Backend interface {
	Execute(behavior.Command) error
	Report() Report
	TellWork(work.News) error
	// GoToWork takes the user to the work that needs them most.
	GoToWork() error
	// Followed says that the service has a new follower, who waits for ReportChanged.
	Followed()
}

func (s *Service) methods() []bus.Method {
	type command = behavior.Command
	named := func(verb behavior.Verb) func(name, id string) *dbus.Error {
		return func(name, id string) *dbus.Error { return s.execute(command{Verb: verb, Name: name, ID: id}) }
	}
	ofPack := func(verb behavior.Verb, another bool) func(id string) *dbus.Error {
		return func(id string) *dbus.Error { return s.execute(command{Verb: verb, ID: id, Another: another}) }
	}
	bare := func(verb behavior.Verb) func() *dbus.Error {
		return func() *dbus.Error { return s.execute(command{Verb: verb}) }
	}
	return []bus.Method{
		{Name: "Do", In: "s act, s pet", Func: named(behavior.Do)},
		{Name: "Play", In: "s clip, s pet", Func: named(behavior.Play)},
		{Name: "Trigger", In: "s trigger, s pet", Func: named(behavior.Fire)},
		{Name: "Go", In: "s place, s pet", Func: named(behavior.Go)},
		{Name: "Set", In: "s option, s value, s pet", Func: func(option, value, id string) *dbus.Error {
			return s.execute(command{Verb: behavior.Set, Name: option, Switch: behavior.Switch(value), ID: id})
		}},
		{Name: "Move", In: "i x, i y, s pet", Func: func(x, y int32, id string) *dbus.Error {
			return s.execute(command{Verb: behavior.MoveTo, X: int(x), Y: int(y), ID: id})
		}},
		{Name: "Size", In: "i pixels, s pet", Func: func(pixels int32, id string) *dbus.Error {
			return s.execute(command{Verb: behavior.Resize, Size: int(pixels), ID: id})
		}},
		{Name: "Summon", In: "s id", Func: ofPack(behavior.Summon, false)},
		{Name: "SummonAnother", In: "s id", Func: ofPack(behavior.Summon, true)},
		{Name: "Dismiss", In: "s id", Func: ofPack(behavior.Dismiss, false)},
		{Name: "Ball", In: "s value", Func: func(value string) *dbus.Error {
			return s.execute(command{Verb: behavior.Ball, Switch: behavior.Switch(value)})
		}},
		{Name: "Hide", Func: bare(behavior.Hide)},
		{Name: "Show", Func: bare(behavior.Show)},
		{Name: "Toggle", Func: bare(behavior.Toggle)},
		{Name: "Quit", Func: bare(behavior.Quit)},
		{Name: "Work", In: "s status, s key, i pid", Func: func(status, key string, pid int32) *dbus.Error {
			return s.tellWork(work.News{Status: work.Status(status), Key: key, Process: int(pid), Watched: true})
		}},
		{Name: "Hook", In: "s status, s key, s cue, s part", Func: func(status, key, cue, part string) *dbus.Error {
			return s.tellWork(work.News{Status: work.Status(status), Key: key, Cue: work.Cue(cue), Part: part})
		}},
		{Name: "Tell", In: "s json", Func: func(text string) *dbus.Error {
			var news work.News
			if len(text) > maxNews || json.Unmarshal([]byte(text), &news) != nil {
				return bus.InvalidArgs("the argument must be a JSON object of at most %d bytes, from the same version of mochi", maxNews)
			}
			return s.tellWork(news)
		}},
		{Name: "GoToWork", Func: func() *dbus.Error { return refusal(s.backend.GoToWork()) }},
		{Name: "Status", Out: "b hidden, aa{sv} companions", Func: s.status},
		{Name: "Report", Out: "s json", Func: func() (string, *dbus.Error) { return encodeReport(s.backend.Report()), nil }},
		{Name: "Follow", Func: s.follow},
	}
}

func (s *Service) execute(command behavior.Command) *dbus.Error {
	if err := command.Validate(); err != nil {
		return bus.InvalidArgs("%v", err)
	}
	return refusal(s.backend.Execute(command))
}

func (s *Service) tellWork(news work.News) *dbus.Error {
	if err := news.Validate(); err != nil {
		return bus.InvalidArgs("%v", err)
	}
	return refusal(s.backend.TellWork(news))
}

func refusal(err error) *dbus.Error {
	if err == nil {
		return nil
	}
	return dbus.NewError(errorRefused, []any{plain.Text(strings.ReplaceAll(err.Error(), "\n", "; "))})
}

func (s *Service) status() (hidden bool, companions []map[string]dbus.Variant, _ *dbus.Error) {
	report := s.backend.Report()
	for _, status := range report.Companions {
		companions = append(companions, encodeStatus(status))
	}
	return report.Hidden, companions, nil
}

func encodeReport(report Report) string {
	if report.Companions == nil {
		report.Companions = []behavior.Status{}
	}
	text, _ := json.Marshal(report) // it has only strings, numbers and booleans
	return string(text)
}
