package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	_ "tosa-opt/internal/dialect"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

func TestEveryFormatBinds(t *testing.T) {
	for _, def := range ir.Definitions() {
		if def.Syntax != nil && (def.Form().Read == nil || def.Form().Write == nil) {
			t.Errorf("%s cannot be both read and written", def.Name)
		}
	}
}

func demo(format string) *ir.OpDef {
	return ir.Describe(ir.OpDef{
		Name:     "demo.op",
		Operands: []ir.Slot{{Name: "source"}, ir.Indices("indices"), {Name: "extra", Arity: ir.Optional}},
		Attrs:    []ir.AttrSlot{ir.SegmentSizes, ir.Flag("fast"), {Name: "axis", Kind: ir.I32Value, Optional: true}},
		Results:  []ir.Slot{{Name: "result"}},
		Syntax:   syntax.Form(format),
	})
}

func TestWhatIsReadIsWritten(t *testing.T) {
	def := demo("$source `[` $indices `]` (`,` $extra^)? (`fast` $fast^)? (`axis` `(` int($axis)^ `)`)? attr-dict `:` type($source, elem($result), elem($extra))")
	lookup := func(name string) *ir.OpDef {
		if name == def.Name {
			return def
		}
		return ir.Lookup(name)
	}
	for _, form := range []string{
		"%arg0[] : tensor<4xf32>",
		"%arg0[%arg1, %arg1] fast : tensor<4xf32>",
		"%arg0[%arg1], %arg2 axis(-3) {other = 1 : i8} : tensor<4xf32>",
	} {
		text := "func.func @f(%arg0: tensor<4xf32>, %arg1: index, %arg2: f32) -> f32 {\n%0 = demo.op " +
			form + "\nreturn %0 : f32\n}"
		module, err := parser.Parse((&diag.Source{Text: text}).Whole(), parser.Options{Lookup: lookup})
		if err == nil {
			err = ir.Verify(module, nil)
		}
		if err != nil {
			t.Errorf("%s: %v", form, err)
		} else if written := printer.String(module, printer.Options{}); !strings.Contains(written,
			"demo.op "+form+"\n") {
			t.Errorf("%s is written as\n%s", form, written)
		}
	}
}

func TestMistakesInFormatsAreNamed(t *testing.T) {
	for format, want := range map[string]string{
		"$sauce":              "no slot 'sauce'",
		"tipe($source)":       "no directive 'tipe'",
		"(`fast` $fast)?":     "marked with ^",
		"(int($axis)^)?":      "see coming",
		"type(int($source))":  "derives no type",
		"$source (`,` $extra": "unexpected token",
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("%s: got %q, want %q", format, got, want)
				}
			}()
			demo(format).Form()
		}()
	}
}
