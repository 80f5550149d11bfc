package filecheck

import (
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"strings"
)

// variable is what a definition matched.
type variable struct {
	text   string
	number *big.Int // nil for a string variable
	format numberFormat
}

type variables map[string]variable

// define sets the variables of -D flags.
func (known variables) define(definitions []string) error {
	for _, definition := range definitions {
		name, text, ok := strings.Cut(definition, "=")
		if numeric, isNumeric := strings.CutPrefix(name, "#"); ok && isNumeric {
			block, name, err := parseNumberBlock(numeric+":"+text, 0)
			if err == nil {
				known[name], err = block.evaluate(known)
			}
			if err != nil {
				return fmt.Errorf("-D%s: %w", definition, err)
			}
		} else if known[name] = (variable{text: text}); !ok || name == "" || nameLength(name) != len(name) {
			return fmt.Errorf("-D%s: expected NAME=value", definition)
		}
	}
	return nil
}

func (known variables) forgetLocals() {
	maps.DeleteFunc(known, func(name string, _ variable) bool { return !strings.HasPrefix(name, "$") })
}

// regexFor returns the expression that a piece stands for now.
func (known variables) regexFor(p piece) (string, error) {
	switch {
	case p.number != nil && p.number.value == nil:
		return p.number.format.regex(), nil
	case p.number != nil:
		value, err := p.number.evaluate(known)
		return value.text, err
	case p.use != "":
		value, defined := known[p.use]
		if !defined || value.number != nil {
			return "", fmt.Errorf("undefined variable: %s", p.use)
		}
		return regexp.QuoteMeta(value.text), nil
	default:
		return p.regex + regexp.QuoteMeta(p.literal), nil
	}
}

// record gives the variable that a piece defines the text that it matched.
func (known variables) record(p piece, text string) {
	switch {
	case p.define == "":
	case p.number == nil:
		known[p.define] = variable{text: text}
	case p.number.value == nil:
		known[p.define] = p.number.format.parse(text)
	default:
		known[p.define], _ = p.number.evaluate(known) // it has been evaluated to match
	}
}
