package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/commands/version"
	"tosa-opt/internal/ir"
)

const overview = `%s.

Usage:
  tosa-opt [flags] [file]        With no file, or -, it reads standard input.
  tosa-opt <command> --help

Examples:
  tosa-opt --canonicalize model.mlir -o small.mlir
  tosa-opt --tosa-input-shape=args=arg0:1x224x224x3 --tosa-infer-shapes --tosa-lower model.mlir
  tosa-opt --syntax=llvm22 old-model.mlir
  tosa-opt run --input=random model.mlir

Passes, which run in the order of their flags (--list-passes shows all):
  --canonicalize          Fold and simplify operations
  --tosa-input-shape=...  Fix the shapes of the inputs
  --tosa-infer-shapes     Propagate shapes
  --tosa-conform          Make an export valid TOSA 1.0
  --tosa-optimize         Leave the fewest operations
  --tosa-lower            Lower all of TOSA to linalg on tensors
  --math-to-spirv         Lower math operations to SPIR-V

Common flags, with one dash or two (--help-all shows all):
  -o FILE                 Write to FILE
  --syntax=llvmNN         Write the syntax of LLVM 13 to 24
  --emit-bytecode         Write MLIR bytecode; --emit-flatbuffer writes a .tosa file
  --diff                  Show what each pass changes
  --check-equivalence     Test that each pass keeps the model's values
  --split-input-file      Treat each part between '// -----' lines as a file
  --version               Print the version, and the commit that it was built from

Commands:
`

// flagGroup is the flags under one heading of the help.
type flagGroup struct {
	title string
	flags *pflag.FlagSet
}

// group adds flags to a command, and remembers them under a title.
func group(all *pflag.FlagSet, title string, add func(*pflag.FlagSet)) flagGroup {
	g := flagGroup{title, pflag.NewFlagSet(title, pflag.ContinueOnError)}
	g.flags.SortFlags = false
	add(g.flags)
	all.AddFlagSet(g.flags)
	return g
}

// addHelp gives the root a help that fits on a screen, and a full one. Its commands keep cobra's.
func addHelp(root *cobra.Command, groups []flagGroup) {
	flags := root.Flags()
	flags.BoolP("help", "h", false, "Show the common flags")
	all := flags.Bool("help-all", false, "Show every flag and pass")
	flags.Bool("version", false, version.FlagHelp)
	standard := root.HelpFunc()
	root.SetHelpFunc(func(command *cobra.Command, args []string) {
		if command != root {
			standard(command, args)
			return
		}
		addCommands(root)
		out := root.OutOrStdout()
		fmt.Fprintf(out, overview, root.Short)
		for _, sub := range root.Commands() {
			if sub.IsAvailableCommand() {
				fmt.Fprintf(out, "  %-15s%s\n", sub.Name(), sub.Short)
			}
		}
		if *all {
			for _, g := range groups {
				fmt.Fprintf(out, "\n%s:\n%s", g.title, g.flags.FlagUsages())
			}
			fmt.Fprintln(out)
			listPasses(out)
		}
	})
}

// answerHelpFlags reports whether a flag asked about the program itself, and answers it.
func answerHelpFlags(root *cobra.Command) (answered bool, err error) {
	switch flags := root.Flags(); {
	case flags.Changed("help-all"):
		return true, root.Help()
	case flags.Changed("version"):
		return true, version.Print(root.OutOrStdout(), "tosa-opt")
	default:
		return false, nil
	}
}

func listDialects(out io.Writer) error {
	var dialects []string
	for _, def := range ir.Definitions() {
		dialects = append(dialects, def.Dialect)
	}
	_, err := fmt.Fprintf(out, "Available Dialects: %s\n", strings.Join(slices.Compact(dialects), ","))
	return err
}

func listPasses(out io.Writer) {
	for i, g := range catalog.Groups {
		fmt.Fprintf(out, "%s%s:\n", strings.Repeat("\n", min(i, 1)), g.Title)
		for _, pass := range g.Passes {
			fmt.Fprintf(out, "  %-42s %s\n", "--"+pass.Name, pass.Summary)
			for _, alias := range pass.Aliases {
				fmt.Fprintf(out, "  %-42s The same as --%s\n", "--"+alias, pass.Name)
			}
			for _, option := range pass.Options {
				fmt.Fprintf(out, "      %-38s   %s\n", option.Name+"="+option.DefaultText(), option.Description())
			}
		}
	}
}
