// Package soak does everything to Mochi at random, and checks that it still
// answers and has leaked nothing. For a long run:
//
//	go test ./tests/soak -v -timeout 0 -events 100000
package soak

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

var (
	events = flag.Int("events", 1000, "how many random events to play after the warm-up")
	seed   = flag.Uint64("seed", 1, "seeds the events")
)

const (
	warmUp = 700
	batch  = 1000
	// What may differ between two moments without being a leak: which clips are
	// decoded, and how the allocator's pages happen to be filled.
	heapSlackKiB = 1024
	anonSlackKiB = 2048
)

func TestMain(m *testing.M) {
	defer rig.RemoveBinary()
	m.Run()
}

func TestSoak(t *testing.T) {
	d := rig.Start(t, rig.Options{Outputs: 2})
	d.WriteFile(rig.ConfigFile, plainConfig)
	d.Output(d.Binary(), "pack", "new", acrobat, "--from", "mochi")
	d.WriteFile(rig.PacksDir+"/"+acrobat+"/routines.toml", acrobatsRoutines)
	d.Output(d.Binary(), "pack", "new", blob)
	proxy := d.StartProxy()
	m := d.StartMochi("WAYLAND_DISPLAY="+proxy.Display, "--debug")
	u := newUser(t, d, m, proxy, *seed)

	u.rehearse()
	u.play(warmUp)
	u.recover()
	before := takeCensus(d, m, proxy)
	began := time.Now()
	for played := 0; played < *events; played += batch {
		u.play(min(batch, *events-played))
		u.recover()
		c := takeCensus(d, m, proxy)
		t.Logf("%d events in %v: heap %d KiB, anonymous %d KiB", min(played+batch, *events), time.Since(began).Round(time.Second), c.heapKiB, c.anonKiB)
	}
	var after census
	d.Eventually(func() error {
		after = takeCensus(d, m, proxy)
		return after.leakedSince(before)
	})
	t.Logf("played %v", u.played)
	t.Logf("after the warm-up: %+v", before)
	t.Logf("at the end:        %+v", after)
	if got := m.Stop(syscall.SIGTERM); got.Code != 0 {
		t.Fatalf("it ended with %v", got.Code)
	}
}

type census struct {
	goroutines, files int
	heapKiB, anonKiB  int
	objects           map[string]int
}

// takeCensus waits until the creature is in its nest with its spare buffers freed.
func takeCensus(d *rig.Desktop, m *rig.Mochi, proxy *rig.Proxy) (c census) {
	d.Eventually(func() error {
		c.objects = proxy.Objects()
		if layers, sprites := c.objects["zwlr_layer_surface_v1"], c.objects["wl_subsurface"]; layers != len(d.Outputs())+1 || sprites > 0 {
			return fmt.Errorf("%d layer surfaces and %d sprites, want only a gauge an output and one nest", layers, sprites)
		}
		return nil
	})
	// sway 1.7 never confirms the release of an idle timeout, so the proxy still counts it.
	c.objects["org_kde_kwin_idle_timeout"] -= proxy.Requests()["org_kde_kwin_idle_timeout.release"]
	// These come and go with the frames; too many would show in the memory and below.
	frames := c.objects["wl_buffer"] + c.objects["wl_callback"] + c.objects["wl_shm_pool"]
	maps.DeleteFunc(c.objects, func(kind string, n int) bool {
		return n == 0 || frames < 40 && (kind == "wl_buffer" || kind == "wl_callback" || kind == "wl_shm_pool")
	})

	asked := strings.Count(m.Stderr(), "census:")
	m.Signal(syscall.SIGUSR1)
	d.WaitFor("the census", func() bool { return strings.Count(m.Stderr(), "census:") > asked })
	files, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", m.Pid()))
	c.files = len(files)
	d.Eventually(func() error {
		log := m.Stderr()
		if _, err := fmt.Sscanf(log[strings.LastIndex(log, "census:"):], "census: %d goroutines, %d KiB", &c.goroutines, &c.heapKiB); err != nil {
			return err
		}
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", m.Pid()))
		if err != nil {
			return err
		}
		_, anon, _ := strings.Cut(string(status), "RssAnon:")
		_, err = fmt.Sscan(anon, &c.anonKiB)
		return err
	})
	return c
}

func (c census) leakedSince(before census) error {
	if c.goroutines > before.goroutines || c.files > before.files || !maps.Equal(c.objects, before.objects) ||
		c.heapKiB > before.heapKiB+heapSlackKiB || c.anonKiB > before.anonKiB+anonSlackKiB {
		return fmt.Errorf("something leaked:\nbefore %+v\nafter  %+v", before, c)
	}
	return nil
}
