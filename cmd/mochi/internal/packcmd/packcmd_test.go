package packcmd

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"
)

// sandbox gives the test its own data folders and working folder, and returns the user's pack folder.
func sandbox(t *testing.T) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("CODEX_HOME", "")
	t.Setenv("XDG_DATA_HOME", home)
	t.Setenv("XDG_DATA_DIRS", t.TempDir())
	xdg.Reload()
	t.Chdir(t.TempDir())
	return filepath.Join(home, "mochi", "packs")
}

func run(ctx context.Context, line string) (string, error) {
	var out bytes.Buffer
	cmd := New()
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	cmd.SetArgs(strings.Fields(line))
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	err := cmd.ExecuteContext(ctx)
	return out.String(), err
}

func succeeds(t *testing.T, line string, parts ...string) string {
	t.Helper()
	out, err := run(t.Context(), line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	for _, part := range parts {
		if !strings.Contains(out, part) {
			t.Errorf("%s: no %q in\n%s", line, part, out)
		}
	}
	return out
}

func fails(t *testing.T, line, part string) {
	t.Helper()
	if _, err := run(t.Context(), line); !strings.Contains(fmt.Sprint(err), part) {
		t.Errorf("%s: got %v, want %q", line, err, part)
	}
}

func writeGIFs(t *testing.T, paths ...string) {
	img := image.NewPaletted(image.Rect(0, 0, 4, 4), color.Palette{color.Transparent, color.Black})
	img.SetColorIndex(2, 2, 1)
	var data bytes.Buffer
	err := gif.Encode(&data, img, nil)
	for _, path := range paths {
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o755)
		}
		if err == nil {
			err = os.WriteFile(path, data.Bytes(), 0o644)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestFromNewToRemove(t *testing.T) {
	dir := filepath.Join(sandbox(t), "blob")
	succeeds(t, "new plain", "mochi summon plain")
	succeeds(t, "check plain", "1 clip, 0 moves, no faults")
	writeGIFs(t, "cat/idle.gif", "cat/walk.gif")
	succeeds(t, "import cat")
	succeeds(t, "new blob --from cat", dir, "mochi summon blob")
	fails(t, "new blob", "already exists")
	fails(t, "new ../blob", "not a valid pack id")
	for _, name := range []string{"blob", dir, dir + "/pack.toml"} {
		succeeds(t, "check "+name, "blob is ok", "no faults")
	}
	for _, file := range []string{"a.png", "a.GIF"} {
		succeeds(t, "preview blob --clip idle,walk -o "+file)
		data, _ := os.ReadFile(file)
		if _, format, err := image.DecodeConfig(bytes.NewReader(data)); err != nil || !strings.EqualFold(format, file[2:]) {
			t.Errorf("%s is a %q: %v", file, format, err)
		}
	}
	fails(t, "preview blob", "needs -o FILE")
	fails(t, "preview blob -o "+dir+"/idle.png", "the pack's own images")
	succeeds(t, "__complete preview blob --clip w", "walk")
	if out := succeeds(t, "__complete remove b", "blob"); strings.Contains(out, "ember") {
		t.Errorf("a built-in pack is offered for removal: %s", out)
	}

	if err := os.Remove(filepath.Join(dir, "walk.png")); err != nil {
		t.Fatal(err)
	}
	fails(t, "check blob", "walk.png: clip walk: no such file")
	succeeds(t, "list", "built in", "broken: walk.png")
	var rows []struct{ ID, Error string }
	if err := json.Unmarshal([]byte(succeeds(t, "list --json")), &rows); err != nil || rows[1].ID != "blob" || rows[1].Error == "" {
		t.Errorf("%+v, %v", rows, err)
	}
	succeeds(t, "remove blob")
	fails(t, "check blob", `no pack "blob"; the packs are mochi, cat, ember`)
}

func TestImportReportsAndReplacesOnlyWithForce(t *testing.T) {
	sandbox(t)
	writeGIFs(t, "cat/idle.gif", "cat/walk.gif", "dogs/red_idle.gif", "dogs/tan_idle.gif")
	succeeds(t, "import cat", "walk  from walk.gif (1 frame)", "missing:   blink", "mochi summon cat\n")
	fails(t, "import cat", "--force")
	fails(t, "import cat --id mochi", "--force")
	fails(t, "import cat --id=", "not a valid pack id")
	succeeds(t, "import cat --force")
	succeeds(t, "import cat --id tom", "mochi summon tom\n")
	succeeds(t, "import dogs --id my", "mochi summon my-dogs-red\n", "mochi summon my-dogs-tan\n")
}

func TestImportOptions(t *testing.T) {
	packs := sandbox(t)
	writeGIFs(t, "fox.gif", "\xd0\xa1\xb9\xb7/idle.gif")
	succeeds(t, "import fox.gif --cell 4X4 --rows idle --faces Left", "from row 1", "guessed:")
	if toml, _ := os.ReadFile(filepath.Join(packs, "fox", "pack.toml")); !bytes.Contains(toml, []byte(`faces = "left"`)) {
		t.Errorf("pack.toml is %s", toml)
	}
	succeeds(t, "import \xd0\xa1\xb9\xb7", "--encoding")
	succeeds(t, "import \xd0\xa1\xb9\xb7 --encoding gbk", "Imported 小狗", "mochi summon xiao-gou")
	for flags, part := range map[string]string{
		"--cell 32": "such as 32x32", "--cell 0x4": "such as 32x32", "--rows idle": "needs --cell", "--faces up": "left, right or front", "--encoding x": "shift_jis",
	} {
		fails(t, "import fox.gif "+flags, part)
	}
}

func TestLicenceStaysWithTheArt(t *testing.T) {
	ours, _ := os.ReadFile("../../../../LICENSE")
	packs := sandbox(t)
	writeGIFs(t, "cat/idle.gif")
	if err := os.WriteFile("cat/Asset Licence.md", []byte("terms"), 0o644); err != nil {
		t.Fatal(err)
	}
	succeeds(t, "import cat")
	succeeds(t, "new tom --from cat")
	if terms, err := os.ReadFile(filepath.Join(packs, "tom", "ASSET-LICENCE.md")); string(terms) != "terms" {
		t.Errorf("got %q, %v", terms, err)
	}
	succeeds(t, "new blue --from ember")
	if terms, err := os.ReadFile(filepath.Join(packs, "blue", "LICENSE")); !bytes.Equal(terms, ours) || len(ours) == 0 {
		t.Errorf("assets/packs/LICENSE must be a copy of LICENSE: %v", err)
	}
}

func TestWhatIsReplacedOrRemovedCanBeRestored(t *testing.T) {
	pack := filepath.Join(sandbox(t), "cat")
	writeGIFs(t, "cat/idle.gif")
	succeeds(t, "import cat")
	var kept string
	for _, line := range []string{"import cat --force", "import cat --force", "remove cat"} {
		own := filepath.Join(".git", "spin.gif")
		writeGIFs(t, filepath.Join(pack, own))
		_, kept, _ = strings.Cut(succeeds(t, line), " kept in ")
		kept, _, _ = strings.Cut(kept, "\n")
		if _, err := os.Stat(filepath.Join(kept, own)); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	if err := os.Rename(kept, pack); err != nil {
		t.Fatal(err)
	}
	succeeds(t, "check cat", "is ok")
}

func TestImportNeverReplacesItsOwnSource(t *testing.T) {
	packs := sandbox(t)
	source := filepath.Join(packs, "cat", "idle.gif")
	writeGIFs(t, source)
	if err := os.Symlink(filepath.Dir(source), "link"); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{source, filepath.Dir(source), packs, "link"} {
		fails(t, "import --force "+path, "would replace the files to import")
	}
	succeeds(t, "import --id tom "+source)
	if _, err := os.Stat(source); err != nil {
		t.Error(err)
	}
}

func TestInterruptedImportLeavesNothing(t *testing.T) {
	packs := sandbox(t)
	writeGIFs(t, "cat/idle.gif")
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	if _, err := run(ctx, "import cat"); !strings.Contains(fmt.Sprint(err), "interrupted") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(filepath.Dir(packs)); err == nil {
		t.Error("a folder was left behind")
	}
}
