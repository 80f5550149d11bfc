package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/files"
)

// withTwoDashes rewrites `-flag` to `--flag`, since LLVM's tools take both. What begins
// with a one-letter flag that takes a value, as `-DNAME=1` does, stays unless it is a long flag.
func withTwoDashes(root *cobra.Command, args []string) []string {
	command := root
	for _, sub := range root.Commands() {
		if len(args) > 0 && sub.Name() == args[0] {
			command = sub
		}
	}
	flags, isValue := command.Flags(), false
	for i, arg := range args {
		if arg == "--" {
			break
		}
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if isValue || name == "" || arg[0] != '-' {
			isValue = false
			continue
		}
		flag, short := flags.Lookup(name), flags.ShorthandLookup(name[:1])
		if len(name) == 1 {
			args[i], flag = "-"+strings.TrimLeft(arg, "-"), short
		} else if arg[1] != '-' && (flag != nil || short == nil || short.NoOptDefVal != "") {
			args[i] = "-" + arg
		}
		isValue = flag != nil && flag.NoOptDefVal == "" && !hasValue
	}
	return args
}

// suggestFlag adds the nearest flag to the complaint about an unknown one.
func suggestFlag(command *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	return fmt.Errorf("%w%s", err, diag.DidYouMean("--", unknown.GetSpecifiedName(), names))
}

// suggestCommand adds the nearest command to the complaint about a file that is not there.
func suggestCommand(root *cobra.Command, args []string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var names []string
	for _, sub := range root.Commands() {
		names = append(names, sub.Name())
	}
	return fmt.Errorf("%w%s", err, diag.DidYouMean("tosa-opt ", args[0], names))
}

func atMostOneFile(root *cobra.Command, args []string) error {
	if len(args) <= 1 {
		return nil
	}
	if _, err := os.Stat(args[0]); err != nil {
		return suggestCommand(root, args, err)
	}
	return fmt.Errorf("expected one input file, got '%s' and '%s'; the options of a pass follow an =", args[0], args[1])
}

// addInputFlags adds the flags of every command that reads IR.
func addInputFlags(flags *pflag.FlagSet, input *driver.Input) {
	flags.StringVar(&input.SplitMarker, "split-input-file", "", "Treat each part between `marker` lines as a file of its own")
	flags.Lookup("split-input-file").NoOptDefVal = driver.DefaultMarker
	flags.BoolVar(&input.AllowUnregistered, "allow-unregistered-dialect", false, "Let unknown operations in generic form pass through")
	flags.Func("input-syntax", "Take the input for that of a `release`, llvm13 to llvm22, and do not detect it", input.Release.Set)
}

// takesEscapes reports whether a stream is a terminal that understands escape sequences.
func takesEscapes(stream *os.File) bool {
	return os.Getenv("TERM") != "dumb" && term.IsTerminal(int(stream.Fd()))
}

func wantsColor(stream *os.File) bool { return os.Getenv("NO_COLOR") == "" && takesEscapes(stream) }

// pathIn returns the file that a command was given, or the name of standard input.
func pathIn(args []string) string {
	if len(args) == 0 {
		return files.Stdio
	}
	return args[0]
}
