package routine

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
)

// The limits of an expression, as docs/routines.md states them.
const (
	maxExprBytes = 2048
	maxExprNodes = 256
)

// spelling is an operator or function, with its number of arguments.
type spelling struct {
	text string
	args int
	op   op
}

var spellings = [...]spelling{
	{"?", 3, opIf}, {"||", 2, opOr}, {"or", 2, opOr}, {"&&", 2, opAnd}, {"and", 2, opAnd}, {"!", 1, opNot}, {"not", 1, opNot},
	{"==", 2, opEqual}, {"!=", 2, opUnequal}, {"<", 2, opLess}, {"<=", 2, opAtMost}, {">", 2, opGreater}, {">=", 2, opAtLeast},
	{"+", 2, opAdd}, {"-", 2, opSubtract}, {"-", 1, opNegate}, {"*", 2, opMultiply}, {"/", 2, opDivide}, {"%", 2, opRemainder},
	{"random", 0, opRandom}, {"once", 1, opOnce}, {"abs", 1, opAbs}, {"sign", 1, opSign}, {"floor", 1, opFloor},
	{"ceil", 1, opCeil}, {"round", 1, opRound}, {"sqrt", 1, opSqrt}, {"sin", 1, opSin}, {"cos", 1, opCos},
	{"min", 2, opMin}, {"max", 2, opMax},
}

// Parse compiles an expression. Of the syntax of expr-lang it takes only what
// works on numbers, so there are no loops and nothing else can be reached.
func Parse(source string) (*Expr, error) {
	if len(source) > maxExprBytes {
		return nil, fmt.Errorf("longer than the limit of %d characters", maxExprBytes)
	}
	tree, err := parser.Parse(strings.ToLower(source))
	if syntax := (*file.Error)(nil); errors.As(err, &syntax) {
		return nil, errors.New(syntax.Message)
	} else if err != nil {
		return nil, err
	}
	e := &Expr{source: source}
	if err := e.compile(tree.Node); err != nil {
		return nil, err
	}
	e.nodes = slices.Clone(e.nodes)
	return e, nil
}

// Number is the expression that always gives n.
func Number(n float64) *Expr {
	return &Expr{source: strconv.FormatFloat(n, 'f', -1, 64), nodes: []node{{value: clamp(n, -largest, largest)}}}
}

// compile appends the nodes of a tree, with its root last.
func (e *Expr) compile(tree ast.Node) error {
	switch t := tree.(type) {
	case *ast.IntegerNode:
		return e.add(node{value: min(float64(t.Value), largest)})
	case *ast.FloatNode:
		return e.add(node{value: min(t.Value, largest)})
	case *ast.BoolNode:
		return e.add(node{value: truth(t.Value)})
	case *ast.IdentifierNode, *ast.MemberNode:
		i := slices.Index(variableNames[:], t.String())
		if i < 0 {
			return fmt.Errorf("unknown name %s", t)
		}
		return e.add(node{op: opVariable, args: [3]uint8{uint8(i)}})
	case *ast.UnaryNode:
		if t.Operator == "+" {
			return e.compile(t.Node)
		}
		return e.apply(t.Operator, t.Node)
	case *ast.BinaryNode:
		return e.apply(t.Operator, t.Left, t.Right)
	case *ast.ConditionalNode:
		return e.apply("?", t.Cond, t.Exp1, t.Exp2)
	case *ast.BuiltinNode:
		return e.apply(t.Name, t.Arguments...)
	case *ast.CallNode:
		return e.apply(t.Callee.String(), t.Arguments...)
	}
	return fmt.Errorf("%s is not a number", tree)
}

func (e *Expr) apply(name string, args ...ast.Node) error {
	i := slices.IndexFunc(spellings[:], func(s spelling) bool { return s.text == name && s.args == len(args) })
	if i < 0 {
		return fmt.Errorf("there is no %s that takes %d values", name, len(args))
	}
	n := node{op: spellings[i].op}
	for i, arg := range args {
		if err := e.compile(arg); err != nil {
			return err
		}
		n.args[i] = uint8(len(e.nodes) - 1)
	}
	return e.add(n)
}

func (e *Expr) add(n node) error {
	if len(e.nodes) == maxExprNodes {
		return fmt.Errorf("more than the limit of %d terms", maxExprNodes)
	}
	e.nodes = append(e.nodes, n)
	return nil
}
