package parser

import (
	"cmp"
	"maps"
	"slices"

	"tosa-opt/internal/ir"
)

// This file gives each value name in an opaque operation its role.
//
// A name that is defined outside is an operand. If a region follows, it may instead declare an argument
// that hides the outer value. Only a region that is isolated from above can do that. So each region is read
// in a scope of its own, and what it leaves undefined is settled afterwards. If that is sure to include a value from
// outside, the operation is not isolated and hides nothing. Otherwise the region gets an ir.Echo for the name.
//
// A name that nothing defines is guessed to be a declaration, and becomes an operand if a definition follows.

// mention is a name whose piece is filled in once its role is known.
type mention struct {
	ir.Ref
	piece   int
	isTyped bool // it stands as `%name: type` in brackets
}

// freeNames are the uses in one region of names that it does not define.
type freeNames struct {
	region int
	uses   []forwardUse
}

func (o *opaqueReader) value() int {
	start, end := o.pos, o.suffixEnd(o.pos)
	isTyped := len(o.closers) > 0 && o.byteAt(o.skipSpace(end)) == ':'
	// No declaration follows an equals sign, or picks one of several results.
	mayDeclare := o.previous != '='
	if member := o.skipSpace(end); o.byteAt(member) == '#' && isDigit(o.byteAt(member+1)) {
		end, mayDeclare = o.suffixEnd(member), false
	}
	ref := o.Operand()
	named := mention{ref, o.hole(start, end, ir.Piece{Text: o.parser.text[start:end]}), isTyped}
	switch own, isOwn := o.ownResult(ref); {
	case isOwn:
		o.text.Pieces[named.piece] = own
	case o.values.canSee(ref.Name):
		o.use(named)
	default:
		o.undefined = append(o.undefined, named)
		return end
	}
	if mayDeclare {
		o.candidates = append(o.candidates, named)
	}
	return end
}

// ownResult finds a name among the operation's own results. An operation without results and without
// a dialect, such as `yield %0` after `%0 = add`, is read as more of the one before it, and may use those.
func (o *opaqueReader) ownResult(ref ir.Ref) (ir.Piece, bool) {
	first := 0
	for _, result := range o.results {
		if result.Name == ref.Name && ref.Member < result.Member {
			return ir.Piece{Kind: ir.ResultPiece, Index: first + ref.Member}, true
		}
		first += result.Member
	}
	return ir.Piece{}, false
}

// canSee reports whether a name is defined here, or around the opaque operations that this scope is in.
func (s *valueScope) canSee(name string) bool {
	for ; s.lookup(name).first == nil; s = s.around.outside {
		if s.around == nil {
			return false
		}
		if _, isOwn := s.around.ownResult(ir.Ref{Name: name}); isOwn {
			return true
		}
	}
	return true
}

func (o *opaqueReader) use(named mention) {
	o.text.Pieces[named.piece] = ir.Piece{Kind: ir.OperandPiece, Text: named.Name, Index: len(o.state.Operands)}
	o.state.Operands = append(o.state.Operands, o.resolve(named.Ref, ir.Untyped))
}

// region reads a region. Unless that opens with a label, the undefined values in front of it are its arguments.
func (o *opaqueReader) region() int {
	start, number := o.pos, len(o.state.Regions)
	var declared []mention
	if o.byteAt(o.skipSpace(start+1)) != '^' {
		declared, o.undefined = o.undefined, nil
		o.inFront = len(o.candidates)
	}
	args := o.declare(declared, number)
	inside := &valueScope{around: o}
	o.values = inside
	region := o.readRegion(o.state, args)
	o.values = o.outside
	o.requireExplicitEnd(region)
	o.keepFreeNames(number, inside)
	o.hole(start, o.regionEnd, ir.Piece{Kind: ir.RegionPiece, Index: number})
	return o.regionEnd
}

func (o *opaqueReader) declare(names []mention, region int) (args []ir.Argument) {
	numbers := map[string]int{}
	for _, named := range names {
		if _, isKnown := numbers[named.Name]; !isKnown {
			numbers[named.Name] = len(args)
			args = append(args, ir.Argument{Ref: named.Ref, Type: ir.Untyped})
		}
		o.text.Pieces[named.piece] = ir.Piece{Kind: ir.ArgumentPiece, Region: region, Index: numbers[named.Name]}
		o.foreign.guess(o.text, named)
	}
	return args
}

// keepFreeNames fails if the region has used a name that was taken for an argument of an earlier one.
func (o *opaqueReader) keepFreeNames(region int, inside *valueScope) {
	uses := slices.Concat(slices.Collect(maps.Values(inside.forward))...)
	slices.SortFunc(uses, func(a, b forwardUse) int { return cmp.Compare(a.Pos, b.Pos) })
	for _, use := range uses {
		if o.arguments[use.Name] {
			o.Failf(use.Pos, "'%%%s' is an argument of several regions", use.Name)
		}
	}
	o.free = append(o.free, freeNames{region, uses})
	if entry := o.state.Regions[region].Entry(); entry != nil {
		for _, arg := range entry.Args() {
			start := arg.Loc().Pos.Offset()
			name := o.parser.text[start+1 : o.suffixEnd(start)]
			o.arguments[name] = !o.values.canSee(name)
		}
	}
}

// bindFreeNames settles what the regions have left undefined, once the whole operation has been read.
func (o *opaqueReader) bindFreeNames() {
	ambiguous := o.ambiguousNames()
	echoes, unlabelled := map[ir.Echo]*ir.Value{}, o.text.RegionsWithArguments()
	for _, free := range o.free {
		for _, use := range free.uses {
			piece, isEcho := o.ownResult(use.Ref)
			if !isEcho {
				piece, isEcho = ambiguous[use.Name]
			}
			if !isEcho {
				o.capture(use)
				continue
			}
			key := ir.Echo{Region: free.region, Of: piece}
			if echoes[key] == nil {
				echoes[key] = o.addEcho(key, use, unlabelled[key.Region])
				unlabelled[key.Region] = true
			}
			o.bind(use, echoes[key])
		}
	}
}

// ambiguousNames notes in the text which names may declare an argument, and returns their pieces.
func (o *opaqueReader) ambiguousNames() map[string]ir.Piece {
	candidates := o.candidates[:o.inFront]
	if o.hasText {
		candidates = o.candidates
	}
	if len(candidates) == 0 {
		return nil
	}
	pieces := map[string]ir.Piece{}
	var inOrder []ir.AmbiguousName
	for _, named := range candidates {
		if _, isKnown := pieces[named.Name]; !isKnown {
			pieces[named.Name] = o.text.Pieces[named.piece]
			inOrder = append(inOrder, ir.AmbiguousName{Piece: pieces[named.Name]})
		}
	}
	for _, free := range o.free {
		for _, use := range free.uses {
			_, isCandidate := pieces[use.Name]
			_, isOwn := o.ownResult(use.Ref)
			if !isCandidate && !isOwn && !use.mayDeclare {
				return nil
			}
		}
	}
	o.text.Ambiguous = inOrder
	for _, named := range candidates {
		uses := o.values.forward[named.Name]
		for i := len(uses) - 1; i >= 0 && uses[i].Pos >= named.Pos; i-- {
			uses[i].mayDeclare = uses[i].mayDeclare || uses[i].Pos == named.Pos
		}
	}
	return pieces
}

func (o *opaqueReader) addEcho(echo ir.Echo, use forwardUse, isUnlabelled bool) *ir.Value {
	entry := o.state.Regions[echo.Region].Entry()
	if !isUnlabelled && len(entry.Args()) > 0 {
		o.Failf(use.Pos, "'%%%s' is used in a region that has a label, and may be one of its arguments", use.Name)
	}
	echo.Argument = len(entry.Args())
	o.text.Echoes = append(o.text.Echoes, echo)
	return entry.AddArg(ir.Untyped, ir.Loc{Pos: use.Pos})
}

// capture makes a use in a region one of the scope around the operation.
func (o *opaqueReader) capture(use forwardUse) {
	if b := o.values.lookup(use.Name); b.first != nil {
		o.bind(use, o.result(b, use.Ref))
	} else {
		o.values.await(use)
	}
}

// bind gives a use its value. If their types differ, that is an error in the operation that has the use.
func (o *opaqueReader) bind(use forwardUse, v *ir.Value) {
	outerPos := o.opPos
	if user := use.placeholder.SoleUser(); user != nil {
		o.opPos = user.Loc.Pos
	}
	use.placeholder.ReplaceUses(o.typed(v, use.Ref, use.placeholder.Type()))
	o.opPos = outerPos
}

// bindUndefined settles the values that are no region's arguments. Those of regions that stay text get
// names that the printer gives to no other value. Those of a declaration mean nothing. The others are defined later.
func (o *opaqueReader) bindUndefined() {
	declares := len(o.results) == 0 && len(o.text.Symbols) > 0 && !o.parser.region.isOrdered &&
		slices.ContainsFunc(o.undefined, func(m mention) bool { return m.isTyped })
	clash := slices.ContainsFunc(o.undefined, func(m mention) bool { return m.Name[0] != '_' })
	for _, named := range o.undefined {
		if !o.hasText && !declares {
			o.use(named)
			continue
		}
		if piece := &o.text.Pieces[named.piece]; o.hasText && clash {
			piece.Text = "%_" + piece.Text[1:]
		}
		o.foreign.guess(o.text, named)
	}
}

// guess is a name that was taken for a declaration, since nothing had defined it.
type guess struct {
	mention
	text *ir.Text
}

func (f *foreignState) guess(text *ir.Text, named mention) {
	if f.guesses == nil {
		f.guesses, f.opOf = map[string][]guess{}, map[*ir.Text]*ir.Op{}
	}
	f.guesses[named.Name] = append(f.guesses[named.Name], guess{named, text})
	f.opOf[text] = nil
}

func (f *foreignState) noteMade(op *ir.Op) {
	if _, hasGuess := f.opOf[op.Def.Text]; hasGuess {
		f.opOf[op.Def.Text] = op
	}
}

// reviseGuesses is called when a region that allows a use before its definition defines a name.
// Where that name was taken for a declaration in the region, it may as well be a use.
func (p *parser) reviseGuesses(name string, b binding) {
	all := p.foreign.guesses[name]
	first := len(all)
	for first > 0 && all[first-1].Pos > p.region.start {
		first--
	}
	if first == len(all) {
		return
	}
	p.foreign.guesses[name] = all[:first]
	operands := map[*ir.Op]*ir.Value{}
	for _, g := range all[first:] {
		op := p.foreign.opOf[g.text]
		if op == nil || g.Member >= b.count || !sees(op, b.first.Block().Region()) {
			continue
		}
		v := b.member(g.Member)
		isNew := operands[op] != v
		operands[op] = v
		makeOperand(op, g.mention, v, isNew)
	}
}

// sees reports whether op lies in a region, with nothing between the two that is known to be isolated.
func sees(op *ir.Op, region *ir.Region) bool {
	for op != nil && op.Block().Region() != region {
		op = op.Parent()
		if op != nil && op.Has(ir.Isolated) {
			return false
		}
	}
	return op != nil
}

// makeOperand turns a piece of op into a use of v. An argument that the piece declared becomes its echo.
func makeOperand(op *ir.Op, named mention, v *ir.Value, isNew bool) {
	text := op.Def.Text
	if isNew {
		op.SetOperands(append(op.Operands().Values(), v)...)
	}
	former := text.Pieces[named.piece]
	operand := ir.Piece{Kind: ir.OperandPiece, Text: named.Name, Index: op.NumOperands() - 1}
	text.Pieces[named.piece] = operand
	if isNew {
		text.Ambiguous = append(text.Ambiguous, ir.AmbiguousName{Piece: operand, DefinedLater: true})
	}
	if former.Kind == ir.ArgumentPiece {
		text.Echoes = append(text.Echoes, ir.Echo{Region: former.Region, Argument: former.Index, Of: operand})
	}
}
