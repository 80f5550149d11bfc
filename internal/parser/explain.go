package parser

import (
	"errors"

	"tosa-opt/internal/diag"
)

func (p *parser) Explain(message string, read func()) {
	end := len(p.text)
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case bailout:
			// A fault inside brackets leaves the scanner there, with its text cut off behind them.
			if inner := len(p.text); inner < end {
				p.text = p.source.Text[:end]
				p.advance(inner)
			}
			panic(bailout{errors.Join(fault.fault, diag.Errorf(p.Pos(), "%s", message))})
		default:
			panic(fault)
		}
	}()
	read()
}
