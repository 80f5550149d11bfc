package compare

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/lex"
	"tosa-opt/internal/support/textdiff"
)

const (
	// longestShown is the most elements that a constant may have and not count as a weight.
	longestShown = 8
	// The printer names a constant and a weight with these and a number, so that they can be found in its text.
	constantMark = "tosa_opt.constant."
	weightMark   = "tosa_opt.weight."
)

// line is a line of a listing, with the weights that it shows as dense<...>.
type line struct {
	text    string
	weights []*weight
}

func (l line) String() string { return l.text }

func (l line) key() string {
	key := textdiff.AppendWithoutValues(nil, l.text)
	for _, w := range l.weights {
		key = strconv.AppendUint(append(key, ' '), w.hash, 16)
	}
	return string(key)
}

// list reads a file, or reports why it cannot.
func list(job *driver.Job, source *diag.Source) (lines []line, err error) {
	for i, part := range job.Parts(source) {
		model, err := job.Open(part)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			lines = append(lines, line{text: job.SplitMarker})
		}
		lines = append(lines, (&lister{Model: model}).lines()...)
	}
	return lines, nil
}

// lister lists a module. It changes that as it goes, so the module is of no use afterwards.
type lister struct {
	driver.Model
	constants []string
	weights   []*weight
}

func (l *lister) lines() (lines []line) {
	ops := []*ir.Op{l.Module}
	for op := range l.Module.Nested() {
		ops = append(ops, op)
	}
	for _, op := range ops {
		l.takeWeights(op)
	}
	carried := carriedData(ops)
	for _, op := range ops {
		l.relocate(op)
	}
	text := printer.String(l.Module, printer.Options{LocalScope: true, NamesFromLocations: true})
	for printed := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimLeft(printed, " "), "%"+constantMark) {
			lines = append(lines, l.withConstants(strings.TrimSuffix(printed, "\n")))
		}
	}
	return append(lines, carried...)
}

// takeWeights puts a numbered stand-in in the place of each weight of an operation.
func (l *lister) takeWeights(op *ir.Op) {
	for _, attr := range op.NamedAttrs() {
		switch elements := attr.Value.Elements(); {
		case elements == nil:
		case elements.Len() > longestShown && mayBeWeight(op, attr):
			standIn := &ir.Resource{Name: weightMark + strconv.Itoa(len(l.weights))}
			l.weights = append(l.weights, newWeight(l.Source, op, attr))
			op.SetNamed(attr.Name, standIn.As(attr.Value.Type()))
		case attr.Value.Is(ir.ResourceAttr):
			op.SetNamed(attr.Name, ir.DenseCopy(attr.Value.Type(), elements.Bytes()))
		}
	}
}

// mayBeWeight excludes the attributes whose elements a custom form may read, such as the cases of a cf.switch.
func mayBeWeight(op *ir.Op, attr ir.NamedAttr) bool {
	return op.Has(ir.Constant|ir.Unregistered) || op.SymbolName() != "" || op.Discardable().Get(attr.Name) != nil
}

// relocate clears the locations of an operation. A constant gets a NameLoc, which the printer makes its name.
// Where a constant stands, and whether its users share it, is no part of the structure.
func (l *lister) relocate(op *ir.Op) {
	op.Loc.Attr = nil
	if op.IsOpaque() {
		op.Def = ir.DescribeOpaque(op.Name(), op.Def.Text.WithoutLocations())
	}
	for _, region := range op.Regions() {
		for _, block := range region.Blocks() {
			for i := range block.Args() {
				block.SetArgLoc(i, ir.Loc{})
			}
		}
	}
	if !op.Has(ir.Constant) || !op.IsUsed() || len(op.NamedAttrs()) != 1 {
		return
	}
	op.Loc.Attr = ir.NewNameLoc(constantMark+strconv.Itoa(len(l.constants)), ir.UnknownLoc)
	value := op.NamedAttrs()[0].Value
	text := value.String()
	if tosa.Is(op) {
		text = strings.TrimSuffix(text, " : "+value.Type().String()) // its users show that
	} else {
		text = fmt.Sprintf("%s(%s)", op.Name(), text)
	}
	l.constants = append(l.constants, text)
}

// withConstants writes each constant of a line in place of its name, and notes the weights.
func (l *lister) withConstants(printed string) (result line) {
	text := replaced(printed, func(t lex.Token) string {
		if i := numberBetween(t.Text, "%"+constantMark, "", len(l.constants)); i >= 0 {
			return l.constants[i]
		}
		return t.Text
	})
	result.text = replaced(text, func(t lex.Token) string {
		if i := numberBetween(t.Text, "dense_resource<"+weightMark, ">", len(l.weights)); i >= 0 {
			result.weights = append(result.weights, l.weights[i])
			return "dense<...>"
		}
		return t.Text
	})
	return result
}

func replaced(text string, replacement func(lex.Token) string) string {
	var out strings.Builder
	copied := 0
	for t := range lex.Tokens(text, 0, len(text)) {
		out.WriteString(text[copied:t.Start])
		out.WriteString(replacement(t))
		copied = t.End()
	}
	return out.String()
}

// numberBetween returns the number below a limit that a text has between a prefix and a suffix, or -1.
func numberBetween(text, prefix, suffix string, limit int) int {
	digits, ok := strings.CutPrefix(text, prefix)
	if !ok {
		return -1
	}
	n, err := strconv.Atoi(strings.TrimSuffix(digits, suffix))
	if err != nil || n >= limit {
		return -1
	}
	return n
}

// carriedData lists a checksum of each resource that is no weight, since the lines show only its name.
func carriedData(ops []*ir.Op) (lines []line) {
	add := func(name string, data []byte) {
		lines = append(lines, line{text: fmt.Sprintf("resource %s: sha256 %.8x", name, sha256.Sum256(data))})
	}
	seen := map[*ir.Resource]bool{}
	addBlob := func(blob *ir.Resource) {
		if blob != nil && blob.IsHeld() && !seen[blob] {
			seen[blob] = true
			add(blob.Name, blob.Bytes())
		}
	}
	for _, op := range ops {
		for _, attr := range op.NamedAttrs() {
			attr.Value.Walk(func(inner *ir.Attr) bool {
				addBlob(inner.Resource())
				return true
			})
		}
	}
	trailer := ops[0].Trailer()
	if trailer == nil {
		return lines
	}
	for _, blob := range trailer.Mentioned {
		addBlob(blob)
	}
	for _, groups := range [][]ir.ResourceGroup{trailer.Dialects, trailer.External} {
		for _, group := range groups {
			for _, entry := range group.Entries {
				add(group.Owner+"."+entry.Key, []byte(entry.Value))
			}
		}
	}
	return lines
}
