package app

import (
	"errors"
	"slices"
	"strings"

	"mochi/behavior"
	"mochi/behavior/work"
	"mochi/cmd/mochi/internal/loop"
)

var errQuitting = errors.New("cannot run the command, because Mochi is quitting")

// submit carries out a command and waits for the result, on any goroutine but the
// loop's. A pack is read here, so that a caller's commands stay in order.
func (a *app) submit(command behavior.Command) error {
	err := command.Validate()
	if err != nil {
		return err
	}
	act := func() { err = a.execute(command) }
	if command.Verb == behavior.Summon {
		var arrived arrival
		loop.Beside(func() { arrived = a.readPacks(command.ID)[0] })
		act = func() { err = a.summon(arrived, command.Another) }
	}
	if !a.loop.Call(act) {
		return errQuitting
	}
	return err
}

// choose executes what was picked from a menu, where nobody waits for an error.
func (a *app) choose(command behavior.Command) {
	if command.Verb == behavior.Summon {
		a.reader.Do(func() func() {
			arrived := a.readPacks(command.ID)[0]
			return func() { a.alertOfPack(a.summon(arrived, command.Another)) }
		})
	} else if command.Verb == visitWork {
		a.startGoing(func(s work.Source) bool { return s.Key == command.Name })
	} else if err := a.execute(command); err != nil {
		warn(err)
	}
}

// execute carries out every command but Summon, which has files to read first.
func (a *app) execute(command behavior.Command) error {
	if err := command.Validate(); err != nil {
		return err
	}
	if a.quitting && command.Verb != behavior.Quit {
		return errQuitting
	}
	command.ID = strings.ToLower(command.ID) // as the library and the config spell ids
	switch command.Verb {
	case behavior.Quit:
		a.quit()
	case behavior.Ball:
		defer a.tray.MenuChanged()
		return a.world.SetBall(command.Switch.Gives(a.world.HasBall()))
	case behavior.Hide, behavior.Show, behavior.Toggle:
		a.hidden = command.Verb == behavior.Hide || command.Verb == behavior.Toggle && !a.hidden
		a.applyHidden()
	default:
		if command.Verb == behavior.Set && command.Name == behavior.OptionSound {
			return a.chooseSound(command)
		}
		if command.Verb == behavior.Dismiss && a.missing(command.ID) {
			a.chooseOut(command.ID, false)
			a.choicesChanged()
			return nil
		}
		ids, err := a.addressed(command.ID)
		if err != nil {
			return err
		}
		return a.executeFor(ids, command)
	}
	return nil
}

func (a *app) executeFor(ids []string, command behavior.Command) error {
	switch command.Verb {
	case behavior.Dismiss:
		for _, id := range ids {
			a.dismiss(id)
			a.chooseOut(id, false)
		}
	case behavior.Set:
		// A toggle of several brings them into step: off if any is on.
		on := command.Switch.Gives(a.anyHas(ids, command.Name))
		for _, id := range ids {
			a.chooseOption(id, command.Name, on)
		}
	case behavior.Resize:
		for _, id := range ids {
			a.state.Pet(id).Size = command.Size
			a.world.Companion(id).Configure(a.choices(id))
		}
	default:
		return a.direct(ids, command)
	}
	a.choicesChanged()
	return nil
}

// direct has the companions act. It fails only if none of them can.
func (a *app) direct(ids []string, command behavior.Command) error {
	var refusals []string
	for _, id := range ids {
		if err := a.world.Companion(id).Execute(command); err != nil {
			refusals = append(refusals, err.Error())
		}
	}
	if len(refusals) == len(ids) {
		return errors.New(strings.Join(refusals, ". "))
	}
	return nil
}

func (a *app) anyHas(ids []string, option string) bool {
	return slices.ContainsFunc(ids, func(id string) bool {
		choices := a.world.Companion(id).Choices()
		switch option {
		case behavior.OptionGravity:
			return choices.Gravity
		case behavior.OptionStayPut:
			return choices.StayPut
		}
		return choices.ClickThrough
	})
}

func (a *app) chooseOption(id, option string, on bool) {
	switch saved := a.state.Pet(id); option {
	case behavior.OptionGravity:
		saved.Gravity = &on
	case behavior.OptionStayPut:
		saved.StayPut = &on
	case behavior.OptionClickThrough:
		saved.ClickThrough = &on
	}
	a.world.Companion(id).Configure(a.choices(id))
}

func (a *app) choicesChanged() {
	a.save()
	a.tray.MenuChanged()
}

// quit lets everyone say goodbye; the loop ends when the last has gone.
func (a *app) quit() {
	a.lock.leave()
	a.closeMenu()
	a.save()
	a.quitting = true
	_ = a.world.SetBall(false) // never refused
	for _, id := range a.world.Out() {
		a.world.Companion(id).Dismiss()
	}
}

func (a *app) offScreen() bool { return a.hidden || a.recorded() }

func (a *app) recorded() bool { return a.screencast && a.config.ScreenSharing }

func (a *app) applyHidden() {
	if a.offScreen() {
		a.closeMenu()
	}
	a.world.SetHidden(a.offScreen())
	a.watchActivity()
	a.tray.MenuChanged()
}
