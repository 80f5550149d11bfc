package peers

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tosa-opt/internal/harness/filecheck"
)

// The words that random directives are made of, with a space between them.
const (
	regexWords = `a a b b 1 _ . .* a* b+ a? [ab]+ [^a] [a-c]* (a|ab) (b|) (a*) (ab)+ a|b a{2} a{1,2}b ^ $ [[:<:]] [[:>:]] [[:space:]] (.)\1 \2 \. * ( ) [ {`
	blockWords = `[[A]] [[B]] [[A]] [[#N:]] [[#N]] [[#N+1]] [[#%x,H:]] [[#H-1]] [[#%.2,M:]] [[#%d,N-2]] [[#add(N,H)]] [[#M:N]] [[#]] [[@LINE]] [[#A:]] a b 1 |`
	inputWords = "a a b ab aa bb 1 2 01 _ \n . A"
)

func randomDirective(rng *rand.Rand) string {
	words := func(list string, most int) (text string) {
		all := strings.Split(list, " ")
		for range 1 + rng.IntN(most) {
			text += all[rng.IntN(len(all))]
		}
		return text
	}
	line := "CHECK" + words(": : : : -NEXT: -SAME: -NOT: -DAG: -DAG: -LABEL: -COUNT-2:", 1) + " "
	for range 1 + rng.IntN(2) {
		switch rng.IntN(3) {
		case 0:
			line += "{{" + words(regexWords, 2) + "}}"
		case 1:
			line += "[[" + words("A B", 1) + ":" + words(regexWords, 2) + "]]"
		default:
			line += words(blockWords, 1)
		}
	}
	return line + "\n"
}

// TestRandomPatterns holds our FileCheck to the exit status of LLVM's, on random directives and inputs.
func TestRandomPatterns(t *testing.T) {
	skipIfShort(t)
	if _, err := exec.LookPath("FileCheck-22"); err != nil {
		t.Skip("needs FileCheck-22")
	}
	rounds := 300
	if os.Getenv("LONG_TESTS") != "" {
		rounds = 6000
	}
	rng := rand.New(rand.NewPCG(3, 4))
	statuses := map[int]int{}
	path := filepath.Join(t.TempDir(), "checks")
	inputs := append(strings.Split(inputWords, " "), " ", " ")
	for range rounds {
		var checks, input string
		for range 1 + rng.IntN(3) {
			checks += randomDirective(rng)
		}
		for range 30 {
			input += inputs[rng.IntN(len(inputs))]
		}
		if err := os.WriteFile(path, []byte(checks), 0o644); err != nil {
			t.Fatal(err)
		}
		peer := exec.Command("FileCheck-22", path, "-DB=b")
		peer.Stdin = strings.NewReader(input)
		want, got := 0, 0
		report, err := peer.CombinedOutput()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			want = exit.ExitCode()
		}
		if bytes.Contains(report, []byte(`missing closing "]"`)) {
			want = 2 // the one failure of a check file for which LLVM's exits with 1
		}
		failures, err := check(checks, input, filecheck.Options{Defines: []string{"B=b"}})
		if err != nil {
			got = 2
		} else if failures != nil {
			got = 1
		}
		// LLVM's takes a line whose pieces make no regex together for one that is not found, even under -NOT.
		// Ours refuses it.
		refused := got == 1 && strings.Contains(failures[0].Render(false), "in the line as a whole")
		statuses[want]++
		if got != want && (!refused || want != 0) {
			t.Errorf("%q on %q: LLVM's exits with %d, ours with %d (%v)", checks, input, want, got, err)
		}
	}
	t.Log(statuses)
	if len(statuses) != 3 {
		t.Error("the comparison needs all three exit statuses")
	}
}
