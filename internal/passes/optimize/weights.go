package optimize

import (
	"math"

	"tosa-opt/internal/ir"
)

// allowedGrowth is the share by which the constants of a function may grow.
const allowedGrowth = 0.1

// weights keeps the size of the constants within a limit. Equal constants count once.
//
// Only rules that make constants report their changes. Until the next recount it may therefore still count a
// constant that is no longer used, which errs on the safe side.
type weights struct {
	uses         map[*ir.Attr]int
	bytes, limit float64
}

func newWeights(function *ir.Op) weights {
	var w weights
	w.recount(function)
	w.limit = math.Floor(w.bytes * (1 + allowedGrowth))
	return w
}

func (w *weights) recount(function *ir.Op) {
	w.uses, w.bytes = map[*ir.Attr]int{}, 0
	for op := range function.Nested() {
		for i := range op.NumOperands() {
			w.use(op.Operand(i).Constant(), 1)
		}
	}
}

// use changes the number of uses of a constant, which may be nil.
func (w *weights) use(constant *ir.Attr, change int) {
	if constant == nil || !constant.IsElements() || constant.Type().Elem() == ir.Index {
		return
	}
	wasUsed := w.uses[constant] > 0
	w.uses[constant] += change
	switch isUsed := w.uses[constant] > 0; {
	case isUsed && !wasUsed:
		w.bytes += bytesOf(constant.Type())
	case wasUsed && !isUsed:
		w.bytes -= bytesOf(constant.Type())
	}
}

func bytesOf(t *ir.Type) float64 { return float64(t.NumElements()) * float64(t.Scalar().Size()) }

// exchange books one use less of each constant that is dropped, and one more of each that is taken.
// If that would pass the limit, it books nothing and returns false.
func (w *weights) exchange(dropped, taken []*ir.Attr) bool {
	before := w.bytes
	w.useAll(dropped, -1)
	w.useAll(taken, 1)
	if w.bytes <= max(w.limit, before) {
		return true
	}
	w.useAll(taken, -1)
	w.useAll(dropped, 1)
	return false
}

// hasRoom reports whether a new constant of some bytes fits in place of uses of others. It books nothing.
func (w *weights) hasRoom(dropped []*ir.Attr, bytes float64) bool {
	before := w.bytes
	w.useAll(dropped, -1)
	defer w.useAll(dropped, 1)
	return w.bytes+bytes <= max(w.limit, before)
}

func (w *weights) useAll(constants []*ir.Attr, change int) {
	for _, constant := range constants {
		w.use(constant, change)
	}
}

// constantsOf returns the value of each operand of op, or nil where that is no constant.
func constantsOf(op *ir.Op) []*ir.Attr {
	constants := make([]*ir.Attr, op.NumOperands())
	for i := range constants {
		constants[i] = op.Operand(i).Constant()
	}
	return constants
}
