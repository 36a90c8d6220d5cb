package packcmd

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"
)

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// installPet puts a Codex pet or, by the folder's ending, a Shimeji into dir.
func installPet(t *testing.T, dir string) {
	img := image.NewNRGBA(image.Rect(0, 0, 192, 234))
	draw.Draw(img, image.Rect(4, 4, 20, 22), image.NewUniform(color.Black), image.Point{}, draw.Src)
	var picture bytes.Buffer
	if err := png.Encode(&picture, img); err != nil {
		t.Fatal(err)
	}
	if strings.HasSuffix(dir, ".mascot") {
		write(t, dir+"/img/a.png", picture.Bytes())
		write(t, dir+"/actions.xml", []byte(`<Mascot><Action Name="Stand"><Pose Image="/a.png"/></Action></Mascot>`))
		return
	}
	write(t, dir+"/spritesheet.png", picture.Bytes())
	write(t, dir+"/pet.json", []byte("{}"))
}

func TestInstalledPetsAreImportedOnce(t *testing.T) {
	sandbox(t)
	succeeds(t, "import --installed", "Found no pets")
	for _, dir := range []string{
		".codex/pets/carrot", ".codex/pets/earlier", ".petdex/pets/carrot", ".petdex/pets/mochi", ".omarchy-pets/pets/oma",
		".var/app/com.pixelomer.ShijimaQt/data/Shijima-Qt/mascots/Flat Pak.mascot",
	} {
		installPet(t, filepath.Join(xdg.Home, dir))
	}
	installPet(t, filepath.Join(xdg.DataHome, "Shijima-Qt/mascots/Carrot.mascot"))
	succeeds(t, "import "+xdg.Home+"/.codex/pets/earlier")
	succeeds(t, "list", "Other programs have 5 pets", "--installed")
	if out := succeeds(t, "list --json"); strings.Contains(out, "--installed") {
		t.Errorf("the JSON has a hint: %s", out)
	}
	succeeds(t, "import --installed", "the pack earlier already",
		"out:\n  mochi summon carrot\n  mochi summon mochi-2\n  mochi summon oma\n  mochi summon carrot-2\n  mochi summon flat-pak\n")
	if out := succeeds(t, "import --installed") + succeeds(t, "list"); strings.Contains(out, "Imported ") || strings.Contains(out, "--installed") {
		t.Errorf("the second time: %s", out)
	}
	succeeds(t, "import --installed --force", "The earlier mochi-2 is kept", "The earlier carrot-2 is kept")

	t.Setenv("CODEX_HOME", t.TempDir())
	write(t, os.Getenv("CODEX_HOME")+"/pets/broken/pet.json", []byte("{"))
	installPet(t, os.Getenv("CODEX_HOME")+"/pets/later")
	fails(t, "import --installed", "broken: pet.json")
	succeeds(t, "check later")
	fails(t, "import --installed cat", "takes no path")
}
