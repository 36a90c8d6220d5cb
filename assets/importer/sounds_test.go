package importer

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"mochi/assets"
	"mochi/assets/internal/fixture"
	"mochi/assets/studio"
	"mochi/assets/wave"
)

const noisyActions = `<Mascot><ActionList>
<Action Name="Stand" Type="Stay" BorderType="Floor"><Animation><Pose Image="/shime1.png"/></Animation></Action>
<Action Name="Falling" Type="Embedded" Class="x.Fall"><Animation>
  <Pose Image="/shime2.png" Sound="/Own.wav;/other.wav"/><Pose Image="/shime1.png"/><Pose Image="/shime2.png" Sound="/own.wav" Volume="-6.0206"/>
  <Pose Image="/shime1.png" Sound="/named.wav"/><Pose Image="/shime2.png" Sound="shared.wav"/>
  <Pose Image="/shime1.png" Sound="/gone.wav"/><Pose Image="/shime2.png" Sound="/song.mp3"/><Pose Image="/shime1.png" Sound="/huge.wav"/>
</Animation></Action>
</ActionList></Mascot>`

func TestShimejiKeepsItsSounds(t *testing.T) {
	files := with(shimejiImages("img/Cat/", 1, 2), "conf/actions.xml", noisyActions)
	for i, name := range []string{"img/Cat/Sound/own.wav", "sound/Cat/named.wav", "sound/shared.wav", "sound/own.wav", "sound/unused.wav"} {
		files[name] = wave.Wave{Rate: 8000, PCM: []byte{0, byte(2 * (i + 1))}}.Encode()
	}
	files["sound/song.mp3"], files["sound/huge.wav"] = []byte("ID3"), make([]byte, wave.MaxBytes+1)
	p := importOne(t, files, "")
	sounds := p.pack.Species.Clips["fall"].Sounds
	for frame, level := range map[int]byte{0: 2, 2: 1, 3: 4, 4: 6} {
		if got, err := wave.Decode(p.Files[sounds[frame]], 1); err != nil || !bytes.Equal(got.PCM, []byte{0, level}) {
			t.Errorf("frame %d plays %q: %v, %v", frame, sounds[frame], got, err)
		}
	}
	if rest := sounds[1] + sounds[5] + sounds[6] + sounds[7]; rest != "" {
		t.Errorf("it also plays %s", rest)
	}
	for _, line := range []string{"(missing): gone.wav", "16-bit WAV): song.mp3", "2 MiB): huge.wav"} {
		wantLine(t, p.Skipped, line)
	}
}

func TestASoundIsReadOnceForAllItsVolumes(t *testing.T) {
	var poses strings.Builder
	for volume := range 100 {
		fmt.Fprintf(&poses, `<Pose Image="/shime1.png" Sound="/song.mp3" Volume="-%d"/>`, volume)
	}
	files := with(shimejiImages("img/Cat/", 1, 2), "conf/actions.xml", strings.Replace(noisyActions, `<Pose Image="/shime1.png"/>`, poses.String(), 1))
	files["sound/song.mp3"] = make([]byte, wave.MaxBytes)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	importOne(t, files, "")
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 50*wave.MaxBytes {
		t.Errorf("the import allocated %d MiB", allocated>>20)
	}
}

func TestMochiPackKeepsItsSounds(t *testing.T) {
	pets, _ := importAll(t, "../testdata/format3")
	copied, err := studio.Copy("copy", assets.Entry{Path: fixture.Files(pets[0].Files).Write(t, t.TempDir())})
	if err != nil || copied.Files["pop.wav"] == nil || !bytes.Contains(copied.Files["pack.toml"], []byte(`sounds = { 1 = "pop.wav" }`)) {
		t.Fatalf("the copy has %d files: %v", len(copied.Files), err)
	}
	copied.Files["pop.wav"] = []byte("OggS")
	report := studio.Check(assets.Entry{Path: fixture.Files(copied.Files).Write(t, t.TempDir())})
	if len(report.Errors) != 1 || !strings.HasPrefix(report.Errors[0], "pop.wav: not an uncompressed WAV") {
		t.Errorf("pack check says %q", report.Errors)
	}
}
