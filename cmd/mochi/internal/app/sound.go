package app

import (
	"cmp"
	"errors"

	"mochi/assets"
	"mochi/assets/wave"
	"mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/work"
	"mochi/render"
)

func (a *app) soundChoice() behavior.Switch {
	return cmp.Or(a.state.Sound, a.config.Sound, behavior.Off)
}

func (a *app) chooseSound(command behavior.Command) error {
	if command.ID != "" {
		return errors.New("sound is set for all companions together; leave out --pet")
	}
	a.state.Sound = command.Switch
	a.choicesChanged()
	return nil
}

func (a *app) audible() bool {
	return a.soundChoice() != behavior.Off && a.config.Volume > 0 && !a.world.Hushed()
}

// tendSound runs at every turn of the loop, and allocates nothing at rest.
func (a *app) tendSound() {
	audible := a.audible()
	if !audible {
		a.player.Silence()
	}
	if chime := a.world.Board().Chime(audible); chime != work.None {
		a.play("", string(chime), assets.BuiltInSound)
	}
}

// answerAloud plays what a companion or the ball does in answer to the user.
func (a *app) answerAloud(id string, sound graph.Sound) {
	switch {
	case a.soundChoice() != behavior.SoundAll || !a.audible():
	case sound.File == "":
		a.play("", sound.BuiltIn, assets.BuiltInSound)
	default:
		pack := a.companions[id].pack.Pack
		a.play(pack.Species.ID, sound.File, pack.Sound)
	}
}

func (a *app) play(pack, name string, read func(name string, volume float64) (wave.Wave, error)) {
	volume := a.config.Volume
	a.player.Play(pack+"/"+name, func() ([]byte, int, error) {
		sound, err := read(name, volume)
		return sound.PCM, sound.Rate, err
	})
}

func (a *app) soundItem() menuItem {
	row := menuItem{Kind: render.Choice, Label: "Sound", Symbol: render.SymbolSound}
	for i, choice := range behavior.Values(behavior.OptionSound) {
		row.Children = append(row.Children, menuItem{
			Label: []string{"Off", "Work", "All"}[i], Checked: choice == a.soundChoice(),
			Action: behavior.Command{Verb: behavior.Set, Name: behavior.OptionSound, Switch: choice},
		})
	}
	return row
}
