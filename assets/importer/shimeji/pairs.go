package shimeji

import (
	"strings"

	"mochi/assets/internal/manifest"
	"mochi/behavior/routine"
)

// together holds while two share an anchor. It allows for bodies of two widths, which stop short of a wall by as much.
const together = "partner.known and abs(partner.x - x) < 24 and abs(partner.y - y) < 24"

// forTwo compiles ScanMove, ScanJump, ScanInteract and Interact, as Shimeji-Desktop (July 2026) runs them.
// The step that it is given has the action's Duration and Condition.
func (c *compiler) forTwo(whole routine.Step, a *action, r *reading) (routine.Step, error) {
	parse := func(source string) *routine.Expr {
		e, _ := routine.Parse(source)
		return e
	}
	seek := routine.Step{Kind: routine.Seek, Theirs: manifest.RoutineName(r.scope["affordance"])}
	meet := routine.Step{
		Kind: routine.Meet, If: parse(together), Face: strings.EqualFold(r.scope["targetlook"], "true"),
		Routine: manifest.RoutineName(r.scope["behavior"]), Theirs: manifest.RoutineName(r.scope["targetbehavior"]),
	}
	var act routine.Step
	does := strings.TrimPrefix(a.does(), "scan")
	r.scope["targetx"] = "0" // or a move would be read as a pose
	err := c.shown(&act, a, does, r)
	whole.Kind = routine.Sequence
	switch {
	case a.does() == "interact":
		act.While, meet.Theirs = meet.If, ""
		whole.Steps = []routine.Step{act}
	case seek.Theirs == "":
		return whole, errNoAffordance
	case does == "interact":
		meet.If = nil
		whole.Steps = []routine.Step{seek, {Kind: routine.Turn, Right: parse("partner.x > x")}, act}
	default:
		act.X, act.Y, act.Follow = parse("partner.x"), parse("partner.y"), true
		seek.SameEdge = act.On != routine.Air
		whole.Steps = []routine.Step{seek, act}
	}
	if meet.Routine != "" || meet.Theirs != "" {
		whole.Steps = append(whole.Steps, meet)
	}
	return whole, err
}
