package filecheck

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"strings"

	"tosa-opt/internal/harness/filecheck/posix"
)

// declarations is what the lines read so far have said of each variable.
// A name keeps its sort, and a number its format.
type declarations struct {
	texts   map[string]bool
	numbers map[string]numberDeclaration
}

// numberDeclaration is the first mention of a numeric variable. Only a definition in the file has a line.
type numberDeclaration struct {
	format numberFormat
	line   int
}

func newDeclarations() *declarations {
	return &declarations{map[string]bool{}, map[string]numberDeclaration{}}
}

func (d *declarations) text(name string) error {
	if _, taken := d.numbers[name]; taken {
		return fmt.Errorf("numeric variable with name '%s' already exists", name)
	}
	d.texts[name] = true
	return nil
}

func (d *declarations) number(name string, format numberFormat, line int) error {
	switch first, known := d.numbers[name]; {
	case !isName(name):
		return fmt.Errorf("the pseudo variable '%s' cannot be defined", name)
	case d.texts[name]:
		return fmt.Errorf("string variable with name '%s' already exists", name)
	case !known:
		d.numbers[name] = numberDeclaration{format, line}
	case first.format != format:
		return fmt.Errorf("format different from previous definition of '%s'", name)
	}
	return nil
}

// useNumber declares a new name as a decimal number. Whether it has a value shows only when the use is matched.
func (d *declarations) useNumber(name string) numberDeclaration {
	if _, known := d.numbers[name]; !known {
		d.numbers[name] = numberDeclaration{format: numberFormat{verb: "u"}}
	}
	return d.numbers[name]
}

// variable is what a definition matched.
type variable struct {
	text   string
	number *big.Int // nil for a string variable
}

type variables map[string]variable

// define sets the variables of -D flags.
func (known variables) define(definitions []string, declared *declarations) error {
	for _, definition := range definitions {
		if err := known.defineOne(definition, declared); err != nil {
			return fmt.Errorf("-D%s: %w", definition, err)
		}
	}
	return nil
}

func (known variables) defineOne(definition string, declared *declarations) error {
	name, text, ok := strings.Cut(definition, "=")
	numeric, isNumeric := strings.CutPrefix(name, "#")
	if !ok || !isNumeric && !isName(name) {
		return errors.New("expected NAME=value")
	}
	if !isNumeric {
		known[name] = variable{text: text}
		return declared.text(name)
	}
	block, name, err := parseNumberBlock(numeric+":"+text, 0, declared)
	if err != nil {
		return err
	}
	if block.value == nil {
		return errors.New("expected a numeric expression")
	}
	number, err := block.value(known)
	known[name] = variable{number: number}
	return err
}

func (known variables) forgetLocals() {
	maps.DeleteFunc(known, func(name string, _ variable) bool { return !strings.HasPrefix(name, "$") })
}

// partFor returns what a piece stands for now.
func (known variables) partFor(p *piece) (posix.Part, error) {
	part := posix.Part{Text: p.literal, Regex: p.regex, IsGroup: p.group > 0}
	switch {
	case p.number != nil && p.number.value != nil:
		number, err := p.number.value(known)
		if err != nil {
			return part, err
		}
		part.Text, err = p.number.format.spell(number)
		return part, err
	case p.use != "":
		value, defined := known[p.use]
		if !defined || value.number != nil {
			return part, fmt.Errorf("undefined variable: %s", p.use)
		}
		part.Text = value.text
	}
	return part, nil
}

// record gives the variable that a piece defines the text that it matched.
func (known variables) record(p *piece, text string) {
	if p.number == nil {
		known[p.define] = variable{text: text}
	} else {
		known[p.define] = p.number.format.parse(text)
	}
}
