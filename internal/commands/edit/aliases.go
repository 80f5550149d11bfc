package edit

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/support/lex"
)

// aliases lets new text use those of the original. The aliases that the printer made up are written out.
type aliases struct {
	byMeaning map[string]string
	definedAt map[string]int
	// reached is how far the writer has come in the original. An alias must be defined before it is used.
	reached int
}

func aliasesOf(d *document) *aliases {
	a := &aliases{byMeaning: map[string]string{}, definedAt: map[string]int{}}
	for name, meaning := range d.outline.Aliases {
		a.definedAt[name] = d.End
		if key := keyOfAttr(meaning); a.byMeaning[key] == "" {
			a.byMeaning[key] = name
		}
	}
	if len(a.definedAt) == 0 {
		return a
	}
	for t := range lex.Code(d.Source.Text, d.Start, d.End) {
		if t.Kind == lex.Alias && t.Start < a.definedAt[t.Text] {
			a.definedAt[t.Text] = t.Start
		}
	}
	return a
}

// reach notes that the writer has come to an offset of the original.
func (a *aliases) reach(offset int) { a.reached = max(a.reached, offset) }

// spell returns the text for a token of the printed document.
func (a *aliases) spell(printed *document, t token) string {
	meaning := printed.meaning(t)
	if meaning == nil || t.Kind == lex.Number { // a number may not be an attribute
		return t.Text
	}
	name := a.byMeaning[keyOfAttr(meaning)]
	switch {
	case name != "" && strings.HasPrefix(t.Text, "loc("):
		return "loc(" + name + ")" // this one may be defined further down
	case name != "" && a.definedAt[name] < a.reached:
		return name
	case meaning.Is(ir.DenseAttr) && !meaning.Type().IsStyled() || !strings.ContainsAny(t.Text, "#!"):
		return t.Text
	default:
		return meaning.String()
	}
}

// withAliasesFirst returns the text of a document without a module, with the definitions of aliases that stand
// between its operations moved in front of the first. A module could not hold them.
func withAliasesFirst(d *document) string {
	first := d.module.Body().First()
	if first == nil {
		return d.Text()
	}
	ending := lex.LineEnding(d.Text())
	var definitions []string
	rest := page{ending: ending}
	for op := range d.module.Body().Ops() {
		span := d.spans[op]
		rest.put(d.slice(span.Start, span.End))
		if op.Next() == nil {
			rest.space(d.slice(span.End, d.End))
			break
		}
		at, next := span.End, d.spans[op.Next()].Start
		if code := d.appendTokens(nil, at, next); code != nil {
			start, end := code[0].Start, code[len(code)-1].End()
			definitions = append(definitions, withoutComments(d.slice(start, end)))
			rest.space(d.slice(at, start))
			rest.keepComments(d.slice(start, end), "")
			at = end
		}
		rest.space(d.slice(at, next))
	}
	front := page{ending: ending}
	front.space(d.slice(d.Start, d.spans[first].Start))
	for _, definition := range definitions {
		front.insert("", false, func() { front.put(definition) })
	}
	return front.finish() + rest.finish()
}

// withTypeAliases adds or removes the keyword that the definition of a type alias had before LLVM 15.
func withTypeAliases(text string, r *revision) string {
	if !r.converts() || !strings.Contains(text, "!") {
		return text
	}
	var out strings.Builder
	copied, depth := 0, 0
	tokens := slices.Collect(lex.Code(text, 0, len(text)))
	for i := 0; i+3 < len(tokens); i++ {
		depth += nestingOf(tokens[i])
		// Inside brackets it is the text of an unknown operation.
		isTypeAlias := depth == 0 && tokens[i].Kind == lex.Alias && tokens[i].Text[0] == '!'
		if !isTypeAlias || tokens[i+1].Text != "=" || !lex.BeginsLine(text, tokens[i].Start) {
			continue
		}
		value := tokens[i+2]
		out.WriteString(text[copied:value.Start])
		copied = value.Start
		switch wantsKeyword := r.after.Release < change.FuncDialectRelease; {
		case wantsKeyword && value.Text != "type":
			out.WriteString("type ")
		case !wantsKeyword && value.Text == "type":
			copied = len(text) - len(strings.TrimLeft(text[value.End():], lex.Blanks))
		}
	}
	out.WriteString(text[copied:])
	return out.String()
}

// nestingOf returns 1 for an opening bracket, and -1 for a closing one.
func nestingOf(t lex.Token) int {
	switch t.Text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	default:
		return 0
	}
}
