package release_test

import (
	"strings"
	"testing"

	"tosa-opt/internal/diag"
	_ "tosa-opt/internal/dialect"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/release"
	"tosa-opt/internal/workload"
)

// convert returns a text as the target writes it.
func convert(text string, target release.Release) (string, error) {
	module, origin, err := release.Read((&diag.Source{Text: text}).Whole(), parser.Options{}, 0)
	if err != nil {
		return "", err
	}
	out, err := origin.Write(module, target, printer.Options{})
	if err != nil {
		return "", err
	}
	return printer.String(out.Module, out.Options), nil
}

func BenchmarkOldModel(b *testing.B) {
	var model strings.Builder
	workload.Transformer(&model, 100)
	old, err := convert(model.String(), 16)
	if err != nil {
		b.Fatal(err)
	}
	for name, target := range map[string]release.Release{"written back": 0, "upgraded": release.Current} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := convert(old, target); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
