package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/commands/updatechecks"
	"tosa-opt/internal/commands/version"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/harness/filecheck"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
)

const fileCheckCommand = "filecheck"

// isFileCheck reports whether the program was started under FileCheck's name, as a link or a copy, with or without a
// release after it.
func isFileCheck() bool {
	name, _, _ := strings.Cut(strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"), "-")
	return name == "FileCheck"
}

// uncheckedError says that nothing could be checked, which FileCheck tells from a mismatch by exit status 2.
type uncheckedError struct{ error }

func (e uncheckedError) Unwrap() error { return e.error }

// fileCheckFlags are the settings of the filecheck command.
type fileCheckFlags struct {
	filecheck.Options
	input            string
	dumps            []string
	verbose, colored bool
}

func newFileCheckCommand() *cobra.Command {
	var f fileCheckFlags
	command := &cobra.Command{
		Use:     fileCheckCommand + " [flags] check-file",
		Short:   "Match standard input against the CHECK lines of a file",
		Example: "  tosa-opt --canonicalize test.mlir | tosa-opt filecheck test.mlir",
		Args:    cobra.MaximumNArgs(1),
		RunE:    f.run,
	}
	flags := command.Flags()
	flags.StringVar(&f.input, "input-file", files.Stdio, "Check this `file`")
	flags.Func("check-prefix", "Use this `prefix` in place of CHECK; may be repeated",
		appendTo(&f.Prefixes, !isFileCheck()))
	flags.Func("check-prefixes", "Use these `prefixes`, with commas between them", appendTo(&f.Prefixes, true))
	flags.Func("comment-prefixes", "Skip the lines with these `prefixes` (default COM,RUN)",
		appendTo(&f.CommentPrefixes, true))
	flags.StringArrayVar(&f.ImplicitNot, "implicit-check-not", nil, "Forbid this `pattern` between all directives")
	flags.StringArrayVarP(&f.Defines, "define", "D", nil, "Set a variable: `NAME=text`, or #NAME=number")
	flags.BoolVar(&f.MatchFullLines, "match-full-lines", false, "Make each pattern match a whole line")
	flags.BoolVar(&f.StrictWhitespace, "strict-whitespace", false, "Tell runs of spaces and tabs apart")
	flags.BoolVar(&f.IgnoreCase, "ignore-case", false, "Match letters of either case")
	flags.BoolVar(&f.VarScope, "enable-var-scope", false,
		"Forget variables at each label, unless their names begin with $")
	flags.BoolVar(&f.AllowEmpty, "allow-empty", false, "Accept an empty input")
	flags.BoolVar(&f.AllowUnusedPrefixes, "allow-unused-prefixes", false, "Accept a prefix that no line has")
	flags.BoolVar(&f.DagOverlap, "allow-deprecated-dag-overlap", false,
		"Let the matches of adjacent -DAG directives overlap")
	f.addReportFlags(flags)
	return command
}

func (f *fileCheckFlags) addReportFlags(flags *pflag.FlagSet) {
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "After a failure, also show where each directive has matched")
	flags.BoolVar(&f.verbose, "vv", false, "The same")
	flags.BoolVar(&f.colored, "color", wantsColor(os.Stderr), "Report in colour")
	flags.Bool("version", false, version.FlagHelp)
	flags.Func("dump-input", "Show the input with its line numbers: `always`, on a fail, or never",
		oneOf(func(when string) {
			f.dumps = append(f.dumps, when)
		}, "help", "always", "fail", "never"))
	// These choose parts of LLVM's annotated dump. Ours is whole.
	flags.Func("dump-input-filter", "", oneOf(func(string) {}, "all", "annotation-full", "annotation", "error"))
	flags.Uint("dump-input-context", 0, "")
	flags.Lookup("dump-input-filter").Hidden, flags.Lookup("dump-input-context").Hidden = true, true
}

// appendTo keeps empty members, which are errors that pflag's lists would hide.
func appendTo(list *[]string, withCommas bool) func(string) error {
	return func(text string) error {
		if withCommas {
			*list = append(*list, strings.Split(text, ",")...)
		} else {
			*list = append(*list, text)
		}
		return nil
	}
}

func (f *fileCheckFlags) run(command *cobra.Command, args []string) error {
	if slices.Contains(f.dumps, "help") {
		return command.Help()
	}
	if done, err := answerHelpFlags(command); done {
		return err
	}
	if len(args) == 0 {
		return uncheckedError{errors.New("expected the name of a check file")}
	}
	if recorded, err := updatechecks.Record(args[0], f.input, f.Options); recorded {
		return err
	}
	var trace []*filecheck.Finding
	if f.verbose {
		f.Trace = func(match *filecheck.Finding) { trace = append(trace, match) }
	}
	input, failures, err := f.check(args[0])
	if err != nil {
		return uncheckedError{err}
	}
	// As in FileCheck, a pass is silent unless --dump-input says otherwise.
	always, onFail := slices.Contains(f.dumps, "always"), slices.Contains(f.dumps, "fail")
	if failures != nil || always || f.dumps != nil && !onFail {
		for _, finding := range append(trace, failures...) {
			fmt.Fprint(os.Stderr, finding.Render(f.colored))
		}
	}
	if always || onFail && failures != nil {
		for i, line := range slices.Collect(strings.Lines(input.Text)) {
			fmt.Fprintf(os.Stderr, "%6d: %s\n", i+1, strings.TrimRight(line, "\r\n"))
		}
	}
	if failures != nil {
		return driver.ErrReported
	}
	return nil
}

// check reads the directives first, so that an error in them is reported without waiting for the input.
func (f *fileCheckFlags) check(path string) (*diag.Source, []*filecheck.Finding, error) {
	source, err := files.Read(path)
	if err != nil {
		return nil, nil, err
	}
	checks, err := filecheck.Read(source, f.Options)
	if failure, ok := errors.AsType[*diag.Diagnostic](err); ok {
		fmt.Fprint(os.Stderr, diag.Renderer{Source: source, Colored: f.colored}.Render(failure))
		err = driver.ErrReported
	}
	if err != nil {
		return nil, nil, err
	}
	input, err := files.Read(cmp.Or(f.input, files.Stdio))
	if err != nil {
		return nil, nil, err
	}
	failures, err := checks.Match(input)
	return input, failures, err
}
