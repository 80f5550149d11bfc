package runner

import (
	"errors"
	"math"
	"strconv"

	"github.com/spf13/pflag"

	"tosa-opt/internal/equiv"
)

// These flags are shared by tosa-opt and tosa-vulkan.

// AddValueFlags adds the flags that give arguments, and say how closely results must agree.
func AddValueFlags(flags *pflag.FlagSet, options *equiv.Options, usualTolerance string) {
	flags.StringArrayVar(&options.Inputs, "input", nil,
		"Give the next argument a `value`: a .npy or .npz file, 2x2xf32=1,2,3,4, 2x2xf32=@raw.bin, or random")
	flags.Func("tolerance",
		"Let floats differ by this `share`, and integers by as many steps (default: "+
			usualTolerance+")", func(text string) (err error) {
			options.Tolerance, err = strconv.ParseFloat(text, 64)
			if err != nil || options.Tolerance < 0 || math.IsNaN(options.Tolerance) {
				return errors.New("expected a number that is not negative")
			}
			return nil
		})
}

// AddCallFlags adds the flags that choose a function, and say what becomes of its results.
func AddCallFlags(flags *pflag.FlagSet, session *Session, call *Call) {
	flags.StringVar(&session.Function, "function", "",
		"Run the function of this `name` (default: the only public one, or main)")
	flags.StringArrayVarP(&call.Outputs, "output", "o", nil, "Write the next result to a .npy `file`; - prints it")
	flags.StringArrayVar(&call.Expected, "expected-output", nil,
		"Fail unless the next result is this `value`, given as for --input; - allows any")
}

// Amount is a flag that takes a positive whole number.
type Amount int64

// Type names the value in help.
func (a *Amount) Type() string { return "n" }

func (a *Amount) String() string { return strconv.FormatInt(int64(*a), 10) }

// Set reads the flag.
func (a *Amount) Set(text string) error {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < 1 {
		return errors.New("expected a positive whole number")
	}
	*a = Amount(n)
	return nil
}
