package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The variables that tell a program which mutants to be, or where to list the mutants that it reaches.
const chosenVariable, reachedVariable = "MUTANTS", "MUTANTS_REACHED"

const switchPackage = "internal/mutantswitch"

const switchSource = `package mutantswitch

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
)

var (
	chosen  [%d]bool
	listed  [len(chosen)]sync.Once
	list, _ = os.OpenFile(os.Getenv("` + reachedVariable + `"), os.O_WRONLY|os.O_APPEND, 0)
)

func init() {
	for _, word := range strings.Fields(os.Getenv("` + chosenVariable + `")) {
		number, _ := strconv.Atoi(word)
		chosen[number] = true
	}
}

func On(number int) bool {
	if list != nil {
		listed[number].Do(func() { fmt.Fprintln(list, number) })
	}
	return chosen[number]
}
`

// writeOverlay writes the mutated files into a folder, and returns the flag that makes the go tool use them.
func writeOverlay(folder string, sample []*mutant) (flag string, err error) {
	texts := map[string]string{switchPackage + "/switch.go": fmt.Sprintf(switchSource, len(sample)+1)}
	bySource := map[*source][]*mutant{}
	for _, m := range sample {
		bySource[m.source] = append(bySource[m.source], m)
	}
	for s, mutants := range bySource {
		texts[s.path] = s.withSwitches(mutants)
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for path, text := range texts {
		overlay.Replace[path] = filepath.Join(folder, strings.ReplaceAll(path, "/", "-"))
		if err := os.WriteFile(overlay.Replace[path], []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	listing, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, "overlay.json")
	return "-overlay=" + path, os.WriteFile(path, listing, 0o600)
}

// withSwitches returns the text of a file in which each mutated expression asks which of its two forms to take.
func (s *source) withSwitches(mutants []*mutant) string {
	type insertion struct {
		// At one offset, a switch ends before the next begins, and a longer one begins before a shorter.
		offset, rank int
		text         string
	}
	insertions := []insertion{{s.offset(s.file.Name.End()), 0, fmt.Sprintf("; import %q", modulePrefix+switchPackage)}}
	for _, m := range mutants {
		start, end := m.span()
		head := fmt.Sprintf("(func() %s { if mutantswitch.On(%d) { return %s }; return ",
			m.typeName(), m.number, m.changed())
		insertions = append(insertions, insertion{start, len(s.text) - end, head}, insertion{end, -1, " }())"})
	}
	slices.SortFunc(insertions, func(a, b insertion) int { return cmp.Or(a.offset-b.offset, a.rank-b.rank) })
	var text strings.Builder
	copied := 0
	for _, next := range insertions {
		text.WriteString(s.text[copied:next.offset] + next.text)
		copied = next.offset
	}
	return text.String() + s.text[copied:]
}
