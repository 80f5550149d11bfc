package flatbuffer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	flatbuffers "github.com/google/flatbuffers/go"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes/validate"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

// maxFileSize is what the offsets of a flatbuffer reach.
const maxFileSize = math.MaxInt32

var errTooLarge = errors.New("with it the file would be larger than the 2 GiB that a flatbuffer can hold")

// writer turns one function into a file.
type writer struct {
	symbols  *ir.SymbolTable
	version  version
	features uint64
	regions  list
	// taken has the names of tensors and regions, each with the last suffix that was tried after it.
	taken     map[string]int
	variables map[*ir.Op]variableTensor
	// ports has the name that is kept free for each argument and result that its exporter has named.
	ports    map[*ir.Value]text
	dataSize int64
	errs     []error
}

// Encode returns the flatbuffer for the public functions and the variables of a module.
// It fails with each operation that the format cannot hold.
func Encode(_ *diag.Source, out release.Output) (io.WriterTo, error) {
	if out.Release < release.Default {
		return nil, fmt.Errorf("--emit-flatbuffer writes TOSA 1.0 or 1.1, and cannot be given with --syntax=%s",
			out.Release)
	}
	entry, err := entryFunction(out.Module)
	if err != nil {
		return nil, err
	}
	w := &writer{
		version: version10, taken: map[string]int{},
		variables: map[*ir.Op]variableTensor{}, ports: map[*ir.Value]text{},
	}
	if validate.BeyondVersion1(out.Module) != nil {
		w.version = version11
	}
	w.writeFunction(entry, mainName)
	w.writeOtherSymbols(out.Module, entry)
	root := record{graphVersion: linked(w.version.record()), graphRegions: linked(w.regions), graphCompatibility: {}}
	if w.features != 0 {
		root[graphCompatibility] = linked(record{compatibilityFeatures: number(flatbuffers.SizeUint64, w.features)})
	}
	if w.errs == nil && root.room() > maxFileSize-overhead {
		w.refuse(entry, errTooLarge)
	}
	if w.errs != nil {
		return nil, errors.Join(w.errs...)
	}
	return bytes.NewReader(finish(root)), nil
}

// writeFunction adds a region in which the inputs and outputs have the names by which a caller knows them.
func (w *writer) writeFunction(function *ir.Op, name string) {
	w.symbols = ir.Symbols(function.Parent())
	regionName := w.unique(name)
	for i, arg := range function.Body().Args() {
		if exported := fn.ArgumentName(function, i); exported != "" {
			w.ports[arg] = w.unique(exported)
		}
	}
	results := function.Body().Last().Operands().Values()
	outputNames := make([]text, len(results))
	for i, result := range results {
		if exported := fn.ResultName(function, i); exported != "" {
			outputNames[i] = w.unique(exported)
			if w.ports[result] == "" && result.Op() != nil {
				w.ports[result] = outputNames[i]
			}
		}
	}
	w.writeRegion(function.Region(0), regionName, nil, outputNames)
}

// writeOtherSymbols adds what a module offers beside its entry function. Nothing that is written
// can call a private function, so those are dead.
func (w *writer) writeOtherSymbols(module, entry *ir.Op) {
	for op := range module.Body().Ops() {
		switch {
		case op == entry, op.Def == tosa.Variable, op.SymbolName() != "" && !op.IsPublic():
		case op.Def == builtin.Module:
			w.writeOtherSymbols(op, entry)
		case op.Def == fn.Func && op.Body() != nil:
			w.writeFunction(op, op.SymbolName())
		default:
			w.refuse(op, errors.New("the format has only functions with a body, and variables"))
		}
	}
}

// entryFunction returns the only public function, or else the one named main.
func entryFunction(module *ir.Op) (*ir.Op, error) {
	var public, mains []*ir.Op
	for op := range module.Nested() {
		if op.Def != fn.Func || op.Region(0).Entry() == nil {
			continue
		}
		if op.IsPublic() {
			public = append(public, op)
		}
		if op.SymbolName() == mainName {
			mains = append(mains, op)
		}
	}
	switch {
	case len(public) == 1:
		return public[0], nil
	case len(mains) == 1:
		return mains[0], nil
	}
	at := module
	if len(public) > 1 {
		at = public[1]
	}
	return nil, at.Failf("a flatbuffer holds one function, and the module has %d that are public", len(public)).
		Notef(diag.NoPos, "name the entry 'main': the others are then written as further regions")
}

func (w *writer) refuse(op *ir.Op, reason error) {
	failure := op.Errorf("cannot be written to a flatbuffer: %s", reason)
	if op.Def == fn.Call {
		failure = failure.Notef(diag.NoPos, "--inline removes calls")
	}
	w.errs = append(w.errs, failure)
}

// unique returns a name that nothing else in the file has.
func (w *writer) unique(wanted string) text {
	wanted = strings.ToValidUTF8(wanted, "?")
	name := wanted
	for _, isTaken := w.taken[name]; isTaken; _, isTaken = w.taken[name] {
		w.taken[wanted]++
		name = wanted + "_" + strconv.Itoa(w.taken[wanted])
	}
	w.taken[name] = 0
	return text(name)
}

// nameIn returns the name that a location gives, or "".
func nameIn(loc *ir.Attr) string {
	if loc != nil && loc.Bits() == ir.FusedLoc { // the first of merged layers names their result
		return nameIn(loc.Members()[0])
	}
	if loc != nil && loc.Bits() == ir.NameLoc {
		return loc.Str()
	}
	return ""
}

// resultLoc returns the location that names a result: one of as many fused ones as there are results, or the whole.
func resultLoc(op *ir.Op, result int) *ir.Attr {
	if loc := op.Loc.Attr; loc != nil && loc.Bits() == ir.FusedLoc && len(loc.Members()) == op.NumResults() {
		return loc.Members()[result]
	}
	return op.Loc.Attr
}

// typeNumber returns the number of an element type, and raises the version to one that has it.
func (w *writer) typeNumber(t *ir.Type) (uint32, error) {
	n, err := numberOfType(t)
	if n > lastTypeOf10 {
		w.version = version11
	}
	return n, err
}
