package font

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The table stays text, searched in place, so that it costs no memory and no
// time until something is drawn.
//
//go:embed glyphs.txt
var glyphTable string

// Heights in the table's units.
const (
	xHeight   = 9
	capHeight = 12
)

type point struct{ x, y float64 }

type node struct {
	point
	pull bool // a quadratic curve's control point
}

// outline is a glyph's strokes in the table's units, y upward.
type outline [][]node

func definition(r rune) (text string, ok bool) {
	key := "\n" + string(r) + " "
	if isMark(r) {
		key = fmt.Sprintf("\n%U ", r)
	}
	_, rest, ok := strings.Cut(glyphTable, key)
	text, _, _ = strings.Cut(rest, "\n")
	return text, ok
}

func isMark(r rune) bool { return unicode.Is(unicode.Mn, r) }

func parseOutline(text string) (outline, error) {
	if text[0] == '=' || text[0] == '-' {
		return borrowOutline(text)
	}
	var strokes outline
	for stroke := range strings.SplitSeq(text, "|") {
		var nodes []node
		for field := range strings.FieldsSeq(stroke) {
			field, pull := strings.CutPrefix(field, "~")
			first, second, _ := strings.Cut(field, ",")
			x, errX := strconv.ParseFloat(first, 64)
			y, errY := strconv.ParseFloat(second, 64)
			if errX != nil || errY != nil {
				return nil, fmt.Errorf("bad point %q", field)
			}
			nodes = append(nodes, node{point{x, y}, pull})
		}
		if len(nodes) == 0 || nodes[0].pull || nodes[len(nodes)-1].pull {
			return nil, fmt.Errorf("stroke %q must start and end on a point", stroke)
		}
		strokes = append(strokes, nodes)
	}
	return strokes, nil
}

func borrowOutline(reference string) (outline, error) {
	r, _ := utf8.DecodeRuneInString(reference[1:])
	text, ok := definition(r)
	if !ok {
		return nil, fmt.Errorf("no glyph for %q", r)
	}
	strokes, err := parseOutline(text)
	if reference[0] == '-' {
		const narrowing = 0.85
		for _, nodes := range strokes {
			for i := range nodes {
				nodes[i].x *= narrowing
				nodes[i].y = nodes[i].y * xHeight / capHeight
			}
		}
	}
	return strokes, err
}

func (o outline) width() (width float64) {
	for _, nodes := range o {
		for _, n := range nodes {
			width = max(width, n.x)
		}
	}
	return width
}

// hasMiddleStem reports a straight stroke down the middle, as in T and m.
func (o outline) hasMiddleStem() bool {
	middle := o.width() / 2
	for _, nodes := range o {
		for i, n := range nodes[1:] {
			if before := nodes[i]; !n.pull && !before.pull && n.x == middle && before.x == middle {
				return true
			}
		}
	}
	return false
}

// flatten turns a stroke into a polyline. As in TrueType, the curve passes
// midway between two control points in a row.
func flatten(nodes []node) []point {
	const pieces = 6
	line := []point{nodes[0].point}
	for i, n := range nodes {
		if !n.pull {
			line = append(line, n.point)
			continue
		}
		from, to := line[len(line)-1], nodes[i+1].point
		if nodes[i+1].pull {
			to = between(n.point, to, 0.5)
		}
		for piece := 1.0; piece <= pieces; piece++ {
			t := piece / pieces
			line = append(line, between(between(from, n.point, t), between(n.point, to, t), t))
		}
	}
	return line
}

func between(a, b point, t float64) point { return point{a.x + (b.x-a.x)*t, a.y + (b.y-a.y)*t} }
