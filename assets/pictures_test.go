package assets

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"mochi/assets/internal/fixture"
)

// album is Pictures whose decoding the test runs.
type album struct {
	*Pictures
	jobs     []func() func()
	slowJobs int
	warnings []error
}

func newAlbum(pack *Pack, size image.Point) *album {
	a := &album{}
	a.Pictures = pack.NewPictures(size, func(slow bool, job func() func()) {
		if a.jobs = append(a.jobs, job); slow {
			a.slowJobs++
		}
	}, func(err error) { a.warnings = append(a.warnings, err) })
	a.work()
	return a
}

func (a *album) work() {
	for ; len(a.jobs) > 0; a.jobs = a.jobs[1:] {
		if then := a.jobs[0](); then != nil {
			then()
		}
	}
}

func (a *album) load(clip string, now time.Duration) {
	a.Get(clip, 0, now)
	a.work()
}

// illustration has one frame of noise in each clip, so that no palette fits.
func illustration(t *testing.T, side int, clips ...string) *Pack {
	noise := image.NewNRGBA(image.Rect(0, 0, side, side))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	toml, encoded, files := fmt.Sprintf("format = 1\nart = 'smooth'\ncanvas = [%d, %[1]d]\n", side), fixture.PNG(noise), fixture.Files{}
	for _, clip := range clips {
		toml += fmt.Sprintf("[clips.%s]\n", clip)
		files[clip+".png"] = encoded
	}
	files["pack.toml"] = []byte(toml)
	return mustOpen(t, files.Write(t, t.TempDir()))
}

func TestAClipIsDecodedElsewhereAndOnce(t *testing.T) {
	a := newAlbum(mustOpen(t, packWith(minimal+"[clips.walk]").Write(t, t.TempDir())), image.Pt(16, 16))
	if a.Get("walk", 1, 0) != nil || a.Get("walk", 2, 0) != nil || len(a.jobs) != 1 || a.slowJobs != 0 {
		t.Fatalf("asking for a clip made %d jobs, %d of them slow", len(a.jobs), a.slowJobs)
	}
	a.work()
	if got := a.Get("walk", 2, 0).Image().NRGBAAt(8, 8); got != fixture.Coat(2) {
		t.Errorf("the cell has the colour %v", got)
	}
	if a.Get("none", 0, 0) != a.Pose() || a.Get("walk", 9, 0) != a.Pose() {
		t.Error("what cannot be had is not the idle pose")
	}
	if n := testing.AllocsPerRun(100, func() { a.Get("walk", 1, 0); a.Trim(0) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestVanishedStripFallsBackAndReturns(t *testing.T) {
	files := packWith(minimal + "[clips.walk]")
	dir := files.Write(t, t.TempDir())
	a := newAlbum(mustOpen(t, dir), image.Pt(16, 16))
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	for i := range time.Duration(3) {
		if a.load("walk", i*retryAfter); a.Get("walk", 2, i*retryAfter) != a.Pose() || len(a.jobs) != 0 {
			t.Fatal("the idle pose does not stand in, or the file is tried at every frame")
		}
	}
	if len(a.warnings) != 1 {
		t.Fatalf("warnings: %v", a.warnings)
	}
	wantError(t, a.warnings[0], "pack block: walk.png: clip walk")
	files.Write(t, dir)
	a.load("walk", time.Minute)
	if got := a.Get("walk", 2, time.Minute).Image().NRGBAAt(8, 8); got != fixture.Coat(2) {
		t.Errorf("after the files came back the colour is %v", got)
	}
}

func TestALargeIllustrationIsKeptAsDrawnAndDecodedAhead(t *testing.T) {
	size := image.Pt(32, 32)
	a := newAlbum(illustration(t, 520, "idle", "pickup", "wave"), size)
	a.load("idle", 0)
	if a.slowJobs != 2 || a.Get("pickup", 0, 0) == nil {
		t.Errorf("%d slow jobs, want idle's and pickup's", a.slowJobs)
	}
	if a.Get("idle", 0, 0).Canvas() != size || a.Pose().Canvas() != size || a.bytes > 3*4*size.X*size.Y {
		t.Errorf("two pictures of %v take %d bytes", size, a.bytes)
	}
	a.Get("wave", 0, 0)
	a.Close()
	if a.work(); a.Get("wave", 0, 0) != nil {
		t.Error("a clip was decoded after the pictures were closed")
	}
}

func TestOnlyClipsOutOfUseAreDroppedAndTheOldestFirst(t *testing.T) {
	var clips []string
	for i := range keptPictures + 10 {
		clips = append(clips, fmt.Sprint("act", i))
	}
	a := newAlbum(illustration(t, 28, append(clips, "idle")...), image.Pt(28, 28))
	for i, clip := range clips {
		a.load(clip, time.Duration(i))
	}
	if a.Trim(inUseFor-1) != 0 {
		t.Error("clips that are in use were dropped")
	}
	if a.Trim(time.Minute); len(a.decoded) != keptPictures || a.Get(clips[0], 0, time.Minute) != nil || a.Get(clips[10], 0, time.Minute) == nil {
		t.Errorf("%d clips are left, or the wrong ones", len(a.decoded))
	}
}

func TestCardsOpenNoPackAndKeepFewPortraits(t *testing.T) {
	user, _ := fixture.Home(t)
	for i := range keptCards + 5 {
		named("Block").Write(t, filepath.Join(user, fmt.Sprint("block", i)))
	}
	library := NewLibrary()
	read := func() (n int) {
		for _, card := range library.Cards() {
			if card.Portrait != nil && card.Name != card.ID {
				n++
			}
		}
		return n
	}
	if n := read(); n != 0 {
		t.Errorf("listing read %d packs", n)
	}
	for _, card := range library.Cards() {
		library.Card(card.ID)
	}
	if n := read(); n != keptCards {
		t.Errorf("%d cards are kept", n)
	}
	_, err := library.Open("nobody")
	wantError(t, err, "mochi pack list")
}

func TestAPackWhosePicturesAloneChangeKeepsItsSpecies(t *testing.T) {
	user, _ := fixture.Home(t)
	library, dir := NewLibrary(), filepath.Join(user, "block")
	open := func(toml string) *Pack {
		packWith(toml).Write(t, dir)
		pack, err := library.Open("block")
		if err != nil {
			t.Fatal(err)
		}
		return pack
	}
	if first := open(minimal); open(minimal).Species != first.Species || open(minimal+"ms = 500").Species == first.Species {
		t.Error("the pointers do not tell whether the species has changed")
	}
}
