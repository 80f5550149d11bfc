package driver

import (
	"strings"
	"testing"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

// The custom form of this operation loses its attributes.
var _ = ir.Define(ir.OpDef{Name: "lossy.op", Syntax: syntax.Form("`here`")})

func TestRoundTripNoticesLoss(t *testing.T) {
	verify := func(text string) error { return Input{}.verifyRoundTrips((&diag.Source{Text: text}).Whole()) }
	if err := verify(`"lossy.op"() : () -> ()`); err != nil {
		t.Error(err)
	}
	faults := diag.List(verify(`"lossy.op"() {weight = 1} : () -> ()`))
	if len(faults) != 1 || !strings.Contains(faults[0].Message, "custom form") || !strings.Contains(faults[0].Notes[0].Message, "weight = 1") {
		t.Errorf("got %v", faults)
	}
}
