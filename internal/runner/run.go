package runner

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/files"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/interp/npy"
	"tosa-opt/internal/ir"
)

// Call says what Run runs.
type Call struct {
	// Function may be empty, for the only public function or else main.
	Function string
	// Inputs has one item for each argument; see inputs.Reader. A last inputs.Random stands for all the rest.
	Inputs []string
	Seed   uint64
	// Outputs is empty, or has a .npy path for each result, where files.Stdio prints it.
	Outputs []string
	Trace   bool
}

// Run calls one function in each part of a source, and prints or saves its results.
func (s *Session) Run(source *diag.Source, call Call) error {
	for _, part := range s.Parts(source) {
		functions, err := s.functions(part)
		if err != nil {
			return err
		}
		f, err := choose(functions, strings.TrimPrefix(call.Function, "@"))
		if err != nil {
			return fmt.Errorf("%s: %w", source.Name, err)
		}
		if err := s.runFunction(source, f, call); err != nil {
			return err
		}
	}
	return nil
}

func choose(functions []interp.Function, name string) (interp.Function, error) {
	public := slices.DeleteFunc(slices.Clone(functions), func(f interp.Function) bool { return !f.IsPublic() })
	if name == "" && len(public) == 1 {
		return public[0], nil
	}
	var names []string
	for _, f := range functions {
		if f.SymbolName() == name || f.Path == "@"+name || name == "" && f.SymbolName() == "main" {
			return f, nil
		}
		names = append(names, f.SymbolName())
	}
	switch {
	case len(names) == 0:
		return interp.Function{}, errors.New("there is no function to run")
	case name == "":
		return interp.Function{}, fmt.Errorf("choose a function with --function, such as '%s'", names[0])
	default:
		return interp.Function{}, fmt.Errorf("there is no function '%s'%s", name, diag.DidYouMean("", name, names))
	}
}

func (s *Session) runFunction(source *diag.Source, f interp.Function, call Call) error {
	types := f.Signature().Results()
	if len(call.Outputs) > 0 && len(call.Outputs) != len(types) {
		return s.report(source, f.Failf("%s has %s, but --output is given %s",
			f.Path, counted(len(types), "result"), counted(len(call.Outputs), "time")))
	}
	args, err := s.arguments(f, call)
	if err != nil {
		return s.report(source, err)
	}
	var failure error
	machine := interp.NewMachine(f.Module, s.Limits)
	machine.OnAssertion = func(op *ir.Op, _ *interp.Tensor, d *interp.Difference) {
		if d != nil && failure == nil {
			failure = op.Errorf("failed: %s", d)
		}
	}
	machine.OnPrint = func(_ *ir.Op, _ *interp.Tensor, text string) {
		if _, err := io.WriteString(s.Stdout, text); failure == nil {
			failure = err
		}
	}
	if call.Trace {
		machine.OnResults = tracer(s.Stderr, source)
	}
	results, err := s.call(machine, f, args)
	if err = errors.Join(failure, err); err != nil {
		return s.report(source, err)
	}
	for i, t := range results {
		if len(call.Outputs) == 0 || call.Outputs[i] == files.Stdio {
			_, err = fmt.Fprintln(s.Stdout, t.Literal(types[i]))
		} else {
			err = files.Write(strings.TrimPrefix(call.Outputs[i], "@"), func(w io.Writer) error { return npy.Write(w, t) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) arguments(f interp.Function, call Call) ([]*interp.Tensor, error) {
	types, given := f.Signature().Inputs(), slices.Clone(call.Inputs)
	if last := len(given) - 1; last >= 0 && last <= len(types) && given[last] == inputs.Random {
		given = append(given[:last], slices.Repeat(given[last:], len(types)-last)...)
	}
	if len(given) != len(types) {
		return nil, f.Failf("%s takes %s, but --input is given %s", f.Path, counted(len(types), "argument"), counted(len(given), "time")).
			Notef(diag.NoPos, "give each a .npy file or a literal such as 2x2xf32=1,2,3,4, or draw all with --input=random")
	}
	reader := inputs.Reader{Random: rand.New(rand.NewPCG(call.Seed, 0)), MaxBytes: s.Limits.Memory}
	args := make([]*interp.Tensor, len(types))
	for i, t := range types {
		reader.Warn = func(message string) {
			fmt.Fprintf(s.Stderr, "tosa-opt: warning: argument #%d, %s: %s\n", i, given[i], message)
		}
		var err error
		if args[i], err = reader.Read(given[i], t); err != nil {
			return nil, f.Failf("argument #%d of %s cannot be '%.60s': %v", i, f.Path, given[i], err)
		}
	}
	return args, nil
}
