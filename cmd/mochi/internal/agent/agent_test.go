package agent

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"mochi/behavior/work"
)

func TestOnlyTheKindAndAHashLeave(t *testing.T) {
	claude, _ := Find("claude")
	read := func(session string) string {
		news, ok := claude.Read(strings.NewReader(`{"hook_event_name":"UserPromptSubmit","prompt":"secret","cwd":"/secret/api","tool_name":"secret","tool_input":{"command":"secret"},"session_id":"` + session + `"}`))
		if !ok || news.Validate() != nil || strings.Contains(fmt.Sprint(news), "secret") {
			t.Fatalf("got %+v, %v", news, ok)
		}
		return news.Key
	}
	if long := strings.Repeat("secret", 1000); read(long) == read(long+"2") {
		t.Error("two sessions share a key")
	}
}

func TestOnlyATypedPromptNotesTheWindow(t *testing.T) {
	claude, _ := Find("claude")
	for detail, want := range map[string]work.Cue{"": work.CuePrompt, "automatic": work.CueWake} {
		if news, _ := claude.Read(strings.NewReader(payload("claude", "a", "UserPromptSubmit:"+detail))); news.Cue != want || news.Status != work.Busy {
			t.Errorf("the prompt %q gives %+v", detail, news)
		}
	}
}

func TestOddInput(t *testing.T) {
	claude, _ := Find("claude")
	for input, want := range map[string]bool{
		``: false, `null`: false, `[]`: false, `{"hook_event_name":"Stop"`: false, "\xff\x00": false,
		`{"hook_event_name":"SessionStart"}`:                                    false,
		`{"hook_event_name":"Notification","notification_type":"auth_success"}`: false,
		`{"background_tasks":3,"session_id":null,"hook_event_name":"Stop"}`:     true,
		"{\r\n\"hook_event_name\": \"Stop\"\r\n}\r\nmore":                       true,
	} {
		if _, got := claude.Read(strings.NewReader(input)); got != want {
			t.Errorf("%q gives news: %v", input, got)
		}
	}
}

func TestSettingsHaveEachEventOnce(t *testing.T) {
	for _, a := range All() {
		var settings struct {
			Hooks map[string][]struct {
				Hooks []struct{ Type, Command string }
			}
		}
		text := a.Settings(`'/a "b"/mochi'`)
		if err := json.Unmarshal([]byte(text), &settings); err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		for _, r := range a.rules {
			hook := settings.Hooks[r.event][0].Hooks[0]
			if hook.Type != "command" || hook.Command != `'/a "b"/mochi' hook `+a.Name || strings.Count(text, `"`+r.event+`"`) != 1 {
				t.Errorf("%s is wrong in %s", r.event, text)
			}
		}
	}
}
