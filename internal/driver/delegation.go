package driver

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"tosa-opt/internal/driver/delegate"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

// Delegation says which tool runs the passes that we lack, and what it is told.
type Delegation struct {
	// Tool is nil if none is named.
	Tool *delegate.Tool
	// Flags go to every call, and PrintFlags to the one that writes the result.
	Flags, PrintFlags []string
	// DumpFlags go to the calls that our own observers do not see. DumpBefore and DumpAfter name passes to dump.
	DumpFlags, DumpBefore, DumpAfter []string
	// Stepwise makes each pass a call of its own, whose result is read back and shown to the observers.
	// With OnlyTests, that ends when their tests do.
	Stepwise, OnlyTests bool

	// isBatched is set if the parts of the file share their last call.
	isBatched bool
}

// DelegatesOutput reports whether the job's result is what the tool writes.
func (j *Job) DelegatesOutput(plan delegate.Plan) bool {
	return plan.Stages[len(plan.Stages)-1].Delegated && j.Syntax == 0 && j.Emit != Flatbuffer
}

// plan says who runs each pass. It uses no tool if none is named.
func (j *Job) plan(pipeline *passes.Pipeline) delegate.Plan {
	if j.Delegation.Tool == nil {
		return delegate.Plan{}
	}
	return j.Delegation.Tool.Plan(pipeline)
}

// prepareDelegate starts the first call, if there is going to be one, and returns what ends an unused one.
func (j *Job) prepareDelegate(parts int) (finish func()) {
	plan := j.plan(j.Pipeline)
	if !plan.UsesTool() {
		return func() {}
	}
	// The tool may have dialects and passes that we lack, and it shows the locations.
	j.AllowUnregistered, j.printsNoLocations = true, false
	j.Delegation.isBatched = j.canBatch(plan, parts)
	if !j.Delegation.Stepwise {
		first := slices.IndexFunc(plan.Stages, func(s delegate.Stage) bool { return s.Delegated })
		isLast := first == len(plan.Stages)-1 && j.DelegatesOutput(plan)
		if isLast && j.Delegation.isBatched {
			plan.Flags = append(plan.Flags, splitFlag)
		}
		c, stage := caller{Job: j, plan: plan}, plan.Stages[first]
		j.Delegation.Tool.StartAhead(stage.Args(delegate.Version{}, c.flagsFor(stage, isLast)))
	}
	return j.Delegation.Tool.Close
}

// flagsFor returns the general flags of a call, which writes the result or else text for us to read.
func (c *caller) flagsFor(stage delegate.Stage, writesResult bool) []string {
	d := c.Delegation
	flags := slices.Concat(d.Flags, c.plan.Flags, []string{"--mlir-print-op-on-diagnostic=false"})
	switch {
	case writesResult:
		flags = append(flags, d.PrintFlags...)
	case c.Print.Generic || c.Emit != nil: // neither can be made of a custom form that is only carried
		flags = append(flags, "--mlir-print-debuginfo", "--mlir-print-op-generic")
	default:
		flags = append(flags, "--mlir-print-debuginfo")
	}
	if c.isObserved {
		return flags
	}
	if c.Timing != nil {
		flags = append(flags, "--mlir-timing")
	}
	flags = append(flags, d.DumpFlags...)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(stage.Names()))) {
		if slices.Contains(d.DumpBefore, name) {
			flags = append(flags, "--mlir-print-ir-before="+name)
		}
		if slices.Contains(d.DumpAfter, name) {
			flags = append(flags, "--mlir-print-ir-after="+name)
		}
	}
	return flags
}

// isDelegated reports whether the tool has written the result of a part, or is going to.
func (out *outcome) isDelegated() bool { return out.encoded != nil || out.waiting != nil }

// caller makes the calls of the tool for one part.
type caller struct {
	*Job
	plan   delegate.Plan
	places *delegate.Places
	out    *outcome
	// isObserved is set while our own observers time the calls, and dump the IR around them.
	isObserved bool
}

// call has the tool run a stage, and passes on its messages. It returns what the tool has written.
func (c *caller) call(stage delegate.Stage, input func(io.Writer) error, writesResult bool) ([]byte, error) {
	tool := c.Delegation.Tool
	version, err := tool.Version()
	if err != nil {
		return nil, err
	}
	stop := func() {}
	if !c.isObserved {
		stop = c.Timing.Measure(fmt.Sprintf("%s (%s)", tool.Name, strings.Join(stage.Names(), ", ")))
	}
	answer := tool.Run(stage.Args(version, c.flagsFor(stage, writesResult)), input)
	stop()
	times, stderr := delegate.CutTimes(answer.Stderr)
	for _, row := range times {
		c.Timing.Add("  "+row.Name, row.Wall)
	}
	found, rest := c.places.Messages(stderr)
	c.out.Stderr.WriteString(rest)
	err = c.out.report(found, answer.Failure != nil)
	for _, d := range diag.List(err) {
		_ = d.Notef(diag.NoPos, "the delegate '%s' reports this", tool.Name)
	}
	if err == nil || !answer.Refused {
		err = errors.Join(err, answer.Failure)
	}
	return answer.Stdout, err
}

// finishWith makes the result of a stage that of the part.
func (c *caller) finishWith(stage delegate.Stage, input func(io.Writer) error) error {
	result, err := c.call(stage, input, true)
	if err == nil {
		c.out.encoded = bytes.NewReader(result)
	}
	return err
}

// delegateUnread gives the tool a part that we cannot read, if it has all the passes. It may know more syntax.
// Otherwise the error stays, as it does if the part expects it.
func (j *Job) delegateUnread(part diag.Part, out *outcome, unread error) error {
	plan := j.plan(j.Pipeline)
	if len(plan.Stages) != 1 || !j.DelegatesOutput(plan) || j.Delegation.Stepwise || j.NoImplicitModule ||
		FormatOf(part.Source) == Flatbuffer {
		return unread
	}
	text := part.Text()
	if j.VerifyDiagnostics {
		if len(diag.CheckExpected(part, diag.List(unread), false)) == 0 {
			return unread
		}
		// We check the expectations. Unasked, mlir-opt 22 would report each as unmet.
		text = regexp.MustCompile(`(// *expected)-`).ReplaceAllString(text, "$1 ")
	}
	c := &caller{Job: j, plan: plan, places: delegate.PlacesInText(part.Source), out: out}
	linesBefore := strings.Repeat("\n", strings.Count(part.Source.Text[:part.Start], "\n"))
	return c.finishWith(plan.Stages[0], sending([]byte(linesBefore+text)))
}

func sending(file []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(file)
		return err
	}
}
