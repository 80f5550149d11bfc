package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/files"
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
			if args[i], takesNext = respell(command.Flags(), args[i]); takesNext {
				i++
			}
			i++
			continue
		}
		if expanded++; expanded > mostResponseFiles {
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

// respell gives a long flag two dashes. What begins with a one-letter flag that takes a value, as `-DNAME=1`
// does, stays unless it is a long flag; so does a cluster of switches, such as `-sv`.
func respell(flags *pflag.FlagSet, arg string) (spelled string, takesNext bool) {
	name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	if name == "" || arg[0] != '-' {
		return arg, false
	}
	isNoSwitch := func(letter byte) bool {
		short := flags.ShorthandLookup(string([]byte{letter}))
		return short == nil || short.NoOptDefVal == ""
	}
	flag, short := flags.Lookup(name), flags.ShorthandLookup(name[:1])
	switch {
	case len(name) == 1:
		arg, flag = "-"+strings.TrimLeft(arg, "-"), short
	case arg[1] == '-':
	case flag != nil || short == nil || short.NoOptDefVal != "" && slices.ContainsFunc([]byte(name), isNoSwitch):
		arg = "-" + arg
	}
	return arg, flag != nil && flag.NoOptDefVal == "" && !hasValue
}

// splitWords cuts text at white space outside quotes. Unlike in a shell, a backslash escapes inside either kind of quote.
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
