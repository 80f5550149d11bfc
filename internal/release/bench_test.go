package release_test

import (
	"strings"
	"testing"

	_ "tosa-opt/internal/dialect"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
	"tosa-opt/tools/workload"
)

func read(text string, given release.Release) (*ir.Op, *release.Origin, error) {
	reading := &release.Reading{Given: given}
	module, err := parser.Parse((&diag.Source{Text: text}).Whole(),
		parser.Options{Lookup: reading.Lookup, OtherSyntax: reading.OtherSyntax})
	if err != nil {
		return nil, nil, err
	}
	origin, err := reading.Upgrade(module)
	return module, origin, err
}

// convert returns a text as the target writes it.
func convert(text string, target release.Release) (string, error) {
	module, origin, err := read(text, 0)
	if err != nil {
		return "", err
	}
	out, err := origin.Write(module, target, release.CustomText)
	if err != nil {
		return "", err
	}
	return printer.String(out.Module, printer.Options{NoProperties: out.NoProperties}), nil
}

func BenchmarkOldModel(b *testing.B) {
	var model strings.Builder
	workload.Transformer(&model, 100)
	old, err := convert(model.String(), 16)
	if err != nil {
		b.Fatal(err)
	}
	for name, target := range map[string]release.Release{"written back": 0, "upgraded": release.Default} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := convert(old, target); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
