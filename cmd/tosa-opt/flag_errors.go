package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

// refusals are the general flags of mlir-opt that have no equal here, and what to do instead.
var refusals = [...]struct{ flags, advice string }{
	{"help-list help-list-hidden help-hidden", "--help-all lists every flag"},
	{"emit-bytecode-version", "--syntax=llvmNN writes the version of that release"},
	{"elide-resource-data-from-bytecode",
		"drop the data as text with --mlir-elide-resource-strings-if-larger=0, and pipe that to --emit-bytecode"},
	{"irdl-file load-dialect-plugin", "--allow-unregistered-dialect lets the operations of any dialect pass through"},
	{"load-pass-plugin", "--delegate passes it on to an mlir-opt, along with the passes of the plugin"},
	{"mlir-very-unsafe-disable-verifier-on-parsing",
		"passes need valid IR; --input-syntax=llvmNN accepts what that release did not check"},
	{"mlir-pretty-debuginfo",
		"--mlir-print-debuginfo with --mlir-print-local-scope prints each location at its operation"},
	{"mlir-print-value-users mlir-print-skip-regions", "pipe the output to mlir-opt with that flag"},
	{"mlir-print-ir-tree-dir", "the dumps go to standard error, which 2>FILE saves"},
	{"mlir-print-stacktrace-on-diagnostic",
		"an internal error leaves its stack in a reproducer; for other errors, try --mlir-print-ir-after-failure"},
	{"profile-actions-to", "--mlir-timing gives the time of each pass"},
	{
		"debug debug-only log-actions-to log-mlir-actions-filter mlir-debug-counter mlir-print-debug-counter mlir-enable-debugger-hook",
		"--diff shows what each pass changes, and --canonicalize=disable-patterns=NAME turns a rewrite off",
	},
	{
		"remark-format remark-policy remarks-output-file remarks-filter remarks-filter-analyse remarks-filter-failed remarks-filter-missed remarks-filter-passed",
		"no pass here makes optimization remarks; --diff and --mlir-pass-statistics show what passes do",
	},
}

// expectedValues says what a flag takes, by the function of strconv that has refused its value.
var expectedValues = [...]struct{ function, values string }{
	{"ParseBool", "neither true nor false"}, {"ParseFloat", "not a number"}, {"ParseUint", "not a count"},
	{"ParseInt", "not an integer"}, {"Atoi", "not an integer"},
}

// explainFlagError rewords a complaint of pflag for the user, and adds what to do.
func explainFlagError(command *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, explainValue(invalid.Unwrap()))
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	name := unknown.GetSpecifiedName()
	switch suggestion := suggestFlag(command, name); {
	case command.HasParent():
		return fmt.Errorf("%w%s", err, suggestion)
	case refusalOf(name) != nil:
		return refusalOf(name)
	case passes.IsMLIRPass(name):
		return fmt.Errorf("%w; %s", err, passes.DelegateAdvice)
	case suggestion != "":
		return fmt.Errorf("%w%s", err, suggestion)
	default:
		return fmt.Errorf("%w; leave out a flag of LLVM's back ends, and use --delegate for a pass that --list-passes lacks", err)
	}
}

// refusalOf returns the error for one of the refusals, and nil for any other flag.
func refusalOf(name string) error {
	for _, refusal := range refusals {
		if isAmong(name, refusal.flags) {
			return fmt.Errorf("--%s is not supported: %s", name, refusal.advice)
		}
	}
	return nil
}

func suggestFlag(command *cobra.Command, name string) string {
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Name != name { // a delegate's flag is among them
			names = append(names, flag.Name)
		}
	})
	return diag.DidYouMean("--", name, names)
}

func explainValue(err error) error {
	number, ok := errors.AsType[*strconv.NumError](err)
	if !ok {
		return err
	}
	for _, expected := range expectedValues {
		if expected.function == number.Func && errors.Is(number, strconv.ErrSyntax) {
			return fmt.Errorf("'%s' is %s", number.Num, expected.values)
		}
	}
	return fmt.Errorf("'%s' is out of range", number.Num)
}
