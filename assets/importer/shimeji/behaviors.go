package shimeji

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/internal/manifest"
	"mochi/behavior/routine"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// compiler turns a Shimeji's behaviours into routines.
type compiler struct {
	*shimeji
	set       *routine.Set
	constants scope
	clipNames map[sidedVariant]string
	budget    int // how many more steps the behaviour in hand may have
}

// shimejiBehavior is a Behavior element, with its own condition and those around it.
type shimejiBehavior struct {
	*element
	conditions []string
}

// behaviorsIn lists the elements of that name below list, through any Condition.
func behaviorsIn(list *element, name string, conditions []string) (found []shimejiBehavior) {
	for _, e := range list.children {
		own := conditions
		if condition := e.attributes["condition"]; condition != "" {
			own = append(slices.Clone(conditions), condition)
		}
		if e.name == name {
			found = append(found, shimejiBehavior{e, own})
		} else {
			found = append(found, behaviorsIn(e, name, own)...)
		}
	}
	return found
}

// compile adds the routines and their clips. It follows the mapping of the known clips.
func (s *shimeji) compile(actions, behaviors *element, standard bool) {
	c := &compiler{shimeji: s, set: &routine.Set{Velocity: map[string][]terrain.Vec{}}, constants: scope{}, clipNames: map[sidedVariant]string{}}
	for _, e := range slices.Concat(actions.all("constant"), behaviors.all("constant")) {
		c.constants[english(e.attributes["name"])] = e.attributes["value"]
	}
	for _, b := range behaviorsIn(behaviors, "behavior", nil) {
		name := manifest.RoutineName(b.attributes["name"])
		if name == "" || english(name) == "dragged" { // the held clips are that one
			continue
		}
		r, err := c.routine(name, b)
		if err == nil && len(c.set.Routines) == routine.MaxRoutines {
			err = errors.New("over the limit of routines")
		}
		if err != nil {
			if !standard { // the standard set names much that a pack need not have
				c.note("behaviours "+err.Error(), name)
			}
			continue
		}
		// As at home, the later of two with one name counts.
		earlier := c.set.Find(name)
		c.set.Routines = append(slices.DeleteFunc(c.set.Routines, func(r *routine.Routine) bool { return r == earlier }), r)
	}
	if standard {
		c.addEmotes()
	}
	c.dropUnusedClips()
	s.WriteRoutines(c.set)
}

func (c *compiler) routine(name string, b shimejiBehavior) (*routine.Routine, error) {
	c.budget = routine.MaxSteps
	r := &routine.Routine{Name: name, Weight: frequency(b.element), Hidden: b.flag("hidden")}
	step, err := c.reference(cmp.Or(b.attributes["action"], b.attributes["name"]), b.attributes, true, 1)
	if err != nil {
		return nil, err
	}
	if r.If, err = c.condition(b.conditions); err != nil {
		return nil, err
	}
	if r.Steps = flatten([]routine.Step{step}); r.Steps == nil {
		return nil, errors.New("that do nothing")
	}
	switch english(name) {
	case "fall":
		c.set.Fall, r.Hidden = name, true
	case "thrown":
		c.set.Thrown, r.Hidden = name, true
	case "chasemouse": // at home it has a menu item of its own
		r.Hidden = false
	}
	for _, list := range b.all("nextbehaviorlist") {
		r.OnlyThen = !list.flag("add")
		for _, next := range behaviorsIn(list, "behaviorreference", nil) {
			// At home too, one whose condition fails to run is no candidate.
			if condition, err := c.condition(next.conditions); err == nil && len(r.Then) < routine.MaxRoutines {
				name := manifest.RoutineName(next.attributes["name"])
				r.Then = append(r.Then, routine.FollowUp{Routine: name, Weight: frequency(next.element), If: condition})
			}
		}
	}
	return r, nil
}

func frequency(e *element) float64 {
	n, _ := strconv.Atoi(e.attributes["frequency"])
	return float64(min(max(n, 0), manifest.MaxWeight))
}

func (c *compiler) condition(scripts []string) (*routine.Expr, error) {
	if len(scripts) < 2 {
		return c.constants.compile(strings.Join(scripts, ""), 1)
	}
	parts := lists.Map(scripts, func(script string) string { return "(" + c.constants.translate(script, 0) + ")" })
	return scope{}.compile(strings.Join(parts, " && "), 1)
}

// addEmotes lets the emotes of a character without behaviours of its own play now and then.
func (c *compiler) addEmotes() {
	onFloor, _ := routine.Parse("on.floor || on.window.top")
	for _, name := range slices.Sorted(maps.Keys(c.emotes)) {
		if c.set.Find(name) == nil && c.Clips[name] != nil && len(c.set.Routines) < routine.MaxRoutines {
			c.set.Routines = append(c.set.Routines, &routine.Routine{
				Name: name, Weight: 50, If: onFloor, Hidden: true,
				Steps: []routine.Step{{Kind: routine.Play, Clip: name, On: routine.Floor}},
			})
		}
	}
}

// dropUnusedClips removes what was drawn for behaviours that were then left out.
func (c *compiler) dropUnusedClips() {
	used := map[string]bool{}
	for _, r := range c.set.Routines {
		routine.Walk(r.Steps, func(step *routine.Step) { maps.Copy(used, naming.SetOf(step.Clips())) })
	}
	for _, name := range c.clipNames {
		if !used[name] {
			delete(c.Clips, name)
			delete(c.Clips, name+species.LeftSuffix)
		}
	}
}
