package filecheck

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"
)

// numberFormat says how a number is spelled. The zero value says nothing, as for a literal.
type numberFormat struct {
	verb      string // u, d, x or X
	prefix    string
	precision int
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
	return variable{text, number}
}

func (f numberFormat) spell(number *big.Int) (string, error) {
	if number.Sign() < 0 && f.verb != "d" {
		return "", fmt.Errorf("the value %s is negative, and its format has no sign", number)
	}
	return f.prefix + fmt.Sprintf("%.*"+strings.Replace(f.verb, "u", "d", 1), max(f.precision, 1), number), nil
}
