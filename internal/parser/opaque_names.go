package parser

import (
	"cmp"
	"maps"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// This file gives each value name in an opaque operation its role.
//
// A name that is defined outside is an operand. If a region follows, it may instead declare an argument
// that hides the outer value. Only a region that is isolated from above can do that. So each region is read
// in a scope of its own, and what it leaves undefined is settled afterwards. If that is sure to include a value from
// outside, the operation is not isolated and hides nothing itself. Otherwise the region gets an ir.Echo for the name.
//
// A name that nothing defines is guessed to be a declaration, and becomes an operand if a definition follows.

// mention is a name whose piece is filled in once its role is known.
type mention struct {
	ir.Ref
	piece   int
	isTyped bool // it stands as `%name: type` in brackets
}

func (m mention) picksMember() bool { return m.Member > 0 }

// freeNames are the uses in one region of names that it does not define.
type freeNames struct {
	region     int
	uses       []forwardUse
	isLabelled bool
}

// mayBeArgument is false for a use that picks one of several results, and in a region whose label has its arguments.
func (f freeNames) mayBeArgument(use forwardUse) bool { return !f.isLabelled && use.Member == 0 }

func (o *opaqueReader) value() int {
	start, end := o.pos, o.suffixEnd(o.pos)
	isTyped := len(o.closers) > 0 && o.byteAt(o.skipSpace(end)) == ':'
	// No declaration follows an equals sign, or picks one of several results.
	mayDeclare := o.previous != '='
	if o.memberEnd(end) > end {
		end, mayDeclare = o.memberEnd(end), false
	}
	if o.memberEnd(end) > end { // it would become the value's own, if that were printed without one
		o.Failf(diag.At(start), "a value has only one result number")
	}
	ref := o.Operand()
	named := mention{ref, o.hole(start, end, ir.Piece{Text: o.parser.text[start:end]}), isTyped}
	_, isOwnName := o.ownResult(ir.Ref{Name: ref.Name})
	isVisible := isOwnName || o.values.canSee(ref.Name)
	if isVisible && o.hasText {
		o.refuseGroup(ref, o.state.Def.Name)
	}
	switch own, isOwn := o.ownResult(ref); {
	case isOwn:
		o.text.Pieces[named.piece] = own
	case isOwnName:
		o.Failf(ref.Pos, "reference to invalid result number")
	case isVisible:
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

// refuseGroup fails if a text defines as `%name:2` what is also a value outside it.
// The members would be printed as those of that value, which may not be a group.
func (p *parser) refuseGroup(ref ir.Ref, opName string) {
	if start := ref.Pos.Offset(); p.namesGroup(start, p.suffixEnd(start)) {
		p.Failf(ref.Pos, "'%%%s' is defined again as several results, in the text of '%s'", ref.Name, opName)
	}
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
	isLabelled := o.byteAt(o.skipSpace(start+1)) == '^'
	if !isLabelled {
		declared = slices.DeleteFunc(slices.Clone(o.undefined), mention.picksMember)
		o.undefined = slices.DeleteFunc(o.undefined, func(m mention) bool { return !m.picksMember() })
		o.inFront = len(o.candidates)
	}
	args := o.declare(declared, number)
	inside := &valueScope{around: o}
	o.values = inside
	region := o.readRegion(o.state, args)
	o.values = o.outside
	o.requireExplicitEnd(region)
	o.keepFreeNames(number, inside, isLabelled)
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
func (o *opaqueReader) keepFreeNames(region int, inside *valueScope, isLabelled bool) {
	uses := slices.Concat(slices.Collect(maps.Values(inside.forward))...)
	slices.SortFunc(uses, func(a, b forwardUse) int { return cmp.Compare(a.Pos, b.Pos) })
	for _, use := range uses {
		if o.arguments[use.Name] {
			o.Failf(use.Pos, "'%%%s' is an argument of several regions", use.Name)
		}
	}
	o.free = append(o.free, freeNames{region, uses, isLabelled})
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
			if !isEcho && free.mayBeArgument(use) {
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
	if o.usesOutside(candidates) {
		// It cannot hide a value of its own scope. An operation around it may have hidden any other.
		candidates = slices.DeleteFunc(candidates, func(m mention) bool { return o.values.lookup(m.Name).first != nil })
	}
	pieces, places := map[string]ir.Piece{}, map[diag.Pos]bool{}
	for _, named := range candidates {
		places[named.Pos] = true
	}
	for _, named := range candidates {
		if _, isKnown := pieces[named.Name]; isKnown {
			continue
		}
		pieces[named.Name] = o.text.Pieces[named.piece]
		o.text.Ambiguous = append(o.text.Ambiguous, ir.AmbiguousName{Piece: pieces[named.Name]})
		uses := o.values.forward[named.Name]
		for i := len(uses) - 1; i >= 0 && uses[i].Pos >= named.Pos; i-- {
			uses[i].mayDeclare = places[uses[i].Pos]
			if uses[i].Pos == named.Pos {
				uses[i].ambiguity = ambiguity{o.text, len(o.text.Ambiguous) - 1}
			}
		}
	}
	return pieces
}

// ambiguity is an entry among the ambiguous names of a text, or none.
type ambiguity struct {
	text  *ir.Text
	index int
}

func (a ambiguity) noteDefinedLater() {
	if a.text != nil {
		a.text.Ambiguous[a.index].DefinedLater = true
	}
}

// usesOutside reports whether a region is sure to use a value from outside, so that the operation is not isolated.
func (o *opaqueReader) usesOutside(candidates []mention) bool {
	isCandidate := map[string]bool{}
	for _, named := range candidates {
		isCandidate[named.Name] = true
	}
	for _, free := range o.free {
		for _, use := range free.uses {
			_, isOwn := o.ownResult(use.Ref)
			mayBeHidden := isCandidate[use.Name] && free.mayBeArgument(use)
			if !mayBeHidden && !isOwn && !use.mayDeclare {
				return true
			}
		}
	}
	return false
}

func (o *opaqueReader) addEcho(echo ir.Echo, use forwardUse, isUnlabelled bool) *ir.Value {
	entry := o.state.Regions[echo.Region].Entry()
	if !isUnlabelled && len(entry.Args()) > 0 {
		o.Failf(use.Pos, "'%%%s' is a result of the operation, and is used in a region that has a label", use.Name)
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
	prefix := freePrefix(o.undefined)
	for _, named := range o.undefined {
		if !o.hasText && !declares {
			o.use(named)
			continue
		}
		if piece := &o.text.Pieces[named.piece]; o.hasText && named.Name[0] != '_' {
			piece.Text = "%" + prefix + piece.Text[1:]
		}
		o.foreign.guess(o.text, named)
	}
}

// freePrefix returns the fewest underscores that can stand before the names that have none, and make no two equal.
func freePrefix(names []mention) string {
	isUsed := map[string]bool{}
	for _, named := range names {
		isUsed[named.Name] = true
	}
	prefix := "_"
	for slices.ContainsFunc(names, func(m mention) bool { return m.Name[0] != '_' && isUsed[prefix+m.Name] }) {
		prefix += "_"
	}
	return prefix
}

// guess is a name that was taken for a declaration, since nothing had defined it.
type guess struct {
	mention
	*guessingOp
}

// guessingOp is an operation with guesses.
type guessingOp struct {
	op *ir.Op // nil until it is made
	// laterOperands wait for the end of the file, since adding one moves all that the operation has.
	laterOperands []*ir.Value
}

func (f *foreignState) guess(text *ir.Text, named mention) {
	if f.guesses == nil {
		f.guesses, f.opOf = map[string][]guess{}, map[*ir.Text]*guessingOp{}
	}
	if f.opOf[text] == nil {
		f.opOf[text] = &guessingOp{}
	}
	f.guesses[named.Name] = append(f.guesses[named.Name], guess{named, f.opOf[text]})
}

func (f *foreignState) noteMade(op *ir.Op) {
	if guessing := f.opOf[op.Def.Text]; guessing != nil {
		guessing.op = op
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
	for _, g := range all[first:] {
		if g.op == nil || !sees(g.op, b.first.Block().Region()) {
			continue
		}
		p.refuseGroup(g.Ref, g.op.Name())
		if g.laterOperands == nil {
			p.foreign.revised = append(p.foreign.revised, g.guessingOp)
		}
		g.makeOperand(p.result(b, g.Ref))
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

// makeOperand turns the piece of a guess into a use of v. An argument that the piece declared becomes its echo.
func (g guess) makeOperand(v *ir.Value) {
	text := g.op.Def.Text
	isNew := g.laterOperands == nil || g.laterOperands[len(g.laterOperands)-1] != v
	if isNew {
		g.laterOperands = append(g.laterOperands, v)
	}
	former := text.Pieces[g.piece]
	operand := ir.Piece{Kind: ir.OperandPiece, Text: g.Name, Index: g.op.NumOperands() + len(g.laterOperands) - 1}
	text.Pieces[g.piece] = operand
	if isNew {
		text.Ambiguous = append(text.Ambiguous, ir.AmbiguousName{Piece: operand, DefinedLater: true})
	}
	if former.Kind == ir.ArgumentPiece {
		text.Echoes = append(text.Echoes, ir.Echo{Region: former.Region, Argument: former.Index, Of: operand})
	}
}
