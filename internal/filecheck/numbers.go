package filecheck

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar of what stands in [[#...]].
type (
	blockNode struct {
		Format string   `parser:"(@Format ','?)?"`
		Name   string   `parser:"(@Name ':')? '=='?"`
		Value  *sumNode `parser:"@@?"`
	}
	sumNode struct {
		First *operandNode `parser:"@@"`
		Terms []*termNode  `parser:"@@*"`
	}
	termNode struct {
		Sign    string       `parser:"@('+' | '-')"`
		Operand *operandNode `parser:"@@"`
	}
	operandNode struct {
		Number string     `parser:"  @('-'? Number)"`
		Group  *sumNode   `parser:"| '(' @@ ')'"`
		Name   string     `parser:"| @Name"`
		Args   []*sumNode `parser:"  ('(' @@ ',' @@ ')')?"`
	}
)

var numberGrammar = sync.OnceValue(func() *participle.Parser[blockNode] {
	return participle.MustBuild[blockNode](participle.UseLookahead(2), participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Format", Pattern: `%#?(\.\d{1,3})?[udxX]?`},
		{Name: "Name", Pattern: `[$@]?[A-Za-z_]\w*`},
		{Name: "Number", Pattern: `0[xX][[:xdigit:]]+|\d+`},
		{Name: "Punct", Pattern: `==|[-+(),:]`},
		{Name: "space", Pattern: `\s+`},
	})))
})

// numberFormat says how a number is spelled. The zero value takes its spelling from the operands.
type numberFormat struct {
	verb      string // u, d, x or X
	prefix    string
	precision int
}

// numberBlock matches any number of a format, or the value of an expression.
type numberBlock struct {
	format numberFormat
	value  *sumNode
	line   int
}

func parseNumberBlock(text string, line int) (block *numberBlock, defines string, err error) {
	const deepest = 100
	if strings.Count(text, "(") > deepest {
		return nil, "", errors.New("numeric expression is nested too deeply")
	}
	node, err := numberGrammar().ParseString("", text)
	if err != nil {
		return nil, "", fmt.Errorf("invalid numeric expression '%s'", text)
	}
	format := numberFormat{verb: strings.TrimLeft(node.Format, "%#.0123456789")}
	format.precision, _ = strconv.Atoi(strings.Trim(node.Format, "%#.udxX")) // none is 0
	if strings.Contains(node.Format, "#") {
		format.prefix = "0x"
	}
	return &numberBlock{format, node.Value, line}, node.Name, nil
}

func (f numberFormat) regex() string {
	digits := cmp.Or(map[string]string{"x": "[0-9a-f]", "X": "[0-9A-F]"}[f.verb], "[0-9]")
	lead := f.prefix
	if f.verb == "d" {
		lead = "-?"
	}
	if f.precision == 0 {
		return lead + digits + "+"
	}
	return fmt.Sprintf("%s([1%s%s*)?%s{%d}", lead, digits[2:], digits, digits, f.precision)
}

func (f numberFormat) base() int {
	if strings.EqualFold(f.verb, "x") {
		return 16
	}
	return 10
}

// parse reads text that the regex of f has matched.
func (f numberFormat) parse(text string) variable {
	number, _ := new(big.Int).SetString(text[len(f.prefix):], f.base())
	return variable{text, number, f}
}

func (f numberFormat) spell(number *big.Int) (variable, error) {
	if number.Sign() < 0 && f.verb != "d" {
		return variable{}, fmt.Errorf("the value %s is negative, and its format has no sign", number)
	}
	verb := strings.Replace(cmp.Or(f.verb, "d"), "u", "d", 1)
	return variable{f.prefix + fmt.Sprintf("%.*"+verb, max(f.precision, 1), number), number, f}, nil
}

func (b *numberBlock) evaluate(known variables) (variable, error) {
	if b.value == nil {
		return variable{}, errors.New("expected a numeric expression")
	}
	e := evaluation{known: known, line: b.line, format: b.format}
	number := e.sum(b.value)
	if e.err != nil {
		return variable{}, e.err
	}
	return e.format.spell(number)
}

// evaluation computes an expression. After its first fault it goes on with zeros.
type evaluation struct {
	known  variables
	line   int
	format numberFormat
	err    error
}

func (e *evaluation) fail(format string, name string) *big.Int {
	e.err = cmp.Or(e.err, fmt.Errorf(format, name))
	return new(big.Int)
}

func (e *evaluation) sum(node *sumNode) *big.Int {
	total := e.operand(node.First)
	for _, term := range node.Terms {
		total = e.call(term.Sign, total, e.operand(term.Operand))
	}
	return total
}

func (e *evaluation) operand(node *operandNode) *big.Int {
	switch value := e.known[node.Name]; {
	case node.Number != "":
		if number, ok := new(big.Int).SetString(node.Number, 0); ok {
			return number
		}
		return e.fail("invalid number %s", node.Number)
	case node.Group != nil:
		return e.sum(node.Group)
	case node.Args != nil:
		return e.call(node.Name, e.sum(node.Args[0]), e.sum(node.Args[1]))
	case node.Name == "@LINE":
		return big.NewInt(int64(e.line))
	case value.number == nil:
		return e.fail("undefined variable: %s", node.Name)
	default:
		e.format = cmp.Or(e.format, value.format)
		return value.number
	}
}

func (e *evaluation) call(function string, a, b *big.Int) *big.Int {
	switch function {
	case "+", "add":
		return new(big.Int).Add(a, b)
	case "-", "sub":
		return new(big.Int).Sub(a, b)
	case "mul":
		return new(big.Int).Mul(a, b)
	case "div":
		if b.Sign() == 0 {
			return e.fail("%s by zero", function)
		}
		return new(big.Int).Quo(a, b)
	case "min", "max":
		if (a.Cmp(b) < 0) == (function == "min") {
			return a
		}
		return b
	default:
		return e.fail("call to undefined function '%s'", function)
	}
}
