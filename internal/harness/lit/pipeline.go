package lit

import (
	"strings"
	"unicode/utf8"
)

// stage is one call of tosa-opt in a pipeline.
type stage struct {
	Args []string
	// Negated is set by `not`, and JoinsErrors by `2>&1`.
	Negated, JoinsErrors bool
}

// plainPipeline returns the stages of a line that only joins tosa-opt's own commands by pipes.
// It returns nil for a line that needs a shell.
func plainPipeline(line string) (stages []stage) {
	if !utf8.ValidString(line) {
		return nil
	}
	var next stage
	for rest := line + "|"; rest != ""; {
		const join = "2>&1"
		switch {
		case rest[0] == ' ' || rest[0] == '\t':
			rest = rest[1:]
		case rest[0] == '|':
			if !next.resolve() {
				return nil
			}
			stages = append(stages, next)
			next, rest = stage{}, rest[1:]
		case strings.HasPrefix(rest, join) && endsWord(rest[len(join)]):
			next.JoinsErrors, rest = true, rest[len(join):]
		default:
			word, after, ok := cutWord(rest)
			if !ok || namesDescriptor(word) {
				return nil
			}
			next.Args, rest = append(next.Args, word), after
		}
	}
	return stages
}

func endsWord(c byte) bool { return c == ' ' || c == '\t' || c == '|' }

// cutWord takes a word without its quotes from a text that ends in a bar.
// It fails at anything that a shell might expand or obey.
func cutWord(text string) (word, rest string, ok bool) {
	for !endsWord(text[0]) {
		switch c := text[:1]; {
		case c == "'" || c == `"`:
			inside, after, closed := strings.Cut(text[1:], c)
			if !closed || c == `"` && strings.ContainsAny(inside, "$`\\") {
				return "", "", false
			}
			word, text = word+inside, after
		case isPlainWord(c) || c == "=" || c == ",":
			word, text = word+c, text[1:]
		default:
			return "", "", false
		}
	}
	return word, text, true
}

// namesDescriptor reports whether a word may lead to a stream by its path, directly or through a response file.
// In a worker that would be the worker's own stream.
func namesDescriptor(word string) bool {
	word = strings.TrimSuffix(word, "/dev/null")
	return strings.Contains(word, "/dev/") || strings.Contains(word, "/proc/") || strings.HasPrefix(word, "@")
}

// resolve turns the words of a command into the arguments of tosa-opt, and reports whether a worker can run it.
// That holds for the main job, filecheck and split-file. Other commands may start programs or catch signals.
func (s *stage) resolve() bool {
	if len(s.Args) > 0 && s.Args[0] == "not" {
		s.Negated, s.Args = true, s.Args[1:]
	}
	if len(s.Args) == 0 {
		return false
	}
	switch s.Args[0] {
	case "FileCheck":
		s.Args[0] = "filecheck"
	case "split-file":
	case "tosa-opt", "mlir-opt":
		s.Args = s.Args[1:]
		return len(s.Args) == 0 || strings.HasPrefix(s.Args[0], "-") || strings.ContainsAny(s.Args[0], "./")
	default:
		return false
	}
	return true
}
