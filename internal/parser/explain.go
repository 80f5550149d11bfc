package parser

import (
	"errors"

	"tosa-opt/internal/diag"
)

func (p *parser) Explain(message string, read func()) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case bailout:
			panic(bailout{errors.Join(fault.fault, diag.Errorf(p.Pos(), "%s", message))})
		default:
			panic(fault)
		}
	}()
	read()
}
