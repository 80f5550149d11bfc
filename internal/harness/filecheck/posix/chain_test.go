package posix

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func drawParts(random *rand.Rand) (parts []Part) {
	regexes := []string{
		".*", ".+", "a*", "b?", "[ab]+", "[^a]{1,2}", "a{2}", "b.*", "^", "$", " *$", "\n$", "[[:space:]]*",
		"a?[ab]?b?", "a?b{2}", "[[:<:]]", "a{", "^a*", "a{0}",
	}
	texts := []string{"a", "b", "ab", " ", "ba ", "\n", "", "1}"}
	groups := 0
	for range 1 + random.IntN(5) {
		var part Part
		switch kind := random.IntN(7); {
		case kind < 3:
			part.Text = texts[random.IntN(len(texts))]
		case kind == 3 && groups > 0:
			part.Regex = Reference(1 + random.IntN(groups))
		default:
			part = Part{Regex: regexes[random.IntN(len(regexes))], IsGroup: random.IntN(2) == 0}
		}
		if part.IsGroup {
			groups++
		}
		parts = append(parts, part)
	}
	return parts
}

func TestChainFindsWhatTheAutomatonDoes(t *testing.T) {
	random, matches := rand.New(rand.NewPCG(1, 2)), 0
	var finder Finder
	for range 30_000 {
		parts, text := drawParts(random), make([]byte, random.IntN(14))
		for i := range text {
			text[i] = "aaabbb \n"[random.IntN(8)]
		}
		if Join(parts) == "" || !finder.link(parts) {
			continue
		}
		r, err := Compile(Join(parts), false)
		if err != nil {
			t.Fatalf("%q has a chain, but: %v", Join(parts), err)
		}
		want, _ := r.Find(string(text), true)
		got, decided := finder.chain.find(string(text))
		if decided && !slices.Equal(got, want) {
			t.Fatalf("%q in %q: want %v, got %v", Join(parts), text, want, got)
		}
		matches += min(len(got), 1)
	}
	if matches < 5000 {
		t.Errorf("only %d expressions matched", matches)
	}
}

func TestChainLeavesManyPathsToTheAutomaton(t *testing.T) {
	parts := append(slices.Repeat([]Part{{Regex: ".*"}, {Text: "a"}}, 20), Part{Regex: "[b]"})
	text := strings.Repeat("a", 100) + "\n" + strings.Repeat("a", 20) + "b"
	var finder Finder
	finder.link(parts)
	if _, decided := finder.chain.find(text); decided {
		t.Error("the chain has tried every path")
	}
	if spans, err := finder.Find(parts, false, text, false); err != nil || spans[0] != (Span{101, len(text)}) {
		t.Errorf("got %v, %v", spans, err)
	}
}
