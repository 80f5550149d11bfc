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
	verify := func(text string) error {
		part := (&diag.Source{Text: text}).Whole()
		unit, err := Input{}.Read(part)
		if err != nil {
			t.Fatal(err)
		}
		return Input{}.verifyRoundTrips(part, unit)
	}
	if err := verify(`"lossy.op"() : () -> ()`); err != nil {
		t.Error(err)
	}
	errs := diag.List(verify(`"lossy.op"() {weight = 1} : () -> ()`))
	if len(errs) != 1 || !strings.Contains(errs[0].Message, "custom form") ||
		!strings.Contains(errs[0].Notes[0].Message, "weight = 1") {
		t.Errorf("got %v", errs)
	}
}
