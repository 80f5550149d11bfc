package driver

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"tosa-opt/internal/driver/delegate"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/parallel"
)

// The tool takes longer to start than to work on a part of a test file. So where it can, it gets all parts in one call.

// splitFlag has the tool cut its input at DefaultMarker, and put that between its results.
const splitFlag = "--split-input-file"

// waitingPart is ready for the tool's passes, which are the last.
type waitingPart struct {
	caller
	stage delegate.Stage
	text  []byte
}

// canBatch reports whether the parts of a file may share a call: nothing else has to be told apart by part.
func (j *Job) canBatch(plan delegate.Plan, parts int) bool {
	d := j.Delegation
	return parts > 1 && j.DelegatesOutput(plan) && j.Reproducers == Reproducers{} && !d.Stepwise &&
		len(d.DumpFlags)+len(d.DumpBefore)+len(d.DumpAfter) == 0
}

// finishWaiting runs the last stage for the parts that wait for it.
func (j *Job) finishWaiting(parts []diag.Part, outcomes []outcome) {
	var waiting []diag.Part
	var outs []*outcome
	for i := range outcomes {
		if outcomes[i].waiting != nil {
			waiting, outs = append(waiting, parts[i]), append(outs, &outcomes[i])
		}
	}
	if len(outs) == 0 {
		return
	}
	errs, ok := j.callForAll(waiting, outs)
	parallel.Each(len(outs), func(i int) {
		if w := outs[i].waiting; ok {
			j.conclude(waiting[i], outs[i], nil, errs[i])
		} else {
			j.conclude(waiting[i], outs[i], nil, w.finishWith(w.stage, sending(w.text)))
		}
	})
}

// callForAll returns the error of each part. It reports false, and changes no outcome, unless all that
// the tool has written can be traced to a part.
func (j *Job) callForAll(parts []diag.Part, outs []*outcome) (errs []error, ok bool) {
	marker, first := []byte(DefaultMarker+"\n"), outs[0].waiting
	var texts [][]byte
	for _, out := range outs {
		texts = append(texts, out.waiting.text)
	}
	var all outcome
	c := caller{Job: j, plan: first.plan, places: delegate.PlacesIn(parts[0].Source, nil), out: &all}
	c.plan.Flags = append(slices.Clip(c.plan.Flags), splitFlag)
	written, err := c.call(first.stage, sending(bytes.Join(texts, marker)), true)
	results := bytes.Split(written, marker)
	if errors.As(err, new(delegate.Failure)) || all.Stderr.Len() > 0 || len(results) != len(parts) {
		return nil, false
	}
	found := make([][]*diag.Diagnostic, len(parts))
	for _, d := range slices.Concat(all.Diagnostics, diag.List(err)) {
		i := slices.IndexFunc(parts, func(p diag.Part) bool {
			return diag.At(p.Start) <= d.Pos && d.Pos < diag.At(p.End)
		})
		if i < 0 {
			return nil, false
		}
		found[i] = append(found[i], d)
	}
	for i, result := range results {
		if len(result) == 0 && !slices.ContainsFunc(found[i], isError) {
			return nil, false
		}
	}
	errs = make([]error, len(parts))
	for i, out := range outs {
		errs[i] = out.report(found[i], len(results[i]) == 0)
		if errs[i] == nil {
			out.encoded = bytes.NewReader(results[i])
		}
	}
	return errs, true
}

func isError(d *diag.Diagnostic) bool { return d.Severity == diag.Error }

// report adds the tool's diagnostics to the outcome. If the tool has failed, it returns the errors instead.
func (out *outcome) report(found []*diag.Diagnostic, hasFailed bool) error {
	var errs []error
	for _, d := range found {
		if isError(d) && hasFailed {
			errs = append(errs, d)
		} else {
			out.Report(d)
		}
	}
	return errors.Join(errs...)
}

// wait leaves the last stage for finishWaiting.
func (c *caller) wait(stage delegate.Stage, input func(io.Writer) error) error {
	var text bytes.Buffer
	err := input(&text)
	if err == nil {
		c.out.waiting = &waitingPart{*c, stage, text.Bytes()}
	}
	return err
}
