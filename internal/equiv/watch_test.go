package equiv_test

import (
	"bytes"
	"strings"
	"testing"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/equiv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

func TestWatchNamesTheWrongPass(t *testing.T) {
	swap := &passes.Pass{Name: "swap-operands", Anchor: passes.OnAny,
		New: passes.Plain(func(root *ir.Op, _ *passes.Context) error {
			for op := range root.Nested() {
				if op.Def == tosa.Sub {
					op.SetOperands(op.Operand(1), op.Operand(0))
				}
			}
			return nil
		})}
	var output bytes.Buffer
	job := driver.Job{
		Pipeline: passes.NewPipeline(passes.Catalog{swap}), Output: &output, Stdout: &output, Stderr: &output,
	}
	if err := job.Pipeline.AddPass(swap.Name, ""); err != nil {
		t.Fatal(err)
	}
	equiv.Watch(&job.Manager, new(equiv.DefaultOptions))
	err := job.Run(&diag.Source{Text: program("a:3x4xf32 b:3x4xf32", "e = exp a; s = !sub e b; r = tanh s")})
	for _, want := range []string{"@main differs after pass 'swap-operands': in result #0, element [0, 0]",
		"input #1 is dense<", "whose result differs is 'tosa.sub' of layer \"culprit\": 12 of 12"} {
		if err == nil || !strings.Contains(output.String(), want) {
			t.Errorf("error %v, and no %q in:\n%s", err, want, &output)
		}
	}
}
