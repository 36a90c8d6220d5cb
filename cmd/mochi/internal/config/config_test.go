package config

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/behavior/mind"
	"mochi/behavior/place"
)

const everyKey = `# Every key, away from its default.
ambient = "lively"
pets = ["mochi", "ember"]
size = 192
output = "1"
home = "top-left"
home_at = 0.25
follow = true
manners = false
marks = false
bond = false
hide_on_fullscreen = false
tray = false
notifications = false
away = false
music = false # quiet
screen_sharing = true
sound = "work"
volume = 0.2
theme = "dark"
reduced_motion = true

[pet.ember]
size = 64
output = "2"
gravity = false
stay_put = true
click_through = true
home = "bar"
home_at = 1
follow = false
count = 3
multiply = 5
`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := Config{
		Ambient: mind.Lively, Pets: []string{"mochi", "ember"}, Size: 192, SizeGiven: true, Output: "1",
		ScreenSharing: true, Sound: "work", Volume: 0.2, Theme: "dark", ReducedMotion: new(true),
		Home: place.TopLeft, HomeAt: new(0.25), Follow: true, Manners: new(false),
		Pet: map[string]Pet{"ember": {
			Size: 64, Output: "2", Gravity: new(false), StayPut: new(true), ClickThrough: new(true),
			Home: place.InTheBar, HomeAt: new(1.0), Follow: new(false), Count: 3, Multiply: 5,
		}},
	}
	general, _, _ := strings.Cut(everyKey, "[pet.ember]")
	for name, text := range map[string]string{
		"clean":          everyKey,
		"BOM":            "\ufeff" + everyKey,
		"CRLF":           strings.ReplaceAll(everyKey, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(everyKey, "\n", "\r"),
		"UTF-16LE":       inUTF16("\ufeff"+everyKey, binary.LittleEndian),
		"UTF-16BE":       inUTF16("\ufeff"+everyKey, binary.BigEndian),
		"Latin-1":        "# gr\xf6\xdfer\n" + everyKey,
		"upper case":     strings.ToUpper(everyKey),
		"hyphens":        strings.ReplaceAll(everyKey, "_", "-"),
		"hard spaces":    strings.ReplaceAll(everyKey, " ", "\u00a0"),
		"underscores":    strings.ReplaceAll(everyKey, "-", "_"),
		"no last EOL":    strings.TrimSpace(everyKey),
		"words":          strings.NewReplacer("true", `"on"`, "false", `"No"`).Replace(everyKey),
		"other numbers":  strings.NewReplacer("192", `"192"`, "64", "64.0", "0.25", `"25%"`).Replace(everyKey),
		"repeated pets":  strings.Replace(everyKey, `"ember"]`, "\n'ember',\n\"Mochi\",\n]", 1),
		"inline table":   general + `pet.ember = {size = 64, output = "2", gravity = False, stay_put = true, click_through = True, home = "bar", home_at = 1, follow = false, count = 3, multiply = 5}`,
		"table in parts": strings.Replace(everyKey, "gravity", "[pet.Ember]\ngravity", 1),
	} {
		got, warnings, err := parse("c", []byte(text))
		if diff := cmp.Diff(want, got); diff != "" || err != nil || warnings != nil {
			t.Errorf("%s: %v %v\n%s", name, err, warnings, diff)
		}
	}
}

func TestPetsMayBeNoneOrOne(t *testing.T) {
	for text, want := range map[string][]string{"": nil, "pets = []": {}, `pets = "ember"`: {"ember"}} {
		if got, _, err := parse("c", []byte(text)); err != nil || !cmp.Equal(got.Pets, want) {
			t.Errorf("%q gives %#v, %v", text, got.Pets, err)
		}
	}
}

func TestMannersGoWithAmbientUnlessGiven(t *testing.T) {
	for text, want := range map[string]bool{"": true, "ambient = 'off'": false, "ambient = 'off'\nmanners = true": true, "manners = false": false} {
		if got, _, err := parse("c", []byte(text)); err != nil || got.HasManners() != want {
			t.Errorf("%q gives %v, %v", text, got.HasManners(), err)
		}
	}
}

func TestMistakesNameFileLineAndKey(t *testing.T) {
	for text, want := range map[string]string{
		"\n\nsize = 1000":                     "c:3: size: 1000 is not allowed; use a whole number from 64 to 384",
		"home = 'middle'":                     `c:1: home: "middle" is not allowed; use "bottom-left", "bottom-right", `,
		"home = top-left":                     `c:1: home: text needs quotes: "top-left"`,
		"home_at = 50":                        "c:1: home_at: 50 is not allowed; use a number from 0 to 1",
		"sound = true":                        `c:1: sound: true is not allowed; use "off", "work" or "all"`,
		"volume = 50":                         "c:1: volume: 50 is not allowed; use a number from 0 to 1",
		"home_at = nan":                       "c:1: home_at: nan is not allowed",
		"pet.a.count = 0":                     "c:1: pet.a.count: 0 is not allowed; use a whole number from 1 to 64",
		"pets = ['a', 'b']\npet.a.count = 64": "c:1: pets: the pets and their counts add up to 65 companions; the limit is 64",
		"size = nan":                          "c:1: size: nan is not allowed",
		"size = 99.5":                         "c:1: size: 99.5 is not allowed",
		"size = 99999999999999999999":         "c:1: size: 99999999999999999999 is not allowed",
		"size = 128px":                        `c:1: size: "128px" is not allowed; use a whole number`,
		"size = off":                          `c:1: size: "off" is not allowed; use a whole number`,
		"pets = mochi, ember":                 `c:1: pets: "mochi, ember" is not allowed; use a list`,
		"size = 128;":                         `c:1: size: remove the ";" at the end`,
		"theme = 'dark',":                     `c:1: theme: remove the "," at the end`,
		"theme = 'dark":                       "c:1: theme: the closing quote is missing",
		"theme = 'dark' 1":                    "c:1: theme: cannot read 'dark' 1",
		`ambient = "wild\n"`:                  `c:1: ambient: "wild\n" is not allowed; use "calm", "lively" or "off"`,
		"tray = true\nambient = off\n":        `c:2: ambient: text needs quotes: "off"`,
		"output = DP-1":                       `c:1: output: text needs quotes: "DP-1"`,
		"output = 1":                          "c:1: output: 1 is not allowed",
		"tray = off":                          "c:1: tray: write true or false",
		"tray = [true]":                       "c:1: tray: a list is not allowed; use true or false",
		"tray =\nsize = 64":                   "c:1: tray: the value is missing",
		"\ntray: false":                       "c:2: tray: false: expected key = value",
		"= 3":                                 "c:1: the key before = is missing",
		"theme = “dark”":                      "c:1: theme: use straight quotes",
		"theme = \"dark\ntray = true":         "c:1: theme: the closing quote is missing",
		"reduced_motion = 2":                  `c:1: reduced_motion: 2 is not allowed; use true, false or "auto"`,
		"pets = [mochi]":                      "c:1: pets: a list is written",
		"pets = [\"mochi\"\ntray = true":      "c:2: pets: the list from line 1",
		`pets = ["mochi, ember"]`:             `c:1: pets: "mochi, ember" is not allowed`,
		"tray = true\n\nTray = false":         "c:3: Tray: already set on line 1",
		"[pet.ember]\r\ngravity = 3":          "c:2: pet.ember.gravity: 3 is not allowed",
		"[pet.ember]\ngravity = sometime":     `c:2: pet.ember.gravity: "sometime" is not allowed; use true or false`,
		"[pet.'../x']\nsize = 64":             "c:2: pet.../x.size: that is not a pack's id",
		"[pet.ember\nsize = 64":               "c:1: [pet.ember: a table is written [pet.ID]",
		"t\x00r\x00":                          "c:1: this is not text, or is UTF-16 without a byte order mark; save it as UTF-8",
		"[[pet]]":                             "c:1: pet: double brackets",
	} {
		got, _, err := parse("c", []byte(text))
		if err == nil || !strings.HasPrefix(err.Error(), want) || !cmp.Equal(got, Default()) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestUnknownKeysWarnAndTheRestApplies(t *testing.T) {
	for text, want := range map[string]string{
		`ambiant = "off"`:            "c:2: ambiant: unknown key; did you mean ambient?",
		"fullscreen = false":         "c:2: fullscreen: unknown key; did you mean hide_on_fullscreen?",
		"pet = ['ember']":            "c:2: pet: unknown key; did you mean pets?",
		"gravty = true":              "c:2: gravty: unknown key; did you mean gravity, in a [pet.ID] table?",
		"gravity = true":             "c:2: gravity: ignored; it belongs in a [pet.ID] table, such as [pet.mochi]",
		"[pet.a]\nsiez = 64":         "c:3: pet.a.siez: unknown key; did you mean size?",
		"[pet.a]\nenabled = true":    "c:3: pet.a.enabled: unknown key; use one of: " + strings.Join(keyNames(petKeys()), ", "),
		"opacity = 0.5":              "c:2: opacity: unknown key; use one of: " + strings.Join(keyNames(generalKeys()), ", "),
		"monitor = 'DP-1'":           "c:2: monitor: unknown key; use one of: " + strings.Join(keyNames(generalKeys()), ", "),
		"[general]\nsize = 64":       "c:2: general: unknown table, ignored; general keys need no table, and a companion's keys go in [pet.ID], such as [pet.mochi]",
		"[pet.a]\nmusic = false":     "c:3: pet.a.music: ignored; music belongs above the first table",
		"[pet.'a:2']\nsize = 64":     "c:3: pet.a:2.size: ignored; all companions of a pack share one table, so write [pet.a]",
		"[pets.ember]\na = 1\nb = 2": "c:2: pets.ember: unknown table, ignored; did you mean [pet.ember]?",
		`"\u001b[2Jtray" = 1`:        "c:2: \ufffd[2Jtray: unknown key; did you mean tray?",
	} {
		got, warnings, err := parse("c", []byte("tray = false\n"+text))
		if err != nil || got.Tray || len(warnings) != 1 || warnings[0].Error() != want {
			t.Errorf("%q: %v\n got %v\nwant %s", text, err, warnings, want)
		}
	}
	if _, warnings, _ := parse("c", []byte(strings.Repeat("x = 1\n", 5000))); len(warnings) != maxMistakes+1 {
		t.Errorf("a flood of unknown keys gives %d warnings", len(warnings))
	}
}

func TestLoadOfWhatIsNoConfig(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	must(t, syscall.Mkfifo(at("fifo"), 0o600))
	must(t, os.WriteFile(at("huge"), []byte(strings.Repeat("#", maxFileSize+1)), 0o600))
	must(t, os.Symlink("loop", at("loop")))
	must(t, os.Symlink("gone", at("dangling")))
	for path, want := range map[string]string{
		dir: "not a regular file", at("fifo"): "not a regular file", at("huge"): "64 KiB", at("loop"): "cannot read it",
		at("dangling"): "which does not exist", at("missing"): "[] <nil>", os.DevNull: "[] <nil>",
	} {
		got, warnings, err := Load(path)
		got.OtherFile = ""
		if said := fmt.Sprint(warnings, err); !strings.Contains(said, want) || !cmp.Equal(got, Default()) {
			t.Errorf("%s: %s, want %q", path, said, want)
		}
	}
}

func TestManualHasEveryKeyAndAValidExample(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/configuration.md")
	must(t, err)
	for _, name := range append(keyNames(generalKeys()), keyNames(petKeys())...) {
		if !strings.Contains(string(page), "\n| `"+name+"` |") {
			t.Errorf("%s has no row", name)
		}
	}
	_, example, _ := strings.Cut(string(page), "```toml\n")
	example, _, _ = strings.Cut(example, "```")
	if got, warnings, err := parse("example", []byte(example)); err != nil || warnings != nil || len(got.Pet) == 0 {
		t.Errorf("the example: %v %v", err, warnings)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everyKey))
	f.Add([]byte("pets = [\n'a', {b.c = 1}\n[pet]\nx = {size = 0x40}\n\"\\u0000\" = 1979-05-27"))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, problems, err := parse("c", data)
		if err != nil {
			problems = append(problems, err)
		}
		for _, problem := range problems {
			if line := problem.Error(); line != plain.Text(line) || !strings.HasPrefix(line, "c:") {
				t.Errorf("not one clean line: %q", line)
			}
		}
		if c.Size < behavior.MinSize || c.Size > behavior.MaxSize {
			t.Errorf("size %d", c.Size)
		}
	})
}
