package plain

import "testing"

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"もち, café":         "もち, café",
		"two\nlines":       "two lines",
		"\x1b]0;title\x07": "\ufffd]0;title\ufffd",
		"\u009b2J\u202e":   "\ufffd2J\ufffd",
		"bad \xff byte":    "bad \ufffd byte",
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestWordSurvivesAShell(t *testing.T) {
	for text, want := range map[string]string{"my-pet_2": "my-pet_2", "": "''", "my pet": "'my pet'", "it's;$x": `'it'\''s;$x'`} {
		if got := Word(text); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
