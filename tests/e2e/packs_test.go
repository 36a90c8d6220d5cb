package e2e

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"slices"
	"strings"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

// blobGIF is a two-frame animation of a block with one eye.
func blobGIF(t *testing.T, body color.RGBA) string {
	palette := color.Palette{color.RGBA{}, body, color.RGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}}
	var animation gif.GIF
	for squash := range 2 {
		frame := image.NewPaletted(image.Rect(0, 0, 32, 32), palette)
		draw.Draw(frame, image.Rect(6, 8+squash, 26, 32), image.NewUniform(body), image.Point{}, draw.Src)
		frame.SetColorIndex(20, 14+squash, 2)
		animation.Image = append(animation.Image, frame)
		animation.Delay = append(animation.Delay, 40)
		animation.Disposal = append(animation.Disposal, gif.DisposalBackground)
	}
	var file bytes.Buffer
	check(t, gif.EncodeAll(&file, &animation))
	return file.String()
}

func waitColor(d *rig.Desktop, pet *rig.Pet, want color.RGBA) {
	d.WaitFor("the pack's colour on screen", func() bool { return d.Shot().At(pet.Status().Body()) == want })
}

func TestImportedPackLivesWithoutARestart(t *testing.T) {
	d, m, _ := session(t)
	blue, red := color.RGBA{B: 0xe0, G: 0x60, A: 0xff}, color.RGBA{R: 0xe0, G: 0x30, A: 0xff}
	source := d.WriteFile("Downloads/blob.gif", blobGIF(t, blue))
	if said := m.Run("pack", "import", source); !strings.Contains(said, "mochi summon blob") {
		t.Errorf("the import does not say how to summon it:\n%s", said)
	}
	m.Run("summon", "blob")
	m.Run("dismiss", "mochi")
	blob := m.Pet("blob")
	blob.Await("idle")
	blob.Place(middle)
	blob.SeenAlone()
	waitColor(d, blob, blue)

	// With only an idle clip it still goes through every state.
	for command, states := range map[string][]string{
		"do walk":              {"walking", "idle"},
		"do emote":             {"jumping|reacting", "idle"},
		"trigger double_click": {"jumping", "idle"},
	} {
		m.Run(strings.Fields(command)...)
		blob.Expect(states...)
	}
	m.Run("do", "sleep")
	blob.Await("sleeping")
	blob.Click()
	blob.Await("idle")
	blob.Responds()

	d.WriteFile(source, blobGIF(t, red))
	wantOneLine(t, d.CLI("pack", "import", source), 1, "--force")
	m.Run("pack", "import", "--force", "--summon", source)
	waitColor(d, blob, red)
}

func TestImportFromAPipeStartsMochiAndSummons(t *testing.T) {
	d := desktop(t, rig.Options{})
	source := d.WriteFile("blob.gif", blobGIF(t, color.RGBA{B: 0xe0, A: 0xff}))
	t.Cleanup(func() { d.CLI("quit") })
	said := d.Output("sh", "-c", `cat "$1" | "$0" pack import - --id blob --summon`, d.Binary(), source)
	if status := d.CLI("status").Stdout; !rig.ContainsAll(said, "Starting Mochi", "Summoned blob") || !strings.Contains(status, "blob") {
		t.Errorf("it said:\n%s\nand the status is:\n%s", said, status)
	}
	d.CLI("quit")
	d.StartMochi().WaitOut("mochi", "blob") // it stays out, as after "mochi summon"
}

func TestAnArtistSeesEachSaveAndABrokenOneIsExplained(t *testing.T) {
	d, m, _ := session(t)
	m.Run("pack", "new", "blob")
	m.Run("summon", "blob")
	blob := m.Pet("blob")
	blob.Await("idle")

	green, paint := color.RGBA{G: 0xc0, A: 0xff}, image.NewRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(paint, image.Rect(12, 16, 52, 64), image.NewUniform(green), image.Point{}, draw.Src)
	var idle bytes.Buffer
	check(t, png.Encode(&idle, paint))
	d.WriteFile(rig.PacksDir+"/blob/idle.png", idle.String())
	waitColor(d, blob, green)

	const routines = "[[routines]]\nname = 'Patrol'\nsteps = [{ move = 'idle', x = 'x - 20' }]\n"
	d.WriteFile(rig.PacksDir+"/blob/routines.toml", strings.Replace(routines, "x - 20", "x - far", 1))
	m.WaitStderr("routines.toml", "far")
	waitColor(d, blob, green)

	d.WriteFile(rig.PacksDir+"/blob/routines.toml", routines)
	d.WaitFor("the routine", func() bool { return d.CLI("play", "patrol", "--pet", "blob").Code == 0 })
	d.WaitFor("it to be reported", func() bool {
		return slices.ContainsFunc(m.Events(), func(s rig.Status) bool { return s.Routine == "Patrol" && s.Is("walking") })
	})
}

func TestBrokenPackNeverStopsTheOthers(t *testing.T) {
	d, m, _ := session(t)
	m.Run("pack", "import", d.WriteFile("blob.gif", blobGIF(t, color.RGBA{G: 0xc0, A: 0xff})))
	m.Run("summon", "blob")
	m.Stop(syscall.SIGTERM)

	manifest := d.Path(rig.PacksDir + "/blob/pack.toml")
	good := d.ReadFile(manifest)
	d.WriteFile(manifest, "format = [[[")
	m = d.StartMochi()
	m.WaitStderr("blob", "pack.toml")
	m.WaitOut("mochi")
	m.Pet("mochi").Responds()
	m.Stop(syscall.SIGTERM)

	d.WriteFile(manifest, good)
	d.StartMochi().WaitOut("blob", "mochi")
}
