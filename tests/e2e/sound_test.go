package e2e

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/cmplx"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

const soundRate = 8000

// soundServers start a server that has no devices.
var soundServers = map[string]func(d *rig.Desktop){
	"PulseAudio": func(d *rig.Desktop) {
		d.Spawn("pulseaudio", "-n", "--exit-idle-time=-1", "--realtime=no", "--high-priority=no", "-L", "module-native-protocol-unix")
	},
	"PipeWire": func(d *rig.Desktop) {
		d.Spawn("pipewire")
		d.WaitFor("PipeWire", func() bool { return d.Exec("pw-cli", "info", "0").Code == 0 })
		// Without real-time priority, short cycles lose samples on a busy machine.
		d.Output("pw-metadata", "-n", "settings", "0", "clock.force-quantum", "4096")
		if _, err := os.Stat("/usr/share/wireplumber/policy.conf"); err == nil { // WirePlumber 0.4
			d.Spawn("wireplumber", "-c", "policy.conf")
		} else {
			d.Spawn("wireplumber", "--profile", "policy")
		}
		d.Spawn("pipewire-pulse")
	},
}

// ear records what a null sink gets.
type ear struct {
	t        *testing.T
	d        *rig.Desktop
	recorder *rig.Process
	heard    int // samples
}

// privateSound keeps the session away from any sound server but its own.
func privateSound(d *rig.Desktop) {
	d.Setenv("PULSE_SERVER", "unix:"+d.Getenv("XDG_RUNTIME_DIR")+"/pulse/native")
	d.Setenv("PULSE_SINK", "null")
	d.Setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path="+d.Path("no-system-bus"))
}

func listen(t *testing.T, d *rig.Desktop, server string) *ear {
	soundServers[server](d)
	d.WaitFor(server, func() bool { return d.Exec("pactl", "info").Code == 0 })
	// A rewind in PulseAudio 16.1 would take the start of a sound from the recording.
	d.Output("pactl", "load-module", "module-null-sink", "sink_name=null", "channels=1", "norewinds=1")
	e := &ear{t: t, d: d}
	e.recorder = d.Spawn("parec", "--device=null.monitor", "--format=s16le", "--channels=1", fmt.Sprint("--rate=", soundRate), "--latency-msec=100")
	d.WaitFor("the recording", func() bool { return e.recorder.Stdout() != "" })
	return e
}

func levels(pcm []byte) (all []float64) {
	for ; len(pcm) >= 2; pcm = pcm[2:] {
		all = append(all, float64(int16(binary.LittleEndian.Uint16(pcm)))/(1<<15))
	}
	return all
}

// spectrum adds up the energy of short pieces, so that a gap from a busy machine changes little. Its length is 1.
func spectrum(sound []float64) (bands [50]float64) {
	const piece, step = 200, 40 // in samples, and in Hz
	var total float64
	for i := range bands {
		for start := -piece; start < len(sound); start += piece / 4 {
			var sum complex128
			for n, level := range sound[max(start, 0):min(start+piece, len(sound))] {
				sum += cmplx.Rect(level, 2*math.Pi*float64((i+1)*step*n)/soundRate)
			}
			bands[i] += real(sum * cmplx.Conj(sum))
		}
		total += bands[i]
	}
	for i := range bands {
		bands[i] = math.Sqrt(bands[i] / total)
	}
	return bands
}

func peak(sound []float64) float64 { return max(slices.Max(sound), -slices.Min(sound)) }

func builtInSound(t *testing.T, name string) []byte {
	file, err := os.ReadFile("../../assets/packs/props/" + name + ".wav")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// hears waits for a sound and the quiet after it. Nothing else may have sounded since the last call.
func (e *ear) hears(name string, volume float64) {
	e.t.Helper()
	const header, pause = 44, soundRate / 4
	var got []float64
	e.d.WaitFor("the sound "+name, func() bool {
		got = levels([]byte(e.recorder.Stdout()[2*e.heard:]))
		return len(got) > pause && peak(got) > 0 && peak(got[len(got)-pause:]) == 0
	})
	e.heard += len(got)
	length := len(slices.DeleteFunc(slices.Clone(got), func(level float64) bool { return level == 0 }))
	got = got[slices.IndexFunc(got, func(level float64) bool { return level != 0 }):]
	want := levels(builtInSound(e.t, name)[header:])
	likeness, wanted := 0.0, spectrum(want)
	for i, band := range spectrum(got) {
		likeness += band * wanted[i]
	}
	loudness := peak(got) / peak(want)
	e.t.Logf("%s: %d of %d samples, likeness %.3f, volume %.3f", name, length, len(want), likeness, loudness)
	if likeness < 0.9 || length > len(want)*11/10 || math.Abs(loudness-volume) > volume/5 {
		e.t.Fatalf("that is not %s alone, at the volume %g", name, volume)
	}
}

// staysQuiet lasts longer than work takes to show.
func (e *ear) staysQuiet(why string) {
	e.t.Helper()
	e.d.Throughout(700*time.Millisecond, func() error {
		if strings.Trim(e.recorder.Stdout()[2*e.heard:], "\x00") != "" {
			return fmt.Errorf("it sounds %s", why)
		}
		return nil
	})
}

func (e *ear) waitForNoClient() {
	e.d.WaitFor("no connection between sounds", func() bool { return !strings.Contains(e.d.Output("pactl", "list", "clients"), `"Mochi"`) })
}

func TestSoundOfWork(t *testing.T) {
	for server := range soundServers {
		t.Run(server, func(t *testing.T) {
			d := desktop(t, rig.Options{})
			privateSound(d)
			e := listen(t, d, server)
			if said := strings.Join(strings.Fields(d.CLI("doctor").Stdout), " "); !strings.Contains(said, "Sound yes") {
				t.Errorf("the doctor says %s", said)
			}
			m := d.StartMochi()
			m.Run("set", "sound", "work")
			m.Pet("mochi").Click()
			m.Pet("mochi").Await("reacting")
			e.staysQuiet("for a click")
			m.Run("work", "done")
			e.hears("done", 0.5)
			m.Run("work", "failed")
			e.staysQuiet("twice in 10 s")
			e.waitForNoClient()
			m.Run("quit")
			wantCleanExit(t, m.Wait())

			d.WriteFile(rig.ConfigFile, quiet+"volume = 1\n")
			m = d.StartMochi()
			d.OpenWindow()
			m.Run("work", "busy")
			m.Run("work", "failed")
			e.staysQuiet("for the focused window")
			m.Run("work", "busy")
			d.OpenWindow().SetFullscreen(true)
			m.Pet("mochi").Until("paused", func(s rig.Status) bool { return s.Paused })
			m.Run("work", "waiting")
			e.hears("waiting", 1)
		})
	}
}

func TestSoundOfTouch(t *testing.T) {
	d := desktop(t, rig.Options{})
	privateSound(d)
	e := listen(t, d, "PulseAudio")
	m, pet := startInMiddle(d)
	pet.OpenMenu().Choose(rig.EntrySound, rig.KeyRight, rig.KeyRight)
	pet.Click()
	e.hears("squish", 0.5)
	pet.Settle()
	hand := pet.Grab()
	e.hears("pickup", 0.5)
	hand.Drop()
	e.hears("land", 0.5)

	for _, hush := range [][]string{{"hide"}, {"do", "sleep"}} {
		m.Run("show")
		m.Run(hush...)
		m.Run("work", "failed")
		e.staysQuiet(fmt.Sprint("after ", hush))
	}
	m.Run("work", "clear")

	idle, err := os.ReadFile("../../assets/packs/mochi/idle.png")
	if err != nil {
		t.Fatal(err)
	}
	d.WriteFile(rig.PacksDir+"/loud/idle.png", string(idle))
	d.WriteFile(rig.PacksDir+"/loud/own.wav", string(builtInSound(t, "failed")))
	d.WriteFile(rig.PacksDir+"/loud/pack.toml", "format = 3\ncanvas = [64, 64]\n[clips.idle]\nsounds = { 0 = 'own.wav' }\n"+
		"[clips.hoot]\nimage = 'idle.png'\nframes = [0, 0]\nsounds = { 1 = 'own.wav' }\n")
	m.Run("summon", "loud")
	e.staysQuiet("at rest")
	m.Run("play", "hoot", "--pet", "loud")
	e.hears("failed", 0.5)
}

func TestSoundStartsNoProgramWhileOffAndNeedsNoServer(t *testing.T) {
	d := desktop(t, rig.Options{})
	privateSound(d)
	if said := d.CLI("doctor").Stdout; !strings.Contains(said, "no PulseAudio or pipewire-pulse server") {
		t.Errorf("the doctor says %s", said)
	}
	spy := d.WriteFile("bin/pacat", "#!/bin/sh\necho >>~/started\nPATH=${PATH#*:} exec pacat \"$@\"\n")
	if err := os.Chmod(spy, 0o755); err != nil {
		t.Fatal(err)
	}
	m, pet := startInMiddle(d, "PATH="+d.Path("bin")+":"+d.Getenv("PATH"))
	m.Run("work", "waiting")
	pet.Await("waiting")
	m.Run("work", "clear")
	pet.Await("idle")
	pet.Responds()
	if d.ReadFile("started") != "" {
		t.Fatal("with sound off it started pacat")
	}
	wantOneLine(t, d.CLI("set", "sound", "all", "--pet", "mochi"), 1, "all companions")
	m.Run("set", "sound", "all")
	pet.Responds()
	m.WaitStderr("cannot play a sound", "no PulseAudio")
	if d.ReadFile("started") == "" {
		t.Error("the spy was never started")
	}
}
