package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/fixture"
)

// Each clip is written with the first of its files.
func TestCreaturesAndClipsByFileNames(t *testing.T) {
	for names, want := range map[string]string{
		"cat_idle.gif cat_walk.gif dog_stand.gif dog_walk.gif":                                                 "idle=cat_idle.gif walk=cat_walk.gif; idle=dog_stand.gif walk=dog_walk.gif",
		"LeftIdle.gif RightIdle.gif left-run-pip.gif right-run-pip.gif":                                        "idle=RightIdle.gif idle_left=LeftIdle.gif walk=right-run-pip.gif walk_left=left-run-pip.gif",
		"idle.gif walk.gif ceiling_crawl.gif wall_grab.gif dust_fx.gif":                                        "cling=wall_grab.gif hang_walk=ceiling_crawl.gif idle=idle.gif walk=walk.gif",
		"idle.gif animation2.gif animation_3.gif":                                                              "animation2=animation2.gif animation_3=animation_3.gif idle=idle.gif",
		"idle.gif sleep.png icon.png":                                                                          "idle=idle.gif sleep=sleep.png",
		"idle.gif demo.gif spin_0.png spin_1.png":                                                              "idle=idle.gif spin=spin_0.png",
		"idling.gif art/idle1.png art/idle2.png art/sleeping1.png art/sleeping2.png art/zzz1.png art/zzz2.png": "idle=idling.gif; doze=sleeping1.png idle=idle1.png sleep=zzz1.png",
		"idle/0.png idle/1.png walk/10.png walk/9.png":                                                         "idle=0.png walk=9.png",
		"awake.png right1.png right2.png left1.png left2.png upleft.png":                                       "idle=awake.png walk=right1.png walk_left=left1.png",
		"ape_front-0.png ape_front-1.png ape_walk-0.png ape_walk-1.png":                                        "idle=ape_front-0.png walk=ape_walk-0.png",
	} {
		files := fixture.Files{}
		for name := range strings.FieldsSeq(names) {
			if files[name] = fixture.Strip(1); source.HasExt(name, ".gif") {
				files[name] = animatedGIF(1, 2)
			}
		}
		pets, _ := importAll(t, files.Write(t, t.TempDir()))
		var got []string
		for _, p := range pets {
			var clips []string
			for _, clip := range slices.Sorted(maps.Keys(p.sources())) {
				clips = append(clips, clip+"="+strings.Fields(p.sources()[clip])[0])
			}
			got = append(got, strings.Join(clips, " "))
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%s give %s", names, got)
		}
	}
}

func TestLoopsOfWorkAreCalm(t *testing.T) {
	p := importOne(t, fixture.Files{"idle.gif": animatedGIF(1), "busy.gif": animatedGIF(lists.Span(0, 28)...), "waiting.gif": animatedGIF(1, 2)}, "")
	p.want("work", "0<350 7<350 14<350 21<350")
	p.want("wait", "1<334 2<334")
}

func TestPonyKeepsOneCostumeAndJoinsLinkedActs(t *testing.T) {
	files, ini := fixture.Files{}, "\ufeffName,\"Pip, the Pony\"\r\n"
	for n, b := range []struct {
		name, link  string
		skip, group int
	}{{"change", "gala", 0, 1}, {"rest", "", 0, 1}, {"bow", "rise", 0, 1}, {"rise", "rest", 1, 0}, {"gala", "", 0, 2}} {
		files[b.name+".gif"] = animatedGIF(n)
		ini += fmt.Sprintf("Behavior,%s,0.1,0,0,0,%[1]s.GIF,%[1]s.GIF,None,%s,,,%v,0,0,,True,,,,,False,%d\r\n", b.name, b.link, b.skip == 1, b.group)
	}
	p := importOne(t, with(files, "Pony.ini", ini), "Pony.ini")
	p.want("idle", "1<50")
	if p.want("bow", "2<50 3<50"); p.Name != "Pip, the Pony" || len(p.Mapped) != 2 {
		t.Errorf("%s has %v", p.Name, p.Mapped)
	}
}
