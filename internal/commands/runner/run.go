package runner

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"tosa-opt/internal/codec/npy"
	"tosa-opt/internal/equiv"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
)

// Call says what Run does with the results.
type Call struct {
	// Outputs is empty, or has a .npy path for each result, where files.Stdio prints it.
	Outputs []string
	// Expected is empty, or has a value for each result as inputs.Reader takes it, where anyResult stands for any.
	Expected []string
	// SaveAll, if set, is the folder that gets the results of every operation.
	SaveAll string
	// ExpectedLayers, if set, is such a folder to compare them with.
	ExpectedLayers string
	Trace          bool
	// Elsewhere, if set, runs the function in place of the interpreter.
	Elsewhere func(f interp.Function, args []*interp.Tensor) ([]*interp.Tensor, error)
}

const anyResult = "-"

// Run calls one function in each part of a source, and prints or saves its results.
func (s *Session) Run(source *diag.Source, call Call) error {
	layers := &layerWatcher{source: source}
	if call.Trace {
		layers.lines = s.Stderr
	}
	if call.SaveAll != "" {
		layers.folder = &npy.Folder{Path: call.SaveAll}
	}
	if call.ExpectedLayers != "" {
		if call.SaveAll != "" && files.Overwrites(call.SaveAll, call.ExpectedLayers) {
			return errors.New("--save-all would replace the files of --expected-layers")
		}
		layers.expected = &expectedLayers{folder: npy.Folder{Path: call.ExpectedLayers}, options: s.Options}
	}
	parts := s.Parts(source)
	if err := requireDistinct(slices.Repeat(call.Outputs, len(parts))); err != nil {
		return err
	}
	for _, part := range parts {
		functions, err := s.functions(part)
		if err != nil {
			return err
		}
		f, err := interp.Choose(functions, s.Function)
		if err != nil {
			return fmt.Errorf("%s: %w", source.Name, err)
		}
		if err := s.runFunction(withOutParameters(f, s.Inputs), call, layers); err != nil {
			return err
		}
	}
	if layers.expected == nil {
		return nil
	}
	summary, err := layers.expected.summary()
	if err == nil {
		fmt.Fprintln(s.Stderr, summary)
	}
	return err
}

// RunFunction is Run for a function that no source spells.
func (s *Session) RunFunction(source *diag.Source, f interp.Function, call Call) error {
	if err := requireDistinct(call.Outputs); err != nil {
		return err
	}
	return s.runFunction(f, call, &layerWatcher{source: source})
}

func (s *Session) runFunction(f interp.Function, call Call, layers *layerWatcher) error {
	reader := inputs.Reader{Random: rand.New(rand.NewPCG(s.Seed, 0)), MaxBytes: s.Limits.Memory}
	args, err := s.arguments(f, reader)
	expected, expectedErr := readExpected(f, call.Expected, reader)
	err = cmp.Or(requireOnePerResult(f, "--output", call.Outputs), err, expectedErr)
	if err != nil {
		return s.report(layers.source, err)
	}
	var failure error
	machine := s.newMachine(f)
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
	if layers.lines != nil || layers.folder != nil || layers.expected != nil {
		machine.OnResults = layers.see
	}
	var results []*interp.Tensor
	if call.Elsewhere != nil {
		results, err = call.Elsewhere(f, args)
	} else {
		results, err = s.call(machine, f, args)
	}
	err = errors.Join(failure, err)
	var mismatch error
	if layers.expected != nil {
		mismatch = layers.expected.failure
	}
	if err != nil {
		return s.report(layers.source, errors.Join(mismatch, err))
	}
	if expected != nil {
		if reason := equiv.Expect(f, args, results, expected, s.Options); reason != "" {
			mismatch = errors.Join(mismatch,
				f.Failf("%s does not give what --expected-output says: %s", f.Path, reason))
		}
	}
	var written error
	// Whole tensors would bury the message, so after a mismatch only those that are asked for are written.
	if mismatch == nil || len(call.Outputs) > 0 {
		written = s.write(f, results, call)
	}
	return cmp.Or(layers.err, written, s.report(layers.source, mismatch))
}

func requireDistinct(outputs []string) error {
	for i, path := range outputs {
		for _, earlier := range outputs[:i] {
			if files.Overwrites(strings.TrimPrefix(path, "@"), strings.TrimPrefix(earlier, "@")) {
				return fmt.Errorf("--output would write two results to %s, and lose the first", path)
			}
		}
	}
	return nil
}

// write prints or saves the results.
func (s *Session) write(f interp.Function, results []*interp.Tensor, call Call) (err error) {
	for i := 0; i < len(results) && err == nil; i++ {
		if t := results[i]; len(call.Outputs) == 0 || call.Outputs[i] == files.Stdio {
			_, err = fmt.Fprintln(s.Stdout, t.Literal(f.Signature().Results()[i]))
		} else {
			err = files.Write(strings.TrimPrefix(call.Outputs[i], "@"), func(w io.Writer) error {
				return npy.Write(w, t)
			})
		}
	}
	return err
}

func requireOnePerResult(f interp.Function, flag string, values []string) error {
	if count := len(f.Signature().Results()); len(values) > 0 && len(values) != count {
		return f.Failf("%s has %s, but %s is given %s", f.Path, interp.Counted(count, "result"),
			flag, interp.Counted(len(values), "time"))
	}
	return nil
}

func (s *Session) arguments(f interp.Function, reader inputs.Reader) ([]*interp.Tensor, error) {
	texts, err := reader.SpreadArguments(f, s.Inputs)
	args := make([]*interp.Tensor, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		args[i], err = reader.Argument(f, i, texts[i])
	}
	return args, err
}

func readExpected(f interp.Function, texts []string, reader inputs.Reader) (expected []*interp.Tensor, err error) {
	texts, err = reader.SpreadResults(f, texts)
	if err := cmp.Or(err, requireOnePerResult(f, "--expected-output", texts)); err != nil {
		return nil, err
	}
	for i, text := range texts {
		var t *interp.Tensor
		if text != anyResult {
			t, err = reader.Result(f, i, text)
			if err != nil {
				return nil, err
			}
		}
		expected = append(expected, t)
	}
	return expected, nil
}
