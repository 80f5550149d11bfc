package syntax

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/ir"
)

// Form returns the syntax that a format declares. The format may call the given directives.
// It is parsed on first use, and a mistake in it is a panic then.
func Form(format string, directives ...*Directive) ir.Syntax {
	return &declared{format, directives}
}

// The forms that several dialects share.
var (
	Functional  = Form("operands attr-dict `:` signature")
	SameType    = Form("operands attr-dict `:` type(results, operands)")
	Cast        = Form("operands attr-dict `:` type(operands) `to` type(results)")
	OperandType = Form("operands attr-dict `:` type(operands)")
	Return      = Form("attr-dict (operands^ `:` type(operands))?")
	Dim         = Form("attr-dict $source `,` $index `:` type($source)")
	Element     = Form("$source `[` $indices `]` attr-dict `:` type($source, elem(results))")
)

// Irregular is a custom form that no format can describe.
type Irregular struct {
	Read  func(ir.Reader, *ir.ParseState)
	Write func(ir.Writer, *ir.Op)
	// Spells names the attributes that stay out of the dictionary.
	Spells []string
	// Fits is that of ir.Form.
	Fits func(*ir.Op) bool
}

// Bind implements ir.Syntax.
func (i *Irregular) Bind(def *ir.OpDef) ir.Form {
	form := ir.Form{Read: i.Read, Write: i.Write, Fits: i.Fits}
	for slot := range def.Attrs {
		if slices.Contains(i.Spells, def.Attrs[slot].Name) {
			form.Spelled.Add(slot)
		}
	}
	return form
}

type declared struct {
	format     string
	directives []*Directive
}

// Nearly every run needs the grammar, and the other core is idle while the dialects are being defined.
func init() { go formatGrammar() }

// parsedFormats holds a *formatNode for each text, which many operations may share.
var parsedFormats sync.Map

func (d *declared) Bind(def *ir.OpDef) ir.Form {
	b := binder{declared: d, plan: &plan{}, def: def}
	node, known := parsedFormats.Load(d.format)
	if !known {
		var err error
		node, err = formatGrammar().ParseString("", d.format)
		if err != nil {
			b.failf("%v", err)
		}
		parsedFormats.Store(d.format, node)
	}
	b.steps = b.bindItems(node.(*formatNode).Items)
	b.segmented = def.AttrSlot(ir.SegmentSizes.Name) >= 0
	return ir.Form{Read: b.read, Write: b.write, Spelled: b.spelled}
}

// binder turns the names in a format into the slots of one operation, and decides where spaces go.
type binder struct {
	*declared
	*plan
	def     *ir.OpDef
	spelled ir.SlotSet
	// glued takes away the next space.
	glued, afterPunctuation bool
}

func (b *binder) failf(format string, args ...any) {
	panic(fmt.Sprintf("the format of '%s': %s", b.def.Name, fmt.Sprintf(format, args...)))
}

func (b *binder) bindItems(items []*itemNode) (steps []step) {
	for _, item := range items {
		switch {
		case item.Literal == "``":
			b.glued = true
		case item.Literal != "":
			steps = append(steps, b.bindLiteral(strings.Trim(item.Literal, "`")))
		case item.Group != nil:
			steps = append(steps, b.bindGroup(item.Group))
		default:
			s := b.bindTerm(item.Term)
			s.isAnchor = item.Anchor
			steps = append(steps, s)
		}
	}
	return steps
}

func (b *binder) bindLiteral(token string) step {
	opens := slices.Contains([]string{"(", "[", "<"}, token)
	closes := slices.Contains([]string{")", "]", ">", ",", " "}, token)
	s := step{token: strings.TrimSpace(token), text: token}
	if !b.glued && !closes && (!opens || b.afterPunctuation) {
		s.text = " " + token
	}
	b.glued, b.afterPunctuation = opens || token == " ", !ir.IsNameStart(token[0])
	return s
}

func (b *binder) bindGroup(items []*itemNode) step {
	group := b.bindItems(items)
	anchor := slices.IndexFunc(group, func(s step) bool { return s.isAnchor && s.args != nil })
	if anchor < 0 {
		b.failf("a group needs a slot that is marked with ^")
	}
	if first := group[0]; first.token == "" && (first.directive == nil || first.directive.Ahead == nil) {
		b.failf("a group must begin with something that the reader can see coming")
	}
	return step{group: group, args: group[anchor].args}
}

func (b *binder) bindTerm(term *termNode) step {
	var s step
	switch {
	case term.Slot == "" && term.Name != "operands":
		s.directive = b.directiveNamed(term.Name)
		for _, arg := range term.Args {
			s.args = append(s.args, b.bindArg(arg))
		}
	default:
		arg := b.bindArg(term)
		s.directive, s.args = plainDirective(arg), []Arg{arg}
	}
	b.isComplete = b.isComplete || s.directive.Completes
	if s.directive.Write != nil {
		if !b.glued && !s.directive.OwnSpace {
			s.text = " "
		}
		b.glued, b.afterPunctuation = false, false
	}
	return s
}

func (b *binder) directiveNamed(name string) *Directive {
	for _, list := range [][]*Directive{b.directives, builtinDirectives} {
		if i := slices.IndexFunc(list, func(d *Directive) bool { return d.Name == name }); i >= 0 {
			return list[i]
		}
	}
	b.failf("there is no directive '%s'", name)
	return nil
}

func (b *binder) bindArg(term *termNode) Arg {
	named := func(slot ir.Slot) bool { return slot.Name == term.Slot }
	operand := slices.IndexFunc(b.def.Operands, named)
	attr := b.def.AttrSlot(term.Slot)
	result := slices.IndexFunc(b.def.Results, named)
	switch {
	case term.Name == "operands":
		return Arg{role: operandRole, slot: wholeList, pending: allOperands}
	case term.Name == "results":
		return Arg{role: resultRole, slot: wholeList, pending: allResults}
	case term.Name != "" && len(term.Args) == 1 && b.directiveNamed(term.Name).Derive != nil:
		arg := b.bindArg(term.Args[0])
		arg.derivation = b.directiveNamed(term.Name)
		return arg
	case term.Name != "":
		b.failf("'%s' derives no type", term.Name)
	case operand >= 0:
		return Arg{
			role: operandRole, slot: operand, pending: firstSlot + operand,
			isOne: b.def.Operands[operand].Arity == ir.One,
		}
	case attr >= 0:
		b.spelled.Add(attr)
		return Arg{role: attrRole, slot: attr, AttrSlot: &b.def.Attrs[attr]}
	case result >= 0:
		return Arg{
			role: resultRole, slot: result, pending: firstSlot + len(b.def.Operands) + result,
			isOne: b.def.Results[result].Arity == ir.One,
		}
	}
	b.failf("there is no slot '%s'", term.Slot)
	return Arg{}
}
