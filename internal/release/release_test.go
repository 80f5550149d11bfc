package release_test

import (
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/diag"
	_ "tosa-opt/internal/dialect"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/equiv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/randgraph"
	"tosa-opt/internal/release"
	"tosa-opt/internal/workload"
)

func read(text string, given release.Release) (*ir.Op, *release.Origin, error) {
	reading := &release.Reading{Given: given}
	module, err := parser.Parse((&diag.Source{Text: text}).Whole(), parser.Options{Lookup: reading.Lookup, OtherSyntax: reading.OtherSyntax})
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
	out, err := origin.Write(module, target, false)
	if err != nil {
		return "", err
	}
	return printer.String(out.Module, printer.Options{NoProperties: out.NoProperties}), nil
}

// functionsOf reads a text that must be in the syntax of the current release.
func functionsOf(t *testing.T, text string) []interp.Function {
	t.Helper()
	module, _, err := read(text, release.Current)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return slices.Collect(interp.Functions(module))
}

func TestDowngradingAndUpgradingKeepsValues(t *testing.T) {
	const graphs, leastCompared = 100, 30
	options := equiv.DefaultOptions
	options.Trials = 4
	for old := release.Oldest; old < release.Current; old++ {
		t.Run(old.String(), func(t *testing.T) {
			t.Parallel()
			compared := 0
			for i := range uint64(graphs) {
				seed := uint64(old)*graphs + i
				graph := randgraph.Generate(seed, 1+int(i%5))
				downgraded, err := convert(graph, old)
				if err != nil {
					if !strings.Contains(err.Error(), "cannot be written for") {
						t.Errorf("seed %d: %v\n%s", seed, err, graph)
					}
					continue
				}
				upgraded, err := convert(downgraded, release.Current)
				if err != nil {
					t.Fatalf("seed %d: %v\n%s", seed, err, downgraded)
				}
				switch v := equiv.Modules(functionsOf(t, graph), functionsOf(t, upgraded), options, nil)[0]; v.Outcome {
				case equiv.Different:
					t.Errorf("seed %d: %s\n%s\n%s", seed, v.Reason, graph, downgraded)
				case equiv.Same:
					compared++
				case equiv.NotCompared:
				}
			}
			if compared < leastCompared {
				t.Errorf("only %d of %d graphs were compared", compared, graphs)
			}
		})
	}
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
