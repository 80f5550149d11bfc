package dialect

import (
	"testing"

	"tosa-opt/internal/ir"
)

func TestOperationsAreDefinedOnce(t *testing.T) {
	for _, def := range ir.Definitions() {
		if ir.Lookup(def.Name) != def {
			t.Errorf("%s is defined twice", def.Name)
		}
	}
}
