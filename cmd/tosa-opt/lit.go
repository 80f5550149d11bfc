package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/harness/lit"
	"tosa-opt/internal/support/files"
	"tosa-opt/internal/support/heap"
)

// litFlags are the settings of the lit command.
type litFlags struct {
	lit.Finder
	lit.Report
	jobs, seconds            int
	features                 []string
	substitutions            []lit.Substitution
	filter, filterOut, xunit string
}

func newLitCommand() *cobra.Command {
	l := litFlags{Report: lit.Report{To: &files.Stdout}}
	command := &cobra.Command{
		Use:     "lit [flags] path...",
		Short:   "Run the RUN lines of test files, or of all in a folder",
		Example: "  tosa-opt lit tests/lit",
		Args:    cobra.MinimumNArgs(1),
		RunE:    l.run,
	}
	flags := command.Flags()
	flags.IntVarP(&l.jobs, "workers", "j", runtime.NumCPU(), "Run `n` tests at once")
	l.addRunnerFlags(flags)
	flags.StringSliceVar(&l.Suffixes, "suffix", nil,
		"In folders, take the files with these `endings` (default .mlir,.test)")
	flags.StringSliceVar(&l.Excludes, "exclude", nil, "In folders, pass over the files and folders with these `names`")
	flags.StringVar(&l.filter, "filter", "", "Run only the tests whose paths hold this text, or match it as a `regex`")
	flags.StringVar(&l.filterOut, "filter-out", "",
		"Leave out the tests whose paths hold this text, or match it as a `regex`")
	flags.BoolVarP(&l.FailuresOnly, "succinct", "s", false, "List only the tests that fail")
	flags.BoolVarP(&l.ShowAll, "show-all", "a", false, "Show every command of every test, with its output")
	flags.StringVar(&l.xunit, "xunit-xml-output", "", "Also write the results to this `file`, as JUnit XML")
	// Failures are always explained, and there is no progress bar.
	flags.BoolP("verbose", "v", true, "")
	flags.Bool("no-progress-bar", true, "")
	flags.Lookup("verbose").Hidden, flags.Lookup("no-progress-bar").Hidden = true, true
	return command
}

// addRunnerFlags adds those of every command that runs RUN lines.
func (l *litFlags) addRunnerFlags(flags *pflag.FlagSet) {
	flags.IntVar(&l.seconds, "timeout", 600, "Fail a test after this many `seconds`; 0 for no limit")
	flags.StringSliceVar(&l.features, "feature", nil, "Add a `name` that REQUIRES, UNSUPPORTED, XFAIL and %if can test")
	flags.Func("substitute", "Replace a text in RUN lines: `%name=text`; may be repeated", l.addSubstitution)
}

func (l *litFlags) addSubstitution(pair string) error {
	name, text, ok := strings.Cut(pair, "=")
	if !ok || name == "" {
		return fmt.Errorf("expected %%name=text, got '%s'", pair)
	}
	l.substitutions = append(l.substitutions, lit.Substitution{Name: name, Text: text})
	return nil
}

func (l *litFlags) newRunner() (*lit.Runner, error) {
	tool, err := os.Executable()
	if err != nil {
		return nil, err
	}
	runner, err := lit.NewRunner(tool)
	if err != nil {
		return nil, err
	}
	runner.Features, runner.Timeout = append(runner.Features, l.features...), time.Duration(l.seconds)*time.Second
	runner.Substitutions = l.substitutions
	return runner, nil
}

func (l *litFlags) run(command *cobra.Command, paths []string) error {
	tests, err := l.choose(paths)
	if err != nil {
		return err
	}
	runner, err := l.newRunner()
	if err != nil {
		return err
	}
	results := runner.RunAll(command.Context(), tests, l.jobs, l.Report)
	if err := runner.Close(); err != nil {
		return err
	}
	if l.xunit != "" {
		if err := files.Write(l.xunit, func(out io.Writer) error {
			return lit.WriteXUnit(out, tests, results)
		}); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(results, func(result lit.Result) bool { return result.Status.IsFailure() }) {
		return driver.ErrReported
	}
	return nil
}

func (l *litFlags) choose(paths []string) ([]string, error) {
	tests, err := l.Find(paths)
	if err != nil {
		return nil, err
	}
	wanted, unwanted := pathMatcher(l.filter), pathMatcher(l.filterOut)
	tests = slices.DeleteFunc(tests, func(path string) bool { return !wanted(path) })
	if len(tests) == 0 {
		return nil, fmt.Errorf("no test has '%s' in its path", l.filter)
	}
	tests = slices.DeleteFunc(tests, func(path string) bool { return l.filterOut != "" && unwanted(path) })
	if len(tests) == 0 {
		return nil, errors.New("--filter-out leaves no test")
	}
	if config := lit.FindConfig(tests); config != "" {
		fmt.Fprintf(os.Stderr,
			"tosa-opt: note: %s is Python, and is not read; --substitute, --suffix, --exclude and --feature give its settings\n", config)
	}
	return tests, nil
}

// pathMatcher takes a filter both as plain text and, if it is one, as a regular expression.
func pathMatcher(filter string) func(path string) bool {
	regex, err := regexp.Compile(filter)
	return func(path string) bool { return strings.Contains(path, filter) || err == nil && regex.MatchString(path) }
}

// newLitWorkerCommand is for lit, which has it run the RUN lines that need no shell.
func newLitWorkerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    lit.WorkerCommand,
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			heap.PrepareForMany()
			cores := runtime.GOMAXPROCS(0)
			return lit.Serve(func(args []string) int {
				defer runtime.GOMAXPROCS(cores) // a flag may change it
				return runCommand("tosa-opt", args)
			})
		},
	}
}

// newSplitFileCommand is for RUN lines, which find it as split-file.
func newSplitFileCommand() *cobra.Command {
	var keepLines bool
	command := &cobra.Command{
		Use:    "split-file [flags] file folder",
		Short:  "Write each part of a file, from a '//--- name' line on, to that name in a folder",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			source, err := files.Read(args[0])
			if err != nil {
				return err
			}
			return lit.SplitFile(source, args[1], keepLines)
		},
	}
	command.Flags().BoolVar(&keepLines, "leading-lines", false,
		"Begin each part with empty lines, so that its lines keep their numbers")
	command.Flags().BoolFunc("no-leading-lines", "Do not", func(string) error { keepLines = false; return nil })
	return command
}
