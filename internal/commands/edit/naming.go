package edit

import (
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/lex"
)

// naming holds what the values and blocks of the wanted document are called in the result.
type naming struct {
	values map[*ir.Value]valueName
	blocks map[*ir.Block]string
	// keepsResults are the heirs whose list of results is that of the original.
	keepsResults map[*ir.Op]bool
}

// namer names the members of one scope.
type namer struct {
	*pairing
	*naming
	// taken has every name in the original scope, and all that were made since.
	taken map[string]bool
	// outer is the namer of the scope around this one, whose names MLIR may not let it define again.
	outer *namer
	// definitions counts the values of each name in the original scope.
	definitions map[string]int
	// suffixes has the last number that was tried after each stem.
	suffixes map[string]int
}

func chooseNames(p *pairing) *naming {
	n := &naming{values: map[*ir.Value]valueName{}, blocks: map[*ir.Block]string{}, keepsResults: map[*ir.Op]bool{}}
	nameScope(p, n, p.wanted.module, nil)
	return n
}

func nameScope(p *pairing, names *naming, scope *ir.Op, outer *namer) {
	n := &namer{
		pairing: p, naming: names, outer: outer,
		taken: map[string]bool{}, definitions: map[string]int{}, suffixes: map[string]int{},
	}
	if old := p.ops[scope]; old != nil {
		n.survey(old)
	}
	ops := members(scope)
	// If neither an operation nor any around it has moved, its names cannot clash with another original one.
	inPlace := map[*ir.Op]bool{scope: true}
	n.nameBlocks(scope, true)
	for _, op := range ops {
		inPlace[op] = inPlace[op.Parent()] && p.unmoved[op]
		n.nameResults(op, inPlace[op])
		if !isScope(op) {
			n.nameBlocks(op, inPlace[op])
		}
	}
	for _, op := range ops {
		if isScope(op) {
			nameScope(p, names, op, n)
		} else if op.IsOpaque() {
			n.nameEchoes(op)
		}
	}
}

// nameEchoes gives each ir.Echo the name of the value that it may be.
func (n *namer) nameEchoes(op *ir.Op) {
	for _, echo := range op.Def.Text.Echoes {
		n.values[op.Region(echo.Region).Entry().Arg(echo.Argument)] = n.values[op.ValueAt(echo.Of)]
	}
}

// survey notes the names in an original scope.
func (n *namer) survey(scope *ir.Op) {
	d := n.original
	define := func(values []*ir.Value) {
		for _, v := range values {
			if name, isNamed := d.names[v]; isNamed && name.member == 0 {
				n.definitions[name.base]++
			}
		}
	}
	noteRegions := func(op *ir.Op) {
		for _, region := range op.Regions() {
			for _, block := range region.Blocks() {
				define(block.Args())
			}
		}
	}
	noteRegions(scope)
	for _, op := range members(scope) {
		define(op.Results())
		if !isScope(op) {
			noteRegions(op)
		}
	}
	// The text also has the names that only an opaque operation declares.
	span, isWritten := d.spans[scope]
	if !isWritten {
		span.Start, span.End = d.Start, d.End
	}
	for t := range lex.Code(d.Source.Text, span.Start, span.End) {
		if t.Kind == lex.Value || t.Kind == lex.Block {
			base, _, _ := strings.Cut(t.Text, "#")
			n.taken[base] = true
		}
	}
}

func (n *namer) mayKeep(old *ir.Value, isInPlace bool) bool {
	name, isNamed := n.original.names[old]
	return isNamed && (isInPlace || n.definitions[name.base] == 1)
}

func (n *namer) nameResults(op *ir.Op, isInPlace bool) {
	old := n.ops[op]
	keeps := old != nil && old.NumResults() == op.NumResults()
	for i := 0; keeps && i < op.NumResults(); i++ {
		keeps = n.mayKeep(old.Result(i), isInPlace) || n.original.resultList(old) == "" && !op.IsUsed()
	}
	n.keepsResults[op] = keeps
	for i, result := range op.Results() {
		if keeps {
			n.values[result] = n.original.names[old.Result(i)]
		} else {
			n.values[result] = valueName{base: n.fresh(n.stemOf(result))}
		}
	}
}

func (n *namer) nameBlocks(op *ir.Op, isInPlace bool) {
	for _, region := range op.Regions() {
		for _, block := range region.Blocks() {
			n.nameBlock(block)
			for _, arg := range block.Args() {
				printed, isNamed := n.wanted.names[arg]
				switch old := n.args[arg]; {
				case old != nil && n.mayKeep(old, isInPlace):
					n.values[arg] = n.original.names[old]
				case isNamed:
					n.values[arg] = valueName{base: n.fresh(withoutNumber(printed.base, "%arg"))}
				}
			}
		}
	}
}

func (n *namer) nameBlock(block *ir.Block) {
	switch label := n.original.labels[n.pairing.blocks[block]]; {
	case label != nil:
		n.naming.blocks[block] = label[0].Text
	case len(block.Region().Blocks()) == 1:
		n.naming.blocks[block] = "^bb0"
	default:
		n.naming.blocks[block] = n.fresh("^bb")
	}
}

// stemOf chooses what a new result is called: a constant after its role, and any other after its operation.
func (n *namer) stemOf(v *ir.Value) string {
	op := v.Op()
	if old := n.ops[op]; old != nil && old.NumResults() > v.Index() {
		if stem := withoutNumber(n.original.names[old.Result(v.Index())].base, ""); stem != "" {
			return stem
		}
	}
	if stem := withoutNumber(n.wanted.names[v].base, ""); stem != "" {
		return stem
	}
	mnemonic := op.Name()[strings.LastIndexByte(op.Name(), '.')+1:]
	if op.Has(ir.Constant) {
		mnemonic = roleOf(v)
	}
	if mnemonic == "" {
		mnemonic = "cst"
	}
	return "%" + ir.ValueName(mnemonic)
}

// roleOf returns what all the users of a value call it, as in "shift", or "".
func roleOf(v *ir.Value) (role string) {
	for use := range v.Uses() {
		user := use.Owner()
		if len(user.Def.Operands) != user.NumOperands() || user.Has(ir.Terminator) {
			return ""
		}
		slot := user.Def.Operands[use.Index()].Name
		if role != "" && role != slot {
			return ""
		}
		role = slot
	}
	if strings.TrimRight(role, "0123456789") == "input" {
		return ""
	}
	return role
}

// withoutNumber strips the suffix that makes a printed name unique, as in %sum_3. For a name that is only a number,
// such as %3 or %arg3, it returns the fallback.
func withoutNumber(name, fallback string) string {
	stem := strings.TrimRight(name, "0123456789")
	switch {
	case len(stem) <= len("%") || stem == "%arg":
		return fallback
	case stem != name && len(stem) > len("%_") && strings.HasSuffix(stem, "_"):
		return strings.TrimSuffix(stem, "_")
	default:
		return name
	}
}

// fresh returns a name that no value or block in scope has.
func (n *namer) fresh(stem string) string {
	name := stem
	for n.isTaken(name) {
		n.suffixes[stem]++
		name = stem + "_" + strconv.Itoa(n.suffixes[stem])
	}
	n.taken[name] = true
	return name
}

func (n *namer) isTaken(name string) bool {
	for outer := n.outer; outer != nil; outer = outer.outer {
		// outer.taken would be too much: it also has the names inside all the other scopes there.
		if outer.definitions[name] > 0 {
			return true
		}
	}
	return n.taken[name]
}
