package shimeji

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"mochi/behavior/routine"
)

// scope holds the attributes of an action and the constants, any of which a script may name.
type scope map[string]string

// scriptName matches a name with the call that may belong to it.
var scriptName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[0-9.]+(?:[eE][0-9]+)?|[!=]==|[\pL_][\pL\pN_.]*(?:\s*\(\s*(?:mascot\.anchor\s*)?\))?`)
})

// scriptNames gives our name for each of Shimeji's.
var scriptNames = sync.OnceValue(func() *strings.Replacer {
	const on = ".ison(mascot.anchor)"
	return strings.NewReplacer(
		"mascot.environment.", "", "mascot.anchor.", "", "mascot.lookright", "facing_right",
		"mascot.totalcount", "count", "mascot.count", "count",
		"floor"+on, "(on.floor || on.window.top)", "ceiling"+on, "(on.ceiling || on.window.bottom)",
		"workarea.bottomborder"+on, "on.floor", "workarea.topborder"+on, "on.ceiling",
		"workarea.leftborder"+on, "on.left", "workarea.rightborder"+on, "on.right",
		"activeie.topborder"+on, "on.window.top", "activeie.bottomborder"+on, "on.window.bottom",
		"activeie.leftborder"+on, "on.window.left", "activeie.rightborder"+on, "on.window.right",
		"wall"+on, "(facing_right ? on.right || on.window.left : on.left || on.window.right)",
		"workarea.", "area.", "activeie.", "window.",
		"cursor.dx", "(pointer.dx / 25)", "cursor.dy", "(pointer.dy / 25)", "cursor.", "pointer.",
		// Nearly every pack has a Math.random that it forgot to call.
		"math.random()", "random()", "math.random", "random()", "math.pi", "3.14159265", "math.", "",
		// Packs use the clock as a die.
		"date.now()", "floor(dice * 1000000)",
		"===", "==", "!==", "!=",
	)
})

// isLive is true of a script that Shimeji evaluates on every tick, not once.
func isLive(script string) bool { return strings.HasPrefix(script, "#{") }

// translate rewrites a script, or a plain value, in the language of routines.
func (s scope) translate(script string, depth int) string {
	const deepest, longest = 3, 4096
	if isLive(script) || strings.HasPrefix(script, "${") {
		script = strings.TrimSuffix(script[2:], "}")
	}
	grown := len(script)
	return scriptName().ReplaceAllStringFunc(strings.Join(strings.Fields(script), " "), func(name string) string {
		name = english(strings.ReplaceAll(name, " ", ""))
		value, isVariable := s[name]
		switch {
		case (name == "targetx" || name == "targety") && depth == 0:
			return "target." + name[len(name)-1:]
		case name == "velocityx" || name == "velocityy":
			return "(velocity." + name[len(name)-1:] + " / 25)"
		case (name == "mascot.anchor.x" || name == "mascot.anchor.y") && strings.Contains(script, "%"):
			return "round(" + name[len(name)-1:] + ")" // at home it is whole, which a remainder counts on
		case !isVariable || depth == deepest || grown > longest || name == "x" || name == "y":
			return scriptNames().Replace(name)
		}
		inner := s.translate(value, depth+1)
		if grown += len(inner); strings.HasPrefix(value, "${") {
			return "once(" + inner + ")"
		}
		return "(" + inner + ")"
	})
}

// compile gives a script's value times a factor, or nil for no script.
func (s scope) compile(script string, factor float64) (*routine.Expr, error) {
	if script == "" {
		return nil, nil
	}
	text := s.translate(script, 0)
	if n, err := strconv.ParseFloat(text, 64); err == nil && n > -1e12 && n < 1e12 {
		// Dividing gives 0.4 for ten ticks, where multiplying would leave a long tail.
		return routine.Number(n * (factor * ticksPerSecond) / ticksPerSecond), nil
	}
	if factor < 1 {
		text = fmt.Sprintf("(%s) / %g", text, 1/factor)
	} else if factor > 1 {
		text = fmt.Sprintf("(%s) * %g", text, factor)
	}
	e, err := routine.Parse(text)
	if err != nil && strings.Contains(text, "title") {
		return nil, errors.New("that read a window's title")
	} else if err != nil {
		return nil, fmt.Errorf("with a script that cannot run here (%w)", err)
	}
	return e, nil
}
