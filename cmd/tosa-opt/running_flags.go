package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/commands/runner"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/equiv"
)

// addEquivalenceFlags adds the flags that have the main job test its passes.
func addEquivalenceFlags(flags *pflag.FlagSet, job *driver.Job) {
	options, watching := equiv.DefaultOptions, false
	flags.BoolFunc("check-equivalence",
		"Run each function before and after each pass and --syntax, and fail if its values differ", func(text string) error {
			wanted, err := strconv.ParseBool(text)
			if wanted && !watching {
				equiv.Watch(&job.Manager, &options)
				job.CheckConversion, watching = options.Conversion, true
			}
			return err
		})
	flags.StringVar(&options.Function, "function", "",
		"Give --input to the function of this `name` (default: the only public one, or main)")
	addTrialFlags(flags, &options)
	addMachineFlags(flags, &options)
}

// requireCheck refuses the flags that would do nothing without --check-equivalence, and that suggest a run.
func requireCheck(command *cobra.Command, _ []string) error {
	for _, name := range []string{"input", "function", "save-inputs", "fill-elided"} {
		if command.Flags().Changed(name) && !command.Flags().Changed("check-equivalence") {
			return fmt.Errorf("--%s needs --check-equivalence; to run a model, use 'tosa-opt run'", name)
		}
	}
	if command.Flags().Changed("function") && !command.Flags().Changed("input") {
		return errors.New("--function only says which function takes --input: --check-equivalence tests them all")
	}
	return nil
}

func addTrialFlags(flags *pflag.FlagSet, options *equiv.Options) {
	flags.Var((*runner.Amount)(&options.Trials), "trials",
		"Compare each function on `n` inputs (default: 100, or fewer for a large one)")
	flags.StringVar(&options.SaveInputs, "save-inputs", "",
		"Save the inputs that show a difference as .npy files in this `folder`")
	runner.AddValueFlags(flags, options, "what rounding explains")
}

// addMachineFlags adds the flags of every command that runs IR.
func addMachineFlags(flags *pflag.FlagSet, options *equiv.Options) {
	flags.Uint64Var(&options.Seed, "seed", options.Seed, "Draw random values from this `number`")
	flags.BoolVar(&options.FillElided, "fill-elided", false, "Make up values for the weights that the file leaves out")
	flags.Var((*byteSize)(&options.Limits.Memory), "max-memory",
		"Refuse a run whose tensors need more than this `size`, such as 512M")
	flags.Var((*runner.Amount)(&options.Limits.Steps), "max-steps", "Stop a run after `n` steps")
}

// byteSize is a flag that takes a number of bytes, perhaps with a binary unit.
type byteSize int64

const byteUnits = "KMGT"

func (b *byteSize) Type() string   { return "size" }
func (b *byteSize) String() string { return strconv.FormatInt(int64(*b)>>20, 10) + "M" }

func (b *byteSize) Set(text string) error {
	digits, scale := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I"), 1.0
	for i, unit := range byteUnits {
		if rest, ok := strings.CutSuffix(digits, string(unit)); ok {
			digits, scale = rest, math.Pow(1024, float64(i+1))
			break
		}
	}
	if n, err := strconv.ParseFloat(digits, 64); err == nil && n*scale >= 1 && n*scale < math.MaxInt64 {
		*b = byteSize(n * scale)
		return nil
	}
	return errors.New("expected a size such as 4096, 512M or 8G")
}
