package coreops

import (
	"tosa-opt/internal/dialect/cf"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/mlprogram"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func init() {
	for def, semantics := range map[*ir.OpDef]interp.Semantics{
		fn.Call: call, scf.If: ifElse, scf.For: forLoop, scf.While: whileLoop,
		scf.IndexSwitch: indexSwitch, scf.ExecuteRegion: executeRegion,
		cf.Br: interp.PassThrough, cf.CondBr: branch, cf.Switch: branch, cf.Assert: assert,
		mlprogram.GlobalLoad: load, mlprogram.GlobalLoadConst: load, mlprogram.GlobalStore: store,
	} {
		interp.Define(def, semantics)
	}
}

func call(s *step) []*tensor { return s.Call(s.Symbol(fn.Callee(s.Op)), s.In) }

// yielded runs the region of a block, which may be nil, and returns what it yields.
func yielded(s *step, block *ir.Block, args ...*tensor) (results []*tensor) {
	if block != nil {
		_, results = s.Run(block.Region(), args...)
	}
	return results
}

func ifElse(s *step) []*tensor {
	op := scf.IfOp{Op: s.Op}
	if s.Of(op.Condition()).At(0) != 0 {
		return yielded(s, op.Then())
	}
	return yielded(s, op.Else())
}

func indexSwitch(s *step) []*tensor { return yielded(s, scf.ChosenCase(s.Op, int64(s.In[0].Int(0)))) }

func executeRegion(s *step) []*tensor { return yielded(s, s.Body()) }

func forLoop(s *step) []*tensor {
	op := scf.ForOp{Op: s.Op}
	t := scalar.Type{Width: s.Of(op.Lower()).Elem.Width, Unsigned: op.IsUnsigned()}
	counter := s.Of(op.Lower()).At(0)
	end := s.Of(op.Upper()).At(0)
	stride := s.Of(op.Step()).At(0)
	carried := s.All(op.Inits())
	s.Require(t.Order(stride, 0) == scalar.Greater, "the step is not positive")
	for why := scalar.Defined; why == scalar.Defined && t.Order(counter, end) == scalar.Less; {
		carried = yielded(s, op.Body(), append([]*tensor{interp.Scalar(t, counter)}, carried...)...)
		counter, why = scalar.Add(scalar.Same(t), counter, stride, 0)
	}
	return carried
}

func whileLoop(s *step) []*tensor {
	op := scf.WhileOp{Op: s.Op}
	for carried := s.In; ; {
		decided := yielded(s, op.Before(), carried...)
		goesOn, forwarded := decided[0].At(0) != 0, decided[1:]
		if !goesOn {
			return forwarded
		}
		carried = yielded(s, op.After(), forwarded...)
	}
}

func branch(s *step) []*tensor {
	s.Branch(cf.ChosenEdge(s.Op, s.In[0].At(0)).Index)
	return nil
}

func assert(s *step) []*tensor {
	if s.In[0].At(0) == 0 {
		s.Undefinedf("assertion %s does not hold", s.Attr(0))
	}
	return nil
}

func load(s *step) []*tensor {
	var initial *ir.Attr
	if global := s.Symbol(mlprogram.GlobalName(s.Op)); global != nil {
		initial = mlprogram.GlobalOp{Op: global}.Initial()
	}
	value := s.Global(mlprogram.GlobalName(s.Op), initial)
	s.Require(value != nil, "the global has not been written")
	return []*tensor{value}
}

func store(s *step) []*tensor {
	s.SetGlobal(mlprogram.GlobalName(s.Op), s.In[0])
	return nil
}
