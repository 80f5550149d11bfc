package passes

import (
	"errors"
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/parallel"
)

// Observer watches each pass. It is called before the pass runs on op, and what it returns is called
// after the pass and the verifier have succeeded. An error from that fails the pass.
type Observer func(pass *Instance, op *ir.Op, ctx *Context) (after func() error)

// Manager runs pipelines.
type Manager struct {
	// SkipVerifier leaves out the verification after each pass.
	SkipVerifier bool
	Observers    []Observer
	// OnFailure, if set, is shown what a pass has left when it fails, unless it has crashed.
	OnFailure func(pass *Instance, op *ir.Op, ctx *Context, isValid bool)
	// Sequential takes one function at a time, for observers that look beyond it.
	Sequential bool
}

// Run applies a pipeline to op. It stops at the first pass that fails; functions fail independently.
func (m *Manager) Run(p *Pipeline, op *ir.Op, ctx *Context) error {
	for _, s := range p.steps {
		var err error
		if s.nested != nil {
			err = m.runNested(s.nested, op, ctx)
		} else {
			err = m.runPass(s.instance, op, ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *Manager) runNested(p *Pipeline, op *ir.Op, ctx *Context) error {
	err := m.each(anchoredIn(op, p.anchor), ctx, func(inner *ir.Op, ctx *Context) error {
		if !inner.Has(ir.Isolated) {
			return inner.Errorf("trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'")
		}
		return m.Run(p, inner, ctx)
	})
	if err != nil {
		return err
	}
	return m.verify(op)
}

// anchoredIn returns the operations of a kind that stand in op, or in the modules and unknown containers in it.
func anchoredIn(op *ir.Op, anchor string) (found []*ir.Op) {
	for _, inner := range ChildrenOf(op) {
		if inner.Name() == anchor || anchor == OnAny && inner.Has(ir.Isolated) ||
			anchor == OnFunction && IsForeignFunction(inner) {
			found = append(found, inner)
		} else if inner.Name() == OnModule || inner.Has(ir.Unregistered) {
			found = append(found, anchoredIn(inner, anchor)...)
		}
	}
	return found
}

// ChildrenOf returns the operations that stand directly in op.
func ChildrenOf(op *ir.Op) (children []*ir.Op) {
	for _, region := range op.Regions() {
		for _, block := range region.Blocks() {
			children = slices.AppendSeq(children, block.Ops())
		}
	}
	return children
}

// each does the same work on several isolated operations, and joins the outcomes in their order.
func (m *Manager) each(ops []*ir.Op, ctx *Context, work Run) error {
	contexts, errs := make([]Context, len(ops)), make([]error, len(ops))
	job := func(i int) {
		contexts[i].Source = ctx.Source
		errs[i] = work(ops[i], &contexts[i])
	}
	if m.Sequential {
		for i := range ops {
			job(i)
		}
	} else {
		parallel.Each(len(ops), job)
	}
	for i := range contexts {
		ctx.absorb(&contexts[i])
	}
	return errors.Join(errs...)
}

func (m *Manager) runPass(pass *Instance, op *ir.Op, ctx *Context) error {
	afters := make([]func() error, len(m.Observers))
	for i, observe := range m.Observers {
		afters[i] = observe(pass, op, ctx)
	}
	work := func(op *ir.Op, ctx *Context) error { return m.runGuarded(pass, op, ctx) }
	var err error
	if pass.Pass.PerFunction && holdsOnlyIsolated(op) {
		err = m.each(ChildrenOf(op), ctx, work)
		if err == nil {
			err = m.verify(op)
		}
	} else {
		err = work(op, ctx)
	}
	for i := len(afters) - 1; i >= 0 && err == nil; i-- {
		err = afters[i]()
	}
	if err != nil && m.OnFailure != nil && !errors.As(err, new(diag.InternalError)) {
		m.OnFailure(pass, op, ctx, ir.Verify(op, op.Waiver()) == nil)
	}
	return err
}

func holdsOnlyIsolated(op *ir.Op) bool {
	return op.Name() == OnModule && !slices.ContainsFunc(ChildrenOf(op), func(inner *ir.Op) bool {
		return !inner.Has(ir.Isolated)
	})
}

func (m *Manager) runGuarded(pass *Instance, op *ir.Op, ctx *Context) (err error) {
	defer diag.CatchPanic(&err, op.Loc.Pos, func() string {
		return fmt.Sprintf("in pass '%s' on %s", pass.Pass.Name, Describe(op))
	})
	if err := pass.run(op, ctx); err != nil {
		return err
	}
	err = m.verify(op)
	for _, failure := range diag.List(err) {
		_ = failure.Notef(diag.NoPos, "this is what pass '%s' made of the operation here, "+
			"whose sizes, types or attributes may contradict each other", pass.Pass.Name)
	}
	return err
}

func (m *Manager) verify(op *ir.Op) error {
	if m.SkipVerifier {
		return nil
	}
	return ir.Verify(op, op.Waiver())
}

// CountOps returns the number of operations that a pass on root works on.
func CountOps(root *ir.Op) (count int) {
	for range root.Nested() {
		count++
	}
	return count
}

// Describe names an operation that a pass runs on, for a message.
func Describe(op *ir.Op) string {
	if name := op.SymbolName(); name != "" {
		return fmt.Sprintf("'%s' operation: %s", op.Name(), ir.Symbol(name))
	}
	return fmt.Sprintf("'%s' operation", op.Name())
}
