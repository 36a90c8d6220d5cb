package app

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"mochi/assets"
	"mochi/behavior/figure"
)

// companion is what the program keeps of one who is out, or still saying goodbye.
type companion struct {
	pack   *openPack
	sleeps bool // as far as the tray has been told

	shown     shownView // has no picture until the first is ready
	resting   restingSprites
	standInAt time.Duration // 0 unless it waits for a picture
}

// allOfAKind, after a pack's id, addresses every companion of that pack.
const allOfAKind = ":all"

// freeID gives the first id of that kind that nobody has: ember, ember:2, ember:3.
func (a *app) freeID(pack string) string {
	id := pack
	for number := 2; a.world.Has(id); number++ {
		id = pack + ":" + strconv.Itoa(number)
	}
	return id
}

// offspringID gives an id that is not the user's: none that is out or wanted, and none that anything is saved for.
func (a *app) offspringID(pack string) string {
	wanted := a.wanted()
	for number := 2; ; number++ {
		id := pack + ":" + strconv.Itoa(number)
		if !a.world.Has(id) && !a.state.Knows(id) && !slices.Contains(wanted, id) {
			return id
		}
	}
}

func (a *app) isOffspring(id string) bool { return a.state.Pet(id).Offspring }

// ofKind lists those who are out with that pack, in the order summoned.
func (a *app) ofKind(pack string) []string {
	return slices.DeleteFunc(a.world.Out(), func(id string) bool { return a.companions[id].pack.Species.ID != pack })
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
	if kind := a.ofKind(strings.TrimSuffix(id, allOfAKind)); len(kind) > 0 {
		return kind, nil
	}
	return nil, fmt.Errorf("%q is not out; use one of: %s", id, strings.Join(out, ", "))
}

// wanted gives who the config and the user's choices say is out.
func (a *app) wanted() []string {
	if wanted := a.state.Wanted(a.config); len(wanted) > 0 {
		return wanted
	}
	return a.config.Out() // having dismissed everyone is no reason to start with an empty screen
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
		if !slices.Contains(ids, other) && !a.isOffspring(other) {
			ids = append(ids, other)
		}
	}
	if !out {
		ids = slices.DeleteFunc(ids, func(other string) bool { return other == id })
	}
	a.state.Out = ids
}

func (a *app) dismiss(id string) {
	a.remember()
	a.world.Companion(id).Dismiss()
}

// forgetDeparted lets go of those who have gone, and of the packs that only they used.
func (a *app) forgetDeparted() {
	for id, c := range a.companions {
		if !a.world.Has(id) && !slices.ContainsFunc(a.views, func(view figure.View) bool { return view.ID == id }) {
			delete(a.companions, id)
			if a.isOffspring(id) {
				delete(a.state.Pets, id)
			}
			a.releasePack(c.pack)
		}
	}
}
