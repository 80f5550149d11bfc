package parser_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	_ "tosa-opt/internal/dialect"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/support/diag"
)

// longFunction has enough additions for several cores, with some lines in front of them and some after.
func longFunction(front, back string) string {
	var text strings.Builder
	text.WriteString("func.func @f(%arg0: i32, %c: i1) -> i32 {\n  %0 = arith.addi %arg0, %arg0 : i32\n" + front)
	for i := 1; i < 15_000; i++ {
		fmt.Fprintf(&text, "  %%%d = arith.addi %%%d, %%%d : i32\n", i, i-1, i%3*(i/3))
	}
	return text.String() + back + "  return %0 : i32\n}\n"
}

// readOn returns all that reading gives: the text and the order of each value's uses, or the errors.
func readOn(cores int, text string) string {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	module, err := parser.Parse((&diag.Source{Text: text}).Whole(), parser.Options{})
	if err != nil {
		return fmt.Sprint("error ", diag.List(err)[0].Pos, err)
	}
	var uses strings.Builder
	for op := range module.Nested() {
		for _, result := range op.Results() {
			for use := range result.Uses() {
				fmt.Fprint(&uses, use.Owner().Loc.Pos, use.Index(), ";")
			}
		}
	}
	return printer.String(module, printer.Options{Generic: true}) + uses.String()
}

func TestCoresShareALongFunctionUnnoticed(t *testing.T) {
	const pair = "  %p:2 = arith.mului_extended %0, %0 : i32\n"
	for name, c := range map[string]struct{ front, back, want string }{
		"plain":                 {"", "", "arith.addi"},
		"members":               {pair, "  %q = arith.subi %p#1, %p#0 : i32\n", "arith.subi"},
		"no such member":        {pair, "  %q = arith.subi %p#2, %p#0 : i32\n", "invalid result number"},
		"another type":          {"", "  %q = arith.addi %0, %0 : i64\n", "different type"},
		"undefined":             {"", "  %q = arith.addi %z, %z : i32\n", "undeclared"},
		"redefined":             {"", "  %7 = arith.addi %0, %0 : i32\n", "redefinition"},
		"redefined in a region": {"", "  scf.if %c {\n    %7 = arith.addi %0, %0 : i32\n  }\n", "redefinition"},
		"defined later":         {"  %q = arith.subi %z, %z : i32\n", "  %z = arith.addi %0, %0 : i32\n", "arith.subi"},
		"a branch":              {"", "  cf.br ^next\n^next:\n", "cf.br"},
	} {
		text := longFunction(c.front, c.back)
		alone := readOn(1, text)
		if !strings.Contains(alone, c.want) || readOn(2, text) != alone || readOn(4, text) != alone {
			t.Errorf("%s: several cores read something else, or one does not give %q: %.200s", name, c.want, alone)
		}
	}
}
