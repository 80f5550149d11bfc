package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/filecheck"
	"tosa-opt/internal/files"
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
	flags.StringVar(&inputPath, "input-file", files.Stdio, "Check this `file`")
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
