package importer

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"testing"

	"mochi/assets/internal/fixture"
)

func (p pet) wantSources(want string) {
	p.t.Helper()
	var got []string
	for _, clip := range slices.Sorted(maps.Keys(p.sources())) {
		got = append(got, clip+"="+p.sources()[clip])
	}
	if got := strings.Join(got, " "); got != want {
		p.t.Errorf("%s has %s, want %s", p.ID, got, want)
	}
}

func TestClawdThemeDecidesItsStates(t *testing.T) {
	pets := input(t, "theme-json")
	p := pets[0]
	p.wantSources("cheer=pip-happy.apng idle=pip-idle.apng sad=pip-error.apng sleep=pip-sleeping.apng wait=pip-notification.apng work=pip-working-typing.apng")
	if len(pets) != 1 || p.emotes() != nil || p.habits() != nil || p.Name != "Pip" {
		t.Errorf("%d characters; %s has the emotes %v and the habits %v", len(pets), p.Name, p.emotes(), p.habits())
	}
	wantLine(t, []string{string(p.Files["pack.toml"])}, "loop = [1, 3]") // without the poses that join it to idle
	wantLine(t, p.Skipped, "thinking")

	files := fixture.Files{"assets/tom-idle.gif": animatedGIF(1), "assets/a.gif": animatedGIF(2), "assets/b.gif": animatedGIF(3), "assets/spin.gif": animatedGIF(4)}
	p = importOne(t, with(files, "Theme.json", "\ufeff"+`{"states": {"_comment": "text", "idle": ["follow.svg"], "thinking": {"files": ["A.gif"]}, "error": {"fallbackTo": "idle"}},
		"reactions": {"drag": {"file": "b.gif"}, "double": {"files": ["spin.gif"], "duration": 9}}, "objectScale": {"fileScales": {"b.gif": 1.5}}}`), "Theme.json")
	p.wantSources("held=b.gif idle=tom-idle.gif spin=spin.gif work=A.gif")
	if wantLine(t, p.Skipped, "follow.svg: Mochi does not read SVG"); p.box("held", 0).Dy() != p.box("idle", 0).Dy()*3/2 {
		t.Errorf("held is at %v, and idle at %v", p.box("held", 0), p.box("idle", 0))
	}
	if other := importOne(t, with(fixture.Files{"idle.gif": animatedGIF(1)}, "theme.json", `{"colors": {}}`), ""); other.Format != "GIF" {
		t.Errorf("another program's theme.json makes it a %s", other.Format)
	}
}

func TestSVGIsRefusedByName(t *testing.T) {
	const want = "Mochi does not read SVG, so export it as GIF, APNG or numbered PNG frames"
	_, err := Read("testdata/inputs/svg-refusal")
	wantLine(t, []string{fmt.Sprint(err)}, want)
	wantRefusal(t, fixture.Files{"idle.svg": []byte("<svg/>"), "icon.png": fixture.Strip(1)}, "", want)
	wantRefusal(t, fixture.Files{"idle.SVG": []byte("<svg/>")}, "idle.SVG", want)
	wantRefusal(t, with(fixture.Files{}, "theme.json", `{"states": {"idle": ["a.svg"], "error": ["gone.gif"]}}`), "", want)
}

func TestDyberPetRoleDecidesItsActs(t *testing.T) {
	for _, path := range []string{"", "/pet_conf.json", "/act_conf.json"} {
		p := input(t, "dyberpet-conf"+path)[0]
		p.wantSources("fall=fall held=drag idle=default land=onfloor walk=right walk_left=left")
		if kind := p.pack.Species; !kind.Gravity || kind.Clips["land"].Frames[0].Hold.Milliseconds() != 40 || kind.Clips["walk"].Speed != 6 || p.Guessed != nil {
			t.Errorf("gravity %v, land %+v, walk %+v, guessed %q", kind.Gravity, kind.Clips["land"], kind.Clips["walk"], p.Guessed)
		}
	}
	files := fixture.Files{"items/idle_0.png": fixture.Strip(1), "items/idle_1.png": fixture.Strip(1)}
	for n, name := range strings.Fields("a_2 a_10 a_b_0 fall_0 go_0 mad_0 hat_0") {
		files["action/"+name+".png"] = shimejiImages("", n)[fmt.Sprintf("shime%d.png", n)]
	}
	with(files, "act_conf.json", `{"rest": {"images": "a"}, "left": {"images": "a"}, "drop": {"images": "fall"}, "bump": {"images": "mad"}, "angry": {"images": "mad", "act_num": 2},
		"go": {"images": "go", "need_move": true, "direction": "left", "frame_refresh": 0.2}, "sleep": {"images": "a_b"}, "hat": {"images": "hat"}}`)
	p := importOne(t, with(files, "pet_conf.json", `{"default": "rest", "left": "left", "fall": "drop", "drag": "drop", "on_floor": "bump",
		"patpat": {"0": "rest"}, "random_act": [{"act_list": ["go", "rest"]}, {"act_list": ["sleep", "angry", "bump"]}]}`), "")
	p.wantSources("angry=angry fall=drop held=drop idle=rest land=bump sleep=sleep walk=go, mirrored walk_left=go")
	p.want("idle", "0<500 1<500")
	wantLine(t, p.Skipped, "hat")
}

func TestPonyLinesMayHaveSpacesAnywhere(t *testing.T) {
	files := fixture.Files{"a.gif": animatedGIF(1), "b b.gif": animatedGIF(2)}
	p := importOne(t, with(files, "pony.ini", "Name , \"Test Pony\" \r\n\t Behavior , \"stand\" , 0.5 , 8 , 3 , 0 , \"a.gif\" , a.gif , None \r\n"+
		"behavior ,nap,0.1,8,3,0, b b.gif ,b b.gif, \"Sleep\"\t\nBehavior,cut,0.1\nBehaviour,odd,1,8,3,0,a.gif,a.gif,None\n'Behavior,off,1,8,3,0,a.gif,a.gif,None"), "")
	if p.wantSources("idle=a.gif sleep=b b.gif"); p.Name != "Test Pony" || len(p.Warnings) != 2 {
		t.Errorf("%q has the warnings %q", p.Name, p.Warnings)
	}
}

func TestPonyKeepsItsTranslucentColours(t *testing.T) {
	coat, mane := fixture.Coat(1), color.NRGBA{10, 20, 30, 128}
	files := fixture.Files{"a.gif": animatedGIF(1), "A.art": {coat.R, coat.G, coat.B, mane.A, mane.R, mane.G, mane.B}}
	p := importOne(t, with(files, "pony.ini", "Behavior,stand,1,8,3,0,a.gif,a.gif,None"), "")
	if img := p.pack.Picture("idle", 0).Image(); img.NRGBAAt(5, 5).A != mane.A || img.NRGBAAt(5, 5).B > mane.B+2 || img.NRGBAAt(0, 0) != fixture.Nose {
		t.Errorf("the coat is %v, and the nose %v", img.NRGBAAt(5, 5), img.NRGBAAt(0, 0))
	}
	wantLine(t, importOne(t, with(files, "A.art", "short"), "").Warnings, "A.art: it is damaged")
}

func TestShimejiActionsGoByWhatTheyDo(t *testing.T) {
	p := input(t, "shimeji-own-landing")[0]
	if from := p.sources(); from["land"] != "GetUp" || from["hang_walk"] != "Hover" || p.emotes() != nil || len(p.pack.Species.Clips["hang_walk"].Frames) != 3 {
		t.Errorf("it has %v, and the emotes %v", from, p.emotes())
	}
	p.wantRoutines(`on = "ceiling"`)

	const actions = `<Mascot><Action Name="Stand" Type="Stay"><Pose Image="/shime1.png"/></Action>
		<Action Name="Drop" Type="Embedded" Class="x.Fall"><Pose Image="/shime2.png"/></Action>
		<Action Name="Splat" Type="Animate"><Pose Image="/shime3.png"/></Action><Action Name="Rise" Type="Animate"><Pose Image="/shime4.png"/></Action>
		<Action Name="Grip" Type="Stay" BorderType="Wall"><Pose Image="/shime5.png"/></Action>
		<Action Name="Swing" Type="Move"><Pose Image="/shime6.png" ImageAnchor="16,24" Velocity="-2,0"/></Action>
		<Action Name="Amble" Type="Move"><Pose Image="/shime1.png" Velocity="-2,0"/></Action>`
	const drop, onCeiling = `<ActionReference Name="Drop"/>`, `<Behavior Name="Swing" Condition="#{mascot.environment.ceiling.isOn(mascot.anchor)}"/>`
	for _, test := range []struct{ actions, behaviors, land, hangWalk string }{
		{`<Action Name="Fall" Type="Sequence">` + drop + `<Action Type="Select"><ActionReference Name="Grip"/><Action Type="Sequence"><ActionReference Name="Splat"/>
			<ActionReference Name="Rise"/><ActionReference Name="Stand"/></Action></Action></Action>`, ``, "Splat and Rise", ""},
		{`<Action Name="Down" Type="Sequence">` + drop + `<ActionReference Name="Rise"/></Action>`, `<Behavior Name="Fall" Action="Down"/>` + onCeiling, "Rise", "Swing"},
		{``, `<Behavior Name="Fall" Action="Drop"><NextBehaviorList><BehaviorReference Name="Splat"/></NextBehaviorList></Behavior>`, "Splat", ""},
		{`<Action Name="Fall" Type="Sequence">` + drop + `<ActionReference Name="Fall"/><ActionReference Name="Stand"/><ActionReference Name="Rise"/></Action>
			<Action Name="Hold" Type="Stay" BorderType="Ceiling"><Pose Image="/shime6.png"/></Action>`, ``, "", "Swing"},
	} {
		files := with(shimejiImages("", 1, 2, 3, 4, 5, 6), "actions.xml", actions+test.actions+"</Mascot>")
		from := importOne(t, with(files, "behaviors.xml", "<Mascot>"+test.behaviors+"</Mascot>"), "").sources()
		if from["land"] != test.land || from["hang_walk"] != test.hangWalk {
			t.Errorf("%+v gives %v", test, from)
		}
	}
}

// Both twins reach equally far past their wall, which is at their side of the canvas.
func TestShimejiWallTwinsHaveTheirAnchorsOnTheWall(t *testing.T) {
	p := input(t, "shimeji-wall-twin")[0]
	half := p.pack.Species.Canvas.X / 2
	for _, clip := range []string{"cling", "climb", "do_grab_wall"} {
		placed := func(clip string) image.Rectangle {
			return p.box(clip, 0).Add(p.pack.Species.Clips[clip].Frames[0].Shift)
		}
		if right, left := half-placed(clip).Min.X, placed(clip+"_left").Max.X+half; right != 35 || left != 35 {
			t.Errorf("of %s, %d pixels show on the right wall and %d on the left", clip, right, left)
		}
	}
}

func TestShimejiPoseWithoutAnImageAndUnreadAttributes(t *testing.T) {
	files := with(shimejiImages("", 1, 2), "actions.xml", `<Mascot><Action Name="Stand" Type="Stay"><Pose Image="/shime1.png"/></Action>
		<Action Name="Blink" Type="Animate" Draggable="false"><Pose Image="/shime2.png" Duration="2"/><Pose Velocity="-4,0" Duration="10"/></Action>
		<Action Name="Hide" Type="Animate"><Pose Duration="3"/></Action>
		<Action Name="Bud" Type="Embedded" Class="x.Breed" BornCount="3"><Pose Image="/shime2.png"/></Action>
		<Action Name="Sow" Type="Embedded" Class="x.BreedMove" BornInterval="9"><Pose Image="/shime2.png"/></Action></Mascot>`)
	with(files, "behaviors.xml", `<Mascot><Behavior Name="Blink"/><Behavior Name="Hide"/><Behavior Name="Bud"/><Behavior Name="Sow"/></Mascot>`)
	result, err := Read(files.Write(t, t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	p := pet{Character: result.Characters[0], t: t}
	p.wantRoutines("do_blink = [[0, 0], [100, 0]]", `{ play = "do_hide"`)
	wantLine(t, []string{string(p.Files["pack.toml"])}, "ms = [80, 400]")
	wantLine(t, p.Warnings, "invisible for a moment in Blink")
	wantLine(t, p.Skipped, "Draggable (you can always pick it up) in: Blink")
	wantLine(t, p.Skipped, "BornCount and BornInterval (one newcomer appears, as the act ends) in: Bud, Sow")
}
