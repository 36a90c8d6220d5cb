//go:build matrix

package e2e

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

const (
	costPeriod = 20 * time.Second
	awake      = quiet + "away = false\n" // nobody touches the desktop for minutes
)

// schedStat sums, over a process's threads, the time on a CPU and the times it was put on one.
func schedStat(b *testing.B, pid int) (cpu time.Duration, wakeUps int) {
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, file := range files {
		var running, waiting time.Duration
		var slices int
		if text, err := os.ReadFile(file); err == nil {
			_, _ = fmt.Sscan(string(text), &running, &waiting, &slices)
		}
		cpu, wakeUps = cpu+running, wakeUps+slices
	}
	if cpu == 0 {
		b.Fatalf("the kernel tells no CPU time of process %d", pid)
	}
	return cpu, wakeUps
}

func hyprlandPid(b *testing.B, d *rig.Desktop) int {
	lock := d.ReadFile(filepath.Join(d.Getenv("XDG_RUNTIME_DIR"), "hypr", d.Getenv("HYPRLAND_INSTANCE_SIGNATURE"), "hyprland.lock"))
	line, _, _ := strings.Cut(lock, "\n")
	pid, err := strconv.Atoi(line)
	if err != nil {
		b.Fatalf("this needs Hyprland; tests/matrix runs it there: %v", err)
	}
	return pid
}

// Each round measures Hyprland with Mochi at rest, and then with a lone square of
// the same size that shows as many frames.
func BenchmarkHyprlandAtRest(b *testing.B) {
	d := rig.Start(b, rig.Options{})
	d.WriteFile(rig.ConfigFile, awake)
	hyprland, proxy := hyprlandPid(b, d), d.StartProxy()
	m, pet := startInMiddle(d, "WAYLAND_DISPLAY="+proxy.Display)
	measure := func(during func()) time.Duration {
		before, _ := schedStat(b, hyprland)
		during()
		after, _ := schedStat(b, hyprland)
		return after - before
	}
	const calm = 4 * time.Second // for Hyprland's animations to end
	var withMochi, withSquare time.Duration
	var rounds, allFrames int
	for b.Loop() {
		m.Run("show")
		pet.Settle()
		waitNest(d, pet)
		time.Sleep(calm)
		frames := -proxy.Requests()["wl_surface.attach"]
		mochi := measure(func() { time.Sleep(costPeriod) })
		frames += proxy.Requests()["wl_surface.attach"]
		if frames == 0 {
			b.Fatal("it drew no frame")
		}
		m.Run("hide")

		square := d.OpenSquare(pet.Status().Canvas())
		time.Sleep(calm)
		lone := measure(func() {
			for i, start := 0, time.Now(); i < frames; i++ {
				square.Flip()
				time.Sleep(time.Until(start.Add(costPeriod * time.Duration(i+1) / time.Duration(frames))))
			}
		})
		square.Close()
		b.Logf("%d frames: %v with Mochi, %v with the square", frames, mochi, lone)
		withMochi, withSquare, rounds, allFrames = withMochi+mochi, withSquare+lone, rounds+1, allFrames+frames
	}
	seconds := costPeriod.Seconds() * float64(rounds)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(allFrames)/seconds, "frames/s")
	b.ReportMetric(float64(withMochi.Milliseconds())/seconds, "mochi-ms/s")
	b.ReportMetric(float64(withSquare.Milliseconds())/seconds, "square-ms/s")
	b.ReportMetric(float64(withMochi)/float64(withSquare), "ratio")
}

func BenchmarkHyprlandEmberOnAWindow(b *testing.B) {
	d := rig.Start(b, rig.Options{})
	d.WriteFile(rig.ConfigFile, awake+"pets = [\"ember\"]\n")
	floatOnHyprland(d, image.Pt(300, 350))
	d.Pointer.Do(rig.To(image.Pt(5, 5)))
	m := d.StartMochi()
	ember := m.Pet("ember")
	m.Run("move", "500", "300")
	waitPerched(d, ember, image.Pt(500, 350))
	waitNest(d, ember)
	var wakeUps, rounds int
	for b.Loop() {
		_, before := schedStat(b, m.Pid())
		time.Sleep(costPeriod)
		_, after := schedStat(b, m.Pid())
		b.Logf("%d wake-ups", after-before)
		wakeUps, rounds = wakeUps+after-before, rounds+1
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(wakeUps)/float64(rounds)/costPeriod.Seconds(), "wake-ups/s")
}
