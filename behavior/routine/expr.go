package routine

import (
	"math"
	"slices"

	"mochi/behavior/terrain"
)

// Expr is a compiled expression. Every value is a number, and 0 is false.
type Expr struct {
	source string
	nodes  []node // the root is the last
}

type node struct {
	op    op
	args  [3]uint8 // places in nodes; for opVariable the first is the variable
	value float64
}

type op uint8

const (
	opNumber op = iota
	opVariable
	opRandom
	opOnce
	opIf
	opAnd
	opOr
	opNot
	opNegate
	opAbs
	opSign
	opFloor
	opCeil
	opRound
	opSqrt
	opSin
	opCos
	opAdd // this and the rest take two arguments
	opSubtract
	opMultiply
	opDivide
	opRemainder
	opLess
	opAtMost
	opGreater
	opAtLeast
	opEqual
	opUnequal
	opMin
	opMax
)

// largest bounds every value, so that none is ever infinite or not a number.
const largest = 1e15

// String gives the expression as it was written.
func (e *Expr) String() string { return e.source }

func (e *Expr) usesPointer() bool { return e.reads(pointerX, pointerY) }

func (e *Expr) reads(first, last variable) bool {
	return e != nil && slices.ContainsFunc(e.nodes, func(n node) bool {
		return n.op == opVariable && variable(n.args[0]) >= first && variable(n.args[0]) <= last
	})
}

// memo keeps the values of once() for one run of a step. More than fit are worked out anew.
type memo struct {
	nodes  [8]*node
	values [8]float64
}

// number evaluates e, or gives absent for an expression that was left out.
func (r *Runner) number(e *Expr, m *memo, absent float64) float64 {
	if e == nil {
		return absent
	}
	return r.eval(e.nodes, uint8(len(e.nodes)-1), m)
}

func (r *Runner) holds(e *Expr, m *memo) bool { return r.number(e, m, 1) != 0 }

func (r *Runner) eval(nodes []node, at uint8, m *memo) float64 {
	r.cost++
	n := &nodes[at]
	arg := func(i int) float64 { return r.eval(nodes, n.args[i], m) }
	switch n.op {
	case opNumber:
		return n.value
	case opVariable:
		return r.read(variable(n.args[0]))
	case opRandom:
		return r.clock.Float64()
	case opOnce:
		if i := slices.Index(m.nodes[:], n); i >= 0 {
			return m.values[i]
		}
		value := arg(0)
		if i := slices.Index(m.nodes[:], nil); i >= 0 {
			m.nodes[i], m.values[i] = n, value
		}
		return value
	case opIf:
		if arg(0) != 0 {
			return arg(1)
		}
		return arg(2)
	case opAnd:
		return truth(arg(0) != 0 && arg(1) != 0)
	case opOr:
		return truth(arg(0) != 0 || arg(1) != 0)
	}
	if n.op < opAdd {
		return unary(n.op, arg(0))
	}
	return terrain.Clamp(binary(n.op, arg(0), arg(1)), -largest, largest)
}

func unary(op op, a float64) float64 {
	switch op {
	case opNot:
		return truth(a == 0)
	case opNegate:
		return -a
	case opAbs:
		return math.Abs(a)
	case opSign:
		return truth(a > 0) - truth(a < 0)
	case opFloor:
		return math.Floor(a)
	case opCeil:
		return math.Ceil(a)
	case opRound:
		return math.Round(a)
	case opSqrt:
		return math.Sqrt(max(a, 0))
	case opSin:
		return math.Sin(a)
	}
	return math.Cos(a)
}

func binary(op op, a, b float64) float64 {
	switch op {
	case opAdd:
		return a + b
	case opSubtract:
		return a - b
	case opMultiply:
		return a * b
	case opDivide, opRemainder:
		if b == 0 { // such as the width of a window that is not there
			return 0
		} else if op == opDivide {
			return a / b
		}
		return math.Mod(a, b)
	case opLess:
		return truth(a < b)
	case opAtMost:
		return truth(a <= b)
	case opGreater:
		return truth(a > b)
	case opAtLeast:
		return truth(a >= b)
	case opEqual:
		return truth(near(a, b))
	case opUnequal:
		return truth(!near(a, b))
	case opMin:
		return min(a, b)
	}
	return max(a, b)
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// slack allows for the rounding between units and pixels.
const slack = 0.001

func near(a, b float64) bool { return math.Abs(a-b) < slack }

func within(n, low, high float64) bool { return n > low-slack && n < high+slack }
