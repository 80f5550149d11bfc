package edit

import (
	"cmp"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/lex"
	"tosa-opt/internal/support/textdiff"
)

// merge writes the wanted tokens of an operation or a label. Where an original token means the same, it writes that
// instead, so that a changed operation keeps its aliases, the spelling of its numbers, and its line breaks.
func (w *writer) merge(old, wanted []token, indentation string) {
	if !w.inOpaque {
		wanted = inOrderOf(old, wanted)
	}
	// Both lists are cut after each region that they share. So the alignment cannot fail to pair those regions.
	for {
		end := slices.IndexFunc(wanted, func(t token) bool { return w.regions[t.region] != nil })
		if end < 0 {
			w.mergeSegment(old, wanted, indentation)
			return
		}
		region := wanted[end].region
		oldEnd := slices.IndexFunc(old, func(t token) bool { return t.region == w.regions[region] })
		w.mergeSegment(old[:oldEnd+1], wanted[:end+1], indentation)
		old, wanted = old[oldEnd+1:], wanted[end+1:]
	}
}

func (w *writer) mergeSegment(old, wanted []token, indentation string) {
	m := merger{writer: w, indentation: indentation, keptLast: true}
	for _, line := range textdiff.Align(w.keys(w.original, old), w.keys(w.wanted, wanted), textdiff.AppendWhole) {
		switch line.Change {
		case textdiff.Kept:
			m.keep(old[0], wanted[0])
			old, wanted = old[1:], wanted[1:]
		case textdiff.Removed:
			m.remove(old[0])
			old = old[1:]
		case textdiff.Added:
			m.add(wanted[0])
			wanted = wanted[1:]
		}
	}
}

// keys are what tokens are compared by. Only the last of a segment can be a region that both documents have.
func (w *writer) keys(d *document, tokens []token) []string {
	keys := make([]string, len(tokens))
	for i, t := range tokens {
		switch {
		case t.region != nil && d == w.wanted && w.regions[t.region] == nil:
			keys[i] = "a new region"
		case t.region != nil && i < len(tokens)-1:
			keys[i] = "a former region"
		case t.region != nil:
			keys[i] = "a region"
		case w.inOpaque && (t.Kind == lex.Value || t.Kind == lex.Block):
			keys[i] = t.Text // it has been renamed
		case t.Kind == lex.Alias && d.meaning(t).Is(ir.LocationAttr):
			keys[i] = "alias of " + d.key(t) // it may mean what a `loc(...)` does, but cannot stand for that
		case w.inOpaque:
			keys[i] = d.opaqueKey(t.Start, t.End())
		case isHex(t) && w.before.BytePerBoolean != w.after.BytePerBoolean && strings.HasSuffix(t.Text, "i1>"):
			keys[i] = t.Text // the same booleans need other digits now
		case t.Kind == lex.Number && (i == 0 || tokens[i-1].Text != "="):
			// It may not be an attribute. Then neither a typed number nor an alias can replace it.
			keys[i] = "bare " + d.key(t)
		default:
			keys[i] = d.key(t)
		}
	}
	return keys
}

// isRespelled reports whether the printer spells a token of an opaque operation anew. All others are only text.
func isRespelled(t lex.Token) bool {
	return t.Kind == lex.Alias && !strings.Contains(t.Text, ".") || strings.HasPrefix(t.Text, "loc(")
}

// opaqueKey is key for a stretch of an opaque operation. It has no comments and no layout, which the printer changes.
func (d *document) opaqueKey(start, end int) string {
	var keys []string
	for t := range lex.Code(d.Source.Text, start, end) {
		switch {
		case isRespelled(t) && d.meaning(token{Token: t}) != nil:
			keys = append(keys, "meaning", d.key(token{Token: t}))
		case t.Kind == lex.Group:
			inside, _ := t.Inside()
			keys = append(keys, t.Text[:inside], d.opaqueKey(t.Start+inside, t.End()))
		default:
			keys = append(keys, t.Text)
		}
	}
	return strings.Join(keys, " ")
}

// merger chooses the gaps between tokens of two documents.
type merger struct {
	*writer
	indentation string
	// keptLast is set if the last token was in both documents.
	keptLast bool
	// lineBreak is the gap of a token that is gone, for the one that takes its place.
	lineBreak string
	// continuation is the indentation of the last line that the printer began. A new region that opens there has it.
	continuation string
}

func (m *merger) keep(old, wanted token) {
	if m.keptLast || lex.HasLineBreak(old.gap) {
		m.space(old.gap)
	} else {
		m.space(cmp.Or(m.lineBreak, wanted.gap))
	}
	if wanted.region != nil {
		m.region(wanted.region, m.indentation, false)
	} else {
		m.put(old.Text)
	}
	m.keptLast, m.lineBreak = true, ""
}

func (m *merger) remove(old token) {
	if m.keptLast && m.original.meaning(old) == ir.UnknownLoc {
		m.putAll([]token{old}) // it is never printed, but it still holds
		return
	}
	switch {
	case strings.Contains(old.gap, "//"):
		m.space(old.gap)
	case lex.HasLineBreak(old.gap) && m.keptLast:
		m.lineBreak = old.gap
	}
	m.keepComments(old.Text, m.indentation+m.step)
	m.keptLast = false
}

func (m *merger) add(wanted token) {
	m.space(cmp.Or(m.lineBreak, wanted.gap))
	if lex.HasLineBreak(wanted.gap) {
		m.continuation = lex.Indentation(wanted.gap, len(wanted.gap))
	}
	switch {
	case wanted.region != nil:
		m.region(wanted.region, cmp.Or(m.continuation, m.indentation), false)
	case m.inOpaque && !isRespelled(wanted.Token) && strings.LastIndexByte(wanted.Text, '#') <= 0:
		m.put(wanted.Text) // no alias of the printer's is in it
	default:
		m.put(m.aliases.spell(m.wanted, wanted))
	}
	m.keptLast, m.lineBreak = false, ""
}

// inOrderOf sorts the entries of the dictionaries among some printed tokens as the original has them.
// An entry that is new stays after the one that the printer put in front of it.
func inOrderOf(old, printed []token) []token {
	ranks := map[string]int{}
	for i := 1; i < len(old); i++ {
		if opensEntry := old[i-1].Text == "{" || old[i-1].Text == ","; opensEntry && ranks[old[i].Text] == 0 {
			ranks[old[i].Text] = i
		}
	}
	tokens := slices.Clone(printed)
	for i := 0; i < len(tokens); i++ {
		if tokens[i].Text != "{" {
			continue
		}
		entries := entriesAt(tokens[i+1:])
		rank := 0
		for j := range entries {
			rank = cmp.Or(ranks[entries[j].tokens[0].Text], rank)
			entries[j].rank = rank
		}
		slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.rank, b.rank) })
		var sorted []token
		for j, e := range entries {
			gap := ""
			if j > 0 {
				sorted, gap = append(sorted, token{Token: lex.Token{Text: ","}}), " "
			}
			sorted = append(sorted, e.tokens...)
			sorted[len(sorted)-len(e.tokens)].gap = gap
		}
		i += copy(tokens[i+1:], sorted)
	}
	return tokens
}

type entry struct {
	tokens []token
	rank   int
}

// entriesAt returns the entries in front of the closing brace of a dictionary, or nil if the tokens are not such.
func entriesAt(tokens []token) (entries []entry) {
	depth, start := 0, 0
	for i, t := range tokens {
		switch {
		case t.Kind != lex.Punctuation || t.region != nil:
		case depth == 0 && (t.Text == "," || t.Text == "}"):
			own := tokens[start:i]
			if len(own) == 0 || own[0].Kind != lex.Word || len(own) > 1 && own[1].Text != "=" {
				return nil
			}
			entries, start = append(entries, entry{tokens: own}), i+1
			if t.Text == "}" {
				return entries
			}
		default:
			depth += nestingOf(t.Token)
		}
	}
	return nil
}
