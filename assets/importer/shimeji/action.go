package shimeji

import (
	"cmp"
	_ "embed"
	"fmt"
	"image"
	"slices"
	"strings"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/source"
	"mochi/behavior/routine"
	"mochi/behavior/terrain"
)

// A Shimeji's times count ticks, and its velocities pixels a tick.
const (
	tickMS         = 40
	ticksPerSecond = 1000 / tickMS
)

// action is one of a Shimeji's actions. Its scripts stay text.
type action struct {
	*element
	name                string // as the file spells it
	key                 string // in English and lower case, as are kind, border and class
	kind, border, class string
	variants            []variant
	hangs               bool // it states no border, but is seen to be for a ceiling
}

// variant is an Animation element: the poses shown under one condition.
type variant struct {
	condition string
	turns     bool
	poses     []pose
	hotspots  []*element
}

type pose struct {
	image, imageRight string
	anchor            *image.Point // nil for the bottom centre
	// standard says that the anchor is for an image of standardSide, and scales with it.
	standard bool
	velocity terrain.Vec
	ticks    int
	sound    sound
}

// namedActions lists the actions of a document that can be referred to.
func namedActions(document *element) ([]*action, error) {
	actions := lists.Map(document.all("action"), newAction)
	for _, a := range actions {
		for _, v := range a.variants {
			if err := source.CheckFrames(len(v.poses)); err != nil {
				return nil, fmt.Errorf("%s: %w", a.name, err)
			}
		}
	}
	return slices.DeleteFunc(actions, func(a *action) bool { return a.name == "" }), nil
}

func newAction(e *element) *action {
	class := english(e.attributes["class"])
	a := &action{
		element: e, name: e.attributes["name"], key: english(e.attributes["name"]), kind: english(e.attributes["type"]),
		border: english(e.attributes["bordertype"]), class: class[strings.LastIndex(class, ".")+1:],
	}
	for _, animation := range append([]*element{e}, e.own("animation")...) {
		v := variant{poses: lists.Map(animation.own("pose"), newPose), hotspots: animation.own("hotspot")}
		if animation != e {
			v.condition, v.turns = animation.attributes["condition"], animation.flag("isturn")
		}
		if v.poses != nil {
			a.variants = append(a.variants, v)
		}
	}
	if a.class == "movewithturn" && len(a.variants) > 1 {
		a.variants[len(a.variants)-1].turns = true
	}
	return a
}

func newPose(e *element) pose {
	attributes := e.attributes
	p := pose{image: attributes["image"], imageRight: attributes["imageright"], ticks: 5, sound: newSound(e), standard: attributes[scalesWithImage] != "" && attributes["imageanchor"] != ""}
	if x, y, ok := parsePair(attributes["imageanchor"]); ok {
		p.anchor = &image.Point{X: int(x), Y: int(y)}
	}
	p.velocity.X, p.velocity.Y, _ = parsePair(attributes["velocity"])
	if ticks, ok := parseNumber(attributes["duration"]); ok {
		p.ticks = max(int(ticks), 1)
	}
	return p
}

// usual returns the poses that need no condition, or else the first.
func (a *action) usual() []pose {
	if a == nil || len(a.variants) == 0 {
		return nil
	}
	i := slices.IndexFunc(a.variants, func(v variant) bool { return !v.turns && (v.condition == "" || v.condition == "true") })
	return a.variants[max(i, 0)].poses
}

// does names what the action does: its class if it has one, or else its type.
func (a *action) does() string {
	does := cmp.Or(a.class, a.kind)
	// A broadcast is an ordinary action with an Affordance.
	if naming.Among(does, "broadcast broadcaststay broadcastmove broadcastjump complexmove complexjump movewithturn") {
		return cmp.Or(strings.NewReplacer("broadcast", "", "complex", "", "withturn", "").Replace(does), "animate")
	}
	return does
}

// side gives the edge that the action is drawn for. Where it states none, its name may.
func (a *action) side() routine.Side {
	switch {
	case a.border != "":
		return sideNamed(a.border)
	case a.hangs || a.hasWord("ceiling ceil"):
		return routine.Ceiling
	case a.hasWord("wall cling climb climbing"):
		return routine.Wall
	}
	return routine.Air
}

func sideNamed(border string) routine.Side {
	if side := routine.Side(english(border)); side == routine.Floor || side == routine.Wall || side == routine.Ceiling {
		return side
	}
	return routine.Air
}

func (a *action) hasWord(among string) bool { return naming.Phrase(naming.Words(a.name)).Has(among) }

func (a *action) onFloor() bool { return a.side() != routine.Wall && a.side() != routine.Ceiling }

// stride is how far the poses go in all, and in how many ticks.
func stride(poses []pose) (way terrain.Vec, ticks float64) {
	for _, p := range poses {
		t := float64(p.ticks)
		way.X, way.Y, ticks = way.X+p.velocity.X*t, way.Y+p.velocity.Y*t, ticks+t
	}
	return way, ticks
}

// The standard anchors are for images of standardSide. The mark says so, and no XML can spell it.
const standardSide, scalesWithImage = 128, "scales with image"

var (
	//go:embed standard_actions.xml
	standardActions []byte
	//go:embed standard_behaviors.xml
	standardBehaviors []byte
)

// standard reads one of the files that stand in for those that a Shimeji lacks.
func standard(file []byte) (*element, []*action) {
	document, _ := parseXML(file) // the tests show it to be sound
	for _, e := range document.all("pose") {
		e.attributes[scalesWithImage] = "true"
	}
	actions, _ := namedActions(document)
	return document, actions
}
