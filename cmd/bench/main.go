// Command bench times tosa-opt beside mlir-opt, and prints the tables of docs/performance.md.
//
//	bench [-runs N] [-only TEXT] TOSA-OPT MLIR-OPT
package main

import (
	"bufio"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"tosa-opt/internal/workload"
)

// lower is --tosa-lower, spelled so that mlir-opt takes it too.
const lower = "--pass-pipeline=builtin.module(func.func(tosa-optional-decompositions,canonicalize,tosa-infer-shapes," +
	"tosa-make-broadcastable,tosa-to-linalg-named,canonicalize,tosa-layerwise-constant-fold,tosa-make-broadcastable," +
	"tosa-to-linalg,tosa-to-arith{include-apply-rescale=true},tosa-to-tensor,tosa-to-scf,canonicalize))"

type row struct {
	title    string
	generate workload.Generator
	count    int
	flag     string
}

var rows = []row{
	{"Canonicalize one layer", workload.Functions, 1, "--canonicalize"},
	{"Read and print 500 layers", workload.Transformer, 500, "--verify-each"},
	{"Canonicalize 500 layers", workload.Transformer, 500, "--canonicalize"},
	{"Canonicalize 200 MB of hex weights", workload.Weights, 43, "--canonicalize"},
	{"Lower 500 layers", workload.Transformer, 500, lower},
	{"Lower 500 functions", workload.Functions, 500, lower},
	{"Lower an int8 network", workload.Quantized, 20, lower},
	{"Convert 50,000 operations for SPIR-V", workload.Kernels, 1000, "--convert-math-to-spirv"},
	{"Canonicalize 100,000 distinct constants", workload.DistinctConstants, 100_000, "--canonicalize"},
	{"Canonicalize 100,000 uses of one value", workload.ManyUses, 100_000, "--canonicalize"},
	{"Fold a chain of 100,000 operations", workload.FoldableChain, 100_000, "--canonicalize"},
	{"Canonicalize 4 million decimal weights", workload.DecimalWeights, 64, "--canonicalize"},
	{"Canonicalize 200 MB of resources", workload.ResourceWeights, 43, "--canonicalize"},
	{"Lower 200 MB of hex weights", workload.Weights, 43, lower},
}

// scaled are run at their size, and at ten times that.
var scaled = []row{
	{"Canonicalize layers", workload.Transformer, 500, "--canonicalize"},
	{"Canonicalize functions", workload.Functions, 500, "--canonicalize"},
	{"Canonicalize weights", workload.Weights, 10, "--canonicalize"},
	{"Lower layers", workload.Transformer, 500, "--tosa-lower"},
	{"Lower functions", workload.Functions, 500, "--tosa-lower"},
	{"Lower weights", workload.Weights, 10, "--tosa-lower"},
}

// bench is where and how often to run.
type bench struct {
	folder string
	runs   int
	only   string
}

// cost is what the fastest run took.
type cost struct{ seconds, mebibytes float64 }

func main() {
	var b bench
	flag.IntVar(&b.runs, "runs", 5, "how often to run each tool; the fastest run counts")
	flag.StringVar(&b.only, "only", "", "run only the rows whose titles hold this text")
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: bench [-runs N] [-only TEXT] TOSA-OPT MLIR-OPT")
	}
	var err error
	if b.folder, err = os.MkdirTemp("", "bench-"); err == nil {
		err = errors.Join(b.compare(flag.Arg(0), flag.Arg(1)), b.scale(flag.Arg(0)), os.RemoveAll(b.folder))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (b bench) compare(ours, peer string) error {
	fmt.Println("| Work | mlir-opt | tosa-opt | Speed-up | Memory, mlir-opt | Memory, tosa-opt | Output |\n|---|--:|--:|--:|--:|--:|---|")
	for _, r := range rows {
		if !strings.Contains(r.title, b.only) {
			continue
		}
		costs, err := b.measure(r, peer, ours)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.3f s | %.3f s | %.1fx | %.0f MiB | %.0f MiB | %s |\n", r.title,
			costs[0].seconds, costs[1].seconds, costs[0].seconds/costs[1].seconds, costs[0].mebibytes, costs[1].mebibytes, b.agreement())
	}
	return nil
}

func (b bench) scale(ours string) error {
	fmt.Println("\n| Work | Time | Ten times the size | Memory | Ten times the size |\n|---|--:|--:|--:|--:|")
	for _, r := range scaled {
		if !strings.Contains(r.title, b.only) {
			continue
		}
		small, err1 := b.measure(r, ours)
		r.count *= 10
		large, err2 := b.measure(r, ours)
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		fmt.Printf("| %s | %.3f s | %.1fx | %.0f MiB | %.1fx |\n", r.title,
			small[0].seconds, large[0].seconds/small[0].seconds, small[0].mebibytes, large[0].mebibytes/small[0].mebibytes)
	}
	return nil
}

func (b bench) output(tool int) string { return filepath.Join(b.folder, fmt.Sprint("out", tool)) }

// measure runs the tools in turn on the workload of a row.
func (b bench) measure(r row, tools ...string) ([]cost, error) {
	input, err := os.Create(filepath.Join(b.folder, "in.mlir"))
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewWriter(input)
	r.generate(buffered, r.count)
	if err := errors.Join(buffered.Flush(), input.Close()); err != nil {
		return nil, err
	}
	costs := make([]cost, len(tools))
	for i, tool := range tools {
		// A child's own peak starts from this process's, so time(1) stands between them, in a run that is not timed.
		report, err := exec.Command("time", "-f", "%M", tool, r.flag, input.Name(), "-o", b.output(i)).CombinedOutput()
		kibibytes, parseErr := strconv.ParseFloat(strings.TrimSpace(string(report)), 64)
		if err = errors.Join(err, parseErr); err != nil {
			return nil, fmt.Errorf("%s: %s: %w: %s", r.title, tool, err, report)
		}
		costs[i].mebibytes = kibibytes / 1024
	}
	for run := range b.runs * len(tools) {
		i := run % len(tools)
		removeErr, start := os.Remove(b.output(i)), time.Now()
		if err := errors.Join(removeErr, exec.Command(tools[i], r.flag, input.Name(), "-o", b.output(i)).Run()); err != nil {
			return nil, err
		}
		if seconds := time.Since(start).Seconds(); run < len(tools) || seconds < costs[i].seconds {
			costs[i].seconds = seconds
		}
	}
	return costs, nil
}

// agreement compares the two outputs. Float maxima start from infinity in ours; see docs/differences.md.
func (b bench) agreement() string {
	theirs, err1 := os.ReadFile(b.output(0))
	ours, err2 := os.ReadFile(b.output(1))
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
