// Package operators holds each TOSA operator to having all of its parts.
package operators

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	_ "tosa-opt/internal/interp/dialects"
	"tosa-opt/internal/ir"
)

// notComputed lists the operators that neither run nor lower on their own.
var notComputed = []*ir.OpDef{tosa.Custom, tosa.Yield}

// sourceOf joins the Go files that match a pattern, tests aside.
func sourceOf(t *testing.T, pattern string) string {
	t.Helper()
	paths, err := filepath.Glob("../../internal/" + pattern)
	if err != nil {
		t.Fatal(err)
	}
	var source strings.Builder
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		source.Write(text)
	}
	return source.String()
}

// lowered returns the names of the operators that are keys of a table in a lowering.
func lowered(t *testing.T) map[string]bool {
	lowerings, names := sourceOf(t, "lowering/*/*.go"), map[string]bool{}
	for _, match := range regexp.MustCompile(`(\w+) += \w+\("(\w+)"`).FindAllStringSubmatch(sourceOf(t, "dialect/tosa/ops_*.go"), -1) {
		names["tosa."+match[2]] = regexp.MustCompile(`(?m)(^\s*|[{,] ?|\[)tosa\.` + match[1] + `(:\s+\S|\] = )`).MatchString(lowerings)
	}
	return names
}

func TestEachOperatorHasAllItsParts(t *testing.T) {
	isLowered := lowered(t)
	for def := range tosa.Operators(0) {
		operator, computed := tosa.OperatorOf(def), !slices.Contains(notComputed, def)
		isOperand := def == tosa.ConstShape // its users read it
		for part, present := range map[string]bool{
			"supported types": operator.Types != nil,
			"shape function":  operator.HasShapeFunction(),
			"meaning":         interp.IsDefined(def) || !computed,
			"lowering":        isLowered[def.Name] || !computed || isOperand,
		} {
			if !present {
				t.Errorf("%s has no %s", def.Name, part)
			}
		}
	}
}
