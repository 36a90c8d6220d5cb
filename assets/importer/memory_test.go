package importer

import (
	"archive/tar"
	"compress/gzip"
	"image"
	"image/gif"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"mochi/assets/internal/fixture"
)

// The sources are an animation and an archive that would not fit if they were held whole, and
// nearly the largest sheet. The real program imports them, since it sets the collector.
func TestPeakMemoryStaysUnderTheStatedLimit(t *testing.T) {
	const limit = 256 << 20
	dir := t.TempDir()
	mochi := filepath.Join(dir, "mochi")
	if said, err := exec.Command("go", "build", "-o", mochi, "mochi/cmd/mochi").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	_, _ = os.ReadDir("../../cmd/mochi/internal/packcmd") // so that go test runs this again when the command changes

	screen := image.Rect(0, 0, 1024, 1024)
	var long gif.GIF
	for n := range 72 {
		area := image.Rect(0, 0, 9, 9).Add(image.Pt(100+9*n, 101)) // so that no two frames are alike
		if n == 0 {
			area = screen
		}
		long.Image, long.Delay = append(long.Image, gifFrame(area, area.Inset(1), n)), append(long.Delay, 5)
	}
	sheet := fixture.Sheet(image.Pt(432, 468), 8, oldRows, image.Rect(1, 1, 431, 468))
	fixture.Files{"long.gif": encodeGIF(&long), "large/spritesheet.png": fixture.PNG(sheet), "large/pet.json": []byte("{}")}.Write(t, dir)

	for _, path := range []string{"long.gif", "large", "-"} {
		cmd := exec.Command(mochi, "pack", "import", path)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_DATA_HOME="+t.TempDir())
		if path == "-" {
			cmd.Stdin = paddedArchive(t, limit)
		}
		if said, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", path, err, said)
		}
		peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
		if t.Logf("%s takes %d MiB", path, peak>>20); peak > limit {
			t.Errorf("%s is over the limit", path)
		}
	}
}

// paddedArchive streams a character, and a file of that size beside it.
func paddedArchive(t *testing.T, size int64) io.Reader {
	r, w := io.Pipe()
	t.Cleanup(func() { r.Close() })
	go func() {
		// A failure shows as a damaged archive.
		zipped, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
		archive, picture, zeros := tar.NewWriter(zipped), animatedGIF(1), make([]byte, 1<<20)
		_ = archive.WriteHeader(&tar.Header{Name: "idle.gif", Size: int64(len(picture))})
		_, _ = archive.Write(picture)
		_ = archive.WriteHeader(&tar.Header{Name: "padding", Size: size})
		for range size >> 20 {
			_, _ = archive.Write(zeros)
		}
		archive.Close()
		zipped.Close()
		w.Close()
	}()
	return r
}
