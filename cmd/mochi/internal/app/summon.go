package app

import (
	"fmt"
	"slices"
	"strings"

	"mochi/assets"
	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/cmd/mochi/internal/config"
)

var errTooMany = fmt.Errorf("%d companions are out, which is the limit; dismiss one first", behavior.MaxCompanions)

// arrival is a companion whose pack has been read, off the loop.
type arrival struct {
	id   string
	pack *assets.Pack
	err  error // why there is no pack
}

// readPacks reads the packs of these companions, each once. It must not run on the loop.
func (a *app) readPacks(ids ...string) []arrival {
	arrivals, read := make([]arrival, len(ids)), map[string]arrival{}
	for i, id := range ids {
		id = strings.ToLower(id)
		packID, err := config.FindPack(a.library, id)
		if err != nil {
			arrivals[i] = arrival{id: id, err: err}
			continue
		}
		if _, done := read[packID]; !done {
			pack, err := a.library.Open(packID)
			read[packID] = arrival{pack: pack, err: err}
		}
		arrivals[i] = read[packID]
		arrivals[i].id = id
	}
	return arrivals
}

// summonFirst runs before there is a surface, and so before any event can wait.
func (a *app) summonFirst() error {
	if len(a.options.Pets) == 0 {
		a.admitWanted(a.readWanted(a.wanted(), false))
		return nil
	}
	var failures []error
	for _, arrived := range a.readPacks(a.config.Counted(a.options.Pets...)...) {
		if err := a.admit(arrived); err != nil {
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
	out := a.world.Out()
	absent := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(out, id) && !a.isOffspring(id) })
	a.rosters++
	roster := a.rosters
	a.reader.Do(func() func() {
		arrivals := a.readWanted(absent, len(out) > 0)
		return func() {
			if roster == a.rosters && !a.quitting {
				a.admitWanted(arrivals)
				a.tray.MenuChanged()
			}
		}
	})
}

// readWanted is readPacks, with the default pack added if the screen would stay empty.
func (a *app) readWanted(ids []string, anyOut bool) []arrival {
	arrivals := a.readPacks(ids...)
	anyOut = anyOut || slices.ContainsFunc(arrivals, func(arrived arrival) bool { return arrived.err == nil })
	if len(ids) > 0 && !anyOut && !slices.Contains(ids, assets.DefaultPack) {
		arrivals = append(arrivals, a.readPacks(assets.DefaultPack)...)
	}
	return arrivals
}

func (a *app) admitWanted(arrivals []arrival) {
	for _, arrived := range arrivals {
		if err := a.admit(arrived); err != nil {
			a.alertOfPack(fmt.Errorf("%w. To remove this companion, run: mochi dismiss %s", err, plain.Word(arrived.id)))
		}
	}
}

func (a *app) alertOfPack(err error) {
	if err != nil {
		a.alert("Mochi cannot show a companion", err)
	}
}

// summon is the user's command: the companion is wanted from now on.
func (a *app) summon(arrived arrival, another bool) error {
	if a.quitting {
		return errQuitting
	}
	if another && arrived.err == nil {
		arrived.id = a.freeID(arrived.pack.Species.ID)
	}
	if err := a.roomToSave(arrived); err != nil {
		return err
	}
	if err := a.admit(arrived); err != nil {
		return err
	}
	a.chooseOut(arrived.id, true)
	a.choicesChanged()
	return nil
}

// roomToSave counts those who are wanted but missing too, or a restart would find more than the limit.
func (a *app) roomToSave(arrived arrival) error {
	wanted := a.wanted()
	missing := slices.DeleteFunc(slices.Clone(wanted), func(id string) bool { return !a.missing(id) })
	if arrived.err != nil || len(missing) == 0 || slices.Contains(wanted, arrived.id) || len(wanted) < behavior.MaxCompanions {
		return nil
	}
	return fmt.Errorf("%d companions is the limit, and those that failed to load count too; make room with: mochi dismiss %s",
		behavior.MaxCompanions, plain.Word(missing[0]))
}

// admit brings a companion out. Those of its kind who are out already take up the pack as it now is.
func (a *app) admit(arrived arrival) error {
	if arrived.err != nil {
		return arrived.err
	}
	isOut := a.world.Companion(arrived.id) != nil
	if !isOut && len(a.world.Out()) >= behavior.MaxCompanions {
		return errTooMany
	}
	a.remember()
	a.state.Pet(arrived.id).Offspring = false
	pack := a.packs[arrived.pack.Species.ID]
	if pack == nil || !pack.SameAs(arrived.pack) {
		pack = a.usePack(arrived.pack)
	}
	if !isOut {
		a.place(arrived.id, pack, a.state.Recall(arrived.id))
	}
	return nil
}

// place puts a companion into the world, instead of any who has that id.
func (a *app) place(id string, pack *openPack, memory behavior.Memory) {
	if a.companions[id] == nil {
		a.companions[id] = &companion{pack: pack}
		pack.users++
	}
	a.world.Summon(id, pack.Species, a.choices(id), memory)
}

// multiply brings one more like the parent, if its config and the limit allow.
func (a *app) multiply(parent string, memory behavior.Memory) {
	if a.quitting || a.world.Companion(parent) == nil || len(a.world.Out()) >= behavior.MaxCompanions {
		return
	}
	pack := a.companions[parent].pack
	offspring := slices.DeleteFunc(a.ofKind(pack.Species.ID), func(id string) bool { return !a.isOffspring(id) })
	if len(offspring) >= a.choices(parent).Multiply {
		return
	}
	id := a.offspringID(pack.Species.ID)
	a.state.Pet(id).Offspring = true
	a.place(id, pack, memory)
	a.tray.MenuChanged()
}
