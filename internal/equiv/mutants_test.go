package equiv_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/equiv"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/tools/randgraph"
)

var mutants = flag.Int("mutants", 40, "how many random graphs get one operation changed")

// confusable lists the words that one mistake turns into each other.
var confusable = [][]string{
	{"add", "sub", "maximum", "minimum"}, {"equal", "greater", "greater_equal"},
	{"ceil", "floor"}, {"sin", "cos", "erf", "sigmoid", "tanh"},
	{"reciprocal", "rsqrt", "exp", "log"}, {"abs", "identity", "bitwise_not", "clz"},
	{"bitwise_and", "bitwise_or", "bitwise_xor"},
	{"logical_and", "logical_or", "logical_xor"}, {"logical_left_shift", "logical_right_shift"},
	{"reduce_all", "reduce_any"},
	{"reduce_sum", "reduce_product"}, {"reduce_max", "reduce_min"},
	{"PROPAGATE", "IGNORE"}, {"SINGLE_ROUND", "DOUBLE_ROUND"},
	{"BILINEAR", "NEAREST_NEIGHBOR"}, {"true", "false"},
}

var (
	word        = regexp.MustCompile(`[A-Za-z_]{3,}`)
	twoOperands = regexp.MustCompile(`= tosa\.\w+ (%\w+), (%\w+)`)
	twoSizes    = regexp.MustCompile(`array<i\d+: (\d+), (\d+)`)
	oneNumber   = regexp.MustCompile(`(?:_val = |dense<\[*)(-?[\d.]+(?:[eE][-+]?\d+)?)[ ,>\]]`)
)

// mutations returns every text that differs from a line by one mistake.
func mutations(line string) (lines []string) {
	for _, at := range word.FindAllStringIndex(line, -1) {
		for _, words := range confusable {
			if i := slices.Index(words, line[at[0]:at[1]]); i >= 0 {
				lines = append(lines, line[:at[0]]+words[(i+1)%len(words)]+line[at[1]:])
			}
		}
	}
	for _, pair := range []*regexp.Regexp{twoOperands, twoSizes} {
		for _, at := range pair.FindAllStringSubmatchIndex(line, -1) {
			lines = append(lines, line[:at[2]]+line[at[4]:at[5]]+", "+line[at[2]:at[3]]+line[at[5]:])
		}
	}
	for _, at := range oneNumber.FindAllStringSubmatchIndex(line, -1) {
		if n, err := strconv.Atoi(line[at[2]:at[3]]); err == nil {
			lines = append(lines, line[:at[2]]+strconv.Itoa(n+1)+line[at[3]:])
		} else if x, err := strconv.ParseFloat(line[at[2]:at[3]], 64); err == nil {
			lines = append(lines, line[:at[2]]+strconv.FormatFloat(x*1.1, 'e', 6, 64)+line[at[3]:])
		}
	}
	return slices.DeleteFunc(lines, func(mutated string) bool { return mutated == line })
}

// mutate changes one line of a graph so that it stays valid, and returns the number of that line, or 0.
func mutate(graph string, random *rand.Rand) (string, int) {
	lines := strings.Split(graph, "\n")
	withConstants := random.IntN(4) == 0 // or they would be most of the mutants
	for _, i := range random.Perm(len(lines)) {
		choices := mutations(lines[i])
		if len(choices) == 0 || !withConstants && strings.Contains(lines[i], "tosa.const") {
			continue
		}
		mutant := strings.Join(slices.Concat(lines[:i], []string{choices[random.IntN(len(choices))]}, lines[i+1:]),
			"\n")
		if _, err := (driver.Input{}).Read((&diag.Source{Text: mutant}).Whole()); err == nil {
			return mutant, i + 1
		}
	}
	return "", 0
}

// differsByBruteForce is the oracle of the experiment, and shares nothing with the judge. On many plain inputs
// it looks for a new error, another integer, or a float that is off by more than 5%, which no rounding of one
// operation explains.
func differsByBruteForce(original, mutant interp.Function, random *rand.Rand) bool {
	const tries = 1000
	for try := range tries {
		var args []*interp.Tensor
		size, style := 1+random.IntN(4), inputs.Style(random.IntN(int(inputs.NumStyles)))
		for _, t := range original.Signature().Inputs() {
			shape := interp.Convert[int](t.Shape())
			for axis := range shape {
				if t.Dim(axis) == ir.Dynamic {
					shape[axis] = size
				}
			}
			if try%2 == 0 {
				style = inputs.Style(random.IntN(int(inputs.NumStyles)))
			}
			args = append(args, inputs.Fill(interp.NewTensor(t.Scalar(), shape...), style, random))
		}
		expected, err := interp.NewMachine(original.Module, interp.DefaultLimits).Call(original.Op, args)
		if err == nil {
			actual, err := interp.NewMachine(mutant.Module, interp.DefaultLimits).Call(mutant.Op, args)
			if err != nil || !slices.EqualFunc(actual, expected, roughlyEqual) {
				return true
			}
		}
		if len(args) == 0 {
			break
		}
	}
	return false
}

func roughlyEqual(actual, expected *interp.Tensor) bool {
	return interp.CompareBy(actual, expected, func(i int) bool {
		a, e := actual.Number(i), expected.Number(i)
		return expected.Elem.IsFloat() && math.Abs(a-e) <= 0.05*min(math.Abs(a), math.Abs(e))
	}) == nil
}

// TestMutantsAreCaught changes one operation in each of many random graphs.
// It also lowers each graph, which must raise no alarm.
func TestMutantsAreCaught(t *testing.T) {
	const leastCaught, leastPlaced = 0.95, 0.85
	var made, caught, missed, refused, placed, lowered, alarms int
	for seed := *firstSeed; made < *mutants; seed++ {
		graph, random := randgraph.Generate(seed, 1+int(seed%7)), rand.New(rand.NewPCG(seed, 1))
		mutant, line := mutate(graph, random)
		if line == 0 {
			continue
		}
		made++
		switch v := verdictOn(t, graph, mutant, equiv.DefaultOptions); {
		case v.Outcome == equiv.Different:
			caught++
			if isAt(strings.Split(mutant, "\n"), blamedLine(v, mutant), line) {
				placed++
			} else {
				t.Logf("seed %d: line %d is blamed for line %d", seed, blamedLine(v, mutant), line)
			}
		case v.Outcome == equiv.NotCompared:
			refused++
		case differsByBruteForce(functionsOf(t, graph)[0], functionsOf(t, mutant)[0], random):
			missed++
			t.Logf("seed %d: missed the change to %.200s", seed, strings.Split(mutant, "\n")[line-1])
		}
		switch v := verdictOn(t, graph, transform(t, graph, "tosa-lower"), equiv.DefaultOptions); {
		case isAlarm(v):
			alarms++
			t.Errorf("seed %d: false alarm after lowering: %s\n%s", seed, v.Reason, graph)
		case v.Outcome == equiv.Same:
			lowered++
		}
	}
	t.Logf("%d mutants: %d caught, %d of them in the right place; %d missed; %d not compared; %d with no known difference",
		made, caught, placed, missed, refused, made-caught-missed-refused)
	t.Logf("%d lowerings: %d passed, %d false alarms, %d not compared", made, lowered, alarms, made-lowered-alarms)
	if float64(caught) < leastCaught*float64(caught+missed) ||
		float64(placed) < leastPlaced*float64(caught) || caught < made/3 {
		t.Error("too few mutants were caught, or found on their line")
	}
}

var definition = regexp.MustCompile(`^\s*(%\w+) = "?tosa\.const|^tosa\.variable (@\w+)`)

// isAt reports whether the blamed line is the mutated one, or uses the constant or the variable that this defines.
func isAt(lines []string, blamed, mutated int) bool {
	name := definition.FindStringSubmatch(lines[mutated-1])
	return blamed == mutated ||
		blamed > 0 && name != nil && regexp.MustCompile(name[1]+name[2]+`\b`).MatchString(lines[blamed-1])
}

// blamedLine returns the line of the changed program at which a verdict points, or 0.
func blamedLine(v equiv.Verdict, text string) (line int) {
	source := &diag.Source{Text: text}
	if v.Divergence != nil {
		line, _ = source.LineColumn(v.Divergence.Changed.Loc.Pos)
	} else if v.InChanged != nil {
		line, _ = source.LineColumn(v.InChanged.Pos)
	}
	return line
}
