package app

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"mochi/assets"
	"mochi/cmd/mochi/internal/terminal"
	"mochi/render"
)

// pet is the pack of a companion who is on screen.
type pet struct {
	pack   *assets.Pack
	sleeps bool // as far as the tray has been told
	// The frames of its resting clips, made when first needed.
	awake, asleep []render.Sprite
	turned        bool // and whether they are mirrored
}

// wanted gives who the config and the user's choices say is out.
func (a *app) wanted() []string {
	wanted := a.state.Wanted(a.config)
	// Having dismissed everyone is no reason to start with an empty screen.
	if len(wanted) == 0 && a.config.Pets == nil {
		return []string{assets.DefaultPack}
	}
	if len(wanted) == 0 {
		return a.config.Pets
	}
	return wanted
}

func (a *app) summonFirst() error {
	if len(a.options.Pets) == 0 {
		a.bringOut(a.wanted())
		return nil
	}
	var failures []error
	for _, id := range a.options.Pets {
		if err := a.summon(id); err != nil {
			failures = append(failures, err)
		}
	}
	if len(a.world.Out()) == 0 {
		return failures[0]
	}
	for _, err := range failures {
		a.alertOfPack(err)
	}
	return nil
}

// bringOut makes exactly these companions be out, as far as their packs allow.
func (a *app) bringOut(ids []string) {
	for _, id := range a.world.Out() {
		if !slices.Contains(ids, id) {
			a.dismiss(id)
		}
	}
	for _, id := range ids {
		if a.world.Companion(id) != nil {
			continue
		}
		if err := a.summon(id); err != nil {
			a.alertOfPack(fmt.Errorf("%w. To stop asking for it: mochi dismiss %s", err, terminal.Word(id)))
		}
	}
	if len(ids) > 0 && len(a.world.Out()) == 0 && !slices.Contains(ids, assets.DefaultPack) {
		a.alertOfPack(a.summon(assets.DefaultPack))
	}
}

func (a *app) alertOfPack(err error) {
	if err != nil {
		a.alert("Mochi cannot show a companion", err)
	}
}

// summon brings a companion out, or reads its pack again if it is out already.
func (a *app) summon(id string) error {
	pack, err := a.library.Open(id)
	if err != nil {
		return err
	}
	pack.Warn = a.alertOfPack
	id = pack.Species.ID
	a.remember()
	old := a.pets[id]
	a.pets[id] = &pet{pack: pack}
	if old != nil {
		a.pets[id].sleeps = old.sleeps
		defer old.pack.Close()
	}
	// With only its pictures changed it carries on as it was.
	if a.world.Companion(id) == nil || !reflect.DeepEqual(old.pack.Species, pack.Species) {
		a.world.Summon(id, pack.Species, a.choices(id), a.recall(id))
	}
	return nil
}

func (a *app) dismiss(id string) {
	a.remember()
	a.world.Companion(id).Dismiss()
}

// missing reports a companion who is wanted, but whose pack could not be opened.
func (a *app) missing(id string) bool {
	return len(a.options.Pets) == 0 && a.world.Companion(id) == nil && slices.Contains(a.state.Wanted(a.config), id)
}

// chooseOut records that the user wants a companion out, or not. It edits the
// saved list rather than copying who is out, to keep a pack that is missing today.
func (a *app) chooseOut(id string, out bool) {
	if len(a.options.Pets) > 0 {
		return // --pet holds for this run only
	}
	ids := a.state.Out
	if ids == nil {
		ids = a.wanted()
	}
	ids = append([]string{}, ids...)
	for _, other := range a.world.Out() {
		if !slices.Contains(ids, other) {
			ids = append(ids, other)
		}
	}
	if !out {
		ids = slices.DeleteFunc(ids, func(other string) bool { return other == id })
	}
	a.state.Out = ids
}

// addressed gives the companions that a command is for.
func (a *app) addressed(id string) ([]string, error) {
	out := a.world.Out()
	switch {
	case len(out) == 0:
		return nil, fmt.Errorf("nobody is out; bring a companion with \"mochi summon %s\"", assets.DefaultPack)
	case id == "":
		return out, nil
	case slices.Contains(out, id):
		return []string{id}, nil
	}
	return nil, fmt.Errorf("%q is not out; use one of: %s", id, strings.Join(out, ", "))
}
