package shimeji

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/internal/manifest"
	"mochi/behavior/routine"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// Why a behaviour is left out, as the report words it.
var (
	errWindows      = errors.New("that move windows")
	errNoAffordance = errors.New("that scan for no Affordance")
	errOther        = errors.New("that become another character or vanish")
	errTooLarge     = errors.New("with too many steps")
	errPictures     = errors.New("without their pictures")
)

// reference compiles the action of that name, with the attributes that replace its own.
func (c *compiler) reference(name string, overrides map[string]string, isBehavior bool, depth int) (routine.Step, error) {
	a := c.byKey[english(name)]
	if a == nil {
		return routine.Step{}, fmt.Errorf("that need the missing action %s", name)
	}
	overrides = maps.Clone(overrides)
	if isBehavior { // its condition is for the draw, and does not end the action
		delete(overrides, "condition")
	}
	return c.step(a, overrides, depth)
}

// reading compiles the attributes of one action, and remembers the first error.
type reading struct {
	scope
	err error
}

func (r *reading) value(key string, factor float64) *routine.Expr {
	e, err := r.compile(r.scope[key], factor)
	r.err = cmp.Or(r.err, err)
	return e
}

func (c *compiler) step(a *action, overrides map[string]string, depth int) (routine.Step, error) {
	// A breeding step becomes three, and one for two up to five.
	if c.budget -= 1 + 2*strings.Count(a.class, "breed") + 4*strings.Count(a.class, "scan") + 2*strings.Count(a.class, "interact"); c.budget < 0 || depth >= routine.MaxDepth {
		return routine.Step{}, errTooLarge
	}
	r := &reading{scope: maps.Clone(c.constants)}
	maps.Copy(r.scope, a.attributes)
	maps.Copy(r.scope, overrides)
	step := routine.Step{For: r.value("duration", 1.0/ticksPerSecond)}
	if isLive(r.scope["condition"]) {
		step.While = r.value("condition", 1)
	} else {
		step.If = r.value("condition", 1)
	}

	if draggable := r.scope["draggable"]; draggable != "" && !strings.EqualFold(draggable, "true") {
		c.note("Draggable (you can always pick it up) in", cmp.Or(a.name, a.does()))
	}

	var err error
	switch does := a.does(); does {
	case "sequence", "select", "mute":
		step.Kind, step.Loop = routine.Sequence, does == "sequence" && strings.EqualFold(r.scope["loop"], "true")
		if step.Steps, err = c.children(a, depth); does == "select" {
			step.Kind = routine.Choice
		} else {
			step.Steps = flatten(step.Steps)
		}
		step.Steps = slices.DeleteFunc(step.Steps, isEmpty)
	case "look":
		step.Kind, step.Right = routine.Turn, r.value("lookright", 1)
	case "offset":
		step.Kind, step.X, step.Y = routine.Offset, r.value("x", 1), r.value("y", 1)
	case "stay", "animate", "move", "jump", "fall", "turn", "dragged", "regist":
		step.Offer = manifest.RoutineName(r.scope["affordance"])
		if err = c.shown(&step, a, does, r); err == nil && a.hangs && step.On == routine.Air {
			step, err = c.alsoHanging(step, a, r)
		}
	case "breed", "breedmove", "breedjump":
		err = c.shown(&step, a, cmp.Or(strings.TrimPrefix(does, "breed"), "animate"), r)
		// Packs bring out sparks and props this way, and the act stands without them.
		if other := r.scope["bornmascot"]; other != "" && !strings.EqualFold(other, c.Name) || strings.EqualFold(r.scope["borntransient"], "true") {
			c.note("the props and other characters brought out by", a.name)
		} else {
			step = withBirth(step, r)
			if cmp.Or(r.scope["borncount"], "1") != "1" || r.scope["borninterval"] != "" || does != "breed" {
				c.note("BornCount and BornInterval (one newcomer appears, as the act ends) in", a.name)
			}
		}
	case "fallwithie", "walkwithie", "throwie":
		err = errWindows
	case "scanmove", "scanjump", "scaninteract", "interact":
		step, err = c.forTwo(step, a, r)
	case "transform", "selfdestruct":
		err = errOther
	default:
		err = fmt.Errorf("with an action of the unknown kind %q", does)
	}
	return step, cmp.Or(err, r.err)
}

// alsoHanging has an action that states no border hold on to a ceiling, when it is at one.
func (c *compiler) alsoHanging(free routine.Step, a *action, r *reading) (routine.Step, error) {
	onCeiling, _ := routine.Parse("on.ceiling || on.window.bottom")
	hanging := routine.Step{For: free.For, While: free.While, Offer: free.Offer, If: onCeiling}
	choice := routine.Step{Kind: routine.Choice, If: free.If}
	r.scope["bordertype"], free.If, c.budget = string(routine.Ceiling), nil, c.budget-2
	err := c.shown(&hanging, a, a.does(), r)
	choice.Steps = []routine.Step{hanging, free}
	return choice, err
}

// withBirth has the newcomer appear as the step ends.
func withBirth(step routine.Step, r *reading) routine.Step {
	birth := routine.Step{
		Kind: routine.Multiply, Routine: manifest.RoutineName(r.scope["bornbehavior"]), Y: r.value("borny", 1),
	}
	if x := r.scope["bornx"]; x != "" { // it is given for a creature that faces left
		r.scope["bornx"] = "-(" + r.translate(x, 0) + ")"
		birth.X = r.value("bornx", 1)
	}
	both := routine.Step{Kind: routine.Sequence, If: step.If, While: step.While}
	step.If, step.While = nil, nil
	both.Steps = []routine.Step{step, birth}
	return both
}

func (c *compiler) children(a *action, depth int) (steps []routine.Step, err error) {
	for _, e := range a.children {
		var step routine.Step
		switch e.name {
		case "action":
			step, err = c.step(newAction(e), nil, depth+1)
		case "actionreference":
			step, err = c.reference(e.attributes["name"], e.attributes, false, depth+1)
		default:
			continue
		}
		if err != nil {
			return nil, err
		}
		// A jump to a wall or ceiling is not worth making where there is none to hold.
		if last := len(steps) - 1; last >= 0 && steps[last].Kind == routine.Jump && a.does() == "sequence" &&
			step.If == nil && (step.On == routine.Wall || step.On == routine.Ceiling) {
			steps[last].On = step.On
		}
		steps = append(steps, step)
	}
	return steps, nil
}

func isEmpty(s routine.Step) bool {
	return (s.Kind == routine.Sequence || s.Kind == routine.Choice) && len(s.Steps) == 0
}

// flatten replaces each plain sequence by its steps. A seek keeps its own, which it ends if it finds nobody.
func flatten(steps []routine.Step) (flat []routine.Step) {
	for _, s := range steps {
		if isEmpty(s) || s.Kind == routine.Sequence && s.If == nil && s.While == nil && s.For == nil && !s.Loop && s.Steps[0].Kind != routine.Seek {
			flat = append(flat, s.Steps...)
		} else {
			flat = append(flat, s)
		}
	}
	return flat
}

// shown fills in a step that has pictures.
func (c *compiler) shown(step *routine.Step, a *action, does string, r *reading) error {
	step.On = sideNamed(r.scope["bordertype"])
	target := func(absent *routine.Expr) {
		step.X, step.Y = cmp.Or(r.value("targetx", 1), absent), cmp.Or(r.value("targety", 1), absent)
		step.Follow = isLive(r.scope["targetx"]) || isLive(r.scope["targety"])
	}
	switch step.Kind = routine.Play; does {
	case "stay":
		step.Kind = routine.Stay
	case "turn":
		step.Kind, step.Right = routine.Turn, r.value("lookright", 1)
	case "move":
		if target(nil); step.X != nil || step.Y != nil {
			step.Kind = routine.Move
		} else if step.For != nil {
			step.Kind = routine.Stay
		}
	case "jump":
		step.Kind, step.On, step.Speed = routine.Jump, routine.Air, r.value("velocityparam", ticksPerSecond)
		target(routine.Number(0))
	case "fall":
		step.Kind, step.On = routine.Fall, routine.Air
		step.X, step.Y = r.value("initialvx", ticksPerSecond), r.value("initialvy", ticksPerSecond)
		step.DragX, step.DragY = r.value("resistancex", ticksPerSecond), r.value("resistancey", ticksPerSecond)
		step.Gravity = r.value("gravity", ticksPerSecond*ticksPerSecond)
	}
	return c.animate(step, a, r.scope)
}

// animate gives the step its clips. The last that can be chosen needs no condition.
func (c *compiler) animate(step *routine.Step, a *action, s scope) error {
	for i := range lists.First(a.variants, manifest.MaxVariants) {
		v := &a.variants[i]
		script := v.condition
		if strings.HasPrefix(script, "${") {
			script = "once(" + strings.TrimSuffix(script[2:], "}") + ")"
		}
		condition, err := s.compile(script, 1)
		if err != nil {
			c.note("poses "+err.Error()+", in", a.name)
			continue
		}
		if step.Clip != "" && !v.turns || v.turns && step.Turning != "" {
			continue
		}
		switch clip := c.clip(a, v, step); {
		case clip == "":
		case v.turns && step.Kind == routine.Move:
			step.Turning = clip
		case condition != nil && condition.String() != "true":
			step.Instead = append(step.Instead, routine.Variant{Clip: clip, If: condition})
		default:
			step.Clip = clip
		}
	}
	if last := len(step.Instead) - 1; step.Clip == "" && last >= 0 {
		step.Clip, step.Instead = step.Instead[last].Clip, step.Instead[:last]
	}
	if step.Clip == "" {
		return errPictures
	}
	return nil
}

// sidedVariant is a variant as it is drawn for one side.
type sidedVariant struct {
	first *pose
	edge  draft.Edge
}

// clip gives the name of a variant's clip, which it adds on first use, or nothing without pictures.
func (c *compiler) clip(a *action, v *variant, step *routine.Step) string {
	key := sidedVariant{&v.poses[0], edges[step.On]}
	if name, done := c.clipNames[key]; done {
		return name
	}
	poses := c.drawn(v.poses)
	if len(poses) == 0 {
		return ""
	}
	if slices.ContainsFunc(poses, func(p pose) bool { return p.image == "" }) {
		c.Warn("it is invisible for a moment in %s, where a pose has no Image", a.name)
	}
	// The mark keeps a name that ends in _left from being taken for a twin.
	name := strings.Replace(draft.RoutineClip+a.clipName(), species.LeftSuffix, "-left", 1)
	name = naming.Unique(name, c.taken)
	c.clipNames[key] = name
	c.addSided(name, a.name, poses, key.edge, key.edge == draft.Wall)[0].Emote = new(false)
	if step.Kind == routine.Fall {
		c.lower(name, name+species.LeftSuffix)
	}
	if step.Kind != routine.Fall && step.Kind != routine.Jump {
		c.noteVelocity(name, poses)
	}
	for _, e := range v.hotspots {
		c.noteHotspot(name, e, poses[0])
		if a == c.stand {
			c.noteHotspot(species.ClipIdle, e, poses[0])
		}
	}
	return name
}

func (c *compiler) noteVelocity(clip string, poses []pose) {
	if slices.ContainsFunc(poses, func(p pose) bool { return p.velocity != terrain.Vec{} }) {
		c.set.Velocity[clip] = lists.Map(poses, func(p pose) terrain.Vec {
			return terrain.Vec{X: p.velocity.X * c.forward() * ticksPerSecond, Y: p.velocity.Y * ticksPerSecond}
		})
	}
}

// noteHotspot moves a hotspot's origin from the picture's corner to its anchor.
func (c *compiler) noteHotspot(clip string, e *element, p pose) {
	x, y, placed := parsePair(e.attributes["origin"])
	width, height, sized := parsePair(e.attributes["size"])
	if !placed || !sized || width < 1 || height < 1 || p.anchor == nil {
		return
	}
	x, y = (x-float64(p.anchor.X))*c.forward(), y-float64(p.anchor.Y)
	x = min(x, x+width*c.forward())
	c.set.Hotspots = append(c.set.Hotspots, routine.Hotspot{
		Clip: clip, Min: terrain.Vec{X: x, Y: y}, Max: terrain.Vec{X: x + width, Y: y + height},
		Round: english(e.attributes["shape"]) == "ellipse", Routine: manifest.RoutineName(e.attributes["behavior"]),
	})
}
