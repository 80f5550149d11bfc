package parser

import (
	"errors"

	"tosa-opt/internal/support/diag"
)

func (p *parser) Explain(message string, read func()) {
	defer func() {
		if fault := faultOf(recover()); fault != nil {
			panic(bailout{errors.Join(fault, diag.Errorf(p.Pos(), "%s", message))})
		}
	}()
	read()
}
