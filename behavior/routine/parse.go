package routine

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// The limits of an expression, as docs/routines.md states them.
const (
	maxExprBytes = 2048
	maxExprNodes = 256
)

// An operator with a higher precedence binds more tightly.
const (
	anyPrecedence = iota
	orPrecedence
	andPrecedence
	comparePrecedence
	sumPrecedence
	notPrecedence
	productPrecedence
	signPrecedence
)

type operator struct {
	text       string
	precedence int
	op         op
}

var operators = [...]operator{
	{"||", orPrecedence, opOr}, {"or", orPrecedence, opOr}, {"&&", andPrecedence, opAnd}, {"and", andPrecedence, opAnd},
	{"==", comparePrecedence, opEqual}, {"!=", comparePrecedence, opUnequal}, {"<", comparePrecedence, opLess},
	{"<=", comparePrecedence, opAtMost}, {">", comparePrecedence, opGreater}, {">=", comparePrecedence, opAtLeast},
	{"+", sumPrecedence, opAdd}, {"-", sumPrecedence, opSubtract},
	{"*", productPrecedence, opMultiply}, {"/", productPrecedence, opDivide}, {"%", productPrecedence, opRemainder},
}

// operatorOf gives the operator that stands between two values, or one with precedence -1.
func operatorOf(token string) operator {
	if i := slices.IndexFunc(operators[:], func(o operator) bool { return o.text == token }); i >= 0 {
		return operators[i]
	}
	return operator{precedence: -1}
}

// orders is true of the comparisons that make a chain: a < b < c means a < b and b < c.
func (o operator) orders() bool {
	return o.precedence == comparePrecedence && o.op != opEqual && o.op != opUnequal
}

type function struct {
	name string
	args int
	op   op
}

var functions = [...]function{
	{"random", 0, opRandom}, {"once", 1, opOnce}, {"abs", 1, opAbs}, {"sign", 1, opSign}, {"floor", 1, opFloor},
	{"ceil", 1, opCeil}, {"round", 1, opRound}, {"sqrt", 1, opSqrt}, {"sin", 1, opSin}, {"cos", 1, opCos},
	{"min", 2, opMin}, {"max", 2, opMax},
}

// Parse compiles an expression. The language has only numbers, so there are no loops and nothing else can be reached.
func Parse(source string) (*Expr, error) {
	if len(source) > maxExprBytes {
		return nil, fmt.Errorf("longer than the limit of %d characters", maxExprBytes)
	}
	p := parser{text: strings.ToLower(source)}
	p.next()
	p.expression(anyPrecedence)
	p.expect("")
	if p.err != nil {
		return nil, p.err
	}
	return &Expr{source: source, nodes: slices.Clone(p.nodes)}, nil
}

// Number is the expression that always gives n.
func Number(n float64) *Expr {
	return &Expr{source: strconv.FormatFloat(n, 'f', -1, 64), nodes: []node{{value: max(min(n, largest), -largest)}}}
}

// parser appends the nodes of an expression, each after its arguments. Its methods give the place of the last one.
type parser struct {
	token string // empty at the end, and after an error
	text  string // what follows the token
	nodes []node
	err   error
}

// expression reads as far as the operators have at least that precedence.
func (p *parser) expression(precedence int) uint8 {
	left := p.operand()
	for o := operatorOf(p.token); o.precedence >= precedence; o = operatorOf(p.token) {
		left = p.operation(left, o)
	}
	if precedence == anyPrecedence && p.accept("?") {
		then := p.expression(anyPrecedence)
		p.expect(":")
		return p.apply(opIf, left, then, p.expression(anyPrecedence))
	}
	return left
}

// operation reads an operator and what is to its right, or a whole chain of comparisons.
func (p *parser) operation(left uint8, o operator) uint8 {
	right := p.text
	p.next()
	result := p.apply(o.op, left, p.expression(o.precedence+1))
	for o.orders() && operatorOf(p.token).orders() {
		// The middle value is read again. If it were shared, nesting would double the work at each level.
		p.text = right
		p.next()
		left = p.expression(o.precedence + 1)
		o, right = operatorOf(p.token), p.text
		p.next()
		result = p.apply(opAnd, result, p.apply(o.op, left, p.expression(comparePrecedence+1)))
	}
	return result
}

func (p *parser) operand() uint8 {
	token := p.token
	switch {
	case p.accept("("):
		defer p.expect(")")
		return p.expression(anyPrecedence)
	case p.accept("+"):
		return p.expression(signPrecedence)
	case p.accept("-"):
		return p.apply(opNegate, p.expression(signPrecedence))
	case p.accept("!"), p.accept("not"):
		return p.apply(opNot, p.expression(notPrecedence))
	case p.accept("true"), p.accept("false"):
		return p.add(node{value: truth(token == "true")})
	case token == "" || !isWordRune([]rune(token)[0]) || isKeyword(token):
		return p.unexpected()
	}
	p.next()
	switch variable := slices.Index(variableNames[:], token); {
	case startsNumber(token):
		return p.number(token)
	case p.accept("("):
		return p.call(token)
	case variable >= 0:
		return p.apply(opVariable, uint8(variable))
	}
	return p.fail(fmt.Errorf("unknown name %s", token))
}

func (p *parser) number(token string) uint8 {
	digits := strings.ReplaceAll(token, "_", "")
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		var whole int64
		whole, err = strconv.ParseInt(digits, 0, 64) // such as 0xff
		value = float64(whole)
	}
	if err != nil {
		return p.fail(fmt.Errorf("%s is not a number", token))
	}
	return p.add(node{value: min(value, largest)})
}

func (p *parser) call(name string) uint8 {
	i := slices.IndexFunc(functions[:], func(f function) bool { return f.name == name })
	if i < 0 {
		return p.fail(fmt.Errorf("there is no function %s", name))
	}
	var args []uint8
	for more := true; more && p.token != ")"; more = p.accept(",") {
		args = append(args, p.expression(anyPrecedence))
	}
	p.expect(")")
	if len(args) != functions[i].args {
		return p.fail(fmt.Errorf("there is no %s that takes %d values", name, len(args)))
	}
	return p.apply(functions[i].op, args...)
}

func (p *parser) apply(op op, args ...uint8) uint8 {
	n := node{op: op}
	copy(n.args[:], args)
	return p.add(n)
}

func (p *parser) add(n node) uint8 {
	if len(p.nodes) == maxExprNodes {
		return p.fail(fmt.Errorf("more than the limit of %d terms", maxExprNodes))
	}
	p.nodes = append(p.nodes, n)
	return uint8(len(p.nodes) - 1)
}

func (p *parser) accept(token string) bool {
	found := p.token == token
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.unexpected()
	}
}

func (p *parser) unexpected() uint8 {
	if p.token == "" {
		return p.fail(errors.New("unexpected end of the expression"))
	}
	return p.fail(fmt.Errorf("unexpected %q", p.token))
}

// fail keeps the first error, and ends the text so that every loop ends.
func (p *parser) fail(err error) uint8 {
	if p.err == nil {
		p.err = err
	}
	p.token, p.text = "", ""
	return 0
}

// next moves on by one token. It skips comments, which the scripts of a Shimeji may have.
func (p *parser) next() {
	text := strings.TrimSpace(p.text)
	for {
		if comment, found := strings.CutPrefix(text, "//"); found {
			_, text, _ = strings.Cut(comment, "\n")
		} else if comment, found := strings.CutPrefix(text, "/*"); found && strings.Contains(comment, "*/") {
			_, text, _ = strings.Cut(comment, "*/")
		} else {
			break
		}
		text = strings.TrimSpace(text)
	}
	length := tokenLength(text)
	p.token, p.text = text[:length], text[length:]
}

// tokenLength measures the name, number or operator at the start of a text. Any other character is a token of its own.
func tokenLength(text string) int {
	for i, r := range text {
		exponentSign := (r == '+' || r == '-') && i > 0 && text[i-1] == 'e' && startsNumber(text) && !strings.HasPrefix(text, "0x")
		switch {
		case i > 0 && r == '.' && isKeyword(text[:i]): // as in "x or.5"
			return i
		case isWordRune(r) || exponentSign:
		case i > 0:
			return i
		case len(text) >= 2 && operatorOf(text[:2]).precedence >= 0:
			return 2
		default:
			return len(string(r))
		}
	}
	return len(text)
}

func isWordRune(r rune) bool {
	return r == '.' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func startsNumber(token string) bool { return strings.ContainsAny(token[:1], ".0123456789") }

func isKeyword(word string) bool { return word == "and" || word == "or" || word == "not" }
