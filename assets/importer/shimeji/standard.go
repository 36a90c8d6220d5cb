package shimeji

import (
	_ "embed"
	"fmt"
	"image"
	"slices"

	"mochi/behavior/terrain"
)

// standardSide is the size of the images that the standard anchors are for.
const standardSide = 128

// standardActions is what the numbered images mean where there is no XML.
func standardActions() []*action {
	// numbered takes an image's number, its ticks and its speed for each pose. It goes left, or up.
	numbered := func(anchor image.Point, up bool, list ...int) variant {
		var v variant
		for p := range slices.Chunk(list, 3) {
			velocity := terrain.Vec{X: -float64(p[2])}
			if up {
				velocity = terrain.Vec{Y: velocity.X}
			}
			v.poses = append(v.poses, pose{image: fmt.Sprintf("shime%d.png", p[0]), anchor: &anchor, standard: true, velocity: velocity, ticks: p[1]})
		}
		return v
	}
	feet, seat, hands, tug := image.Pt(64, 128), image.Pt(64, 112), image.Pt(64, 48), image.Pt(96, 128)
	upright := func(list ...int) variant { return numbered(feet, false, list...) }
	named := func(name, does, border string, variants ...variant) *action {
		return &action{element: &element{attributes: map[string]string{"bordertype": border}}, name: name, key: english(name), kind: does, border: border, variants: variants}
	}
	breeding := func(name, x, born string, v variant) *action {
		attributes := map[string]string{"bornx": x, "borny": "0", "bornbehavior": born}
		return &action{element: &element{attributes: attributes}, name: name, key: english(name), class: "breed", variants: []variant{v}}
	}
	var pinched []variant
	for i, number := range []int{9, 7, 1, 8, 10} {
		v := upright(number, 5, 0)
		v.condition = fmt.Sprintf("FootX < cursor.x%+d", [...]int{-50, -30, 30, 50, 70}[i])
		pinched = append(pinched, v)
	}
	return []*action{
		named("Stand", "stay", "floor", upright(1, 250, 0)),
		named("Walk", "move", "floor", upright(1, 6, 2, 2, 6, 2, 1, 6, 2, 3, 6, 2)),
		named("Run", "move", "floor", upright(1, 2, 4, 2, 2, 4, 1, 2, 4, 3, 2, 4)),
		named("Dash", "move", "floor", upright(1, 2, 8, 2, 2, 8, 1, 2, 8, 3, 2, 8)),
		named("Creep", "move", "floor", upright(20, 28, 0, 20, 4, 2, 21, 4, 2, 21, 4, 1, 21, 24, 0)),
		named("Falling", "fall", "", upright(4, 250, 0)),
		named("Jumping", "jump", "", upright(22, 250, 0)),
		named("Pinched", "dragged", "", pinched...),
		named("Resisting", "regist", "", upright(5, 5, 0, 6, 5, 0, 5, 5, 0, 6, 5, 0)),
		named("Bouncing", "animate", "floor", upright(18, 4, 0, 19, 4, 0)),
		named("Tripping", "animate", "floor", upright(19, 8, 8, 18, 4, 4, 20, 4, 2, 20, 10, 0, 19, 4, 4)),
		named("Sit", "stay", "floor", upright(11, 250, 0)),
		named("SitAndLookUp", "stay", "floor", upright(26, 250, 0)),
		named("SitAndSpinHeadAction", "animate", "floor", upright(26, 5, 0, 15, 5, 0, 27, 5, 0, 16, 5, 0, 28, 5, 0, 17, 5, 0, 29, 5, 0, 11, 5, 0)),
		named("SitWithLegsUp", "stay", "floor", numbered(seat, false, 30, 250, 0)),
		named("SitWithLegsDown", "stay", "floor", numbered(seat, false, 31, 250, 0)),
		named("SitAndDangleLegs", "stay", "floor", numbered(seat, false, 31, 5, 0, 32, 15, 0, 31, 5, 0, 33, 15, 0)),
		named("Sprawl", "stay", "floor", upright(21, 250, 0)),
		named("GrabWall", "stay", "wall", upright(13, 250, 0)),
		named("ClimbWall", "move", "wall", numbered(feet, true, 14, 16, 0, 14, 4, 1, 12, 4, 1, 13, 4, 1, 13, 16, 0, 13, 4, 2, 12, 4, 2, 14, 4, 2)),
		named("GrabCeiling", "stay", "ceiling", numbered(hands, false, 23, 250, 0)),
		named("ClimbCeiling", "move", "ceiling", numbered(hands, false, 25, 16, 0, 25, 4, 1, 23, 4, 1, 24, 4, 1, 24, 16, 0, 24, 4, 2, 23, 4, 2, 25, 4, 2)),
		breeding("PullUpShimeji1", "-32", "PullUp", numbered(tug, false, 38, 4, 0, 39, 40, 0, 40, 40, 0, 41, 40, 0)),
		breeding("Divide1", "-16", "Divided", upright(42, 5, 0, 43, 2, 0, 44, 2, 0, 45, 5, 0, 46, 20, 0)),
	}
}

//go:embed standard.xml
var standardLife []byte

// standardBehaviors gives the behaviours of a Shimeji that has none, and the actions that they run.
func standardBehaviors() (*element, []*action) {
	life, _ := parseXML(standardLife) // the tests show it to be sound
	actions, _ := namedActions(life)
	return life, actions
}
