package importer

import (
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"mochi/assets/internal/fixture"
	"mochi/behavior/species"
)

// shimejiImages draws the numbered images, with the feet 2 pixels above the edge.
func shimejiImages(dir string, numbers ...int) fixture.Files {
	files := fixture.Files{}
	for _, n := range numbers {
		img := image.NewNRGBA(image.Rect(0, 0, 32, 32))
		fixture.Figure(img, image.Rect(8, 6, 24, 30), n)
		files[fmt.Sprintf("%sshime%d.png", dir, n)] = fixture.PNG(img)
	}
	return files
}

func with(files fixture.Files, name, text string) fixture.Files {
	files[name] = []byte(text)
	return files
}

const actionsXML = `<?xml version="1.0" encoding="UTF-8" ?>
<Mascot xmlns="http://www.group-finity.com/Mascot"><ActionList>
<Action Name="Stand" Type="Stay" BorderType="Floor"><Animation>
  <Pose Image="/shime2.png" ImageAnchor="16,32" Velocity="0,0" Duration="25"/></Animation></Action>
<Action Name="Walk" Type="Move" BorderType="Floor"><Animation>
  <Pose Image="/SHIME1.png" ImageAnchor="16,32" Velocity="-3,0" Duration="2"/>
  <Pose Image="/shime3.png" ImageAnchor="18,32" Velocity="-1,0" Duration="2"/></Animation></Action>
</ActionList></Mascot>`

func japaneseXML() string {
	return strings.NewReplacer("ActionList", "動作リスト", "Action", "動作", "Animation", "アニメーション", "Pose", "ポーズ",
		"Name", "名前", "BorderType", "枠", "Type", "種類", "ImageAnchor", "基準座標", "Image", "画像", "Velocity", "移動速度",
		"Duration", "長さ", "Stand", "立つ", "Walk", "歩く", "Stay", "静止", "Move", "移動", "Floor", "地面", "\n", "\r\n").Replace(actionsXML)
}

func shiftJIS(text string) string {
	encoded, _ := japanese.ShiftJIS.NewEncoder().String(text)
	return encoded
}

func TestShimejiLayouts(t *testing.T) {
	decoy := strings.ReplaceAll(actionsXML, `Duration="25"`, `Duration="1"`)
	for _, test := range []struct{ images, xml, text, path, id string }{
		{"img/Tom/", "conf/actions.xml", actionsXML, "", "tom"},
		{"img/Tom/", "img/Tom/conf/Action.xml", actionsXML, "", "tom"},
		{"img/Tom/", "conf/Tom/one.xml", actionsXML, "", "tom"},
		{"img/Shimeji/", "conf/actions.xml", actionsXML, "", "source"},
		{"img/", "conf/Actions.xml", "\ufeff" + japaneseXML(), "", "source"},
		{"img/", "conf/動作.xml", shiftJIS(strings.Replace(japaneseXML(), "UTF-8", "Shift_JIS", 1)), "conf/動作.xml", "source"},
		{"img/", "conf/ô«ì∞.xml", japaneseXML(), "", "source"}, // as an unpacker garbles it
		{"Tom.mascot/img/", "Tom.mascot/actions.xml", actionsXML, "", "tom"},
		{"img/Tom/", "img/Tom/conf/actions.xml", actionsXML, "img/Tom/shime1.png", "tom"},
		{"deep/er/", "deep/er/1.xml", actionsXML, "", "er"},
	} {
		files := with(shimejiImages(test.images, 1, 2, 3), "conf/actions.xml", decoy)
		if test.images == "img/" {
			delete(files, "conf/actions.xml")
		}
		p := importOne(t, with(files, test.xml, test.text), test.path)
		p.want("idle", "2<1000")
		p.want("walk", "1>80 3>80")
		p.want("walk_left", "1<80 3<80")
		if speed := p.pack.Species.Clips["walk"].Speed; p.ID != test.id || speed != 50 || !p.pack.Species.Gravity || p.Smooth {
			t.Errorf("%+v: id %s, speed %v", test, p.ID, speed)
		}
		if left, right := p.box("walk_left", 1), p.box("walk", 1); left != image.Rect(-10, -24, 6, 0) || right != image.Rect(-6, -24, 10, 0) {
			t.Errorf("the anchor puts the frame at %v and %v", left, right)
		}
	}
}

func TestShimejiArchiveWithSeveralCharacters(t *testing.T) {
	files := with(shimejiImages(shiftJIS("pets/img/ねこ/"), 1, 2, 3), shiftJIS("pets/conf/動作.xml"), japaneseXML())
	for _, dir := range []string{`pets\img\Tom\`, "more/img/tom/", "pets/img/unused/Old/", "pets/images_unused/", "__MACOSX/pets/img/Tom/"} {
		maps.Copy(files, shimejiImages(dir, 1, 2, 3))
	}
	files["pets/Shimeji-ee.jar"], files["pets/img/icon.png"] = shimejiImages("", 1).Zip(), fixture.Strip(1)
	files["pets/preview.gif"], files["pets/img/Broken/shime1.png"] = animatedGIF(1, 1), []byte("junk")
	options, _ := inCodePage(t, "shift_jis")
	pets, warnings := importAll(t, filepath.Join(fixture.Files{"all.zip": files.Zip()}.Write(t, t.TempDir()), "all.zip"), options)
	var got []string
	for _, p := range pets {
		got = append(got, p.ID+":"+p.pack.Name)
	}
	if want := []string{"tom:tom", "tom-2:Tom", "neko:ねこ"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	pets[2].want("idle", "2<1000")
	wantLine(t, []string{warnings}, "skipped Broken")
	wantLine(t, []string{warnings}, "unused/Old")
}

func TestShimejiWithoutXML(t *testing.T) {
	var all []int
	for n := range 46 {
		all = append(all, n+1)
	}
	p := importOne(t, shimejiImages("", all...), "")
	p.want("walk", "1>240 2>240 1>240 3>240")
	p.want("held_left", "7<200 9<200")
	p.want("held_right", "8<200 10<200")
	p.want("fall", "4<10000")
	p.want("happy", "22<500")
	p.wantFacing(species.FacesLeft)
	p.want("land", "18<160 19<160 1<80")
	p.want("doze", "1<80 11<600 21<200")
	if p.want("sleep", "21<10000"); p.Warnings != nil || p.pack.Species.Clips["held_left"].Poses != 2 {
		t.Errorf("warnings %q", p.Warnings)
	}

	partial := importOne(t, shimejiImages("", 2, 4), "")
	partial.want("walk_left", "2<240")
	wantLine(t, partial.Warnings, "shime1.png")
	wantLine(t, partial.Fallbacks, "sleep")
}

func TestSmallShimejiDoesNotLeapWhenPickedUp(t *testing.T) {
	files := fixture.Files{}
	for n, top := range map[int]int{1: 20, 2: 0, 3: 1, 4: 8} {
		img := image.NewNRGBA(image.Rect(0, 0, 32, 32))
		fixture.Figure(img, image.Rect(10, top, 22, top+12), n)
		files[fmt.Sprintf("shime%d.png", n)] = fixture.PNG(img)
	}
	p := importOne(t, with(files, "actions.xml", `<Action Name="Stand"><Pose Image="/shime1.png"/></Action>
		<Action Name="Pinched"><Animation Condition="FootX &lt; cursor.x-30"><Pose Image="/shime3.png"/></Animation>
		<Animation Condition="FootX &lt; cursor.x+30"><Pose Image="/shime2.png"/></Animation></Action>
		<Action Name="Falling"><Pose Image="/shime4.png"/></Action>`), "")
	for _, clip := range []string{"held", "held_left", "fall"} {
		if got, want := p.box(clip, 0), p.box("idle", 0); got != want {
			t.Errorf("%s is drawn at %v, and idle at %v", clip, got, want)
		}
	}
}

func TestShimejiOddActions(t *testing.T) {
	files := shimejiImages("", 1, 2, 3, 4)
	files["art/big.png"] = fixture.PNG(fixture.Sheet(image.Pt(200, 200), 1, 1, image.Rect(0, 0, 200, 200).Inset(9)))
	p := importOne(t, with(files, "actions.xml", `<Mascot>
		<Action Name="Loiter" Type="Stay"><Animation><Pose Image="/shime1.png" Duration="${Math.random()}"/></Animation></Action>
		<Action Name="Amble" Type="Move"><Animation><Pose Image="/shime2.png" ImageRight="/shime3.png" Velocity="-1,0"/></Animation></Action>
		<Action Name="EatCake" Type="Animate"><Animation><Pose Image="/shime4.png" Duration="900"/><Pose Image="/gone.png"/></Animation></Action>
		<Action Name="Showtime" Type="Animate"><Animation><Pose Image="/art/big.png"/></Animation></Action>
		<Action Name="Teleport" Type="Warp"><Animation><Pose Image="/shime4.png"/></Animation></Action>
		<Action Name="Cut off`), "")
	p.want("eat_cake", "4<1500")
	wantLine(t, p.Skipped, "Teleport")
	if kind := p.pack.Species; kind.Clips["showtime"] == nil || kind.Stature != kind.Body().Dy() {
		t.Errorf("beside a giant act, its stature is %d and its body %v", kind.Stature, kind.Body())
	}
	wantLine(t, p.Warnings, "gone.png")
	wantLine(t, p.Warnings, "XML syntax error")

	whole := strings.Split(string(files["actions.xml"]), `<Action Name="Cut`)[0]
	p = importOne(t, with(files, "actions.xml", whole), "")
	p.want("idle", "1<200")
	p.want("walk", "3<200") // the image for that side, as it was drawn
}
