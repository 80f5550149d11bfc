package filecheck

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar of what stands in [[#...]].
type (
	blockNode struct {
		Format string   `parser:"(@Format ',')?"`
		Name   string   `parser:"(@Name ':')?"`
		Value  *sumNode `parser:"('=='? @@)?"`
	}
	sumNode struct {
		First *operandNode `parser:"@@"`
		Terms []*termNode  `parser:"@@*"`
	}
	// The sign of a number is a part of its token, so N-1 is read as N plus -1.
	termNode struct {
		Sign    string       `parser:"  @('+' | '-')"`
		Operand *operandNode `parser:"  @@"`
		Signed  string       `parser:"| @Negative"`
	}
	operandNode struct {
		Number string     `parser:"  @(Number | Negative)"`
		Group  *sumNode   `parser:"| '(' @@ ')'"`
		Name   string     `parser:"| @Name"`
		Args   []*sumNode `parser:"  ('(' @@ ',' @@ ')')?"`
	}
)

var numberGrammar = sync.OnceValue(func() *participle.Parser[blockNode] {
	const number = `(0[xX][[:xdigit:]]+|0[bB][01]+|0o[0-7]+|\d+)`
	return participle.MustBuild[blockNode](participle.UseLookahead(2),
		participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
			{Name: "Format", Pattern: `%#?(\.\d{1,4})?[udxX]?`},
			{Name: "Name", Pattern: `[$@]?[A-Za-z_]\w*`},
			{Name: "Number", Pattern: number},
			{Name: "Negative", Pattern: "-" + number},
			{Name: "Punct", Pattern: `==|[-+(),:]`},
			{Name: "space", Pattern: `[ \t]+`},
		})))
})

var lineSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^@LINE(?:([-+])(-?\d+))?$`) })

// expression computes a number from the variables.
type expression func(variables) (*big.Int, error)

func constant(number *big.Int) expression {
	return func(variables) (*big.Int, error) { return number, nil }
}

// numberBlock matches the value of an expression or, without one, any number of its format.
type numberBlock struct {
	format numberFormat
	value  expression
}

// parseLineBlock reads the older spelling of a line number, which has no #.
func parseLineBlock(text string, line int) (*numberBlock, error) {
	match := lineSyntax().FindStringSubmatch(text)
	if match == nil || line == 0 {
		return nil, fmt.Errorf("expected @LINE, @LINE+n or @LINE-n in a check line, without spaces; got '%s'", text)
	}
	offset, _ := new(big.Int).SetString(cmp.Or(match[2], "0"), 10)
	value, err := call(match[1], big.NewInt(int64(line)), offset)
	return &numberBlock{numberFormat{verb: "u"}, constant(value)}, err
}

func parseNumberBlock(text string, line int, declared *declarations) (block *numberBlock, defines string, err error) {
	const deepest = 100
	if strings.Count(text, "(") > deepest {
		return nil, "", errors.New("numeric expression is nested too deeply")
	}
	node, err := numberGrammar().ParseString("", text)
	if err != nil {
		return nil, "", fmt.Errorf("invalid numeric expression '%s'", text)
	}
	given := numberFormat{verb: strings.TrimLeft(node.Format, "%#.0123456789")}
	given.precision, _ = strconv.Atoi(strings.Trim(node.Format, "%#.udxX")) // none is 0
	if strings.Contains(node.Format, "#") {
		given.prefix = "0x"
		if given.base() != 16 {
			return nil, "", errors.New("alternate form only supported for hex values")
		}
	}
	b := &binder{declared: declared, line: line, explicit: given.verb != ""}
	block = &numberBlock{format: given}
	if node.Value != nil {
		block.value = b.sum(node.Value)
	}
	if !b.explicit {
		block.format = cmp.Or(b.implied, numberFormat{verb: "u", precision: given.precision})
	}
	if b.err == nil && node.Name != "" {
		b.err = declared.number(node.Name, block.format, line)
	}
	return block, node.Name, b.err
}

// binder turns a syntax tree into an expression, and finds the format that its variables imply.
type binder struct {
	declared *declarations
	line     int
	explicit bool
	implied  numberFormat
	err      error
}

func (b *binder) failf(format, name string) { b.err = cmp.Or(b.err, fmt.Errorf(format, name)) }

func (b *binder) imply(name string, format numberFormat) {
	b.implied = cmp.Or(b.implied, format)
	if b.implied != format && !b.explicit {
		b.failf("implicit format conflict at '%s': give the expression a format", name)
	}
}

func (b *binder) sum(node *sumNode) expression {
	total := b.operand(node.First)
	for _, term := range node.Terms {
		total = b.call(term.Sign, total, b.operand(cmp.Or(term.Operand, &operandNode{Number: term.Signed})))
	}
	return total
}

func (b *binder) operand(node *operandNode) expression {
	switch {
	case node.Number != "":
		number, ok := new(big.Int).SetString(node.Number, 0)
		if !ok {
			b.failf("invalid number %s", node.Number)
		}
		return constant(number)
	case node.Group != nil:
		return b.sum(node.Group)
	case node.Args != nil:
		return b.call(node.Name, b.sum(node.Args[0]), b.sum(node.Args[1]))
	case node.Name[0] == '@':
		if node.Name != "@LINE" || b.line == 0 {
			b.failf("invalid pseudo numeric variable '%s'", node.Name)
		}
		b.imply(node.Name, numberFormat{verb: "u"})
		return constant(big.NewInt(int64(b.line)))
	default:
		return b.variable(node.Name)
	}
}

func (b *binder) variable(name string) expression {
	first := b.declared.useNumber(name)
	if first.line == b.line && b.line > 0 {
		b.failf("numeric variable '%s' defined earlier in the same CHECK directive", name)
	}
	b.imply(name, first.format)
	return func(known variables) (*big.Int, error) {
		if known[name].number == nil {
			return nil, fmt.Errorf("undefined variable: %s", name)
		}
		return known[name].number, nil
	}
}

func (b *binder) call(function string, left, right expression) expression {
	if _, err := call(function, big.NewInt(1), big.NewInt(1)); err != nil {
		b.err = cmp.Or(b.err, err)
	}
	return func(known variables) (*big.Int, error) {
		x, errLeft := left(known)
		y, errRight := right(known)
		if err := cmp.Or(errLeft, errRight); err != nil {
			return nil, err
		}
		return call(function, x, y)
	}
}

func call(function string, a, b *big.Int) (*big.Int, error) {
	switch function {
	case "", "+", "add":
		return new(big.Int).Add(a, b), nil
	case "-", "sub":
		return new(big.Int).Sub(a, b), nil
	case "mul":
		return new(big.Int).Mul(a, b), nil
	case "div":
		if b.Sign() == 0 {
			return nil, errors.New("div by zero")
		}
		return new(big.Int).Quo(a, b), nil
	case "min", "max":
		if (a.Cmp(b) < 0) == (function == "min") {
			return a, nil
		}
		return b, nil
	default:
		return nil, fmt.Errorf("call to undefined function '%s'", function)
	}
}
