package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/filecheck"
	"tosa-opt/internal/files"
	"tosa-opt/internal/lit"
)

func newFileCheckCommand() *cobra.Command {
	var (
		options   filecheck.Options
		prefixes  []string
		inputPath string
	)
	command := &cobra.Command{
		Use:     "filecheck [flags] check-file",
		Short:   "Match standard input against the CHECK lines of a file",
		Example: "  tosa-opt --canonicalize test.mlir | tosa-opt filecheck test.mlir",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			options.Prefixes = slices.Concat(options.Prefixes, prefixes)
			return runFileCheck(args[0], inputPath, options)
		},
	}
	flags := command.Flags()
	flags.StringVar(&inputPath, "input-file", files.Stdin, "Check this `file`")
	flags.StringSliceVar(&options.Prefixes, "check-prefix", nil, "Use this `prefix` in place of CHECK; may be repeated")
	flags.StringSliceVar(&prefixes, "check-prefixes", nil, "Use these `prefixes`, with commas between them")
	flags.StringSliceVar(&options.CommentPrefixes, "comment-prefixes", nil, "Skip the lines with these `prefixes` (default COM,RUN)")
	flags.StringArrayVar(&options.ImplicitNot, "implicit-check-not", nil, "Forbid this `pattern` between all directives")
	flags.StringArrayVarP(&options.Defines, "define", "D", nil, "Set a variable: `NAME=text`, or #NAME=number")
	flags.BoolVar(&options.MatchFullLines, "match-full-lines", false, "Make each pattern match a whole line")
	flags.BoolVar(&options.StrictWhitespace, "strict-whitespace", false, "Tell runs of spaces and tabs apart")
	flags.BoolVar(&options.IgnoreCase, "ignore-case", false, "Match letters of either case")
	flags.BoolVar(&options.VarScope, "enable-var-scope", false, "Forget variables at each label, unless their names begin with $")
	flags.BoolVar(&options.AllowEmpty, "allow-empty", false, "Accept an empty input")
	flags.BoolVar(&options.AllowUnusedPrefixes, "allow-unused-prefixes", false, "Accept a prefix that no line has")
	// These only shape the long reports of LLVM's FileCheck.
	for _, name := range []string{"dump-input", "dump-input-context", "dump-input-filter"} {
		flags.String(name, "", "")
		flags.Lookup(name).Hidden = true
	}
	flags.CountP("verbose", "v", "")
	flags.Lookup("verbose").Hidden = true
	return command
}

func runFileCheck(checksPath, inputPath string, options filecheck.Options) error {
	checks, err := files.Read(checksPath)
	if err != nil {
		return err
	}
	input, err := files.Read(inputPath)
	if err != nil {
		return err
	}
	failures, err := filecheck.Check(checks, input, options)
	for _, failure := range failures {
		fmt.Fprint(os.Stderr, failure.Render(wantsColor(os.Stderr)))
		err = driver.ErrReported
	}
	return err
}

// litFlags are the settings of the lit command.
type litFlags struct {
	jobs     int
	seconds  int
	features []string
	filter   string
	quiet    bool
}

func newLitCommand() *cobra.Command {
	var l litFlags
	command := &cobra.Command{
		Use:     "lit [flags] path...",
		Short:   "Run the RUN lines of test files, or of all in a folder",
		Example: "  tosa-opt lit tests/lit",
		Args:    cobra.MinimumNArgs(1),
		RunE:    l.run,
	}
	flags := command.Flags()
	flags.IntVarP(&l.jobs, "workers", "j", runtime.NumCPU(), "Run `n` tests at once")
	flags.IntVar(&l.seconds, "timeout", 600, "Fail a test after this many `seconds`; 0 for no limit")
	flags.StringSliceVar(&l.features, "feature", nil, "Add a `name` that REQUIRES, UNSUPPORTED and XFAIL can test")
	flags.StringVar(&l.filter, "filter", "", "Run only the tests whose paths hold this `text`")
	flags.BoolVarP(&l.quiet, "succinct", "s", false, "List only the tests that fail")
	flags.BoolP("verbose", "v", true, "") // failures are always explained
	flags.Lookup("verbose").Hidden = true
	return command
}

func (l *litFlags) run(command *cobra.Command, paths []string) error {
	tests, err := lit.Find(paths)
	if err != nil {
		return err
	}
	if tests = slices.DeleteFunc(tests, func(path string) bool { return !strings.Contains(path, l.filter) }); len(tests) == 0 {
		return fmt.Errorf("no test has '%s' in its path", l.filter)
	}
	tool, err := os.Executable()
	if err != nil {
		return err
	}
	runner, err := lit.NewRunner(tool)
	if err != nil {
		return err
	}
	runner.Features, runner.Timeout = append(runner.Features, l.features...), time.Duration(l.seconds)*time.Second
	results := make([]chan lit.Result, len(tests))
	for i := range results {
		results[i] = make(chan lit.Result, 1)
	}
	go func() {
		var workers errgroup.Group
		workers.SetLimit(max(l.jobs, 1))
		for i, test := range tests {
			workers.Go(func() error {
				results[i] <- runner.Run(command.Context(), test)
				return nil
			})
		}
	}()
	return errors.Join(l.report(tests, results), runner.Close())
}

// report prints the results in the order of the tests, each as soon as it is there.
func (l *litFlags) report(tests []string, results []chan lit.Result) error {
	var failed, skipped int
	for i, test := range tests {
		result := <-results[i]
		if result.Status.IsFailure() {
			failed++
		} else if result.Status == lit.Unsupported {
			skipped++
		}
		if !l.quiet || result.Status.IsFailure() {
			fmt.Printf("%s: %s\n%s", result.Status, test, result.Detail)
		}
	}
	fmt.Printf("%d passed, %d failed, %d skipped\n", len(tests)-failed-skipped, failed, skipped)
	if failed > 0 {
		return driver.ErrReported
	}
	return nil
}
