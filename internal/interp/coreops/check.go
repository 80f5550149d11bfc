package coreops

import (
	"tosa-opt/internal/dialect/check"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

func init() {
	for def, test := range map[*ir.OpDef]func(*step) *interp.Difference{
		check.ExpectTrue: expectTruth(true), check.ExpectAllTrue: expectTruth(true),
		check.ExpectFalse: expectTruth(false),
		check.ExpectEq:    expectEqual, check.ExpectEqConst: expectEqual,
		check.ExpectAlmostEq: expectClose, check.ExpectAlmostEqConst: expectClose,
	} {
		interp.Define(def, func(s *step) []*tensor {
			s.Charge(float64(s.In[0].Len()))
			if report := s.Machine().OnAssertion; report != nil {
				report(s.Op, s.In[0], test(s))
				s.Keep()
			}
			return nil
		})
	}
}

func expected(s *step) *tensor {
	if constant := check.Expected(s.Op); constant != nil {
		return s.Constant(constant)
	}
	return s.In[1]
}

func expectEqual(s *step) *interp.Difference {
	return interp.Compare(s.In[0], expected(s), interp.Tolerance{})
}

func expectClose(s *step) *interp.Difference {
	absolute, relative := check.Tolerance(s.Op)
	return interp.Compare(s.In[0], expected(s), interp.Tolerance{Absolute: absolute, Relative: relative})
}

func expectTruth(truth bool) func(*step) *interp.Difference {
	return func(s *step) *interp.Difference {
		tested := s.Cast(s.In[0], ir.I1.Scalar())
		return interp.Compare(tested, s.New(tested.Elem, tested.Shape...).Fill(ir.Bool(truth).Bits()),
			interp.Tolerance{})
	}
}
