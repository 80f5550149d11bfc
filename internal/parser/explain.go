package parser

import (
	"errors"

	"tosa-opt/internal/support/diag"
)

func (p *parser) Explain(message string, read func()) {
	defer func() {
		if failure := errorOf(recover()); failure != nil {
			panic(bailout{errors.Join(failure, diag.Errorf(p.Pos(), "%s", message))})
		}
	}()
	read()
}
