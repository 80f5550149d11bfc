// Package reduce shrinks a model for as long as a user's test keeps passing on it.
//
// A step lists the places where one kind of edit can be made. The search tries all of them at once, then halves, and so
// on down to single ones, as delta debugging does. Each edit makes the model simpler, so the search ends.
package reduce

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"slices"
	"time"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes/validate"
)

// Options are the settings of a reduction.
type Options struct {
	// Test is a shell command. It finds a candidate's path in $1, and exits with 0 if that still shows the error.
	Test string
	// Timeout fails a candidate whose test takes longer.
	// If it is zero, it follows from the time that the original takes.
	Timeout time.Duration
	// Progress, if set, is a terminal.
	Progress io.Writer
}

// search is one reduction.
type search struct {
	test     *test
	writer   *driver.Job
	progress io.Writer
	// keepsConditions says that the original breaks no condition of the specification, and so no candidate may.
	keepsConditions bool
	tried           map[uint64]bool // by the hash of their bytes
	seed            maphash.Seed

	best driver.Model
	size int // the operations in best, as it is written
}

// Smallest returns the smallest model that it finds to pass the test; if ctx ends, the smallest so far.
// The job says how candidates are written, and where messages go.
func Smallest(ctx context.Context, job *driver.Job, model driver.Model, options Options) (driver.Model, error) {
	writer, format := job.WithFormatOf(model)
	t, err := newTest(options.Test, format.Extension, options.Timeout)
	if err != nil {
		return model, err
	}
	s := &search{
		test: t, writer: writer, progress: options.Progress, best: model,
		keepsConditions: validate.KeepsConditions(model.Module), tried: map[uint64]bool{}, seed: maphash.MakeSeed(),
	}
	if err := s.start(ctx); err != nil {
		return model, errors.Join(err, t.close())
	}
	before := s.size
	stopped := s.shrink(ctx)
	s.show("")
	stopped = errors.Join(stopped, t.close())
	if ctx.Err() != nil {
		fmt.Fprintln(job.Stderr, "tosa-opt: interrupted: this is the smallest so far")
	} else if stopped != nil {
		fmt.Fprintf(job.Stderr,
			"tosa-opt: warning: this is the smallest so far, since the search could not go on: %v\n", stopped)
	}
	fmt.Fprintf(job.Stderr, "tosa-opt: operations: %d before, %d after; calls of the test: %d\n",
		before, s.size, t.calls)
	if s.best.Module.Body().First() == nil {
		fmt.Fprintln(job.Stderr, `tosa-opt: warning: the test passes on an empty module: does it read "$1"?`)
	}
	return s.best, nil
}

// start tests the original, written as the candidates will be.
func (s *search) start(ctx context.Context) error {
	spelled, err := s.writer.Serialize(s.best)
	if err != nil {
		return s.writer.Report(s.best.Source, err)
	}
	s.size = sizeOf(spelled.Module)
	if _, err := s.offer(spelled); err != nil {
		return err
	}
	failure, err := s.test.calibrate(ctx)
	if err != nil || failure == nil {
		return err
	}
	if err := s.test.write(func(file io.Writer) error {
		_, err := io.WriteString(file, s.best.Source.Text)
		return err
	}); err != nil {
		return err
	}
	switch untouched, err := s.test.run(ctx); {
	case err != nil:
		return err
	case untouched != nil:
		return fmt.Errorf("the original does not pass the test, which must exit with 0 on a model that shows the fault: %w", untouched)
	default:
		return fmt.Errorf("the test passes on the original, but not once that is written again with "+
			"no comments and numbered values, as each candidate is: %w", failure)
	}
}

// shrink takes the steps in turn, until none has found anything since it was last taken.
func (s *search) shrink(ctx context.Context) error {
	for i, idle := 0, 0; idle < len(steps); i = (i + 1) % len(steps) {
		before := s.best.Module
		finished, err := s.take(ctx, steps[i])
		switch {
		case err != nil:
			return err
		case !finished:
			idle = 0
		case s.best.Module != before:
			idle = 1
		default:
			idle++
		}
	}
	return nil
}

// take goes through the places from the last to the first, so that an edit does not renumber those still to come.
func (s *search) take(ctx context.Context, st step) (finished bool, err error) {
	count := len(st.places(s.best.Module))
	for chunk := count; count > 0; chunk = min((chunk+1)/2, count) {
		before, countBefore := s.best.Module, count
		for end := count; end > 0; end = min(end-chunk, count) {
			s.show(st.title)
			if err := s.try(ctx, st, max(end-chunk, 0), end); err != nil {
				return false, err
			}
			count = len(st.places(s.best.Module))
		}
		if chunk == 1 && s.best.Module == before {
			break
		}
		// Each edit uncovers another, as along a chain of calls. Another step may remove that by halves.
		if chunk == 1 && count >= countBefore {
			return false, nil
		}
	}
	return true, nil
}

// try makes the edits at a run of places, and keeps the outcome if it is valid and passes the test.
func (s *search) try(ctx context.Context, st step, start, end int) error {
	if ctx.Err() != nil {
		return errInterrupted
	}
	candidate := s.best.Copy()
	e := newEditor()
	for _, edit := range slices.Backward(st.places(candidate.Module)[start:end]) {
		edit(e)
	}
	e.finish()
	if ir.Verify(candidate.Module, candidate.Module.Waiver()) != nil ||
		s.keepsConditions && !validate.KeepsConditions(candidate.Module) {
		return nil
	}
	spelled, inexpressible := s.writer.Serialize(candidate)
	if inexpressible != nil {
		return nil
	}
	if isNew, err := s.offer(spelled); err != nil || !isNew {
		return err
	}
	failure, err := s.test.run(ctx)
	if err == nil && failure == nil {
		s.best, s.size = candidate, sizeOf(spelled.Module)
	}
	return err
}

// offer writes a candidate for the test, and reports whether that has yet to see it.
func (s *search) offer(spelled driver.Serialized) (isNew bool, err error) {
	var hash maphash.Hash
	hash.SetSeed(s.seed)
	err = s.test.write(func(file io.Writer) error { return spelled.Write(io.MultiWriter(file, &hash)) })
	isNew, s.tried[hash.Sum64()] = !s.tried[hash.Sum64()], true
	return isNew, err
}

// show writes the line of progress over the last one. Without a title it clears it.
func (s *search) show(title string) {
	if s.progress == nil {
		return
	}
	if title != "" {
		title = fmt.Sprintf("operations: %d; call %d: %s", s.size, s.test.calls+1, title)
	}
	fmt.Fprint(s.progress, "\r\x1b[K", title)
}

func sizeOf(module *ir.Op) (count int) {
	for op := range surgery.Written(module) {
		if surgery.Computes(op) {
			count++
		}
	}
	return count
}
