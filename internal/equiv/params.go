package equiv

import (
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// param is what is known of one argument.
type param struct {
	elem scalar.Type
	// drawnAs is no wider than elem, and holds the values that both functions can take.
	drawnAs  scalar.Type
	shape    []int64
	unranked bool
	indexing inputs.Indexing
	// fixed is set if the user has given the value.
	fixed *interp.Tensor
	// lost says so if the changed function takes fewer values than the original.
	lost string
}

func paramsOf(original, changed interp.Function) (params []param, err error) {
	types, others := original.Signature().Inputs(), changed.Signature().Inputs()
	if len(types) != len(others) {
		return nil, fmt.Errorf("it takes %d arguments, and the original %d", len(others), len(types))
	}
	for i, t := range types {
		elem, ok := interp.ElemOf(t)
		if !ok {
			return nil, fmt.Errorf("the interpreter has no values of type '%s'", t)
		}
		p := param{
			elem: elem, drawnAs: elem, shape: slices.Clone(t.Shape()), unranked: t.IsShaped() && !t.HasRank(),
			indexing: inputs.IndexingOf(original.Body().Arg(i)),
		}
		if tosa.IsShapeType(t) {
			p.shape = []int64{int64(tosa.ShapeRank(t))}
		}
		if t.Storage() == ir.Index {
			p.drawnAs = scalar.Type{Width: 15, Unsigned: true} // a size, whose square fits any target's index
		}
		if p.narrowTo(others[i]) {
			p.lost = fmt.Sprintf("argument #%d has become '%s', which cannot take every '%s'; --input tests on values that it can",
				i, others[i], t)
		}
		params = append(params, p)
	}
	return params, nil
}

// narrowTo leaves only the values that another type has too, and reports whether any are lost.
func (p *param) narrowTo(other *ir.Type) (lost bool) {
	if elem, ok := interp.ElemOf(other); ok && elem.Width <= p.drawnAs.Width && elem.IsFloat() == p.elem.IsFloat() &&
		(elem.Width < p.drawnAs.Width || elem.Format != p.drawnAs.Format) {
		p.drawnAs, lost = elem, true
	}
	switch {
	case p.unranked && other.HasRank():
		p.shape, p.unranked, lost = other.Shape(), false, true
	case len(p.shape) == other.Rank():
		for axis, size := range other.Shape() {
			if p.shape[axis] == ir.Dynamic && size != ir.Dynamic {
				p.shape[axis], lost = size, true
			}
		}
	}
	return lost
}

// fix gives the parameters the values that the user has. One that is just inputs.Random is still drawn for each trial.
func fix(params []param, f interp.Function, texts []string, reader inputs.Reader) error {
	texts, err := reader.SpreadArguments(f, texts)
	for i := 0; err == nil && i < len(texts); i++ {
		if p := &params[i]; texts[i] != inputs.Random {
			p.fixed, err = reader.Argument(f, i, texts[i])
			if err == nil {
				p.shape, p.unranked, p.lost = interp.Convert[int64](p.fixed.Shape), false, ""
			}
		}
	}
	return err
}
