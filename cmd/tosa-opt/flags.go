package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
)

// oneOf returns the setter of a flag that takes one of some words.
func oneOf(set func(string), words ...string) func(string) error {
	return func(word string) error {
		if !slices.Contains(words, word) {
			return fmt.Errorf("expected one of %s, got '%s'", strings.Join(words, ", "), word)
		}
		set(word)
		return nil
	}
}

// either returns the setter of a flag that takes one of two words.
func either(isSecond *bool, first, second string) func(string) error {
	return oneOf(func(word string) { *isSecond = word == second }, first, second)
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
	flags.StringVar(&input.SplitMarker, "split-input-file", "",
		"Treat each part between `marker` lines as a file of its own")
	flags.Lookup("split-input-file").NoOptDefVal = driver.DefaultMarker
	addModuleFlags(flags, input)
}

// addModuleFlags is addInputFlags for a command that works on one module.
func addModuleFlags(flags *pflag.FlagSet, input *driver.Input) {
	flags.BoolVar(&input.AllowUnregistered, "allow-unregistered-dialect", false,
		"Let the operations of dialects that mlir-opt lacks pass through")
	flags.Func("input-syntax", "Take the input for that of a `release`, llvm13 to llvm24, and do not detect it",
		input.Release.Set)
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
