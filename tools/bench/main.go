// Command bench times tosa-opt beside mlir-opt, on generated models.
//
//	bench [-runs N] [-only TEXT] TOSA-OPT MLIR-OPT
package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

// bench is what to run, where and how often.
type bench struct {
	ours, peer string
	folder     string
	runs       int
	only       string
}

func main() {
	var b bench
	flag.IntVar(&b.runs, "runs", 9, "how often to run each tool; the median counts")
	flag.StringVar(&b.only, "only", "", "run only the rows whose titles hold this text")
	flag.Parse()
	if flag.NArg() != 2 || b.runs < 1 {
		log.Fatal("usage: bench [-runs N] [-only TEXT] TOSA-OPT MLIR-OPT")
	}
	b.ours, b.peer = flag.Arg(0), flag.Arg(1)
	var err error
	b.folder, err = os.MkdirTemp("", "bench-")
	if err == nil {
		err = errors.Join(
			b.table("| Work | mlir-opt | tosa-opt | Speed-up (range) | Memory, mlir-opt | Memory, tosa-opt | Output |",
				compared, b.compare),
			b.table("| Work | Time | Ten times the size (range) | Memory | Ten times the size |", scaled, b.scale),
			b.table("| Work | Without --diff | With it | Ratio (range) |", diffed, b.diff),
			os.RemoveAll(b.folder))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (b bench) table(heading string, rows []row, cells func(row) (string, error)) error {
	fmt.Printf("%s\n|---|%s\n", heading, strings.Repeat("--:|", strings.Count(heading, "|")-2))
	for _, r := range rows {
		if !strings.Contains(r.title, b.only) {
			continue
		}
		text, err := cells(r)
		if err != nil {
			return fmt.Errorf("%s: %w", r.title, err)
		}
		fmt.Printf("| %s | %s |\n", r.title, text)
	}
	fmt.Println()
	return nil
}

func (b bench) compare(r row) (string, error) {
	input, err := b.write(r, 1)
	if err != nil {
		return "", err
	}
	peer := b.peer
	if r.form.flag != "" {
		if err := exec.Command(b.ours, r.form.flag, input, "-o", input).Run(); err != nil {
			return "", err
		}
		peer = cmp.Or(r.form.peer, peer)
	}
	ours, theirs, err := b.alternate(job{b.ours, r.flags, input}, job{peer, r.flags, input})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s | %s | %s | %.0f MiB | %.0f MiB | %s",
		theirs.time(), ours.time(), ratio(theirs, ours), theirs.mebibytes, ours.mebibytes,
		agreement(ours.output, theirs.output)), nil
}

func (b bench) scale(r row) (string, error) {
	smallInput, err1 := b.write(r, 1)
	largeInput, err2 := b.write(r, 10)
	if err := errors.Join(err1, err2); err != nil {
		return "", err
	}
	small, large, err := b.alternate(job{b.ours, r.flags, smallInput}, job{b.ours, r.flags, largeInput})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s | %s | %.0f MiB | %.1fx", small.time(), ratio(large, small),
		small.mebibytes, large.mebibytes/small.mebibytes), nil
}

func (b bench) diff(r row) (string, error) {
	input, err := b.write(r, 1)
	if err != nil {
		return "", err
	}
	plain, shown, err := b.alternate(job{b.ours, r.flags, input}, job{b.ours, r.flags + " --diff", input})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s | %s | %s", plain.time(), shown.time(), ratio(shown, plain)), nil
}

// agreement compares two outputs. Float maxima start from infinity in ours; see docs/differences.md.
func agreement(ourPath, theirPath string) string {
	ours, err1 := os.ReadFile(ourPath)
	theirs, err2 := os.ReadFile(theirPath)
	start := regexp.MustCompile(`arith.constant (-3.40282347E\+38|0xFF800000)`)
	switch {
	case err1 != nil || err2 != nil:
		return "missing"
	case bytes.Equal(theirs, ours):
		return "same"
	case bytes.Equal(start.ReplaceAll(theirs, nil), start.ReplaceAll(ours, nil)):
		return "same, but for -infinity"
	default:
		return "DIFFERENT"
	}
}
