package affine

import (
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/syntax"
)

// A load takes (buffer, map operands...), and a store (value, buffer, map operands...).
var (
	Load        = access{}.define("load")
	Store       = access{buffer: 1}.define("store")
	VectorLoad  = access{vector: true}.define("vector_load")
	VectorStore = access{buffer: 1, vector: true}.define("vector_store")
)

// access is a kind of load or store: `%value, %buffer[%i + 1] {attrs} : B, V`.
type access struct {
	buffer int  // the index of the buffer operand: 0 for a load, 1 for a store
	vector bool // the text has the type of the vector after that of the buffer
}

func (a access) define(name string) *ir.OpDef {
	def := ir.OpDef{
		Name:     "affine." + name,
		Operands: []ir.Slot{{Name: "value"}, {Name: "memref", Type: memref.Ranked}, ir.Indices("indices")},
		Attrs:    []ir.AttrSlot{mapSlot},
		Syntax:   &syntax.Irregular{Read: a.parse, Write: a.print, Spells: []string{mapSlot.Name}},
		Inlines:  ir.AnyAffineMap.Holds,
		Verify:   a.verify,
	}
	if a.buffer == 0 {
		def.Results, def.Operands, def.Traits = def.Operands[:1], def.Operands[1:], ir.ReadOnly
	}
	return ir.Define(def)
}

func (a access) accessedType(op *ir.Op) *ir.Type {
	if a.buffer == 0 {
		return op.Type()
	}
	return op.Operand(0).Type()
}

func (a access) verify(op *ir.Op) error {
	if err := verifyInputs(op, MapOf(op), op.Operands()[a.buffer+1:]); err != nil {
		return err
	}
	return memref.VerifyAccess(op, op.Operand(a.buffer), len(MapOf(op).Results), a.accessedType(op))
}

func (a access) parse(r ir.Reader, s *ir.ParseState) {
	operands, subscripts := r.Operands(), subscriptReader{Reader: r}
	var results []*affine.Expr
	r.List("[", "]", func() { results = append(results, subscripts.sum()) })
	s.Set(mapSlot.Name, ir.Map(len(subscripts.dims), len(subscripts.symbols), results...))
	buffer := syntax.ReadAttrsAndType(r, s)
	types := []*ir.Type{buffer.Elem(), buffer}
	if a.vector {
		r.Expect(",")
		types[0] = r.Type()
	}
	if a.buffer == 0 {
		s.Types, types = append(s.Types, types[0]), types[1:]
	}
	r.ResolveEach(s, types, operands)
	r.Resolve(s, ir.Index, append(subscripts.dims, subscripts.symbols...)...)
}

func (a access) print(w ir.Writer, op *ir.Op) {
	m, inputs := MapOf(op), op.Operands()[a.buffer+1:]
	syntax.WriteOperands(w, op.Operands()[:a.buffer+1])
	w.Text("[")
	for i, subscript := range m.Results {
		if i > 0 {
			w.Text(", ")
		}
		writeSubscript(w, subscript.String(), inputs[:m.NumDims], inputs[m.NumDims:])
	}
	w.Text("]")
	syntax.WriteAttrsAndType(w, op, op.Operand(a.buffer).Type())
	if a.vector {
		w.Text(", ")
		w.Type(a.accessedType(op))
	}
}

// writeSubscript writes the text of an expression with values in place of d0, s0 and the like.
func writeSubscript(w ir.Writer, text string, dims, symbols ir.Uses) {
	for piece := range strings.SplitAfterSeq(text, " ") {
		name := strings.Trim(piece, "-() ")
		before, after, _ := strings.Cut(piece, name)
		w.Text(before)
		switch position, _ := strconv.Atoi(strings.TrimLeft(name, "ds")); {
		case strings.HasPrefix(name, "d"):
			w.Value(dims[position].Value())
		case strings.HasPrefix(name, "s"):
			syntax.WriteOperandsIn(w, "symbol(", symbols[position:position+1], ")")
		default:
			w.Text(name)
		}
		w.Text(after)
	}
}

// maxSubscriptTerms bounds an expression, each of whose nodes keeps its own text.
const maxSubscriptTerms = 1000

// subscriptReader reads affine expressions of values, and numbers those as it meets them.
type subscriptReader struct {
	ir.Reader
	dims, symbols []ir.Ref
	terms         int
}

func (r *subscriptReader) sum() *affine.Expr {
	for total := r.product(); ; {
		switch {
		case r.Accept("+"):
			total = total.Add(r.product())
		case r.Accept("-"):
			total = total.Sub(r.product())
		default:
			return total
		}
	}
}

func (r *subscriptReader) product() *affine.Expr {
	kinds := []affine.Kind{affine.Mul, affine.Mod, affine.FloorDiv, affine.CeilDiv}
	for total := r.atom(); ; {
		i := slices.IndexFunc(kinds, func(kind affine.Kind) bool { return r.Accept(kind.Operator()) })
		if i < 0 {
			return total
		}
		total = affine.Binary(kinds[i], total, r.atom())
	}
}

func (r *subscriptReader) atom() *affine.Expr {
	r.terms++
	if r.terms > maxSubscriptTerms {
		r.Failf(r.Pos(), "affine expression has more than %d operands", maxSubscriptTerms)
	}
	var expr *affine.Expr
	switch {
	case r.At("%"):
		return affine.Dim(positionIn(&r.dims, r.Operand()))
	case r.Accept("-"):
		return r.atom().Times(-1)
	case r.Accept("("):
		expr = r.sum()
	case r.Accept("symbol"):
		r.Expect("(")
		expr = affine.Sym(positionIn(&r.symbols, r.Operand()))
	default:
		return affine.Const(r.Int())
	}
	r.Expect(")")
	return expr
}

// positionIn finds a value in a list, at whose end it adds a new one.
func positionIn(list *[]ir.Ref, ref ir.Ref) int {
	if i := slices.IndexFunc(*list, func(known ir.Ref) bool {
		return known.Name == ref.Name && known.Member == ref.Member
	}); i >= 0 {
		return i
	}
	*list = append(*list, ref)
	return len(*list) - 1
}
