package shimeji

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"mochi/behavior/routine"
)

// standardSide is the size of the images that the standard anchors are for.
const standardSide = 128

// standingOn is the condition for what is done on any floor.
const standingOn = "on.floor || on.window.top"

// node makes an element from pairs of key and value.
func node(name string, pairs ...string) *element {
	e := &element{name: name, attributes: map[string]string{}}
	for pair := range slices.Chunk(pairs, 2) {
		e.attributes[pair[0]] = pair[1]
	}
	return e
}

func (e *element) with(children ...*element) *element {
	e.children = append(e.children, children...)
	return e
}

// standardActions is what the numbered images mean where there is no XML.
func standardActions() []*action {
	// numbered takes an image's number, its ticks and its speed for each pose. It goes left, or up.
	numbered := func(anchor image.Point, up bool, list ...int) variant {
		var v variant
		for p := range slices.Chunk(list, 3) {
			velocity := routine.Vec{X: -float64(p[2])}
			if up {
				velocity = routine.Vec{Y: velocity.X}
			}
			v.poses = append(v.poses, pose{image: fmt.Sprintf("shime%d.png", p[0]), anchor: &anchor, standard: true, velocity: velocity, ticks: p[1]})
		}
		return v
	}
	feet, seat, hands, tug := image.Pt(64, 128), image.Pt(64, 112), image.Pt(64, 48), image.Pt(96, 128)
	upright := func(list ...int) variant { return numbered(feet, false, list...) }
	named := func(name, does, border string, variants ...variant) *action {
		a := newAction(node("action", "name", name, "type", does, "bordertype", border))
		a.variants = variants
		return a
	}
	breeding := func(name, x, y, born string, v variant) *action {
		a := newAction(node("action", "name", name, "class", "breed", "bornx", x, "borny", y, "bornbehavior", born))
		a.variants = []variant{v}
		return a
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
		breeding("PullUpShimeji1", "-32", "0", "PullUp", numbered(tug, false, 38, 4, 0, 39, 40, 0, 40, 40, 0, 41, 40, 0)),
		breeding("Divide1", "-16", "0", "Divided", upright(42, 5, 0, 43, 2, 0, 44, 2, 0, 45, 5, 0, 46, 20, 0)),
	}
}

// standardBehaviors is the life of a Shimeji that has no file of behaviours:
// the usual things about as often as usual, with left and right as one. It
// gives the behaviours, and the actions that they run.
func standardBehaviors() (*element, []*action) {
	const (
		onWall    = "facing_right ? on.right || on.window.left : on.left || on.window.right"
		onSide    = "facing_right ? on.right : on.left"
		onCeiling = "on.ceiling || on.window.bottom"
		low       = "area.bottom - y < area.height / 4"
		across    = "on.window.top || on.window.bottom ? window.left + 64 + random() * (window.width - 128) : area.left + 64 + random() * (area.width - 128)"
		nearEnd   = "random() < 0.5 ? (on.floor ? area.left : window.left) + 100 + random() * 300 : (on.floor ? area.right : window.right) - 100 - random() * 300"
		toSide    = "random() < 0.5 ? area.left : area.right"
	)
	list := node("behaviorlist")
	var actions []*action
	add := func(name string, frequency int, condition string, steps ...*element) *element {
		actions = append(actions, newAction(node("action", "name", name, "type", "sequence").with(steps...)))
		hidden := slices.Contains(strings.Fields("StandUp FallFromWall FallFromCeiling PullUp Divided"), name)
		b := node("behavior", "name", name, "frequency", strconv.Itoa(frequency), "condition", condition, "hidden", strconv.FormatBool(hidden))
		list.with(b)
		return b
	}
	do := func(name string, pairs ...string) *element {
		return node("actionreference", append(pairs, "name", name)...)
	}
	hold := func(name string, least, spread int) *element {
		return do(name, "duration", fmt.Sprintf("%d + random() * %d", least, spread))
	}
	turn := func(pairs ...string) *element { return node("action", append(pairs, "class", "look")...) }
	offset := func(x, y string) *element { return node("action", "class", "offset", "x", x, "y", y) }
	then := func(b *element, add bool, names ...string) {
		next := node("nextbehaviorlist", "add", strconv.FormatBool(add))
		for _, name := range names {
			next.with(node("behaviorreference", "name", name, "frequency", "100"))
		}
		b.with(next)
	}
	landing := node("action", "type", "select").with(
		node("action", "type", "sequence", "condition", standingOn).with(do("Bouncing"), hold("Stand", 100, 100)),
		do("GrabWall", "duration", "100"))
	leap := func(vx, vy string) *element { return do("Falling", "initialvx", vx, "initialvy", vy) }

	add("Fall", 0, "", do("Falling"), landing)
	add("Thrown", 0, "", leap("cursor.dx", "cursor.dy"), landing)
	then(add("ChaseMouse", 0, "", do("Dash", "targetx", "#{cursor.x}"), do("Tripping", "condition", "random() < 0.1"),
		turn("lookright", "x < cursor.x"), hold("SitAndLookUp", 200, 200)), false, "SitDown", "SitAndSpinHead")
	add("StandUp", 200, standingOn, hold("Stand", 500, 1000))
	then(add("SitDown", 200, standingOn, hold("Sit", 500, 1000)), true, "SitWhileDanglingLegs", "LieDown", "SitAndSpinHead")
	add("SitAndSpinHead", 0, "", do("SitAndSpinHeadAction"), hold("Sit", 100, 100))
	add("SitWhileDanglingLegs", 0, "", hold("SitWithLegsUp", 10, 0), hold("SitWithLegsDown", 100, 100),
		hold("SitAndDangleLegs", 500, 100), hold("SitWithLegsDown", 100, 100), hold("SitWithLegsUp", 10, 0))
	then(add("LieDown", 0, "", hold("Sprawl", 500, 1000)), false, "SitDown", "CrawlAlong")
	add("WalkAlong", 100, standingOn, do("Walk", "targetx", across))
	add("RunAlong", 100, standingOn, do("Run", "targetx", across))
	then(add("CrawlAlong", 10, standingOn, do("Creep", "targetx", across)), false, "LieDown")
	for _, gait := range []string{"Walk", "Run"} {
		add(gait+"AndSitDown", 200, standingOn, do(gait, "targetx", nearEnd), hold("Stand", 20, 20),
			turn("lookright", "x < area.left + area.width / 2"), hold("Stand", 20, 20), hold("Sit", 500, 1000))
		add(gait+"ToWall", 200, "on.floor", do(gait, "targetx", toSide), do("ClimbWall", "targety", "area.bottom - 64"))
	}
	add("JumpToWall", 50, low+" && !on.left && !on.right && min(x - area.left, area.right - x) < 400",
		do("Jumping", "targetx", "x - area.left < 400 ? area.left : area.right", "targety", "area.bottom - random() * area.height / 4"),
		hold("GrabWall", 100, 100))
	add("HoldOntoWall", 100, onWall, hold("GrabWall", 500, 1000))
	add("FallFromWall", 50, "("+onWall+") && !on.floor", offset("facing_right ? -1 : 1", "0"), do("Stand"))
	add("ClimbHalfwayAlongWall", 100, onSide, do("ClimbWall", "targety", "area.top + 64 + random() * (area.height - 128)"))
	add("ClimbAlongWall", 100, onSide, do("ClimbWall", "targety", "area.top"), turn(),
		do("ClimbCeiling", "targetx", "x + (facing_right ? 1 : -1) * (64 + random() * 100)"))
	add("HoldOntoCeiling", 100, onCeiling, hold("GrabCeiling", 500, 1000))
	add("ClimbAlongCeiling", 100, onCeiling, do("ClimbCeiling", "targetx", across))
	add("FallFromCeiling", 50, onCeiling, offset("0", "1"), do("Stand"))
	add("JumpToWindowBottom", 50, "on.floor && x >= window.left && x < window.right",
		do("Jumping", "targetx", "(3 * x + window.left + random() * window.width) / 4", "targety", "window.bottom"), hold("GrabCeiling", 100, 100))
	add("JumpToWindowSide", 50, "window.visible && (x < window.left || x > window.right) && abs(window.bottom - y) < window.height / 4",
		do("Jumping", "targetx", "x < window.left ? window.left : window.right", "targety", "window.bottom - random() * window.height / 4"),
		hold("GrabWall", 100, 100))
	add("ClimbWindow", 200, "facing_right ? on.window.left : on.window.right", do("ClimbWall", "targety", "window.top + 64"),
		offset("0", "-64"), hold("Sit", 5, 0), hold("Stand", 10, 10), do("Walk", "targetx", "x + (facing_right ? 1 : -1) * (32 + random() * 68)"))
	add("JumpFromWindow", 400, "on.window.top", do("Walk", "targetx", "random() < 0.5 ? window.left + 25 : window.right - 25"),
		hold("Stand", 50, 50), leap("(x < window.left + window.width / 2 ? -1 : 1) * (15 + random() * 5)", "-20 - random() * 5"), do("Bouncing"))
	add("PullUpShimeji", 50, "on.floor && count < 50", do("PullUpShimeji1"), leap("facing_right ? -20 : 20", "-10"), do("Bouncing"), hold("Sprawl", 40, 0))
	add("PullUp", 0, "", leap("facing_right ? 10 : -10", "-40"), do("Bouncing"))
	add("SplitIntoTwo", 50, "("+standingOn+") && count < 50", do("Divide1"), turn(), do("Divided"))
	add("Divided", 0, "", leap("facing_right ? 10 : -10", "-5"), do("Bouncing"))
	return list, actions
}
