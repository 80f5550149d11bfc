package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/pflag"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/support/diag"
)

func addDiagnosticFlags(flags *pflag.FlagSet, job *driver.Job) {
	flags.Func("verify-diagnostics",
		"Compare diagnostics with expected-* comments: `all`, or only-expected", func(mode string) (err error) {
			job.VerifyDiagnostics, job.OnlyExpected = true, mode == "only-expected"
			if mode == "all" || mode == "" || job.OnlyExpected {
				return nil
			}
			job.VerifyDiagnostics, err = strconv.ParseBool(mode)
			if err != nil {
				return fmt.Errorf("expected all or only-expected, got '%s'", mode)
			}
			return nil
		})
	flags.Lookup("verify-diagnostics").NoOptDefVal = "all"
	flags.Func("mlir-diagnostic-verbosity-level", "Show `errors`, also warnings, or also remarks (the default)",
		oneOf(func(level string) {
			job.Hidden = map[string][]diag.Severity{
				"errors": {diag.Warning, diag.Remark}, "warnings": {diag.Remark},
			}[level]
		}, "errors", "warnings", "remarks"))
	flags.BoolVar(&job.NoNotes, "mlir-disable-diagnostic-notes", false, "Show no notes")
	flags.BoolVar(&job.QuoteOperations, "mlir-print-op-on-diagnostic", false,
		"Add a note with the operation in generic form")
	flags.BoolVar(&job.Colored, "color", job.Colored, "Show diagnostics in colour")
}
