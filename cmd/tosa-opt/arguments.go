package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/files"
)

// mostResponseFiles ends a response file that names itself.
const mostResponseFiles = 1000

// normalize turns a command line as LLVM's tools take it into one for pflag: it puts the words of each
// `@file` in its place, and rewrites `-flag` to `--flag`.
func normalize(root *cobra.Command, args []string) ([]string, error) {
	command := root
	for _, sub := range root.Commands() {
		if len(args) > 0 && sub.Name() == args[0] {
			command = sub
		}
	}
	if command.Name() == fileCheckCommand {
		args = slices.Concat(args[:1], splitWords(os.Getenv("FILECHECK_OPTS")), args[1:])
	}
	for i, expanded := 0, 0; i < len(args) && args[i] != "--"; {
		if !namesResponseFile(args[i]) {
			var takesNext bool
			args[i], takesNext = respell(command.Flags(), args[i])
			if takesNext {
				i++
			}
			i++
			continue
		}
		expanded++
		if expanded > mostResponseFiles {
			return nil, fmt.Errorf("%s: response files name each other without end", args[i])
		}
		source, err := files.Read(args[i][1:])
		if err != nil {
			return nil, err
		}
		args = slices.Concat(args[:i], splitWords(source.Text), args[i+1:])
	}
	return args, nil
}

// namesResponseFile is false for an input whose own name begins with @.
func namesResponseFile(arg string) bool {
	if len(arg) < 2 || arg[0] != '@' {
		return false
	}
	_, err := os.Stat(arg)
	return err != nil
}

// respell gives a flag the dashes that pflag wants: one for a letter, a letter with its value as in `-DNAME=1`,
// or a cluster of switches such as `-sv`, and two for all else.
func respell(flags *pflag.FlagSet, arg string) (spelled string, takesNext bool) {
	bare := strings.TrimLeft(arg, "-")
	name, _, hasValue := strings.Cut(bare, "=")
	if name == "" || arg[0] != '-' {
		return arg, false
	}
	isNoSwitch := func(letter byte) bool {
		short := flags.ShorthandLookup(string([]byte{letter}))
		return short == nil || short.NoOptDefVal == ""
	}
	flag, short := flags.Lookup(name), flags.ShorthandLookup(name[:1])
	isShort := false
	switch {
	case len(name) == 1:
		isShort, flag = true, short
	case flag != nil || short == nil:
	case arg[1] == '-':
		isShort = short.Shorthand == "D" // FileCheck takes --DNAME=1
	case short.NoOptDefVal == "":
		isShort = !looksLong(name)
	default:
		isShort = !slices.ContainsFunc([]byte(name), isNoSwitch)
	}
	spelled = "-" + bare
	if !isShort {
		spelled = "--" + bare
	}
	return spelled, flag != nil && flag.NoOptDefVal == "" && !hasValue
}

// looksLong tells a flag that only mlir-opt has, such as -one-shot-bufferize, from a letter with its value,
// such as -oout.mlir.
func looksLong(name string) bool {
	if passes.IsMLIRPass(name) {
		return true
	}
	if strings.Count(name, "-") < 2 || strings.ContainsAny(name, "./\\,({") {
		return false
	}
	_, err := catalog.Passes.Find(name[1:])
	return err != nil
}

// splitWords cuts text at white space outside quotes.
// Unlike in a shell, a backslash escapes inside either kind of quote.
func splitWords(text string) (words []string) {
	var word []byte
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			i++
			word = append(word, text[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 || c > unicode.MaxASCII || !unicode.IsSpace(rune(c)):
			word = append(word, c)
		case len(word) > 0:
			words, word = append(words, string(word)), nil
		}
	}
	if len(word) > 0 {
		words = append(words, string(word))
	}
	return words
}
