package runner

import (
	"cmp"
	"fmt"
	"io"

	"tosa-opt/internal/codec/npy"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
	"tosa-opt/internal/support/diag"
)

// layerWatcher shows or saves the results of each operation, except for those in the bodies that compute one element.
type layerWatcher struct {
	source *diag.Source
	// lines, folder and expected are nil unless they are wanted.
	lines    io.Writer
	folder   *npy.Folder
	expected *expectedLayers
	// err is the first failure to save.
	err error
}

func (w *layerWatcher) see(op *ir.Op, results []*interp.Tensor) {
	if !trace.IsLayer(op) {
		return
	}
	layer := trace.LayerName(op)
	for i, t := range results {
		if w.lines != nil {
			line := fmt.Sprintf("%s: %s -> %s %s", w.place(op), op.Name(), t.TypeLike(op.Result(i).Type()), summary(t))
			if layer != "" {
				line += fmt.Sprintf(" layer=%q", layer)
			}
			fmt.Fprintln(w.lines, line)
		}
		if w.expected != nil {
			w.expected.compare(op, w.fileName(op, layer, i), t)
		}
		if w.folder != nil && w.err == nil {
			_, w.err = w.folder.Save(w.fileName(op, layer, i), t)
		}
	}
}

func (w *layerWatcher) place(op *ir.Op) string {
	if w.source.Describe != nil {
		return w.source.Name + ": " + w.source.Describe(op.Loc.Pos)
	}
	line, column := w.source.LineColumn(op.Loc.Pos)
	return fmt.Sprintf("%s:%d:%d", w.source.Name, line, column)
}

func (w *layerWatcher) fileName(op *ir.Op, layer string, result int) string {
	name := cmp.Or(layer, op.Name())
	switch {
	case layer == "" && w.source.Describe == nil:
		line, _ := w.source.LineColumn(op.Loc.Pos)
		name = fmt.Sprint("line", line, ".", name)
	case op.Has(ir.Constant): // exporters give a layer's name to its weights too, which come first
		name += ".const"
	}
	if op.NumResults() > 1 {
		name = fmt.Sprint(name, ".", result)
	}
	return name
}

func summary(t *interp.Tensor) string {
	least, greatest, nans := t.Elem.Highest(), t.Elem.Lowest(), 0
	for i := range t.Len() {
		element := t.At(i)
		if t.Elem.Order(element, element) == scalar.Unordered {
			nans++
			continue
		}
		least, _ = scalar.Minimum(scalar.Same(t.Elem), least, element, 0)
		greatest, _ = scalar.Maximum(scalar.Same(t.Elem), greatest, element, 0)
	}
	if nans == t.Len() {
		return fmt.Sprintf("min=none max=none nan=%d", nans)
	}
	return fmt.Sprintf("min=%s max=%s nan=%d", t.Elem.Readable(least), t.Elem.Readable(greatest), nans)
}
