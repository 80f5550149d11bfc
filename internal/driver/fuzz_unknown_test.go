package driver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tosa-opt/internal/support/lex"
)

// formWriter draws a function of operations in unknown forms. Unlike the parser, it knows what each name means.
type formWriter struct {
	choices []byte
	noise   string
	text    strings.Builder
	// mentions has the names of values, in the order of the text.
	mentions   []valueMention
	operations int
	// isNoisy is set once the text has something whose meaning the writer does not know.
	isNoisy bool
}

// valueMention is a definition or a use. Definitions are known by their places among the mentions.
type valueMention struct {
	name    string
	means   int
	visible []int
}

// Some of the names are those that the printer gives, so that renaming may make two values meet.
var valueNames = []string{"%a", "%b", "%0", "%1", "%2", "%arg0", "%arg1", "%c7_i32", "%_a", "%_0"}

var clauses = []string{
	"to 4", "step -1.5e+3", `"a // b"`, "@f", "@m::@g", "{k = 1 : i32}",
	"{unit}", "[1, 2]", "<fast>", "#acme.a<[%, 2]>",
	": i32", ": (i32) -> !acme.t<4x?>", "by ()", "\n    on 3", "// a comment\n    at 2",
}

var strays = []string{
	"%a", "%0", "%0#1", "%b:2", "^bb0", "^bb1:", "^bb1(%a: i32):", "{", "}",
	"{}", "(", ")", "[", "]", "<", ">", "=", ",",
	":", "->", "\n", "#map", "#kept", "!t", "#later", "loc(#loc)", `loc("f":1:2)`, "return", "yield", "module",
	"vector.print", "scf.yield", `"acme.generic"() : () -> ()`, "func.func @g()", "dense_resource<blob>", "//",
}

const aliasDefinitions = `#map = affine_map<(d0) -> (d0)>
#kept = 3 : i32
!t = tensor<2xf32>
#loc = loc("g":3:4)
`

// choose returns a number below count. Once the choices run out that is 0, which ends every list.
func (w *formWriter) choose(count int) int {
	if len(w.choices) == 0 {
		return 0
	}
	choice := int(w.choices[0])
	w.choices = w.choices[1:]
	return choice % count
}

func (w *formWriter) write(text string) { w.text.WriteString(text) }

func (w *formWriter) mention(m valueMention) {
	w.mentions = append(w.mentions, m)
	w.write(m.name)
}

// define writes a name that no visible value has, and returns those values and the new one.
func (w *formWriter) define(visible []int) []int {
	name := valueNames[w.choose(len(valueNames))]
	if slices.ContainsFunc(visible, func(i int) bool { return w.mentions[i].name == name }) {
		name = "%v" + strconv.Itoa(len(w.mentions))
	}
	w.mention(valueMention{name, len(w.mentions), visible})
	return append(slices.Clip(visible), len(w.mentions)-1)
}

func (w *formWriter) use(visible []int) {
	if len(visible) == 0 {
		w.write("none")
		return
	}
	means := visible[w.choose(len(visible))]
	w.mention(valueMention{w.mentions[means].name, means, visible})
}

func (w *formWriter) block(visible []int, depth int) {
	for w.choose(4) > 0 {
		visible = w.operation(visible, depth)
		w.write("\n")
	}
	w.write("acme.end ")
	w.use(visible)
	w.write("\n")
}

// operation returns the values that are visible after it.
func (w *formWriter) operation(visible []int, depth int) []int {
	kind := w.choose(5)
	after := visible
	if kind > 0 {
		after = w.define(after)
		if kind == 2 {
			w.write(", ")
			after = w.define(after)
		}
		w.write(" = ")
	}
	switch {
	case kind == 3:
		w.write("arith.constant 7 : i32")
	case kind == 4 && len(visible) > 0:
		w.write("arith.addi ")
		w.use(visible)
		w.write(", ")
		w.use(visible)
		w.write(" : i32")
	default:
		w.write("acme.op" + strconv.Itoa(w.operations))
		w.operations++
		inside := visible
		if w.choose(2) == 1 { // it is isolated from above
			inside = nil
		}
		for w.choose(3) > 0 {
			w.write(" ")
			w.clause(visible, inside, depth)
		}
	}
	return after
}

func (w *formWriter) clause(visible, inside []int, depth int) {
	const deepest = 4
	switch kind := w.choose(8); {
	case kind == 0:
		w.use(visible)
	case kind == 1:
		w.write("ins(")
		w.use(visible)
		w.write(" : i32)")
	case kind <= 4 && depth < deepest:
		w.region(visible, inside, depth+1)
	case kind == 6 && w.noise != "":
		w.isNoisy = true
		w.write(w.noise)
	case kind == 7 && w.noise != "":
		w.isNoisy = true
		w.write(strays[w.choose(len(strays))])
	default:
		w.write(clauses[w.choose(len(clauses))])
	}
}

// region writes one that may declare an argument, in front of it or in a label.
func (w *formWriter) region(outside, inside []int, depth int) {
	switch w.choose(4) {
	case 0:
		w.write("do {\n")
	case 1:
		w.write("with(")
		inside = w.define(inside)
		w.write(": i32) {\n")
	case 2:
		w.write("iter(")
		inside = w.define(inside)
		w.write(" = ")
		w.use(outside)
		w.write(") {\n")
	default:
		w.write("do {\n^bb0(")
		inside = w.define(inside)
		w.write(": i32):\n")
	}
	w.block(inside, depth)
	w.write("}")
}

// tokensOf returns the names of the values in a text, and its tokens with `%` for each. `%0:2` counts as `%0#0, %0#1`.
func tokensOf(text string) (names, tokens []string) {
	const mostResults = 1 << 12
	code := slices.Collect(lex.Code(text, 0, len(text)))
	for i := 0; i < len(code); i++ {
		switch token := code[i]; {
		case token.Kind != lex.Value:
			tokens = append(tokens, token.Text)
		case i+3 < len(code) && code[i+1].Text == ":" && code[i+2].Kind == lex.Number && code[i+3].Text == "=":
			count, _ := strconv.Atoi(code[i+2].Text)
			for member := range min(count, mostResults) {
				names = append(names, fmt.Sprint(token.Text, "#", member))
				tokens = append(tokens, "%", ",")
			}
			tokens = tokens[:len(tokens)-1]
			i += 2
		default:
			names = append(names, token.Text)
			tokens = append(tokens, "%")
		}
	}
	return names, tokens
}

// checkMeaning asks that only the names have changed, and that each still means the same value.
func (w *formWriter) checkMeaning(t *testing.T, text, output string) {
	t.Helper()
	_, want := tokensOf(strings.TrimPrefix(text, aliasDefinitions))
	names, got := tokensOf(output)
	if !slices.Equal(got, want) {
		t.Fatalf("%s\nhas other tokens than\n%s", text, output)
	}
	for i, m := range w.mentions {
		isTaken := slices.ContainsFunc(m.visible, func(other int) bool {
			return other != m.means && names[other] == names[i]
		})
		if isTaken || names[i] != names[m.means] {
			t.Fatalf("%s\nprinted\n%s\nwhere name %d, %s, means another value", text, output, i, names[i])
		}
	}
}

// checkKept asks that each operation that the writer has numbered is still there.
func checkKept(t *testing.T, text, output string) {
	t.Helper()
	for token := range lex.Code(text, 0, len(text)) {
		if token.Kind == lex.Word && strings.HasPrefix(token.Text, "acme.op") && !strings.Contains(output, token.Text) {
			t.Fatalf("%s\nhas lost %s in\n%s", text, token.Text, output)
		}
	}
}

func checkUnknownForms(t *testing.T, choices []byte, noise string) {
	t.Helper()
	w := &formWriter{choices: choices, noise: noise}
	w.write(aliasDefinitions + "module {\nfunc.func @f(")
	arguments := w.define(nil)
	w.write(": i32) {\n")
	w.block(arguments, 0)
	w.write("return\n}\n}\n")
	text := w.text.String()
	output, isValid := checkSound(t, text, "")
	if !w.isNoisy {
		w.checkMeaning(t, text, output)
	}
	if !isValid {
		return
	}
	checkKept(t, text, output)

	optimized, messages, err := optimize(t, text, "canonicalize,cse")
	if err != nil {
		t.Fatalf("%s\n%s", text, messages)
	}
	if !w.isNoisy { // noise can make a block unreachable
		checkKept(t, text, optimized)
	}
	// A pass may delete the use which proved that a name declares nothing. That name then reads back as a plain one.
	again, _ := checkSound(t, optimized, "")
	_, want := tokensOf(optimized)
	_, got := tokensOf(again)
	if !slices.Equal(got, want) {
		t.Fatalf("%s\nis optimized to\n%s\nwhich reads back as\n%s", text, optimized, again)
	}
}

func drawChoices(seed uint64) []byte {
	rng := rand.New(rand.NewPCG(seed, 0))
	choices := make([]byte, 20+rng.IntN(100))
	for i := range choices {
		choices[i] = byte(rng.Uint32())
	}
	return choices
}

// FuzzUnknownForms takes the choices that draw a function, and a text that some of them put into it.
func FuzzUnknownForms(f *testing.F) {
	for seed := range uint64(40) {
		f.Add(drawChoices(seed), "")
		f.Add(drawChoices(seed), strays[int(seed)%len(strays)])
	}
	f.Fuzz(checkUnknownForms)
}
