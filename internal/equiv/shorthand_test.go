package equiv_test

import (
	"fmt"
	"regexp"
	"strings"
)

var statementSyntax = regexp.MustCompile(`^(\w+) = (!?)([\w.]+) ([^{>]*?)(?: \{(.*)\})?(?: -> (\S+))?$`)

// program spells a function @main from a shorthand. Its arguments are like `a:4xf32`, and its body like
// `s = add a 0.5; r = cast s -> 4xi8`, which returns the last value unless it ends in `return a s`.
//
// A result has the type of the first operand unless one is given. An operand is a name, a number with the elements of
// the first operand, a constant such as `[1,2]:2xi8`, or a shape such as `(2,2)`.
// A `!` before an operator gives it the layer name "culprit".
func program(arguments, body string) string {
	types := map[string]string{}
	var params, lines []string
	for argument := range strings.FieldsSeq(arguments) {
		name, t, _ := strings.Cut(argument, ":")
		types[name] = "tensor<" + t + ">"
		params = append(params, "%"+name+": "+types[name])
	}
	list := func(words []string) (names, typeList string) {
		var each []string
		for i, word := range words {
			if types[word] == "" {
				words[i] = fmt.Sprint("c", len(lines))
				var line string
				line, types[words[i]] = constantFor(word, types[words[0]])
				lines = append(lines, "%"+words[i]+" = "+line+" : () -> "+types[words[i]])
			}
			each = append(each, types[words[i]])
		}
		return "%" + strings.Join(words, ", %"), strings.Join(each, ", ")
	}
	var returned []string
	for statement := range strings.SplitSeq(body, "; ") {
		if rest, ok := strings.CutPrefix(statement, "return "); ok {
			returned = strings.Fields(rest)
			break
		}
		part := statementSyntax.FindStringSubmatch(statement)
		name, operands := part[1], strings.Fields(part[4])
		if part[3] == "mul" && len(operands) == 2 {
			operands = append(operands, "0:1xi8")
		}
		names, typeList := list(operands)
		types[name], returned = types[operands[0]], []string{name}
		if part[6] != "" {
			types[name] = "tensor<" + part[6] + ">"
		}
		loc := map[string]string{"!": ` loc("culprit")`}[part[2]]
		lines = append(lines, fmt.Sprintf("%%%s = tosa.%s %s {%s} : (%s) -> %s%s", name,
			part[3], names, part[5], typeList, types[name], loc))
	}
	names, typeList := list(returned)
	return fmt.Sprintf("func.func @main(%s) -> (%s) {\n%s\nreturn %s : %s\n}\n", strings.Join(params, ", "),
		typeList, strings.Join(lines, "\n"), names, typeList)
}

func constantFor(word, like string) (operation, t string) {
	if sizes, ok := strings.CutPrefix(word, "("); ok {
		rank := strings.Count(word, ",") + 1
		return fmt.Sprintf("tosa.const_shape {values = dense<[%s]> : tensor<%dxindex>}",
			sizes[:len(sizes)-1], rank), fmt.Sprintf("!tosa.shape<%d>", rank)
	}
	values, given, ok := strings.Cut(word, ":")
	t = "tensor<" + given + ">"
	if !ok {
		t = regexp.MustCompile(`[\d?]+x`).ReplaceAllString(like, "1x")
	}
	return fmt.Sprintf(`"tosa.const"() <{values = dense<%s> : %s}>`, values, t), t
}
