package importer

import (
	"image"
	"slices"
	"strings"
	"testing"

	"mochi/assets/internal/fixture"
	"mochi/assets/internal/manifest"
)

func (p pet) wantRoutines(parts ...string) {
	p.t.Helper()
	for _, part := range parts {
		if text := string(p.Files[manifest.RoutinesFile]); !strings.Contains(text, part) {
			p.t.Errorf("no %s in\n%s", part, text)
		}
	}
}

func (p pet) emotes() (names []string) {
	for name, clip := range p.pack.Species.Clips {
		if clip.Emote {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

const livelyActions = `<Mascot><ActionList>
<Action Name="Look" Type="Embedded" Class="x.Look"/>
<Action Name="Stand" Type="Stay" BorderType="Floor"><Animation>
  <Pose Image="/shime1.png" ImageAnchor="16,32" Duration="25"/><Hotspot Shape="Ellipse" Origin="4,2" Size="10,8" Behavior="Roam"/></Animation></Action>
<Action Name="Walk" Type="Move" BorderType="Floor">
  <Animation IsTurn="true"><Pose Image="/shime3.png" ImageAnchor="16,32" Duration="3"/></Animation>
  <Animation Condition="#{TargetX &lt; mascot.anchor.x - Far}"><Pose Image="/shime4.png" Velocity="-8,0" Duration="3"/></Animation>
  <Animation><Pose Image="/shime2.png" Velocity="-2,0" Duration="3"/><Pose Image="/gone.png"/><Pose Image="/shime1.png" Duration="3"/></Animation></Action>
<Action Name="Grip" Type="Stay" BorderType="Wall"><Animation><Pose Image="/shime5.png" ImageAnchor="10,32"/></Animation></Action>
<Action Name="Swing" Type="Stay" BorderType="Ceiling"><Animation><Pose Image="/shime6.png" ImageAnchor="16,9"/></Animation></Action>
<Action Name="Leap" Type="Embedded" Class="x.Jump" VelocityParam="10"><Animation><Pose Image="/shime3.png"/></Animation></Action>
<Action Name="Heave" Type="Embedded" Class="x.ThrowIE"><Animation><Pose Image="/shime4.png"/></Animation></Action>
<Action Name="Bud" Type="Embedded" Class="x.Breed" BornX="-16" BornBehavior="Roam"><Animation><Pose Image="/shime4.png" Sound="/pop.wav"/></Animation></Action>
<Action Name="Roam" Type="Sequence">
  <ActionReference Name="Walk" TargetX="#{mascot.environment.cursor.x+Gap}" Gap="${Math.random*200}" Far="99"/>
  <ActionReference Name="Look" LookRight="true"/><ActionReference Name="Stand" Duration="10"/></Action>
<Action Name="Pounce" Type="Sequence">
  <ActionReference Name="Leap" TargetX="${mascot.environment.workArea.left}" TargetY="300"/><ActionReference Name="Grip" Duration="${50+Math.random()}"/></Action>
<Action Name="Loop" Type="Sequence"><ActionReference Name="Loop"/></Action>
</ActionList></Mascot>`

const livelyBehaviors = `<Mascot><Constant Name="most" Value="5"/><BehaviorList>
<Condition Condition="#{mascot.environment.workArea.bottomBorder.isOn(mascot.anchor)}">
  <Behavior Name="Roam" Frequency="70"><NextBehavior Add="false">
    <BehaviorReference Name="Pounce" Frequency="3"/><BehaviorReference Name="Heave" Frequency="9"/></NextBehavior></Behavior>
  <Behavior Name="Bud" Frequency="5" Hidden="true" Condition="#{mascot.totalCount &lt; most}"/>
</Condition>
<Behavior Name="Pounce" Frequency="0" Condition="#{mascot.environment.floor.isOn(mascot.anchor)}"/><Behavior Name="Heave" Frequency="9"/><Behavior Name="Loop" Frequency="1"/>
<Behavior Name="Spy" Action="Stand" Frequency="1" Condition="#{java.lang.System.exit(0)}"/>
</BehaviorList></Mascot>`

func TestShimejiBehavioursBecomeRoutines(t *testing.T) {
	p := importOne(t, with(with(shimejiImages("", 1, 2, 3, 4, 5, 6), "a.xml", livelyActions), "b.xml", livelyBehaviors), "")
	p.wantRoutines(
		"do_walk-3 = [[50, 0], [0, 0]]",
		"name = \"Roam\"\nweight = 70\nif = \"on.floor\"",
		`{ move = "do_walk-3", on = "floor", x = "pointer.x+once(random()*200)", follow = true, turning = "do_walk", instead = [`,
		`{ clip = "do_walk-2", if = "target.x < x - (99)" }`,
		`{ stay = "do_stand", on = "floor", for = 0.4 }`,
		"then = [\n  { routine = \"Pounce\", weight = 3 },\n]\nonly_then = true",
		`if = "(on.floor) && (count < (5))"`,
		`if = "(on.floor || on.window.top)"`,
		`{ multiply = "Roam", x = "-(-16)" }`,
		`{ jump = "do_leap", on = "wall", x = "area.left", y = 300, speed = 250 }`,
		"clip = \"idle\"\nbox = [2, -30, 10, 8]\nround = true",
	)
	if got := p.pack.Species.Routines.Visible(); !slices.Equal(got, []string{"Roam", "Pounce"}) {
		t.Errorf("the menu has %q", got)
	}
	for _, line := range []string{"move windows: Heave", "too many steps: Loop", "cannot run here", "sounds"} {
		wantLine(t, p.Skipped, line)
	}

	// The wall runs through the anchor, 2 pixels into the body, and so does the ceiling, by 3.
	canvas := p.pack.Species.Canvas
	placed := func(clip string) image.Rectangle {
		return p.box(clip, 0).Add(p.pack.Species.Clips[clip].Frames[0].Shift)
	}
	if p.want("cling", "5>200"); placed("cling").Max.X != canvas.X/2+2 || placed("hang").Min.Y != -canvas.Y-3 {
		t.Errorf("on a canvas of %v, cling is at %v and hang at %v", canvas, placed("cling"), placed("hang"))
	}
}

func TestJapaneseBehaviours(t *testing.T) {
	p := importOne(t, with(with(shimejiImages("", 1, 2, 3), "a.xml", japaneseXML()), "b.xml", `<マスコット><行動リスト>
		<条件 条件="#{mascot.lookRight}"><行動 名前="立つ" 頻度="4"><次の行動リスト 追加="true"><行動参照 名前="歩く" 頻度="2"/></次の行動リスト></行動></条件>
		<行動 名前="歩く" 頻度="0" 目的地X="${ずれ}" ずれ="30"/></行動リスト></マスコット>`), "")
	p.wantRoutines("name = \"立つ\"\nweight = 4\nif = \"facing_right\"", `{ routine = "歩く", weight = 2 }`, `{ move = "do_walk", on = "floor", x = "(30)" }`)
}

func TestShimejiAffordancesAreActsForTwo(t *testing.T) {
	const pose = `><Pose Image="/shime2.png" Velocity="-4,0"/></Action>`
	files := with(shimejiImages("", 1, 2), "actions.xml", `<Mascot>
		<Action Name="Stand" Type="Stay" Affordance="Hug"><Pose Image="/shime1.png"/></Action>
		<Action Name="Seek" Type="Embedded" Class="x.ScanMove" BorderType="Floor" Affordance="Hug" Behaviour="Hug" TargetBehaviour="Hugged" TargetLook="true"`+pose+`
		<Action Name="Leap" Type="Embedded" Class="x.ScanJump" VelocityParam="10" Affordance="Hug" Behavior="Hug" TargetBehavior="Hug"`+pose+`
		<Action Name="Call" Type="Embedded" Class="x.ScanInteract" Affordance="Hug" Behavior="Stand"`+pose+`
		<Action Name="Hug" Type="Embedded" Class="x.Interact" Behavior="Stand"`+pose+`</Mascot>`)
	p := importOne(t, with(files, "behaviors.xml", `<Mascot><Behavior Name="Stand" Frequency="1"/><Behavior Name="Seek" Frequency="1"/>
		<Behavior Name="Leap" Frequency="1"/><Behavior Name="Call" Frequency="1"/><Behavior Name="Hug" Frequency="0"/></Mascot>`), "")
	p.wantRoutines(`{ stay = "do_stand", offer = "Hug" }`, `{ seek = "Hug", same_edge = true }`,
		`{ move = "do_seek", on = "floor", x = "partner.x", y = "partner.y", follow = true }`, `{ meet = "Hugged", routine = "Hug", face = true, if =`,
		`{ jump = "do_leap", x = "partner.x", y = "partner.y", follow = true, speed = 250 }`,
		`{ turn = "partner.x > x" }`, `{ meet = "", routine = "Stand" }`, `{ play = "do_hug", while = "partner.known and`)
	if p.emotes() != nil || p.Skipped != nil {
		t.Errorf("emotes %q, skipped %q", p.emotes(), p.Skipped)
	}
}

func TestShimejiSidesAndWallPosesAreNoEmotesAndTheRootNoCharacter(t *testing.T) {
	picture := shimejiImages("", 1)["shime1.png"]
	p := importOne(t, fixture.Files{
		"img/Pip/a.png": picture, "img/Pip/b.png": picture,
		"conf/actions.xml": []byte(`<Mascot><Action Name="Stand" Type="Stay"><Pose Image="/img/Pip/a.png"/></Action></Mascot>`),
		"img/Pip/conf/actions.xml": []byte(`<Mascot><Action Name="Stand" Type="Stay"><Pose Image="/a.png"/></Action>
			<Action Name="StandRight" Type="Stay"><Pose Image="/b.png"/></Action>
			<Action Name="WallClingLeft" Type="Stay"><Pose Image="/b.png"/></Action></Mascot>`),
	}, "")
	if p.want("cling", "1>200"); p.ID != "pip" || p.emotes() != nil {
		t.Errorf("%s has the emotes %q", p.ID, p.emotes())
	}
}

func TestShimejiActsStandWithoutTheirPropsPartnersAndTitles(t *testing.T) {
	files := with(shimejiImages("", 1, 2, 3), "actions.xml", `<Mascot>
		<Action Name="Stand" Type="Stay">
			<Animation Condition="#{mascot.environment.getActiveIETitle( ).contains( 'Game' )}"><Pose Image="/shime2.png"/></Animation>
			<Animation><Pose Image="/shime1.png"/></Animation></Action>
		<Action Name="Dash" Type="Embedded" Class="x.BreedMove" BornMascot="Spark" TargetX="9"><Pose Image="/shime2.png"/></Action>
		<Action Name="Embrace" Type="Embedded" Class="x.Interact"><Pose Image="/shime3.png"/></Action></Mascot>`)
	p := importOne(t, with(files, "behaviors.xml", `<Mascot><Behavior Name="Stand" Frequency="1"/>
		<Behavior Name="Dash" Frequency="1" Condition="#{(Date.now()+mascot.anchor.x) % 2 == 0}"/></Mascot>`), "")
	p.wantRoutines("(floor(dice * 1000000)+round(x)) % 2 == 0")
	p.wantRoutines("steps = [\n  { move = \"do_dash\", x = 9 },\n]", `{ stay = "do_stand" }`)
	wantLine(t, p.Skipped, "brought out by: Dash")
	wantLine(t, p.Skipped, "poses that read a window's title, in: Stand")
}

func TestAPictureThatFillsTheScreenDoesNotShrinkTheShimeji(t *testing.T) {
	files := shimejiImages("", 1)
	files["wall.png"] = fixture.PNG(fixture.Sheet(image.Pt(600, 100), 1, 1, image.Rect(0, 0, 600, 100).Inset(9)))
	p := importOne(t, with(files, "actions.xml", `<Mascot><Action Name="Stand" Type="Stay"><Pose Image="/shime1.png"/></Action>
		<Action Name="Loom" Type="Animate"><Pose Image="/wall.png"/></Action></Mascot>`), "")
	if wantLine(t, p.Skipped, "times its size: wall.png"); p.pack.Species.Stature != 24 || p.Routines == 0 {
		t.Errorf("its stature is %d, with %d routines", p.pack.Species.Stature, p.Routines)
	}
}
