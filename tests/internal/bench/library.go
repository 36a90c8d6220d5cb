package main

import (
	"fmt"
	"image"
	"syscall"
	"time"

	"github.com/godbus/dbus/v5"

	"mochi/tests/internal/rig"
)

const (
	fewPacks    = 2
	pageOfPacks = 6 // as many as the menu shows at once
	manyPacks   = 500
	// afterwards is long enough for what a start or a menu leaves to its workers.
	afterwards = 500 * time.Millisecond
)

// libraryCost has the samples of one size of library, in ms.
type libraryCost struct{ start, startCPU, menu, menuCPU []float64 }

// library compares the start and the first menu with few packs and with many, in turns.
func (b *bench) library(t rig.T) {
	s := newSession(t)
	s.run("pack", "import", s.writeCodexPet(), "--id", "codex")
	homes, costs := map[int]string{}, map[int]*libraryCost{}
	for _, packs := range []int{fewPacks, pageOfPacks, manyPacks} {
		homes[packs], costs[packs] = s.linkCopies("codex", packs), &libraryCost{}
	}
	s.WriteFile(rig.ConfigFile, `ambient = "off"`)
	pictures := s.watchPictures()
	for range 5 {
		for packs, cost := range costs {
			cost.start = append(cost.start, pictures.timeTo(s, creatureHeight, func() { s.pet = s.SpawnMochi("XDG_DATA_HOME=" + homes[packs]) }))
			s.fetchTrayMenu()
			time.Sleep(afterwards)
			cost.startCPU = append(cost.startCPU, s.cpu())
			s.pet.Stop(syscall.SIGTERM)

			// Without a bar that has had the portraits read.
			s.startMochi("XDG_DATA_HOME=" + homes[packs])
			body, before := s.companions()[0].Body(), s.cpu()
			s.Pointer.Do(rig.To(body))
			cost.menu = append(cost.menu, pictures.timeTo(s, menuHeight, func() { s.Pointer.Do(rig.Down(rig.Right), rig.Up(rig.Right)) }))
			time.Sleep(afterwards)
			cost.menuCPU = append(cost.menuCPU, s.cpu()-before)
			s.Keyboard.Type(rig.KeyEscape)
			s.WaitNoMenu()
			s.pet.Stop(syscall.SIGTERM)
		}
	}

	s.startMochi("XDG_DATA_HOME="+homes[manyPacks], "--debug")
	s.fetchTrayMenu()
	s.run("do", "sleep")
	s.run("do", "wake")
	s.await("idle")
	s.browseMenu()
	few, many, longest := costs[fewPacks], costs[manyPacks], s.debugCounts().longestTurn
	b.record(func() {
		for f, samples := range map[figure][2][]float64{
			libraryStart: {few.start, many.start}, libraryStartCPU: {few.startCPU, many.startCPU},
			libraryMenu: {few.menu, many.menu}, libraryMenuCPU: {few.menuCPU, many.menuCPU},
			libraryPageCPU: {costs[pageOfPacks].menuCPU, many.menuCPU},
		} {
			b.figures[f] = percentile(samples[1], 50) / percentile(samples[0], 50)
		}
		b.figures[menuTime], b.figures[libraryTurn] = percentile(many.menu, 50), longest
	})
}

// cpu gives the ms that the pet has taken since its start.
func (s *session) cpu() float64 {
	used, err := readCounters(s.pet.Pid())
	must(s.t, err)
	return milliseconds(used.cpu)
}

// fetchTrayMenu asks for the whole menu, as Waybar does as soon as there is an icon.
func (s *session) fetchTrayMenu() {
	bus := s.DialBus()
	defer bus.Close()
	menu := bus.Object(fmt.Sprintf("org.kde.StatusNotifierItem-%d-1", s.pet.Pid()), "/MenuBar")
	s.Eventually(func() error {
		return menu.Call("com.canonical.dbusmenu.GetLayout", dbus.FlagNoAutoStart, int32(0), int32(-1), []string{}).Err
	})
}

// browseMenu opens the first companion's menu, and turns some of its pages.
func (s *session) browseMenu() {
	s.Pointer.Click(s.companions()[0].Body(), rig.Right)
	box := s.WaitMenu().Box
	for i := range 10 {
		s.Pointer.Do(rig.To(image.Pt(box.Min.X+box.Dx()/2, box.Max.Y-20-12*i)), rig.Wheel(1))
		time.Sleep(150 * time.Millisecond)
	}
	s.Keyboard.Type(rig.KeyEscape)
}

// limits finds the longest turn of the loop while a pack at the format's limits is summoned and used.
func (b *bench) limits(t rig.T, art string, f figure) {
	s := newSession(t)
	s.installLargest("giant", art)
	s.WriteFile(rig.ConfigFile, `ambient = "off"`)
	s.startMochi("--debug")
	s.run("summon", "giant")
	s.run("dismiss", "mochi")
	s.await("idle")
	for _, size := range []string{"384", "128"} {
		s.run("size", size)
		s.run("play", "act1")
		time.Sleep(2 * time.Second)
		s.grab()
		s.circle(time.Millisecond, 2*time.Second)
		s.Pointer.Do(rig.Up(rig.Left))
		s.await("idle")
	}
	s.browseMenu()
	s.WaitNoMenu()
	s.run("size", "384")
	s.grab()
	s.Pointer.Glide(image.Pt(900, 5), time.Second/2)
	s.Pointer.Do(rig.Up(rig.Left))
	s.awaitAll("in the bar", func(c rig.Status) bool { return c.On == "bar" && c.Is("idle") })
	time.Sleep(time.Second)
	longest := s.debugCounts().longestTurn
	b.record(func() { b.figures[f] = longest })
}

// kin finds what one more of a kind adds to the heap, once all have shown the same clips.
func (b *bench) kin(t rig.T) {
	s := newSession(t)
	s.run("pack", "import", s.writeCodexPet(), "--id", "codex")
	s.WriteFile(rig.ConfigFile, `ambient = "off"`)
	s.startMochi("--pet", "codex", "--debug")
	heap := func(more int) float64 {
		for range more {
			s.run("summon", "codex", "--another")
		}
		s.await("idle")
		s.run("play", "wave")
		s.await("idle")
		return s.liveHeap()
	}
	// Not from one: in company they show more clips.
	half, all := heap(ofAKind/2-1), heap(ofAKind/2)
	b.record(func() { b.figures[kinHeap] = (all - half) / (ofAKind / 2) })
}
