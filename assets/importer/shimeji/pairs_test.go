package shimeji

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"mochi/assets/internal/fixture"
	"mochi/behavior"
	"mochi/behavior/mind"
	"mochi/behavior/routine"
)

// hugger writes a Shimeji that offers a hug, and goes for one with an action of that class.
func hugger(t *testing.T, class string) string {
	img := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	fixture.Figure(img, image.Rect(8, 6, 24, 32), 1)
	pose := func(speed, ticks int) string {
		return fmt.Sprintf(`BorderType="Floor"><Pose Image="/shime1.png" ImageAnchor="16,32" Velocity="%d,0" Duration="%d"/></Action>`, speed, ticks)
	}
	return fixture.Files{
		"shime1.png": fixture.PNG(img),
		"actions.xml": []byte(`<Mascot><Action Name="Stand" Type="Stay" Duration="50" ` + pose(0, 50) +
			`<Action Name="Offer" Type="Embedded" Class="x.Broadcast" Affordance="Hug" ` + pose(0, 250) +
			`<Action Name="Seek" Type="Embedded" Class="x.` + class + `" Affordance="Hug" Behavior="Hug" TargetBehavior="Hugged" ` + pose(-4, 2) +
			`<Action Name="Hug" Type="Embedded" Class="x.Interact" ` + pose(0, 100) + `</Mascot>`),
		"behaviors.xml": []byte(`<Mascot><Behavior Name="Stand" Frequency="1"/><Behavior Name="Offer" Frequency="1"/><Behavior Name="Seek" Frequency="1"/>
			<Behavior Name="Hug" Frequency="0"/><Behavior Name="Hugged" Action="Hug" Frequency="0"/></Mascot>`),
	}.Write(t, filepath.Join(t.TempDir(), class))
}

// actForTwo gives the names of a routine that offers and of one that seeks, and the step at which they meet.
func actForTwo(set *routine.Set) (offers, seeks string, meet *routine.Step) {
	for _, r := range set.Routines {
		routine.Walk(r.Steps, func(step *routine.Step) {
			if step.Offer != "" {
				offers = r.Name
			}
			if step.Kind == routine.Meet && step.Theirs != "" {
				seeks, meet = r.Name, step
			}
		})
	}
	return offers, seeks, meet
}

func TestTwoShimejiMeet(t *testing.T) {
	own := []string{hugger(t, "ScanMove"), hugger(t, "ScanJump")}
	for _, dir := range append(own, filepath.SplitList(*moreShimeji)...) {
		for _, d := range importDyed(t, dir) {
			offers, seeks, meet := actForTwo(d.Species.Routines)
			if meet == nil && !slices.Contains(own, dir) {
				continue
			}
			day := newTiledDay(t, d.Species, mind.AmbientOff)
			day.Summon("twin", d.Species, behavior.Choices{Size: behavior.DefaultSize, Gravity: true}, behavior.Memory{})
			host, guest := day.Companion(day.id), day.Companion("twin")
			day.pass(5 * time.Second)
			err := errors.Join(host.Execute(behavior.Command{Verb: behavior.Play, Name: offers}), guest.Execute(behavior.Command{Verb: behavior.Play, Name: seeks}))
			for guest.Status().Routine == seeks {
				day.pass(10 * time.Millisecond)
			}
			if a, b := host.Status(), guest.Status(); err != nil || a.Routine != meet.Theirs || b.Routine != meet.Routine || a.X != b.X || a.Y != b.Y {
				t.Fatalf("%v: they do not meet: %+v and %+v", err, a, b)
			}
			day.pass(30 * time.Second)
			if a, b := host.Status(), guest.Status(); a.X == b.X || a.Routine != "" || b.Routine != "" {
				t.Errorf("they do not part: %+v and %+v", a, b)
			}
			t.Logf("%s: %s meets %s", d.Species.ID, seeks, offers)
		}
	}
}
