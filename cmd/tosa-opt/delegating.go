package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/driver/delegate"
)

const delegateFlag = "delegate"

// The general flags that a delegate gets too, by the calls that they go to.
const (
	flagsOfEveryCall = "allow-unregistered-dialect mlir-disable-threading verify-each"
	flagsOfResult    = `emit-bytecode mlir-print-op-generic mlir-print-debuginfo mlir-print-local-scope
		mlir-use-nameloc-as-prefix mlir-print-unique-ssa-ids mlir-elide-elementsattrs-if-larger
		mlir-elide-resource-strings-if-larger mlir-print-elementsattrs-with-hex-if-larger mlir-print-assume-verified`
	flagsOfDumps = `mlir-print-ir-before-all mlir-print-ir-after-all mlir-print-ir-after-change
		mlir-print-ir-after-failure mlir-print-ir-module-scope`
	// Among the refusals, these bear on the result alone, and these may have their value in the next word.
	refusedOfResult = `emit-bytecode-version elide-resource-data-from-bytecode mlir-pretty-debuginfo
		mlir-print-value-users mlir-print-skip-regions`
	refusedWithValue = `emit-bytecode-version irdl-file load-dialect-plugin load-pass-plugin mlir-print-ir-tree-dir
		debug-only log-actions-to profile-actions-to`
)

func isAmong(name, names string) bool { return slices.Contains(strings.Fields(names), name) }

// givenFlag is a flag on the command line.
type givenFlag struct {
	name, value string
	// word spells both.
	word string
}

// flagsIn returns the long flags of a command line that has been normalized.
func flagsIn(flags *pflag.FlagSet, args []string) (given []givenFlag) {
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		word := args[i]
		bare, isLong := strings.CutPrefix(word, "--")
		name, value, hasValue := strings.Cut(bare, "=")
		flag := flags.Lookup(name)
		if len(word) == len("-o") && word[0] == '-' {
			flag = flags.ShorthandLookup(word[1:])
		}
		takesValue := flag != nil && flag.NoOptDefVal == "" || isLong && isAmong(name, refusedWithValue)
		if takesValue && !hasValue && i+1 < len(args) {
			i++
			value = args[i]
			word += "=" + value
		}
		if isLong {
			given = append(given, givenFlag{name, value, word})
		}
	}
	return given
}

// admitDelegate runs before the flags are parsed, since --delegate may come after those that need it.
// If a tool is named, each unknown flag becomes one of its passes or settings.
func (o *optFlags) admitDelegate(root *cobra.Command, args []string) {
	name := os.Getenv(delegate.Variable)
	if name == "" && !slices.ContainsFunc(args, func(arg string) bool {
		return strings.HasPrefix(arg, "--"+delegateFlag)
	}) {
		return
	}
	given := flagsIn(root.Flags(), args)
	for _, flag := range given {
		if flag.name == delegateFlag {
			name = flag.value
		}
	}
	if name == "" {
		return
	}
	d := &o.job.Delegation
	d.Tool = delegate.New(name)
	o.job.Pipeline.AdmitForeign()
	for _, flag := range given {
		switch isRefused := refusalOf(flag.name) != nil; {
		case isAmong(flag.name, flagsOfResult), isAmong(flag.name, refusedOfResult):
			d.PrintFlags = append(d.PrintFlags, flag.word)
		case isAmong(flag.name, flagsOfEveryCall), isRefused:
			d.Flags = append(d.Flags, flag.word)
		case isAmong(flag.name, flagsOfDumps):
			d.DumpFlags = append(d.DumpFlags, flag.word)
		}
		if flag.name != "" && root.Flags().Lookup(flag.name) == nil {
			o.addForeignFlag(root.Flags(), flag.name)
		}
	}
}

func (o *optFlags) addForeignFlag(flags *pflag.FlagSet, name string) {
	flags.Func(name, "", func(options string) error {
		if refusalOf(name) != nil {
			o.refused = append(o.refused, name)
		} else {
			o.job.Pipeline.AddForeignFlag(name, options)
		}
		return nil
	})
	flag := flags.Lookup(name)
	flag.Hidden = true
	if !isAmong(name, refusedWithValue) {
		flag.NoOptDefVal = " "
	}
}

// applyDelegation completes the job once the flags are parsed. It refuses those that no call would get.
func (o *optFlags) applyDelegation(command *cobra.Command) error {
	d := &o.job.Delegation
	if d.Tool == nil {
		return nil
	}
	d.DumpBefore, d.DumpAfter = o.watching.dumps.Before.Names, o.watching.dumps.After.Names
	d.OnlyTests = !o.watching.diff && !o.watching.counting
	d.Stepwise = !d.OnlyTests || o.job.CheckConversion != nil
	plan := d.Tool.Plan(o.job.Pipeline)
	for _, name := range o.refused {
		if !plan.UsesTool() || isAmong(name, refusedOfResult) && !o.job.DelegatesOutput(plan) {
			return refusalOf(name)
		}
	}
	if !plan.UsesTool() && len(plan.Flags) > 0 {
		name, _, _ := strings.Cut(strings.TrimPrefix(plan.Flags[0], "--"), "=")
		return fmt.Errorf("unknown flag: --%s, and '%s' has no such pass%s",
			name, d.Tool.Name, suggestFlag(command, name))
	}
	return nil
}
