package edit

import (
	"cmp"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/lex"
)

// renamedTokens returns the original tokens of an operation with the names of the result, if they still spell it.
func (w *writer) renamedTokens(op, old *ir.Op) ([]token, bool) {
	if !w.canReuseText(old, op) || w.comesToFollowOpaque(op, old) {
		return nil, false
	}
	renames := map[string]string{}
	agrees := true
	rename := func(from, to string) {
		// An operation that used one value twice may now use two.
		agrees = agrees && (renames[from] == "" || renames[from] == to)
		renames[from] = to
	}
	for i := range op.NumOperands() {
		rename(w.original.names[old.Operand(i)].key(), w.names.values[op.Operand(i)].String())
	}
	for i, successor := range op.Successors() {
		rename(w.original.labels[old.Successors()[i]][0].Text, w.names.blocks[successor])
	}
	var declared []*ir.Value
	for _, region := range op.Regions() {
		if w.regions[region] != nil && region.Entry() != nil {
			declared = append(declared, region.Entry().Args()...)
		}
	}
	return w.renamed(w.original.tokens[old], renames, declared), agrees
}

func (w *writer) renamedLabel(block *ir.Block) []token {
	return w.renamed(w.original.labels[w.blocks[block]], nil, block.Args())
}

// renamed returns original tokens with the new names of the arguments that they declare, and of what they use.
func (w *writer) renamed(tokens []token, renames map[string]string, declared []*ir.Value) []token {
	declarations := map[int]string{}
	for _, arg := range declared {
		if name, isNamed := w.names.values[arg]; isNamed {
			declarations[w.args[arg].Loc().Pos.Offset()] = name.String()
		}
	}
	tokens = slices.Clone(tokens)
	for i, t := range tokens {
		switch {
		case t.Kind == lex.Block && renames[t.Text] != "":
			tokens[i].Text = renames[t.Text]
		case t.Kind != lex.Value:
		case declarations[t.Start] != "":
			tokens[i].Text = declarations[t.Start]
		default:
			if name := renames[keyOfValue(t.Text)]; name != "" && keyOfValue(name) != keyOfValue(t.Text) {
				tokens[i].Text = name
			}
		}
	}
	return tokens
}

// newTokens returns the printed tokens of an operation, with the names and the indentation of the result.
func (w *writer) newTokens(op *ir.Op, indentation string) []token {
	d := w.wanted
	values := d.valuesByName(op)
	blocks := map[string]*ir.Block{}
	for _, successor := range op.Successors() {
		blocks[d.labels[successor][0].Text] = successor
	}
	tokens := w.withNames(d.tokens[op], values, blocks, entryArguments(op))
	printedAt := lex.Indentation(d.Source.Text, d.spans[op].Start)
	for i := range tokens {
		if lex.HasLineBreak(tokens[i].gap) {
			lastLine := tokens[i].gap[lex.LineStart(tokens[i].gap, len(tokens[i].gap)):]
			tokens[i].gap = reindented("\n"+lastLine, printedAt, indentation, w.ending)
		} else if tokens[i].gap != "" && !op.IsOpaque() {
			tokens[i].gap = " " // in places the printer has two, as mlir-opt does
		}
	}
	return tokens
}

func (w *writer) newLabel(block *ir.Block) []token {
	label := w.wanted.labels[block]
	tokens := w.withNames(label, map[string]*ir.Value{}, map[string]*ir.Block{label[0].Text: block}, block.Args())
	tokens[0].gap = ""
	return tokens
}

func (w *writer) withNames(
	printed []token, values map[string]*ir.Value, blocks map[string]*ir.Block, declared []*ir.Value,
) []token {
	declarations := map[int]*ir.Value{}
	for _, arg := range declared {
		declarations[arg.Loc().Pos.Offset()] = arg
	}
	tokens := slices.Clone(printed)
	for i, t := range tokens {
		switch {
		case t.Kind == lex.Block && blocks[t.Text] != nil:
			tokens[i].Text = w.names.blocks[blocks[t.Text]]
		case t.Kind == lex.Value:
			// The arguments of two regions may share a name, which an opaque operation may repeat in front of each.
			key := keyOfValue(t.Text)
			values[key] = cmp.Or(declarations[t.Start], values[key])
			if name, isNamed := w.names.values[values[key]]; isNamed {
				tokens[i].Text = name.String()
			}
		}
	}
	return tokens
}
