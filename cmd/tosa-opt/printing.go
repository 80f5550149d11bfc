package main

import (
	"math"
	"strconv"

	"github.com/spf13/pflag"

	"tosa-opt/internal/printer"
)

func addPrintFlags(flags *pflag.FlagSet, options *printer.Options) {
	flags.BoolVar(&options.Generic, "mlir-print-op-generic", false, "Print every operation in generic form")
	flags.BoolVar(&options.DebugInfo, "mlir-print-debuginfo", false, "Print locations")
	flags.BoolVar(&options.LocalScope, "mlir-print-local-scope", false, "Print without aliases")
	flags.BoolVar(&options.NamesFromLocations, "mlir-use-nameloc-as-prefix", false,
		"Name each value after the name in its location")
	flags.BoolVar(&options.UniqueNumbers, "mlir-print-unique-ssa-ids", false, "Give no two values the same number")
	flags.Func("mlir-elide-elementsattrs-if-larger", "Leave out constants of more than `n` elements",
		setLimit(&options.ElideElements))
	flags.Func("mlir-elide-resource-strings-if-larger", "Leave out resources of more than `n` characters",
		setLimit(&options.ElideResources))
	flags.Func("mlir-print-elementsattrs-with-hex-if-larger",
		"Print constants of more than `n` elements in hex; -1 for none (default 100)", func(text string) error {
			n, err := strconv.Atoi(text)
			if n == -1 {
				n = math.MaxInt
			}
			options.LongestList = &n
			return err
		})
	flags.Bool("mlir-print-assume-verified", false, "Has no effect, since printing never runs the verifier")
}

func setLimit(limit **int64) func(string) error {
	return func(text string) error {
		n, err := strconv.ParseUint(text, 10, 63)
		*limit = new(int64(n))
		return err
	}
}
